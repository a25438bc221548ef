// The line that is being typed at the machine.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Compartment, Prec, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type KeyBinding,
  keymap,
} from "@codemirror/view";
import type { Assistance } from "#engine";

import { find } from "../dom";
import { colourMarks, EXACT_TYPING } from "../listing/colours";
import type { History } from "./history";

const setColours = StateEffect.define<DecorationSet>();

/** The machine's thread works out the colours. Until they come, the old ones move with the text. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setColours))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface PromptListener {
  enter(line: string): void;
  /** Offers typed characters as single keys, and says whether a program took them. */
  takeKeys(characters: string): boolean;
  assist(line: string, before: string): Promise<Assistance | undefined>;
}

export class Prompt {
  private readonly view: EditorView;
  private readonly label = new Compartment();
  private labelText = "";

  constructor(
    private readonly lines: History,
    private readonly listener: PromptListener,
  ) {
    this.view = new EditorView({
      parent: find("prompt", HTMLElement),
      extensions: [
        EXACT_TYPING,
        EditorView.contentAttributes.of({
          enterkeyhint: "send",
          "aria-multiline": "false",
          tabindex: "0",
        }),
        EditorView.lineWrapping,
        history(),
        autocompletion({
          override: [(context) => this.complete(context)],
          activateOnTyping: false,
          interactionDelay: 0,
          icons: false,
        }),
        Prec.high(keymap.of(this.keys())),
        keymap.of([...standardKeymap, ...historyKeymap]),
        colours,
        this.label.of([]),
        // A phone's keyboard gives characters, and no key events.
        EditorView.inputHandler.of((_view, _from, _to, text) => listener.takeKeys(text)),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) {
            void this.colour();
          }
        }),
      ],
    });
    this.setLabel("Command");
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(text: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: text.length } });
  }

  /** Says what is being asked, for a screen reader. */
  setLabel(text: string): void {
    if (text !== this.labelText) {
      this.labelText = text;
      const attributes = EditorView.contentAttributes.of({ "aria-label": text });
      this.view.dispatch({ effects: this.label.reconfigure(attributes) });
    }
  }

  focus(): void {
    this.view.focus();
  }

  private keys(): KeyBinding[] {
    const enter = (): boolean => {
      const line = this.text;
      this.text = "";
      this.listener.enter(line);
      return true;
    };
    return [
      { key: "Enter", run: enter },
      { key: "ArrowUp", run: () => this.recall("back") },
      { key: "ArrowDown", run: () => this.recall("forward") },
      { key: "Tab", run: () => this.tab() },
    ];
  }

  private recall(direction: "back" | "forward"): boolean {
    if (moveCompletionSelection(direction === "forward")(this.view)) {
      return true;
    }
    // In a paste of several lines, the arrows move the cursor.
    if (this.view.state.doc.lines > 1) {
      return false;
    }
    this.text = this.lines.move(direction, this.text) ?? this.text;
    return true;
  }

  /** After a space or at the start, Tab moves on to the next control. */
  private tab(): boolean {
    if (completionStatus(this.view.state) === "active") {
      return acceptCompletion(this.view);
    }
    const before = this.view.state.sliceDoc(0, this.view.state.selection.main.head);
    return /\S$/.test(before) && startCompletion(this.view);
  }

  private async complete({ state, pos }: CompletionContext): Promise<CompletionResult | null> {
    const line = state.doc.toString();
    const assistance = await this.listener.assist(line, line.slice(0, pos));
    if (assistance === undefined) {
      return null;
    }
    const { from, words } = assistance.completions;
    const [only] = words;
    // As in a terminal, a word that has no rival is completed at once.
    if (only !== undefined && words.length === 1 && this.text === line) {
      const selection = { anchor: from + only.length };
      this.view.dispatch({ changes: { from, to: pos, insert: only }, selection });
      return null;
    }
    return { from, options: words.map((label) => ({ label })), filter: false };
  }

  private async colour(): Promise<void> {
    const { doc } = this.view.state;
    const line = doc.lines === 1 ? doc.toString() : "";
    const assistance = await this.listener.assist(line, "");
    if (doc === this.view.state.doc) {
      const marks = Decoration.set(colourMarks(assistance?.colours ?? [], 0));
      this.view.dispatch({ effects: setColours.of(marks) });
    }
  }
}
