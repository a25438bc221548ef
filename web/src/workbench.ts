// Keeps the three holders of a listing in step: the editor, the machine and the browser's storage.
//
// The sheet is the truth, since it also has the rows that are no lines. The machine is told of
// edits just before it next reads anything, and its own changes are merged in line by line.

import {
  merged,
  type Message,
  type Purpose,
  type Report,
  type Source,
  type State,
  type Update,
} from "#engine";

import { programs } from "./catalog";
import type { Desk } from "./desk/desk";
import { Editor } from "./listing/editor";
import { Variables } from "./listing/variables";
import { Connection } from "./machine/connection";
import { Speaker } from "./machine/speaker";
import { MachineView } from "./machine/view";
import { clearNotice, showNotice } from "./notices";
import type { Library } from "./storage/library";
import type { Notebook } from "./storage/notebook";
import {
  bundledSheet,
  emptySheet,
  isSameSource,
  keptSheet,
  type Sheet,
  UNTITLED,
} from "./storage/sheet";

const WORK: Purpose = { kind: "work" };

/** Sends a `change` event whenever something that the page shows may have changed. */
export class Workbench extends EventTarget {
  sheet: Sheet = emptySheet("vintage");
  /** The machine as it was at its last prompt. */
  state: State | undefined;
  purpose: Purpose["kind"] = "work";
  readonly editor: Editor;
  readonly machine: MachineView;
  readonly speaker: Speaker;
  readonly connection: Connection;

  private readonly variables = new Variables();
  /** The sheet of each program that the REPL has held, for UNDO and MACHINE to come back to. */
  private readonly sheets = new Map<number, Sheet>();
  private breakpoints = new Set<number>();
  private hasUnsentEdits = false;
  /** The library's count of changes when the machine was last sent the listings. */
  private sentLibrary = -1;

