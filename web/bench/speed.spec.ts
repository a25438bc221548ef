// Measures the page, and fails if a target is missed. docs/speed.md has the figures.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";

import type { Page } from "@playwright/test";

import { expect, test } from "../tests/app";
import { ENDLESS } from "../tests/endless";

const NATIVE = process.env.TYPEIN ?? "../target/dist/typein";
const CORPUS = process.env.TYPEIN_CORPUS ?? `${homedir()}/.cache/typein-corpus`;
/** A time is the best of so many runs, and a wait for Stop the worst. */
const RUNS = 5;

test.describe.configure({ mode: "default", timeout: 180_000 });

/** The milliseconds from a click on a button until the page shows a new prompt. */
async function timeToPrompt(page: Page, id: string): Promise<number> {
  return page.evaluate(async (id) => {
    const machine = document.getElementById("machine") ?? document.body;
    const began = performance.now();
    document.getElementById(id)?.click();
    await new Promise<void>((resolve) => {
      new MutationObserver(() => {
        if (machine.dataset.awaited === "command") {
          resolve();
        }
      }).observe(machine, { attributeFilter: ["data-awaited"] });
    });
    return performance.now() - began;
  }, id);
}

for (const dialect of ["Vintage BASIC", "GW-BASIC"]) {
  for (const name of ["digits", "maze", "parser", "patrol", "pegs"]) {
    test(`${name} in ${dialect} takes under 3 times as long as native`, async ({ app, page }) => {
      const file = `../benches/basic/untuned/${name}.bas`;
      const expected = readFileSync(`../benches/basic/untuned/${name}.out`, "utf8");
      const options = ["--dialect", dialect === "GW-BASIC" ? "gw" : "vintage"];
      await app.load(`${name}.bas`, readFileSync(file));
      await app.chooseMachine(dialect);
      await expect(page.locator("#proof-summary")).not.toBeEmpty();
      const times = { native: [] as number[], page: [] as number[] };
      for (let run = 0; run < RUNS; run++) {
        times.page.push(await timeToPrompt(page, "run"));
        expect(await app.paper.locator(".printed").last().textContent()).toBe(expected);
        const began = performance.now();
        expect(execFileSync(NATIVE, [file, ...options]).toString()).toBe(expected);
        times.native.push(performance.now() - began);
      }
      const [native, best] = [Math.min(...times.native), Math.min(...times.page)];
      const figures = `native ${native.toFixed(0)} ms, page ${best.toFixed(0)} ms`;
      const first = `the first run ${times.page[0]?.toFixed(0) ?? ""} ms`;
      console.log(`${dialect} ${name}: ${figures}, ratio ${(best / native).toFixed(1)}; ${first}`);
      expect(best / native).toBeLessThan(3);
    });
  }
}

for (const [name, file, settings] of [
  ["drops.hex", "../programs/chip8/drops.hex", []],
  ["1dcell.ch8", `${CORPUS}/chip8Archive/roms/1dcell.ch8`, ["SET platform xo", "SET ipf 100000"]],
] as const) {
  test(`${name} holds 60 frames a second`, async ({ app, page }) => {
    await app.load(name, readFileSync(file));
    await app.enter(...settings, "RUN");
    await app.isRunning();
    await page.keyboard.press("a");
    const rate = await page.evaluate(async () => {
      const context = document.querySelector("canvas")?.getContext("2d");
      const draw = context?.putImageData.bind(context);
      let frames = 0;
      Object.assign(context ?? {}, {
        putImageData(image: ImageData) {
          frames++;
          draw?.(image, 0, 0);
        },
      });
      const began = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 5000));
      return (1000 * frames) / (performance.now() - began);
    });
    console.log(`${name}: ${rate.toFixed(1)} frames a second`);
    expect(rate).toBeGreaterThan(59);
  });
}

for (const [name, text] of Object.entries(ENDLESS)) {
  test(`Stop ends ${name} within 0.1 s`, async ({ app, page }) => {
    await app.load(name, text);
    let worstStop = 0;
    let worstBusy = 0;
    for (let run = 0; run < RUNS; run++) {
      await app.click("Run");
      await app.isRunning();
      // A real click must first wait for whatever the page is busy with.
      const busy = await page.evaluate(async () => {
        let longest = 0;
        for (const end = performance.now() + 1000; performance.now() < end;) {
          const began = performance.now();
          await new Promise((resolve) => setTimeout(resolve));
          longest = Math.max(longest, performance.now() - began);
        }
        return longest;
      });
      worstBusy = Math.max(worstBusy, busy);
      worstStop = Math.max(worstStop, await timeToPrompt(page, "stop"));
    }
    console.log(`${name}: Stop ${worstStop.toFixed(0)} ms, after up to ${worstBusy.toFixed(0)} ms`);
    expect(worstStop + worstBusy).toBeLessThan(100);
  });
}
