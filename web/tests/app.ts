// The page as a user meets it. Every test also fails on an error in the page, and on any request to
// another origin.

import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export class App {
  readonly editor: Locator;
  readonly prompt: Locator;
  readonly paper: Locator;
  readonly notices: Locator;
  readonly name: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Listing", exact: true });
    this.prompt = page.locator("#prompt").getByRole("textbox");
    this.paper = page.locator("#paper");
    this.notices = page.locator("#notices");
    this.name = page.getByLabel("Name of the listing");
  }

  async visit(address = "./") {
    await this.page.goto(address);
    await this.isAtPrompt();
  }

  async reload() {
    // A script can reload sooner after a key than a person can, and would cut a write short. This
    // write waits for those before it.
    await this.store("notes", "unused", 0);
    await this.page.reload();
    await this.isAtPrompt();
  }

  /** Puts a value in the browser's database, as another release might. */
  async store(store: "listings" | "notes", key: string, value: unknown) {
    await this.page.evaluate(
      async ({ store, key, value }) => {
        const opening = indexedDB.open("typein");
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const transaction = opening.result.transaction(["listings", "notes"], "readwrite");
        transaction.objectStore(store).put(value, key);
        await new Promise((resolve) => (transaction.oncomplete = resolve));
      },
      { store, key, value },
    );
  }

  async isAtPrompt() {
    await expect(this.page.locator("#machine")).toHaveAttribute("data-awaited", "command");
  }

  async isRunning() {
    await expect(this.page.locator("#status")).toHaveText("Running");
  }

  /** Waits until the browser has every change. */
  async isKept() {
    await expect(this.page.locator("#kept")).toHaveAttribute("data-state", "kept");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name: string | RegExp) {
    await this.button(name).click();
  }

  async menu(item: string) {
    if (await this.button("Menu").isVisible()) {
      await this.click("Menu");
    }
    await this.page.getByRole("navigation").getByRole("button", { name: item }).click();
  }

  async chooseMachine(title: string) {
    await this.page.getByRole("combobox", { name: "Machine" }).selectOption({ label: title });
    await expect(this.page.locator("#machine-heading")).toHaveText(title);
    await this.isAtPrompt();
  }

  /** Types lines at the end of the listing. */
  async write(...lines: string[]) {
    await this.editor.focus();
    await this.page.keyboard.press("Control+End");
    for (const line of lines) {
      await this.page.keyboard.insertText(line);
      await this.page.keyboard.press("Enter");
    }
  }

  /** Types lines at the machine. */
  async enter(...lines: string[]) {
    await this.prompt.focus();
    for (const line of lines) {
      await this.page.keyboard.insertText(line);
      await this.page.keyboard.press("Enter");
    }
  }

  /** The rows in the editor, without the empty one at the end. */
  async listingIs(...rows: string[]) {
    const shown = async () => {
      const lines = this.page.locator("#editor .cm-line:not(:has(.cm-placeholder))");
      return (await lines.allTextContents()).join("\n").trimEnd();
    };
    await expect.poll(shown).toBe(rows.join("\n"));
  }

  async openFile(name: string, content: string | Buffer) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.menu("Open");
    await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
  }

  async load(name: string, content: string | Buffer) {
    await this.openFile(name, content);
    await expect(this.paper).toContainText(`from ${name.replace(/\.\w+$/, "")}`);
    await this.isAtPrompt();
  }

  async paste(text: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("Control+V");
  }

  /** The bytes of the file that a click on a button downloads. */
  async download(button: string | RegExp) {
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("dialog").getByRole("button", { name: button }).click();
    return readFile(await (await download).path());
  }

  async link() {
    await this.menu("Share");
    const field = this.page.getByRole("textbox", { name: "Link" });
    await expect(field).not.toHaveValue("");
    const link = await field.inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** The names of the user's listings, in order. */
  async shelf() {
    await this.menu("Shelf");
    const names = await this.page.locator(".kept-listing b").allTextContents();
    await this.page.keyboard.press("Escape");
    return names.sort();
  }

  /** Clicks the HP-41's keys, named as they are spelt at the prompt. */
  async keys(keys: string) {
    for (const key of keys.split(" ")) {
      await this.page.locator(`[data-key="${key}"]`).click();
    }
  }

  /** Whether a pixel of the screen differs from the one in its bottom right corner. */
  async isLit(x: number, y: number) {
    return this.page.locator("canvas").evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0]) => {
        const pixel = (x: number, y: number) =>
          canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.join();
        return pixel(x, y) !== pixel(canvas.width - 1, canvas.height - 1);
      },
      [x, y],
    );
  }
}

export const test = base.extend<{ app: App; faults: undefined }>({
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(error.error().stack ?? "error"));
      context.on("console", (message) => {
        if (message.type() === "error") {
          faults.push(message.text());
        }
      });
      context.on("request", (request) => {
        const page = request.serviceWorker()?.url() ?? context.pages()[0]?.url() ?? "";
        const isOwn = new URL(request.url()).origin === new URL(page).origin;
        if (!isOwn && !request.isNavigationRequest()) {
          faults.push(`a request to ${request.url()}`);
        }
      });
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  app: async ({ page }, use) => {
    const app = new App(page);
    await app.visit();
    await use(app);
  },
});
