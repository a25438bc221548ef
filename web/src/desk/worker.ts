// The work that may take seconds, and so is kept off the page's own thread.

import init, { check, complete, readFile, Tester, type TestResults, type TestSetup } from "#engine";
import { expose } from "comlink";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

let tester: Tester | undefined;

const desk = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },
  check,
  complete,
  readFile,
  prepareTests(setup: TestSetup, files: NamedBytes[]): void {
    tester = new Tester(setup);
    for (const { name, bytes } of files) {
      tester.addFile(name, bytes);
    }
  },
  test(bytes: Uint8Array): TestResults | undefined {
    return tester?.test(bytes);
  },
};

export type DeskApi = typeof desk;

expose(desk);
