import type { Page } from "@playwright/test";

import { expect, test } from "./app";

const ARTICLE = `<html><body><h1>A tiny game</h1><p>Type this in with care.</p>
<pre>10 IF 1&lt;2 THEN PRINT "YES"
20 END</pre><p>Next month: chess.</p></body></html>`;
const ITS_LINES = ['10 IF 1<2 THEN PRINT "YES"', "20 END"];

async function drop(page: Page, selector: string, name: string, bytes: number[]) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    { name, bytes },
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

test("every program on the shelf opens and runs", async ({ app, page }) => {
  const names = await page.locator("#contents .card b").allTextContents();
  expect(names).toHaveLength(14);
  for (const name of names) {
    await app.menu("Shelf");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: new RegExp(` ${name} `) })
      .click();
    await expect(app.name).toHaveValue(new RegExp(`^${name}\\.`));
    await expect(app.paper).toContainText("> RUN");
    await expect(page.locator("#proof-summary")).toHaveText("No mistakes found");
    await expect(app.paper.locator(".report")).toHaveCount(0);
  }
  expect(await app.shelf()).toEqual([]);
});

test("an article opens as its listing, with a note of what was skipped", async ({ app }) => {
  await app.load("game.html", ARTICLE);
  await app.listingIs(...ITS_LINES);
  await expect(app.paper).toContainText("note:");
  await expect(app.name).toHaveValue("game.bas");
});

test("a file as Windows saves it opens as a clean one does", async ({ app }) => {
  await app.load("GAME.BAS", Buffer.from(`\ufeff${ITS_LINES.join("\r\n")}\r\n`, "utf16le"));
  await app.listingIs(...ITS_LINES);
});

test("a binary file that is dropped on the editor opens, with its settings", async ({
  app,
  page,
}) => {
  await app.write("10 REM MINE");
  await drop(page, "#editor .cm-content", "wide.sc8", [0x00, 0xff, 0x12, 0x02]);
  await app.listingIs("0200 00FF 1202");
  await app.click("Run");
  await expect(page.locator("canvas")).toHaveAttribute("width", "128");
  expect(await app.shelf()).toEqual(["untitled.bas", "wide.hex"]);
});

test("a paste into the empty editor is read as a file, for whatever machine", async ({ app }) => {
  await app.editor.focus();
  await app.paste('Dear all,\n\n> 01 LBL "CUBE"\n> 02 3\n> 03 Y^X\n> 04 END\n');
  await app.listingIs('01 LBL "CUBE"', "02 3", "03 Y^X", "04 END");
  await expect(app.name).toHaveValue("untitled.hp41");
  await app.isKept();
  await expect.poll(() => app.shelf()).toEqual(["untitled.hp41"]);
});

test("a paste into a listing stays as it is, unless the user would rather not", async ({ app }) => {
  await app.write("5 REM MINE");
  await app.paste("6 REM A\r\n7 REM B\r\n");
  await app.listingIs("5 REM MINE", "6 REM A", "7 REM B");
  await app.paste(ARTICLE);
  await app.click("Open it as a listing of its own");
  await app.listingIs(...ITS_LINES);
  await app.enter("LOAD untitled.bas");
  await app.listingIs("5 REM MINE", "6 REM A", "7 REM B");
});

test("a page can be pasted at the prompt, or anywhere", async ({ app, page }) => {
  await app.prompt.focus();
  await app.paste(ARTICLE);
  await page.keyboard.press("Enter");
  await app.listingIs(...ITS_LINES);
  await app.button("Stop").focus();
  await app.paste("« 1 2 + »");
  await expect(app.name).toHaveValue("pasted.rpl");
});

test("a file that was taken for another machine's can be read for the chosen one", async ({
  app,
}) => {
  await app.chooseMachine("HP 48GX");
  await app.openFile("sum.txt", "10 PRINT 1\n20 END");
  await expect(app.notices).toContainText("That was read as a listing for Vintage BASIC.");
  await app.click("Read it as HP 48GX");
  await expect(app.name).toHaveValue("sum.rpl");
  await expect.poll(() => app.shelf()).toEqual(["sum.rpl"]);
});

