// Pages to scan, printed in the page's own typeface.

import type { Page } from "@playwright/test";

export const OCR_TEXT = ['1@ PRIHT "HELLO"', "2@ PRINT B;8;S", "3O G0T0 1@"];

/** A PNG file of some rows. */
export async function picture(page: Page, rows: string[]) {
  const address = await page.evaluate(async (rows) => {
    const font = '20px "IBM Plex Mono"';
    await document.fonts.load(font);
    const canvas = document.createElement("canvas");
    canvas.width = 12 * Math.max(...rows.map((row) => row.length)) + 60;
    canvas.height = 28 * rows.length + 50;
    const context = canvas.getContext("2d");
    if (context !== null) {
      context.font = font;
      rows.forEach((row, index) => {
        context.fillText(row, 30, 45 + 28 * index);
      });
    }
    return canvas.toDataURL();
  }, rows);
  return Buffer.from(address.slice(address.indexOf(",")), "base64");
}

export async function drop(page: Page, name: string, bytes: Buffer, type = "image/png") {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes, type }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name, { type }));
      return data;
    },
    { name, bytes: [...bytes], type },
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}