  constructor(
    module: WebAssembly.Module,
    desk: Desk,
    readonly library: Library,
    readonly notebook: Notebook,
  ) {
    super();
    this.speaker = new Speaker(notebook.notes.isMuted);
    this.connection = new Connection(module, {
      update: (update) => {
        this.receive(update);
      },
      crashed: (reason) => {
        this.state = undefined;
        this.sheets.clear();
        showNotice("machine", `The machine has failed: ${reason}. Your listing is safe.`);
        this.machine.showFailure();
        this.announce();
      },
    });
    this.editor = new Editor(desk, {
      source: () => this.sheet.source,
      edited: (text) => {
        this.hasUnsentEdits = true;
        this.change({ ...this.sheet.source, text });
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

  /** Puts a listing in the editor, and on a machine that has just been switched on. */
  open(sheet: Sheet, reports: Report[] = []): void {
    clearNotice("listing");
    this.sheet = sheet;
    this.editor.open(sheet.source);
    this.restart(WORK, reports);
  }

  /** Switches the machine off and on. */
  restart(purpose: Purpose = WORK, reports: Report[] = []): void {
    const { name, source } = this.sheet;
    clearNotice("machine");
    this.state = undefined;
    this.purpose = purpose.kind;
    this.sheets.clear();
    this.hasUnsentEdits = false;
    this.sentLibrary = -1;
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
    this.connection.send(...(messages.every(isForProgram) ? [] : this.news()), ...messages);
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
    this.hasUnsentEdits = true;
    this.announce();
  }

  async finishRecording(): Promise<string | undefined> {
    try {
      return await this.connection.finishRecording();
    } finally {
      // The recording has had to do without the sheet's variables, which this brings back.
      this.restart();
    }
  }

  announce(): void {
    // A recording can replay only what is typed at the machine, and a practice needs its original.
    this.editor.setLocked(this.purpose !== "work");
    this.dispatchEvent(new Event("change"));
  }

  private news(): Message[] {
    const news: Message[] = [];
    if (this.sentLibrary !== this.library.changes) {
      this.sentLibrary = this.library.changes;
      news.push({ kind: "listings", listings: this.library.sources() });
    }
    if (this.state !== undefined) {
      const { program } = this.state;
      if (this.hasUnsentEdits) {
        this.hasUnsentEdits = false;
        news.push({ kind: "edit", program, source: this.sheet.source });
      }
      if (this.library.holds(this.sheet)) {
        news.push({ kind: "saved", program, name: this.sheet.name });
      }
    }
    return news;
  }

  private change(source: Source): void {
    this.sheet.source = source;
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
      this.takeSaved(name, source);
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
    if (this.purpose === "practice" && (state !== undefined || awaited.kind === "line")) {
      this.purpose = "work";
    }
    this.announce();
  }

  private takeState(state: State): void {
    const previous = this.state;
    const known = this.sheets.get(state.program);
    const sheet = known ?? (previous === undefined ? this.sheet : this.sheetFor(state));
    this.state = state;
    this.sheets.set(state.program, sheet);
    this.hasUnsentEdits ||= previous !== undefined && previous.program !== state.program;
    if (sheet !== this.sheet) {
      this.sheet = sheet;
      this.editor.open(sheet.source);
    }
    if (known === undefined) {
      this.furnish(state);
    } else {
      this.takeChanges(state, previous?.program === state.program ? previous : state);
    }
    this.showBreakpoints(state.breakpoints);
    this.variables.show(state);
  }

  /** The sheet for a program that LOAD, NEW or MACHINE has brought. */
  private sheetFor({ file, source }: State): Sheet {
    const kept = file === undefined ? undefined : this.library.listings.get(file);
    if (kept !== undefined) {
      const held = [...this.sheets.values()].find(({ revision }) => revision === kept.revision);
      return held ?? keptSheet(kept);
    }
    const bundled = programs().find((program) => program.source.text === source.text);
    const sheet = { ...(bundled ? bundledSheet(bundled) : emptySheet(source.machine)), source };
    if (bundled === undefined && source.text !== "") {
      void this.library.keep(sheet);
    }
    return sheet;
  }

  /** Gives a program that is new to the machine what its sheet has beside its lines. */
  private furnish({ program, source: { machine, settings } }: State): void {
    const { source, memory } = this.sheet;
    const messages: Message[] = [];
    if (
      machine === source.machine &&
      JSON.stringify(settings) !== JSON.stringify(source.settings)
    ) {
      for (const [name, value] of source.settings) {
        messages.push({ kind: "set", program, name, value });
      }
    }
    if (memory !== undefined) {
      messages.push({ kind: "restore", program, memory: { machine, settings: [], text: memory } });
    }
    if (messages.length > 0) {
      this.connection.send(...messages);
    }
  }

  /** Brings the sheet up to date with what was done at the prompt since the `previous` state. */
  private takeChanges(state: State, previous: State): void {
    const { sheet } = this;
    const { machine, settings, text } = state.source;
    const old = sheet.source;
    const source = {
      machine,
      settings,
      text: state.textBefore === undefined ? old.text : merged(old, state.textBefore, text),
    };
    const hasNewMemory =
      this.purpose === "work" && state.memory !== previous.memory && state.memory !== sheet.memory;
    if (!hasNewMemory && isSameSource(source, old)) {
      return;
    }
    sheet.source = source;
    sheet.memory = hasNewMemory ? state.memory : sheet.memory;
    this.editor.update(source);
    // A change of settings alone is no reason to start keeping a sheet.
    if (source.text !== old.text || hasNewMemory || sheet.revision !== undefined) {
      void this.library.keep(sheet);
    }
  }

  /** Keeps what SAVE wrote. The REPL has already asked before replacing another listing. */
  private takeSaved(name: string, source: Source): void {
    const { sheet, state } = this;
    const revision = this.library.listings.get(name)?.revision;
    if (state?.file !== name) {
      void this.library.keep({ name, source, revision });
    } else if (name === sheet.name) {
      void this.library.keep(Object.assign(sheet, { revision }));
    } else if (sheet.name.startsWith(UNTITLED)) {
      void this.library.rename(sheet, name);
    } else {
      this.sheet = { ...sheet, name, revision };
      this.sheets.set(state.program, this.sheet);
      void this.library.keep(this.sheet);
    }
  }

  private keepPlace(file: string, text: string | undefined): void {
    const others = Object.entries(this.notebook.notes.places).filter(([name]) => name !== file);
    const places = Object.fromEntries(text === undefined ? others : [...others, [file, text]]);
    void this.notebook.set("places", places).then((isKept) => {
      if (!isKept) {
        showNotice("listing", "The browser cannot keep your place once this tab is closed.");
      }
    });
  }
}
