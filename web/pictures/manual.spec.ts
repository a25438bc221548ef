// Takes the manual's pictures of the page again.

import { expect, test } from "../tests/app";
import { drop, picture } from "../tests/press";

test.use({ viewport: { width: 1280, height: 760 }, colorScheme: "light" });

test("SKRMSH, and a mistake", async ({ app, page }) => {
  await app.click("Play SKRMSH");
  await app.enter("N", "1", "ADA", "1", "2");
  await expect(app.paper).toContainText("ROUND 2");
  await page.getByText("RANDOMIZE").dblclick();
  await page.keyboard.type("RANDOMZE");
  await expect(app.button("Change to RANDOMIZE")).toBeVisible();
  await app.prompt.click();
  await page.screenshot({ path: "../docs/images/web.png" });
});

test("the HP-41", async ({ app, page }) => {
  await page.getByRole("button", { name: / cipher / }).click();
  await expect(app.paper).toContainText("SEED?");
  await app.keys("5 R/S 1 2 3 R/S 4 5 6 R/S");
  await expect(app.paper).toContainText("456:");
  await expect(page.locator("#proof-summary")).not.toBeEmpty();
  await page.screenshot({ path: "../docs/images/web-hp41.png" });
});

test("proofreading a scan", async ({ app, page }) => {
  const rows = ['10 PRINT "HOW MANY STICKS";', "20 INPUT N", "30 IF N>3 THEN 15", "40 S=S-N"];
  await drop(page, "sticks.png", await picture(page, rows));
  await expect(app.button("Open the listing")).toBeVisible();
  await page.getByLabel("All lines").check();
  await page.getByRole("dialog").screenshot({ path: "../docs/images/web-scan.png" });
});
