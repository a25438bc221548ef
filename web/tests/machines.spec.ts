import { readFile } from "node:fs/promises";

import type { Page } from "@playwright/test";

import { App, expect, test } from "./app";

test("SKRMSH is one click from the first screen, and plays to its end", async ({ app }) => {
  await app.click("Play SKRMSH");
  await expect(app.paper).toContainText("DO YOU WANT INSTRUCTIONS");
  await expect(app.prompt).toBeFocused();
  await app.enter("N", "1", "ADA", "1", "2", "1", "2", "1", "N");
  await expect(app.paper).toContainText("FINAL SCORE");
});

test("the prompt has a history that outlasts a reload, and completes words", async ({
  app,
  page,
}) => {
  await app.enter("PRINT 6*7", "PRINT 1+1");
  await expect(app.paper).toContainText(" 2 ");
  await app.reload();
  await app.prompt.press("ArrowUp");
  await app.prompt.press("ArrowUp");
  await expect(app.prompt.locator(".style-keyword")).toHaveText("PRINT");
  await app.prompt.press("Enter");
  await expect(app.paper).toContainText(" 42 ");

  await app.prompt.pressSequentially('LOAD "skr');
  await page.keyboard.press("Tab");
  await expect(app.prompt).toHaveText('LOAD "skrmsh');
});

test("the REPL's questions are answered by a word or a button", async ({ app }) => {
  await app.enter('01 LBL "A1"');
  await expect(app.paper).toContainText("Change to that machine?");
  await app.click("Yes");
  await expect(app.name).toHaveValue("untitled.hp41");
  await app.listingIs('01 LBL "A1"');
  await app.enter("PRGM", "02 SIN");
  await expect(app.paper).toContainText("Store this as step 02?");
  await app.enter("y");
  await app.listingIs('01 LBL "A1"', "02 SIN");
});

test("after BYE, Run switches the machine on again", async ({ app, page }) => {
  await app.write("10 PRINT 6*7");
  await app.isKept();
  await app.enter("BYE");
  await expect(page.locator("#status")).toHaveText("Switched off");
  await app.click("Run");
  await expect(app.paper).toContainText(" 42 ");
});

test("the paper overprints as a teletype does, and ignores a terminal's colours", async ({
  app,
}) => {
  await app.enter('PRINT "ABCD";CHR$(13);"X";CHR$(27);"[1m";"Y";CHR$(8);"Z";CHR$(1)');
  await expect(app.paper.locator(".printed")).toHaveText("XZ␁D");
});

test("GW-BASIC has its screen, with colours, keys and INPUT", async ({ app, page }) => {
  await app.load(
    "pc.bas",
    `10 CLS: COLOR 14,4: PRINT "  ";: COLOR 7,0
     20 K$=INKEY$: IF K$="" THEN 20
     30 LOCATE 5,1: PRINT "KEY";ASC(RIGHT$(K$,1)): INPUT "NAME";N$: PRINT "HI ";N$`,
  );
  await app.click("Run");
  const screen = page.getByRole("group", { name: "Screen" });
  await expect(screen).toBeVisible();
  expect(await app.isLit(3, 3)).toBe(true);
  await expect(app.button("Up")).toBeVisible();
  await page.keyboard.press("ArrowUp");
  await expect(screen).toContainText("KEY 72");
  await app.enter("ADA");
  await expect(screen).toContainText("HI ADA");
});

test("GW-BASIC draws, in the shape of its monitor", async ({ app, page }) => {
  await app.load(
    "pc.bas",
    '10 SCREEN 2: LINE (0,0)-(99,9),,BF: LOCATE 5: INPUT "X";X: PSET (X,99)',
  );
  await app.click("Run");
  await expect(page.getByRole("group", { name: "Screen" })).toContainText("X?");
  expect([await app.isLit(99, 9), await app.isLit(100, 9)]).toEqual([true, false]);
  const box = await page.locator("canvas").boundingBox();
  expect(box && box.width / box.height).toBeCloseTo(4 / 3, 1);
  await app.enter("300");
  await expect.poll(() => app.isLit(300, 99)).toBe(true);
});

test("a time-sharing listing is read in its dialect, and runs", async ({ app, page }) => {
  await app.load("old.bas", '10 INPUT "HOW MANY";N\\PRI I; FOR I=1 TO N\n20 &\\&"DONE"');
  await expect(page.locator("#machine-heading")).toHaveText("DEC BASIC-PLUS");
  await app.click("Run");
  await app.enter("3");
  await expect(app.paper).toContainText("1 2 3 DONE");
  await app.chooseMachine("HP 2000 BASIC");
  await app.enter("PRINT 7 MIN 2#1;1/30");
  await expect(app.paper).toContainText("1 3.33333E-02");
});

