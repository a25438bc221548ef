// The editor of the listing.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { rowOf, type Source } from "#engine";

import { machineNamed } from "../catalog";
import type { Desk } from "../desk/desk";
import { find } from "../dom";
import { changeBetween } from "./changes";
import { colouring, EXACT_TYPING, machineFacet } from "./colours";
import { codeGutter, setBreakpoints, setCurrentRow } from "./gutter";
import { helping } from "./help";
import { Proofreader } from "./proofreader";

/** Marks a change that the user did not make in the editor. */
const fromElsewhere = Annotation.define<true>();

export interface EditorListener {
  /** The listing as the editor has it, with its machine and settings. */
  source(): Source;
  edited(text: string): void;
  setBreakpoint(line: number, isSet: boolean): void;
}

export class Editor {
  private readonly view = new EditorView({ parent: find("editor", HTMLElement) });
  private readonly machine = new Compartment();
  private readonly lock = new Compartment();
  private readonly proofreader: Proofreader;

  constructor(
    private readonly desk: Desk,
    private readonly listener: EditorListener,
  ) {
    this.proofreader = new Proofreader(desk, () => listener.source());
  }

  /** Shows another listing, with nothing to undo. */
  open({ machine, text }: Source): void {
    this.proofreader.clear();
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions(machine) }));
    this.view.scrollDOM.scrollTop = 0;
  }

  /** Shows what was changed at the prompt, or in another tab. */
  update({ machine, text }: Source): void {
    const isSameMachine = machine === this.view.state.facet(machineFacet);
    this.view.dispatch({
      changes: changeBetween(this.view.state.doc.toString(), text),
      effects: isSameMachine ? [] : this.machine.reconfigure(forMachine(machine)),
      annotations: fromElsewhere.of(true),
    });
  }

  setLocked(isLocked: boolean): void {
    this.view.dispatch({ effects: this.lock.reconfigure(EditorState.readOnly.of(isLocked)) });
  }

  showBreakpoints(lines: ReadonlySet<number>): void {
    this.view.dispatch({ effects: setBreakpoints.of(lines) });
  }

  /** Marks the line at which a run has stopped, and brings it into view. */
  showCurrentLine(line: number | undefined): void {
    const row = line === undefined ? undefined : rowOf(this.listener.source(), line);
    if (row === undefined) {
      this.view.dispatch({ effects: setCurrentRow.of(null) });
      return;
    }
    const { from } = this.view.state.doc.line(row + 1);
    const scroll = EditorView.scrollIntoView(from, { yMargin: 80 });
    this.view.dispatch({ effects: [setCurrentRow.of(from), scroll] });
  }

  focus(): void {
    this.view.focus();
  }

  private extensions(machine: string): Extension {
    return [
      this.machine.of(forMachine(machine)),
      this.lock.of([]),
      EXACT_TYPING,
      EditorView.contentAttributes.of({ "aria-label": "Listing", tabindex: "0" }),
      EditorView.lineWrapping,
      // A line may hold a carriage return, as a string in a tokenised file can.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
      highlightSpecialChars(),
      history(),
      search({ top: true }),
      colouring,
      helping,
      codeGutter((line, isSet) => {
        this.listener.setBreakpoint(line, isSet);
      }),
      this.proofreader.extension(),
      // Enter always ends the line, so that a listing can be typed without looking up.
      autocompletion({
        override: [(context) => this.complete(context)],
        defaultKeymap: false,
        interactionDelay: 0,
        icons: false,
      }),
      keymap.of([
        { key: "Ctrl-Space", run: startCompletion },
        { key: "Tab", run: acceptCompletion },
        { key: "Escape", run: closeCompletion },
        { key: "ArrowDown", run: moveCompletionSelection(true) },
        { key: "ArrowUp", run: moveCompletionSelection(false) },
        { key: "Enter", run: insertNewline },
        // Ctrl-Enter is Run.
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromElsewhere))) {
          this.listener.edited(state.doc.toString());
        }
      }),
    ];
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const row = context.state.doc.lineAt(context.pos);
    const before = row.text.slice(0, context.pos - row.from);
    if (!context.explicit && !/[A-Za-z]{2}$/.test(before)) {
      return null;
    }
    const source = this.listener.source();
    const { from, words } = await this.desk.ask((api) => api.complete(source, before));
    const typed = before.slice(from).toUpperCase();
    if (!context.explicit && words.some((word) => word.toUpperCase() === typed)) {
      return null;
    }
    return { from: row.from + from, options: words.map((label) => ({ label })), filter: false };
  }
}

function forMachine(name: string): Extension {
  const hint = `Type ${machineNamed(name).entryHint}, or paste or drop a listing here.`;
  return [machineFacet.of(name), placeholder(hint)];
}