test("a file without a listing gets a message, and replaces nothing", async ({ app }) => {
  await app.write("10 REM MINE");
  for (const [name, content, message] of [
    ["notes.txt", "Nothing but words.", "Cannot read notes.txt: "],
    ["scan.pdf", "%PDF-1.4\n\0\0", "PDF"],
    ["cut.raw", Buffer.from([0xc0, 0x00, 0xf5]), "cut.raw"],
  ] as const) {
    await app.openFile(name, content);
    await expect(app.page.locator("#app")).toContainText(message);
  }
  await app.enter("LOAD untitled.bas");
  await app.listingIs("10 REM MINE");
});

test("a listing downloads in each of its machine's formats, and opens again", async ({
  app,
  page,
}) => {
  for (const [name, text, formats] of [
    [
      "cube.hp41",
      '01 LBL "CUBE"\n02 3\n03 Y^X\n04 END\n',
      ["hp41", "svg", "raw", "barcode", "barcode.svg"],
    ],
    ["dot.hex", "0200 D005 1202\n", ["hex", "svg", "ch8", "png"]],
  ] as const) {
    const stem = name.replace(/\..*/, "");
    await app.load(name, text);
    await app.menu("Download");
    await expect(page.locator("#formats b")).toHaveText(
      formats.map((format) => `${stem}.${format}`),
    );
    expect((await app.download(new RegExp(`^${name}`))).toString()).toBe(text);
    await app.menu("Download");
    expect((await app.download(new RegExp(`^${stem}\\.svg`))).toString()).toContain(
      `<title>${stem.toUpperCase()}</title>`,
    );
    await app.menu("Download");
    await app.load(`again.${formats[2]}`, await app.download(new RegExp(`\\.${formats[2]}`)));
    await app.listingIs(text.trimEnd());
  }
  await app.menu("Download");
  expect((await app.download(/\.png/)).readUInt32BE(16)).toBe(64);
});

test("a mistake that a format cannot hold is named", async ({ app, page }) => {
  await app.chooseMachine("CHIP-8");
  await app.write("0200 D0O5");
  await app.menu("Download");
  await app.click(/\.ch8/);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("D0O5");
});

for (const [paper, width, height] of [
  ["A4", 595, 842],
  ["Letter", 612, 792],
] as const) {
  test(`the magazine's pages print on ${paper}, each on one sheet`, async ({ app, page }) => {
    await app.visit("./#skrmsh");
    await expect(app.name).toHaveValue("skrmsh.bas");
    await app.menu("Print");
    await page.getByRole("radio", { name: paper }).check();
    await expect(page.locator("#print-preview")).toContainText("1 of 2");
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    const sheets = [...pdf.matchAll(/MediaBox \[0 0 ([\d.]+) ([\d.]+)/g)];
    expect(sheets.map((sheet) => sheet.slice(1).map((side) => Math.round(Number(side))))).toEqual([
      [width, height],
      [width, height],
    ]);
  });
}

test("practice marks a slip, keeps its place across a reload, and ends in a run", async ({
  app,
  page,
}) => {
  await app.load("sum.bas", "10 A=6\n20 PRINT A*7");
  await app.menu("Practice");
  await expect(app.paper).toContainText("1 of 2");
  await app.enter("1O A=6");
  await expect(app.paper).toContainText("expected the digit 0, but found the letter O");
  await expect(app.prompt.locator(".style-mistake")).toHaveText("O");
  await page.keyboard.press("Control+A");
  await app.enter("10 A=6");
  await expect(page.locator(".current-row")).toHaveText("20 PRINT A*7");

  await app.reload();
  await app.menu("Practice");
  await expect(app.paper).toContainText("You have 1 line behind you.");
  await app.enter("20 PRINT A*7");
  await expect(app.paper).toContainText("Finished: 2 lines, 1 slip.");
  await app.click("Yes");
  await expect(app.paper).toContainText(" 42 ");
  await expect(app.button("Leave")).toBeHidden();
});
