// Each limit of the page in docs/limits.md, at the limit and beyond it.

import { expect, test } from "./app";
import { linkTo } from "./links";

const MEGABYTE = 1 << 20;

function rows(count: number, row: (number: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${row(index + 1)}\n`).join("");
}

test("the size of a file", async ({ app }) => {
  const file = (bytes: number) => {
    const prose = `${"word ".repeat(200)}\n`.repeat(bytes / 1000).slice(0, bytes - 9);
    return `${prose}\n\n10 END\n`;
  };
  await app.openFile("over.bas", file(8 * MEGABYTE + 1));
  await expect(app.notices).toContainText("Cannot read over.bas: it is larger than 8 MB");
  await app.load("at.bas", file(8 * MEGABYTE));
});

test("the length of a link", async ({ app }) => {
  // Without compression, a byte more makes the link one or two characters longer.
  const padded = (bytes: number) => linkTo({ padding: "x".repeat(bytes) }, 0);
  let bytes = 749_700;
  while (padded(bytes + 1).length - "./#".length <= 1_000_000) {
    bytes++;
  }
  await app.visit(padded(bytes + 1));
  await expect(app.notices).toContainText("it is longer than 1,000,000 characters");
  await app.visit(padded(bytes));
  await app.listingIs("10 END");
});

test("what a link unpacks to", async ({ app }) => {
  const empty = { name: "a.bas", machine: "vintage", settings: [], text: "10 END\n", padding: "" };
  const room = 8 * MEGABYTE - JSON.stringify(empty).length;
  await app.visit(linkTo({ padding: "x".repeat(room + 1) }));
  await expect(app.notices).toContainText("it holds more than 8 MB");
  await app.visit(linkTo({ padding: "x".repeat(room) }));
  await app.listingIs("10 END");
});

test("a listing that is too large for a link", async ({ app, page }) => {
  const noise = () => Buffer.from(crypto.getRandomValues(new Uint8Array(900))).toString("base64");
  await app.load(
    "noise.bas",
    rows(1000, (number) => `${number} REM ${noise()}`),
  );
  await app.menu("Share");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("too large for a link");
});

test("rows on the paper", async ({ app }) => {
  // The command takes a row too.
  await app.enter("FOR I=1 TO 1999: PRINT I: NEXT");
  await expect(app.paper).toContainText(" 1999 ");
  await expect(app.paper).toContainText("FOR I=1");
  await app.enter("REM");
  await expect(app.paper).not.toContainText("FOR I=1");
  await expect(app.paper).toContainText(" 1 \n 2 ");
});

test("characters in a row of the paper", async ({ app }) => {
  await app.enter('FOR I=1 TO 500: A$=A$+"X": NEXT: PRINT A$: PRINT A$+"Y"');
  const printed = () => app.paper.locator(".printed").textContent();
  await expect.poll(printed).toBe(`${"X".repeat(500)}\n${"X".repeat(500)}\nY\n`);
});

test("the history", async ({ app }) => {
  const atLimit = `REM ${"A".repeat(1996)}`;
  await app.store(
    "notes",
    "history",
    rows(2000, (number) => `REM ${number}`)
      .trim()
      .split("\n"),
  );
  await app.reload();
  await app.enter(atLimit, `${atLimit}B`);
  await app.prompt.press("ArrowUp");
  await expect(app.prompt).toHaveText(atLimit);
  await app.prompt.evaluate((prompt) => {
    for (let press = 0; press < 2100; press++) {
      prompt.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true }));
    }
  });
  await expect(app.prompt).toHaveText("REM 2");
});

test("the length of a row with colours", async ({ app, page }) => {
  await app.editor.fill(`10 REM ${"A".repeat(4993)}`);
  await expect(page.locator(".codes .code")).toHaveText(/^..$/);
  await page.keyboard.type("A");
  await expect(page.locator(".codes .code")).toHaveText("");
});

test("mistakes that are listed and underlined", async ({ app, page }) => {
  await app.openFile(
    "many.bas",
    rows(1001, (number) => `${number} PRIMT`),
  );
  await expect(page.locator("#proof-summary")).toHaveText("1,001 findings");
  await expect(page.locator("#proof-list li")).toHaveCount(50);
  await app.editor.press("Control+End");
  const row = (text: string) => page.locator("#editor .cm-line", { hasText: text });
  await expect(row("1000 PRIMT").locator(".cm-lintRange")).toHaveCount(1);
  await expect(row("1001 PRIMT").locator(".cm-lintRange")).toHaveCount(0);
});

test("variables, levels and the length of a value", async ({ app, page }) => {
  await app.chooseMachine("GW-BASIC");
  await app.enter(
    rows(500, (number) => `V${number}=1`)
      .trim()
      .replaceAll("\n", ":"),
  );
  await expect(page.locator("#variable-list dt")).toHaveCount(500);
  await app.enter("W=1");
  await expect(page.locator("#variable-list")).toContainText("1 more variable, which VARS lists");

  await app.chooseMachine("HP 48GX");
  await app.enter(`1 48 FOR i i NEXT "${"A".repeat(198)}" DUP "B" +`);
  await expect(page.locator(".levels dd").nth(48)).toHaveText(/^"A+"$/);
  await expect(page.locator(".levels dd").nth(49)).toHaveText(/^"A+B…$/);
  await expect(page.locator(".stack-status")).toHaveText("{ HOME }");
  await app.enter("0");
  await expect(page.locator(".stack-status")).toHaveText("{ HOME } (51 levels)");
  await expect(page.locator(".levels dd")).toHaveCount(50);
});

test("keys that wait for a busy program", async ({ app, page }) => {
  await app.load(
    "keys.bas",
    '10 K$=INPUT$(1)\n20 IF INKEY$<>"" THEN N=N+1: GOTO 20\n30 CLS: PRINT "TOOK";N+1',
  );
  for (const count of [4096, 4097]) {
    await app.click("Run");
    await expect(app.button("Space")).toBeVisible();
    await page.keyboard.insertText("x".repeat(count));
    await app.isAtPrompt();
    await expect(page.getByRole("group", { name: "Screen" })).toHaveText("TOOK 4096");
  }
});

test("failures that are shown", async ({ app, page }) => {
  const sessions = rows(21, (number) => `=== ${number}\n>> PRINT 1\n 2 `);
  await app.openFile("wrong.transcript", `typein transcript 2\n${sessions}`);
  await expect(page.locator("#test-summary")).toHaveText("0 passed, 21 failed");
  await expect(page.locator(".failure")).toHaveCount(20);
});
