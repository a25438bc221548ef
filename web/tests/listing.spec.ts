import { expect, test } from "./app";

test("a line has its colours and the check code that the prompt gives it", async ({
  app,
  page,
}) => {
  await app.write("10 FOR I=1 TO 3: PRINT I;I*I: NEXT", '20 PRINT "É";SQR(4) : REM DONE');
  await expect(page.locator(".codes .code").first()).toHaveText("4V");
  const second = page.locator("#editor .cm-line").nth(1);
  await expect(second.locator(".style-text")).toHaveText('"É"');
  await expect(second.locator(".style-function")).toHaveText("SQR");

  await app.enter("10 FOR I=1 TO 3: PRINT I;I*I: NEXT");
  await expect(app.paper.locator(".code")).toHaveText("4V");
});

test("a mistake is underlined, and one click fixes it", async ({ app, page }) => {
  await app.write('10 PRINT "É": PRIMT 1');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("PRIMT");
  await app.click("Change to PRINT");
  await app.listingIs('10 PRINT "É": PRINT 1');
  await expect(page.locator("#proof-summary")).toHaveText("No mistakes found");
});

test("a step without a number is kept, is not run in silence, and can be numbered", async ({
  app,
}) => {
  await app.chooseMachine("HP-41CX");
  await app.write("01 4", "SQRT", "02 CHS");
  await app.click("Run");
  await expect(app.paper).toContainText("this row has no number");
  await expect(app.paper).toContainText("-4.0000");
  await app.listingIs("01 4", "SQRT", "02 CHS");

  await app.click("Number it");
  await app.listingIs("01 4", "02 SQRT", "03 CHS");
  await app.click("Run");
  await expect(app.paper).toContainText("-2.0000");
});

test("pointing at a word shows its HELP", async ({ app, page }) => {
  await app.write("10 A=SQR(2)");
  await page.locator("#editor .style-function").hover();
  await expect(page.locator(".help .form")).toHaveText("SQR(x)");
  await expect(page.locator(".help p")).toContainText("square root");
});

test("Tab takes a completion, and Enter never does", async ({ app, page }) => {
  await app.editor.focus();
  await page.keyboard.insertText("10 RANDO");
  await expect(page.getByRole("option", { name: "RANDOMIZE" })).toBeVisible();
  await page.keyboard.press("Tab");
  await app.listingIs("10 RANDOMIZE");
  await app.editor.pressSequentially(":A=RE");
  await expect(page.getByRole("option", { name: "READ" })).toBeVisible();
  await page.keyboard.press("Enter");
  await app.listingIs("10 RANDOMIZE:A=RE");
});

test("a breakpoint stops the run, and steps show the line and the variables", async ({
  app,
  page,
}) => {
  await app.write("10 A=1", "20 B=A+1", "30 A=7", "40 PRINT A*B");
  await page.locator(".codes .code").nth(1).click();
  await app.click("Run");
  await expect(page.locator(".current-row")).toHaveText("20 B=A+1");
  await app.click("Step");
  await expect(page.locator(".current-row")).toHaveText("30 A=7");
  await expect(page.locator("#variable-list .changed")).toHaveText("B2");
  await expect(page.locator("#variable-list")).toBeVisible();
  await app.click("Continue");
  await expect(app.paper).toContainText(" 14 ");
  await expect(page.locator(".current-row")).toHaveCount(0);

  await app.enter("BREAK OFF", "BREAK 40");
  await expect(page.locator(".has-breakpoint")).toHaveCount(1);
  await expect(page.locator(".codes .code").nth(3)).toHaveClass(/has-breakpoint/);
});

test("the editor and the prompt change the same listing", async ({ app, page }) => {
  await app.write("10 GOTO 30", "half typed", "30 END");
  await app.enter("20 PRINT", "RENUM 100");
  await app.listingIs("half typed", "100 GOTO 120", "110 PRINT", "120 END");
  await app.enter("UNDO", "DELETE 20");
  await app.listingIs("half typed", "10 GOTO 30", "30 END");

  await app.write("40 REM FROM THE EDITOR");
  await app.enter("EDIT 40");
  await expect(app.prompt).toHaveText("40 REM FROM THE EDITOR");
  await page.keyboard.type("!\n");
  await app.listingIs("half typed", "10 GOTO 30", "30 END", "40 REM FROM THE EDITOR!");
  await expect(app.prompt).toHaveText("");
});

test("an edit made while the program runs counts from the next run", async ({ app }) => {
  await app.write("10 INPUT A", "20 PRINT A");
  await app.click("Run");
  await expect(app.paper).toContainText("?");
  await app.write("30 PRINT A*100");
  await app.enter("3");
  await app.isAtPrompt();
  await expect(app.paper).not.toContainText("300");
  await app.enter("RUN", "4");
  await expect(app.paper).toContainText("400");
});

test("another dialect takes the listing over, and another machine leaves it be", async ({
  app,
  page,
}) => {
  await app.write("10 CLS");
  await expect(page.locator("#proof-summary")).toHaveText("1 finding");
  await app.chooseMachine("GW-BASIC");
  await expect(page.locator("#proof-summary")).toHaveText("No mistakes found");
  await app.chooseMachine("CHIP-8");
  await app.listingIs();
  expect(await app.shelf()).toEqual(["untitled.bas"]);
});
