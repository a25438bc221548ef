// Joins the editor, the machine and the browser's storage around one sheet.

import type { Message, Purpose, Report, Source, State, Update } from "#engine";

import type { Desk } from "./desk/desk";
import { Editor } from "./listing/editor";
import { Variables } from "./listing/variables";
import { Connection } from "./machine/connection";
import { Speaker } from "./machine/speaker";
import { MachineView } from "./machine/view";
import { clearNotice, showNotice } from "./notices";
import type { Library } from "./storage/library";
import type { Notebook } from "./storage/notebook";
import { emptySheet, type Sheet } from "./storage/sheet";
import { Sync } from "./sync";

const WORK: Purpose = { kind: "work" };

/** Sends a `change` event whenever something that the page shows may have changed. */
export class Workbench extends EventTarget {
  purpose: Purpose["kind"] = "work";
  /** Is given each recording as it ends, with the name of its sheet. */
  onRecorded: ((name: string, transcript: Promise<string | undefined>) => void) | undefined;
  readonly editor: Editor;
  readonly machine: MachineView;
  readonly speaker: Speaker;
  readonly connection: Connection;

  private readonly variables = new Variables();
  private sync: Sync;
  private breakpoints = new Set<number>();

  constructor(
    module: WebAssembly.Module,
    desk: Desk,
    readonly library: Library,
    readonly notebook: Notebook,
  ) {
    super();
    this.sync = new Sync(library, emptySheet("vintage"));
    this.speaker = new Speaker(notebook.notes.isMuted);
    this.connection = new Connection(module, {
      update: (update) => {
        this.receive(update);
      },
      crashed: (reason) => {
        this.purpose = "work";
        showNotice("machine", `The machine has failed: ${reason}. Your listing is safe.`);
        this.machine.showFailure();
        this.announce();
      },
    });
    this.editor = new Editor(desk, {
      source: () => this.sheet.source,
      edited: (text) => {
        this.takeEdit(text);
      },
      setBreakpoint: (line, isSet) => {
        this.setBreakpoint(line, isSet);
      },
    });
    this.machine = new MachineView(notebook, this.speaker, {
      send: (...messages) => {
        this.send(...messages);
      },
      assist: (line, before) => this.connection.assist(line, before),
    });
  }

  get sheet(): Sheet {
    return this.sync.sheet;
  }

  get state(): State | undefined {
    return this.sync.state;
  }

  /** Puts a listing in the editor, and on a machine that has just been switched on. */
  open(sheet: Sheet, reports: Report[] = []): void {
    clearNotice("listing");
    this.editor.open(sheet.source);
    this.switchOn(sheet, WORK, reports);
  }

  /** Switches the machine off and on, which ends a practice or a recording. */
  restart(purpose: Purpose = WORK): void {
    this.switchOn(this.sheet, purpose, []);
  }

  private switchOn(sheet: Sheet, purpose: Purpose, reports: Report[]): void {
    const { name, source } = sheet;
    clearNotice("machine");
    if (this.purpose === "recording") {
      this.onRecorded?.(this.sheet.name, this.connection.finishRecording());
    }
    this.sync = new Sync(this.library, sheet);
    this.purpose = purpose.kind;
    this.variables.clear();
    this.showBreakpoints([]);
    this.editor.showCurrentLine(undefined);
    this.machine.reset(reports);
    this.connection.open({ name, source, purpose });
    this.announce();
  }

  /** Sends messages, after all that the machine must know before it acts on them. */
  send(...messages: Message[]): void {
    if (this.machine.awaited.kind === "exit") {
      this.restart();
    }
    if (messages.some(({ kind }) => kind === "interrupt" || kind === "command")) {
      this.speaker.silence();
    }
    this.speaker.wake();
    const isForProgram = ({ kind }: Message): boolean =>
      kind === "key" ||
      kind === "interrupt" ||
      (kind === "line" && this.machine.awaited.kind === "line");
    this.connection.send(...(messages.every(isForProgram) ? [] : this.sync.news()), ...messages);
  }

  set(name: string, value: string): void {
    if (this.state !== undefined) {
      this.send({ kind: "set", program: this.state.program, name, value });
    }
  }

  /** Takes a change to the sheet that was made neither in the editor nor at the prompt. */
  replaceSource(source: Source): void {
    this.sheet.source = source;
    this.editor.update(source);
    this.sync.hasUnsentEdits = true;
    this.announce();
  }

  announce(): void {
    // A recording can replay only what is typed at the machine, and a practice needs its original.
    this.editor.setLocked(this.purpose !== "work");
    this.dispatchEvent(new Event("change"));
  }

  private takeEdit(text: string): void {
    this.sheet.source = { ...this.sheet.source, text };
    this.sync.hasUnsentEdits = true;
    void this.library.keep(this.sheet);
    // The editor is still in the middle of its update.
    queueMicrotask(() => {
      this.announce();
    });
  }

  private setBreakpoint(line: number, isSet: boolean): void {
    if (this.state !== undefined && this.purpose === "work") {
      const others = [...this.breakpoints].filter((other) => other !== line);
      this.showBreakpoints(isSet ? [...others, line] : others);
      this.send({ kind: "breakpoint", program: this.state.program, line, isSet });
    }
  }

  private showBreakpoints(lines: number[]): void {
    this.breakpoints = new Set(lines);
    this.editor.showBreakpoints(this.breakpoints);
  }

  private receive(update: Update): void {
    const { state, awaited, saved, places } = update;
    if (state !== undefined) {
      this.takeState(state);
    }
    for (const [name, source] of saved) {
      this.sync.takeSaved(name, source);
    }
    for (const [file, text] of places) {
      this.keepPlace(file, text);
    }
    this.machine.show(update, this.sheet.source.machine);
    if (awaited === undefined) {
      return;
    }
    if (awaited.kind === "command") {
      this.editor.showCurrentLine(awaited.practisedLine ?? state?.stoppedAt);
    } else {
      this.editor.showCurrentLine(undefined);
    }
    this.announce();
  }

  private takeState(state: State): void {
    const { sheet } = this;
    const { source } = sheet;
    const replies = this.sync.takeState(state, this.purpose === "recording");
    if (replies.length > 0) {
      this.connection.send(...replies);
    }
    if (this.sheet !== sheet) {
      this.editor.open(this.sheet.source);
    } else if (sheet.source !== source) {
      this.editor.update(sheet.source);
    }
    // The machine reports no state until a practice is over.
    if (this.purpose === "practice") {
      this.purpose = "work";
    }
    this.showBreakpoints(state.breakpoints);
    this.variables.show(state);
  }

  private keepPlace(file: string, text: string | undefined): void {
    const withPlace = (places: Record<string, string>): Record<string, string> => {
      const others = Object.entries(places).filter(([name]) => name !== file);
      return Object.fromEntries(text === undefined ? others : [...others, [file, text]]);
    };
    void this.notebook.change("places", withPlace).then((isKept) => {
      if (!isKept) {
        showNotice("listing", "The browser cannot keep your place once this tab is closed.");
      }
    });
  }
}
