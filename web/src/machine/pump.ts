// Runs a console in bursts, at the right pace, and never faster than the page can show.

import type { Console, Message, Update } from "#engine";

/** Between two bursts the worker reads its messages, so this is how long Stop can wait. */
const BURST_MS = 8;
/** A program that falls further behind than this does not run faster to catch up. */
const LONGEST_LAG_MS = 50;
/** With two, a frame can be on its way while the page draws the one before. */
const UPDATES_IN_FLIGHT = 2;
/** A teletype prints a character this often, and a flood is shown no more often. */
const PRINT_INTERVAL_MS = 1000 / 30;

export type Speed = "slow" | "normal" | "fast";

/** What the pauses and the tones of a program are multiplied by. */
const TIME_SCALES: Record<Speed, number> = { slow: 2, normal: 1, fast: 0.25 };

export class Pump {
  /** When the next step is due. `undefined` while the console waits for a message. */
  private stepDue: number | undefined = 0;
  /** Printing is held back until then. */
  private updateDue = 0;
  private updatesInFlight = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** A timer would add 4 ms to every burst. */
  private readonly immediate = new MessageChannel();
  private isWakeRequested = false;

  constructor(
    readonly console: Console,
    public speed: Speed,
    private readonly post: (update: Update) => void,
  ) {
    this.immediate.port1.onmessage = (): void => {
      this.isWakeRequested = false;
      this.work();
    };
  }

  send(messages: Message[]): void {
    for (const message of messages) {
      if (this.console.send(message)) {
        this.stepDue = performance.now();
      }
    }
    // Neither Stop nor a command waits for a backlog of output, which is shown at once instead.
    if (messages.some(({ kind }) => kind === "interrupt")) {
      this.step();
    }
    if (messages.some(({ kind }) => kind === "interrupt" || kind === "command")) {
      this.postUpdate(false);
      this.updateDue = 0;
    }
    this.work();
  }

  /** The page has shown an update. */
  acknowledge(): void {
    this.updatesInFlight--;
    this.work();
  }

  close(): void {
    clearTimeout(this.timer);
    this.immediate.port1.onmessage = null;
    this.immediate.port1.close();
    this.console.free();
  }

  work(): void {
    const isTeletype = this.speed === "slow";
    const burstEnd = performance.now() + BURST_MS;
    let now = performance.now();
    while (now < burstEnd && now >= (this.stepDue ?? Infinity)) {
      if (this.console.isBacklogged(isTeletype)) {
        break;
      }
      this.step();
      now = performance.now();
    }
    if (this.updatesInFlight < UPDATES_IN_FLIGHT && now >= this.updateDue) {
      this.postUpdate(isTeletype);
    }
    this.planNextBurst(isTeletype);
  }

  private step(): void {
    const pause = this.console.step();
    const start = Math.max(this.stepDue ?? Infinity, performance.now() - LONGEST_LAG_MS);
    this.stepDue =
      pause === undefined
        ? undefined
        : Math.min(start, performance.now()) + pause * TIME_SCALES[this.speed];
  }

  private postUpdate(isTeletype: boolean): void {
    const isFlood = this.console.isBacklogged(false);
    const update = this.console.takeUpdate(isTeletype);
    if (update === undefined) {
      return;
    }
    if (isFlood || (isTeletype && update.outputs.at(-1)?.kind === "print")) {
      this.updateDue = performance.now() + PRINT_INTERVAL_MS;
    }
    for (const tone of update.tones) {
      tone.milliseconds *= TIME_SCALES[this.speed];
    }
    this.updatesInFlight++;
    this.post(update);
  }

  /** What waits for the page to take an update is woken by `acknowledge`. */
  private planNextBurst(isTeletype: boolean): void {
    clearTimeout(this.timer);
    const now = performance.now();
    const stepDue = this.console.isBacklogged(isTeletype) ? undefined : this.stepDue;
    const due = Math.min(stepDue ?? Infinity, this.updateDue > now ? this.updateDue : Infinity);
    if (due <= now) {
      if (!this.isWakeRequested) {
        this.isWakeRequested = true;
        this.immediate.port2.postMessage(null);
      }
    } else if (due < Infinity) {
      this.timer = setTimeout(
        () => {
          this.work();
        },
        Math.ceil(due - now),
      );
    }
  }
}
