// A worker that proofreads, reads files and pictures, and tests transcripts.

import { type Remote, wrap } from "comlink";

import type { DeskApi } from "./worker";

export class Desk {
  private worker: Worker | undefined;
  private started: Promise<Remote<DeskApi>> | undefined;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Gives the worker a job, and starts it if need be. */
  async ask<T>(job: (api: Remote<DeskApi>) => Promise<T>): Promise<T> {
    const api = await (this.started ??= this.start());
    try {
      return await job(api);
    } catch (error) {
      // After a fault in WebAssembly, such as running out of memory, the engine is unusable.
      if (error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name)) {
        this.stop();
      }
      throw error;
    }
  }

  /** Ends the worker, in the middle of a job if need be. That job never settles. */
  stop(): void {
    this.worker?.terminate();
    this.started = undefined;
  }

  private async start(): Promise<Remote<DeskApi>> {
    this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const api = wrap<DeskApi>(this.worker);
    await api.start(this.module);
    return api;
  }
}
