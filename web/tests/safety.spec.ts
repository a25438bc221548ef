// How quickly Stop answers is measured in bench/.

import { expect, test } from "./app";
import { ENDLESS } from "./endless";
import { linkTo } from "./links";

for (const [name, text] of Object.entries(ENDLESS)) {
  test(`${name} leaves the page alive and small, and stops`, async ({ app, page }) => {
    await app.load(name, text);
    await app.click("Run");
    await app.isRunning();
    await page.waitForTimeout(500);
    await app.editor.press("Control+End");
    await page.keyboard.type("\nalive");
    await expect(app.editor).toContainText("alive");
    await app.click("Stop");
    await app.isAtPrompt();
    expect((await app.paper.textContent())?.length).toBeLessThan(1_100_000);
    expect(await app.paper.locator("*").count()).toBeLessThan(10_000);
  });
}

test("a program that takes ever more memory gets the machine's own error", async ({ app }) => {
  await app.load("grow.bas", '10 A$="X"\n20 A$=A$+A$: GOTO 20');
  await app.click("Run");
  await expect(app.paper.locator(".report.error")).toContainText("line 20");
  await app.load("deep.rpl", "« « F 1 » 'F' STO F »");
  await app.click("Run");
  await expect(app.paper).toContainText("Insufficient Memory");
});

test("what is nested as deeply as the limits allow does not break the engine", async ({
  app,
  page,
}) => {
  const nested = (depth: number) => `${"ABS(".repeat(depth)}42${")".repeat(depth)}`;
  for (const dialect of ["GW-BASIC", "Vintage BASIC"]) {
    await app.chooseMachine(dialect);
    await app.editor.fill(`10 PRINT ${nested(499)}`);
    await expect(page.locator("#proof-summary")).not.toBeEmpty();
    await app.enter("RUN", `PRINT ${nested(501)}`);
    await expect(app.paper).toContainText(" 42 ");
    await expect(app.paper.locator(".report.error")).toHaveCount(1);
    await expect(page.locator("#proof-summary")).not.toContainText("could not");
  }
  await app.chooseMachine("HP 48GX");
  await app.enter(`${"{ ".repeat(249)}${"} ".repeat(249)} DUP ->STR OBJ-> ==`);
  await expect(app.paper).toContainText("1: 1");
});

test("if the machine's thread fails, the page says so and starts another", async ({
  app,
  page,
}) => {
  await app.write("10 PRINT 6*7");
  await page.workers()[0]?.evaluate(() => {
    setTimeout(() => {
      throw new Error("out of order");
    });
  });
  await expect(app.notices).toContainText("Your listing is safe");
  await app.click("Run");
  await expect(app.paper).toContainText(" 42 ");
});

test("markup in a listing, its name and its output stays text", async ({ app, page }) => {
  const markup = "<img src=x id=alien onerror=alert(1)>";
  const text = `10 A$="${markup}": PRINT A$\n20 STOP\n30 ${markup}\n${markup}\n`;
  await app.visit(linkTo({ name: `${markup}.bas`, text }));
  await expect(page.locator("#proof-list li")).toHaveCount(2);
  await app.enter("LIST", "30", "RUN");
  await expect(app.paper.locator(".printed").first()).toContainText(markup);
  await expect(page.locator("#variable-list")).toContainText("<img");
  await app.click("Number it");
  await app.isKept();
  expect(await app.shelf()).toEqual([`${markup}.bas`]);
  await app.menu("Print");
  await expect(page.locator("#print-preview")).toContainText(markup.toUpperCase());
  await expect(page.locator("#alien, img")).toHaveCount(0);
});