test.describe("the HP-41's keys", () => {
  const display = (page: Page) => page.getByRole("group", { name: "Display" }).locator(".unseen");

  test.beforeEach(async ({ app }) => {
    await app.chooseMachine("HP-41CX");
  });

  for (const [keys, shown] of [
    ["2 ENTER 3 /", "0.6667"],
    ["1 2 BACK 6 . 5 CHS", "-16.5_"],
    ["2 EEX 3 CHS 1/X", "500.0000"],
    ["9 STO 0 1 STO + Σ+ BACK RCL 0 1", "18.0000"],
    ["3 SHIFT SQRT SHIFT 1 1", "9.0"],
    ["7 STO 0 2 2 STO 0 3 RCL SHIFT 0 3", "7.0000"],
    ["5 XEQ ALPHA X<>Y Σ+ SQRT 9", "XEQ FACT_"],
    ["ALPHA SIN COS SHIFT 7 ALPHA ALPHA", "HI7"],
  ] as const) {
    test(`${keys} shows ${shown}`, async ({ app, page }) => {
      for (const key of keys.split(" ")) {
        await app.keys(key);
        await app.isAtPrompt();
      }
      await expect(display(page)).toHaveText(shown);
    });
  }

  test("key a program in, and run it by its label's key", async ({ app, page }) => {
    await app.keys("PRGM");
    await expect(page.locator(".annunciators .lit")).toHaveText("PRGM");
    await app.keys("SHIFT STO ALPHA Σ+ ALPHA 3 *");
    await expect(display(page)).toHaveText("03 *");
    await app.keys("PRGM");
    await app.listingIs("01 LBL A", "02 3", "03 *");
    await expect(page.locator(".annunciators .lit")).toHaveCount(0);
    await app.keys("1 4 Σ+");
    await expect(display(page)).toHaveText("42.0000");
  });

  test("are never taken for a retyped step, and R/S stops a program", async ({ app, page }) => {
    await app.load("loop.hp41", `01 LBL 01\n${"SIN\n".repeat(11)}GTO 01`.replace(/^01 /, ""));
    await app.keys("1 2 STO 0 1");
    await expect(display(page)).toHaveText("12.0000");
    await app.keys("R/S");
    await app.isRunning();
    await app.keys("R/S");
    await app.isAtPrompt();
  });

  test("answer GETKEY", async ({ app, page }) => {
    await app.enter("GETKEY");
    await app.isRunning();
    await app.keys("R/S");
    await expect(display(page)).toHaveText("84.0000");
  });

  test("play SKUNK with A, E and R/S", { tag: "@shared" }, async ({ app, page }) => {
    await app.load("skunk.txt", await readFile("../../shared/listings/skunk-as-printed.hp41"));
    await app.click("Fast");
    await app.click("Run");
    for (const [keys, shown] of [
      [". 9 8 7 6 5 4 3 2 1 R/S", "GOAL?"],
      ["R/S", "HP 1ST?"],
      ["ENTER R/S", "0,0:0 0 0"],
      ["Σ+", "5,2:7 0 0"],
    ] as const) {
      await app.isAtPrompt();
      await app.keys(keys);
      await expect(display(page)).toHaveText(shown);
    }
    await app.keys(
      "AAAEAAAAAAEAAEAAEAAEAAAE".replace(/./g, (key) => (key === "A" ? "Σ+ " : "LN ")).trim(),
    );
    await expect(display(page)).toHaveText("Y:105 HP:26");
    await expect(app.paper).toContainText("YOU WIN");
  });
});

