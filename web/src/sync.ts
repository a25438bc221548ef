// Keeps the sheets in step with the programs that the REPL holds.
//
// A sheet is the truth, since it also has the rows that are no lines. The machine is told of edits
// just before it next reads anything, and its own changes are merged in line by line.

import { merged, type Message, type Source, type State } from "#engine";

import { programs } from "./catalog";
import type { Library } from "./storage/library";
import {
  bundledSheet,
  emptySheet,
  isSameSource,
  keptSheet,
  type Sheet,
  UNTITLED,
} from "./storage/sheet";

/** It lasts from when a machine is switched on until it is switched off. */
export class Sync {
  /** The machine as it last reported itself. */
  state: State | undefined;
  hasUnsentEdits = false;
  /** The sheet of each program that the REPL has held, for UNDO and MACHINE to come back to. */
  private readonly sheets = new Map<number, Sheet>();
  /** The library's count of changes when the machine was last sent the listings. */
  private sentLibrary: number | undefined;

  /** `sheet` is that of the program in use. */
  constructor(
    private readonly library: Library,
    public sheet: Sheet,
  ) {}

  /** All that the machine must know before it reads a command. */
  news(): Message[] {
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

  /**
   * Follows the machine, and returns what it must be told in turn. A machine that records cannot be
   * given the sheet's variables, so then its own are not taken for them.
   */
  takeState(state: State, isRecording: boolean): Message[] {
    const previous = this.state;
    const known = this.sheets.get(state.program);
    this.sheet = known ?? (previous === undefined ? this.sheet : this.sheetFor(state));
    this.state = state;
    this.sheets.set(state.program, this.sheet);
    const isSameProgram = previous?.program === state.program;
    this.hasUnsentEdits ||= previous !== undefined && !isSameProgram;
    if (known === undefined) {
      return this.furnishings(state);
    }
    const hasNewMemory = isSameProgram && !isRecording && state.memory !== previous.memory;
    this.takeChanges(state, hasNewMemory ? state.memory : this.sheet.memory);
    return [];
  }

  /** Keeps what SAVE wrote. The REPL has already asked before replacing another listing. */
  takeSaved(name: string, source: Source): void {
    const { sheet, state } = this;
    const revision = this.library.listings.get(name)?.revision;
    if (state?.file !== name) {
      void this.library.keep({ name, source, revision });
    } else if (name === sheet.name) {
      sheet.revision = revision;
      void this.library.keep(sheet);
    } else if (sheet.name.startsWith(UNTITLED)) {
      void this.library.rename(sheet, name);
    } else {
      this.sheet = { ...sheet, name, revision };
      this.sheets.set(state.program, this.sheet);
      void this.library.keep(this.sheet);
    }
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

  /** What a sheet has beside its lines, for a program that is new to the machine. */
  private furnishings({ program, source: onMachine }: State): Message[] {
    const { source, memory } = this.sheet;
    const { machine } = onMachine;
    const messages: Message[] = [];
    if (
      machine === source.machine &&
      !isSameSource(onMachine, { ...source, text: onMachine.text })
    ) {
      for (const [name, value] of source.settings) {
        messages.push({ kind: "set", program, name, value });
      }
    }
    if (memory !== undefined) {
      messages.push({ kind: "restore", program, memory: { machine, settings: [], text: memory } });
    }
    return messages;
  }

  /** Brings the sheet up to date with what was done at the prompt. */
  private takeChanges({ source: onMachine, textBefore }: State, memory: string | undefined): void {
    const { sheet } = this;
    const old = sheet.source;
    const text = textBefore === undefined ? old.text : merged(old, textBefore, onMachine.text);
    const source = { ...onMachine, text };
    const isRetyped = text !== old.text || memory !== sheet.memory;
    if (!isRetyped && isSameSource(source, old)) {
      return;
    }
    sheet.source = source;
    sheet.memory = memory;
    // A change of settings alone is no reason to start keeping a sheet.
    if (isRetyped || sheet.revision !== undefined) {
      void this.library.keep(sheet);
    }
  }
}
