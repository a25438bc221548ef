// Pictures and OCR text, from a drop to a running program.

import { type App, expect, test } from "./app";
import { drop, OCR_TEXT, picture } from "./press";

const FIRST = ['10 PRINT "THE TOTAL IS";', "20 PRINT 7+1", '30 PRINT "GOOD BYE"'];
const SECOND = ["40 FOR I=1 TO 3", '50 PRINT "AND AGAIN"', "60 NEXT I"];

function status({ page }: App) {
  return page.locator("#scan-status");
}

function trouble({ page }: App) {
  return page.locator("#scan .trouble");
}

test("dropped pictures are the pages of one listing, which then runs", async ({ app, page }) => {
  await drop(page, "first.png", await picture(page, FIRST));
  await expect(status(app)).toContainText("3 lines for Vintage BASIC");
  await drop(page, "second.png", await picture(page, SECOND));
  await expect(status(app)).toContainText("6 lines on 2 pages");
  await app.click("Open the listing");
  await app.listingIs(...FIRST, ...SECOND);
  await expect(app.name).toHaveValue("first.bas");
  await app.click("Run");
  await expect(app.paper).toContainText("THE TOTAL IS 8");
});

test("a photograph's lines are shown under their strips, and can be typed over", async ({
  app,
  page,
}) => {
  await app.menu("Scan");
  const chooser = page.waitForEvent("filechooser");
  await app.click("Take a photograph");
  const buffer = await picture(page, [...FIRST, "40 GOTO 25"]);
  await (await chooser).setFiles({ name: "photo.png", mimeType: "image/png", buffer });
  await expect(page.locator("#proof-lines")).toContainText("No line 25 was read");
  await expect(page.getByRole("img", { name: "The line in the picture" })).toHaveCount(1);
  await page.getByLabel("Line 40").fill("40 END");
  await page.getByLabel("All lines").check();
  await expect(page.getByRole("img", { name: "The line in the picture" })).toHaveCount(4);

  // Neither closing the dialog nor adding a page loses what was typed.
  await page.keyboard.press("Escape");
  await drop(page, "more.png", await picture(page, ['50 PRINT "THE END"', "60 STOP", "70 END"]));
  await expect(status(app)).toContainText("on 2 pages");
  await app.click("Open the listing");
  await app.listingIs(...FIRST, "40 END", '50 PRINT "THE END"', "60 STOP", "70 END");
});

test("the editor's OCR text is mended, and a doubt's other reading can be taken", async ({
  app,
  page,
}) => {
  await app.write(...OCR_TEXT);
  await app.menu("Scan");
  await app.click("Mend the editor's text");
  const line = page.locator("#proof-lines li.doubtful input").first();
  const read = await line.inputValue();
  await app.button("Take the other").first().click();
  await expect(line).not.toHaveValue(read);
  const other = await line.inputValue();
  await app.click("Open the listing");
  await expect(app.editor).toContainText('10 PRINT "HELLO"');
  await expect(app.editor).toContainText(other);
});

test("what gives no listing says why", async ({ app, page }) => {
  await drop(page, "letter.png", await picture(page, ["Dear reader, there is", "no program."]));
  await expect(trouble(app)).toContainText("Cannot read letter.png: no listing was found");
  await drop(page, "broken.png", Buffer.from("not a picture"));
  await expect(trouble(app)).toContainText("Cannot read broken.png: it is damaged");
  await drop(page, "book.pdf", Buffer.from("%PDF-1.4"), "application/pdf");
  await expect(trouble(app)).toContainText("save its pages as pictures first");
});

test("the glyphs' weights are fetched only to scan", async ({ app, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await app.reload();
  expect(fetched.join()).not.toContain(".weights");
  await drop(page, "first.png", await picture(page, FIRST));
  await expect(status(app)).toContainText("3 lines");
  expect(fetched.join()).toContain(".weights");
});
