// Recording a transcript, and testing transcripts.

import { type Failure, isTranscript, type Source } from "#engine";

import { bytesOf, onFilesChosen } from "../arrivals/picking";
import type { Desk } from "../desk/desk";
import type { NamedBytes } from "../desk/worker";
import { counted, find, make, onClick } from "../dom";
import { record } from "../purposes";
import { stemOf } from "../storage/sheet";
import type { Workbench } from "../workbench";
import { Dialog } from "./dialog";
import { download } from "./download";

/** So many failures are shown in full. The others are only counted. */
const MAX_FAILURES_SHOWN = 20;
/** So much of a transcript is shown. */
const BYTES_SHOWN = 100_000;

export class Transcripts {
  private readonly dialog = new Dialog("transcripts");
  private readonly summary = find("test-summary", HTMLElement);
  private readonly failures = find("test-failures", HTMLElement);
  private transcripts: NamedBytes[] = [];
  /** The files that came with them, which their sessions may read. */
  private others: NamedBytes[] = [];

  /** The desk is this dialog's own, so that a long test holds up nothing else and can be ended. */
  constructor(
    private readonly workbench: Workbench,
    private readonly desk: Desk,
  ) {
    const { dialog } = this;
    workbench.onRecorded = this.takeRecording.bind(this);
    onClick("show-transcripts", () => {
      dialog.show();
    });
    onClick("record", () => {
      dialog.element.close();
      record(workbench);
    });
    onFilesChosen("choose-transcripts", "transcript-files", (files) => {
      dialog.attempt(async () => {
        this.offer(await Promise.all(files.map(bytesOf)));
      });
    });
    onClick("test", () => {
      dialog.attempt(() => this.test(undefined));
    });
    onClick("test-listing", () => {
      dialog.attempt(() => this.test(workbench.sheet.source));
    });
    onClick("download-transcript", () => {
      for (const { name, bytes } of this.transcripts) {
        download(name, new Uint8Array(bytes));
      }
    });
    dialog.element.addEventListener("close", () => {
      this.forgetResults();
    });
  }

  /** Shows files, and tests the transcripts among them. */
  offer(files: NamedBytes[]): void {
    // If none starts as a transcript does, the test says what is wrong with them.
    const transcripts = files.filter(({ bytes }) => isTranscript(bytes));
    this.hold(transcripts.length > 0 ? transcripts : files);
    this.others = files.filter((file) => !this.transcripts.includes(file));
    this.dialog.show(() => this.test(undefined));
  }

  private takeRecording(listing: string, transcript: Promise<string | undefined>): void {
    this.dialog.show(async () => {
      const bytes = new TextEncoder().encode(await transcript);
      this.hold([{ name: `${stemOf(listing)}.transcript`, bytes }]);
      this.others = [];
    });
  }

  private hold(transcripts: NamedBytes[]): void {
    this.forgetResults();
    this.transcripts = transcripts;
    const only = transcripts.length === 1 ? transcripts[0] : undefined;
    const text = find("transcript-text", HTMLElement);
    text.hidden = only === undefined;
    text.textContent = new TextDecoder().decode(only?.bytes.subarray(0, BYTES_SHOWN));
    find("transcript-names", HTMLElement).textContent =
      only?.name ?? counted(transcripts.length, "transcript");
    find("testing", HTMLElement).hidden = transcripts.length === 0;
  }

  private forgetResults(): void {
    this.desk.stop();
    this.summary.replaceChildren();
    this.failures.replaceChildren();
  }

  private async test(standIn: Source | undefined): Promise<void> {
    this.forgetResults();
    const { summary } = this;
    const setup = { listings: this.workbench.library.sources(), standIn };
    let passed = 0;
    let failed = 0;
    summary.dataset.verdict = "testing";
    summary.textContent = "Testing…";
    try {
      await this.desk.ask((api) => api.prepareTests(setup, this.others));
      for (const { name, bytes } of this.transcripts) {
        const results = await this.desk.ask((api) => api.test(bytes));
        passed += results?.passed ?? 0;
        for (const failure of results?.failures ?? []) {
          if (++failed <= MAX_FAILURES_SHOWN) {
            this.failures.append(difference(name, failure));
          }
        }
      }
    } finally {
      summary.replaceChildren();
    }
    summary.dataset.verdict = failed === 0 ? "clean" : "faulty";
    summary.textContent = `${passed} passed, ${failed} failed`;
  }
}

function difference(file: string, { session, row, reason, detail }: Failure): HTMLElement {
  const place = `${file}, row ${row}${session === undefined ? "" : ` (${session})`}`;
  const lines = make("pre", "sheet");
  for (const line of detail.split("\n").filter((line) => line !== "")) {
    const sign = /^[ \d]{6} ([-+])/.exec(line)?.[1];
    lines.append(make(sign === "-" ? "del" : sign === "+" ? "ins" : "span", "", `${line}\n`));
  }
  lines.hidden = detail === "";
  return make("div", "failure", make("p", "", make("b", "", place), `: ${reason}`), lines);
}