test.describe("CHIP-8", () => {
  /** Shows a dot at the top left for as long as key 5 is down. */
  const WHILE_HELD = "0200 6505 A214 E59E 1204 D001 E5A1 120A D001\n0210 1204 0000 8000";

  test.beforeEach(async ({ app }) => {
    await app.load("held.hex", WHILE_HELD);
    await app.click("Run");
    await app.isRunning();
  });

  test("sees a key of the keyboard go down and come up", async ({ app, page }) => {
    await page.keyboard.down("w");
    await expect.poll(() => app.isLit(0, 0)).toBe(true);
    // A made-up release would have come by now.
    await page.waitForTimeout(400);
    expect(await app.isLit(0, 0)).toBe(true);
    await page.keyboard.up("w");
    await expect.poll(() => app.isLit(0, 0)).toBe(false);
  });

  test("marks the key that it asks for, and shows what is inside", async ({ app, page }) => {
    await expect(page.locator(".keypad .asked")).toHaveText(["5W"]);
    await expect(app.button("Key 4")).not.toHaveClass(/asked/);
    await page.getByText("Inside", { exact: true }).click();
    await expect(page.locator(".inside pre")).toBeVisible();
    await expect(page.locator(".inside pre")).toContainText("V4 00  V5 05");
    await expect(page.locator(".inside pre")).toContainText("skip if key V5 is down");
  });

  test("sees a key of the keypad held with the mouse", async ({ app, page }) => {
    await app.button("Key 5").hover();
    await page.mouse.down();
    await expect.poll(() => app.isLit(0, 0)).toBe(true);
    await page.mouse.move(0, 0);
    await page.mouse.up();
    await expect.poll(() => app.isLit(0, 0)).toBe(false);
  });

  test("sees the quickest tap, and leaves at Escape", async ({ app, page }) => {
    await app.load("wait.hex", "0200 F30A 1200");
    await app.click("Run");
    await app.isRunning();
    await page.keyboard.press("v");
    await page.keyboard.press("Escape");
    await app.isAtPrompt();
    await app.enter("VARS");
    await expect(app.paper).toContainText("V0-V7 = 00 00 00 0F");
  });

  test("takes settings, and refuses a wrong one", async ({ app, page }) => {
    await app.click("Stop");
    await app.click("Settings");
    const platform = page.getByRole("textbox", { name: /^platform/ });
    await platform.fill("xp");
    await platform.press("Enter");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("is not one of vip");
    await platform.fill("schip");
    await platform.press("Enter");
    await expect(page.getByRole("textbox", { name: /^ipf/ })).toHaveValue("30");
  });
});

test.describe("sound and speed", () => {
  /** Notes the pitch and the length of each tone that Web Audio is asked for. */
  async function listen(page: Page) {
    await page.addInitScript(() => {
      const tones: string[] = [];
      const Real = OscillatorNode;
      window.OscillatorNode = class extends Real {
        began = 0;
        override start(when = 0) {
          this.began = when;
          super.start(when);
        }
        override stop(when = 0) {
          tones.push(`${this.frequency.value} Hz ${Math.round((when - this.began) * 1000)} ms`);
          super.stop(when);
        }
      };
      Object.assign(window, { tones });
    });
    const app = new App(page);
    await app.visit();
    return { app, tones: () => page.evaluate<string[]>("tones") };
  }

  test("tones go to Web Audio, scaled by the speed, unless the sound is off", async ({ page }) => {
    const { app, tones } = await listen(page);
    await app.chooseMachine("HP 48GX");
    for (const [index, button] of ["Normal", "Slow", "Fast", "Sound"].entries()) {
      await app.click(button);
      await app.enter(`440 .2 BEEP ${index}`);
      await expect(app.paper).toContainText(`1: ${index}`);
    }
    expect(await tones()).toEqual(["440 Hz 200 ms", "440 Hz 400 ms", "440 Hz 50 ms"]);
  });

  test("XO-CHIP's waveform is played as it is", async ({ page }) => {
    await page.addInitScript(() => {
      const samples: number[] = [];
      const Real = AudioBufferSourceNode;
      window.AudioBufferSourceNode = class extends Real {
        override start(when = 0) {
          samples.push(...(this.buffer?.getChannelData(0) ?? []));
          super.start(when);
        }
      };
      Object.assign(window, { samples });
    });
    const app = new App(page);
    await app.visit();
    await app.load("pulse.hex", `0200 A20A F002 601E F018 1208 ${"F000 ".repeat(8)}`);
    await app.click("Run");
    await expect(app.paper).toContainText("has finished");
    const samples = await page.evaluate<number[]>("samples");
    expect(samples.filter((sample) => sample > 0).length / samples.length).toBeCloseTo(0.25, 2);
  });

  test("Slow prints a character at a time, and Stop does not wait for it", async ({ app }) => {
    await app.click("Slow");
    await app.write(`10 PRINT "${"AB".repeat(100)}";"END"+"ED"`, "20 GOTO 10");
    await app.click("Run");
    await expect(app.paper.locator("#lead")).toHaveText(/^(AB)+A?$/);
    await expect(app.paper).not.toContainText("ENDED");
    await app.click("Stop");
    await app.isAtPrompt();
    await expect(app.paper).toContainText("BREAK IN LINE");
  });

  test("Slow gives GW-BASIC the pace of its period", async ({ app }) => {
    await app.chooseMachine("GW-BASIC");
    await app.click("Slow");
    await app.enter("SET");
    await expect(app.paper).toContainText("speed    period");
  });
});

test("a program that RUN loads brings its machine and its listing at once", async ({
  app,
  page,
}) => {
  await app.enter('RUN "lights"');
  await expect(app.name).toHaveValue("lights.hex");
  await expect(app.button("Key 5")).toBeVisible();
  await app.isRunning();
  const picture = () =>
    page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await picture();
  await page.keyboard.press("w");
  await expect.poll(picture).not.toBe(before);
});
