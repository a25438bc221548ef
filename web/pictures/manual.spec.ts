// Takes the manual's pictures of the page again.

import { expect, test } from "../tests/app";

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
