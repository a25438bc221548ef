// Mistakes: underlined in the editor, and listed below it, each with its fixes.

import {
  type Action,
  type Diagnostic,
  forEachDiagnostic,
  linter,
  lintKeymap,
} from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type Mistake, type Mistakes, numbered, type Source } from "#engine";

import type { Desk } from "../desk/desk";
import { button, counted, find, make, setText } from "../dom";
import { asSentence, reasonOf, showNotice } from "../notices";
import { changeBetween } from "./changes";
import { hasMachineChanged } from "./colours";

/** The pause in typing after which the listing is checked. */
const DELAY_MS = 350;
/** The list has the first so many. More would only be slow to draw. */
const MAX_MISTAKES_LISTED = 50;

export class Proofreader {
  private readonly summary = find("proof-summary", HTMLElement);
  private readonly list = find("proof-list", HTMLElement);
  private lastCheck: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly desk: Desk,
    private readonly source: () => Source,
  ) {}

  extension(): Extension {
    return [
      linter((view) => this.check(view), { delay: DELAY_MS, needsRefresh: hasMachineChanged }),
      keymap.of([{ key: "Alt-Enter", run: makeFirstFix }, ...lintKeymap]),
    ];
  }

  clear(): void {
    setText(this.summary, "");
    this.list.replaceChildren();
  }

  private async check(view: EditorView): Promise<Diagnostic[]> {
    const { doc } = view.state;
    // A long listing takes a while, so the checks of texts that are gone by then are skipped.
    const check = this.lastCheck.then(async (): Promise<Mistakes | undefined> => {
      const source = this.source();
      return view.state.doc === doc ? this.desk.ask((api) => api.check(source)) : undefined;
    });
    this.lastCheck = check.catch((error: unknown) => {
      setText(this.summary, `The listing could not be checked: ${reasonOf(error)}`);
    });
    const mistakes = await check.catch(() => undefined);
    if (mistakes === undefined || view.state.doc !== doc) {
      return [];
    }
    const diagnostics = mistakes.shown.map((mistake) => this.diagnostic(mistake, doc));
    const verdict = mistakes.count === 0 ? "No mistakes found" : counted(mistakes.count, "finding");
    setText(this.summary, doc.length === 0 ? "" : verdict);
    this.summary.dataset.verdict = mistakes.count === 0 ? "clean" : "faulty";
    this.list.replaceChildren(
      ...diagnostics.slice(0, MAX_MISTAKES_LISTED).map((found) => item(found, view)),
    );
    return diagnostics;
  }

  private diagnostic(mistake: Mistake, doc: Text): Diagnostic {
    const row = doc.line(mistake.row + 1);
    const actions: Action[] = mistake.fixes.map(([name, fixed]) => ({
      name,
      apply(view, from): void {
        // The row may have moved since it was checked, or been changed.
        const now = view.state.doc.lineAt(Math.min(from, view.state.doc.length));
        if (now.text === row.text) {
          edit(view, changeBetween(now.text, fixed, now.from));
        }
      },
    }));
    if (mistake.lacksNumber) {
      actions.push({
        name: "Number it",
        apply: (view, from) => {
          this.number(view, from);
        },
      });
    }
    const message = [mistake.message, mistake.hint ?? []].flat().map(asSentence).join(" ");
    return {
      from: row.from + mistake.from,
      to: row.from + mistake.to,
      severity: mistake.level,
      message,
      actions,
      renderMessage: () => make("span", "", ...withCode(message)),
    };
  }

  private number(view: EditorView, position: number): void {
    const { doc } = view.state;
    const source = this.source();
    try {
      const row = doc.lineAt(Math.min(position, doc.length)).number - 1;
      edit(view, changeBetween(source.text, numbered(source, row)));
    } catch (error) {
      showNotice("listing", asSentence(reasonOf(error)));
    }
  }
}

/** The library's messages quote program text between backquotes. */
function withCode(message: string): (Node | string)[] {
  return message.split(/`(.+?)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));
}

function edit(view: EditorView, changes: ReturnType<typeof changeBetween>): void {
  if (!view.state.readOnly) {
    view.dispatch({ changes, userEvent: "fix" });
    view.focus();
  }
}

function makeFirstFix(view: EditorView): boolean {
  const row = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes: [Action, number, number][] = [];
  forEachDiagnostic(view.state, ({ actions: [first] = [] }, from, to) => {
    if (first !== undefined && from >= row.from && from <= row.to) {
      fixes.push([first, from, to]);
    }
  });
  const [action, from = 0, to = 0] = fixes[0] ?? [];
  action?.apply(view, from, to);
  return true;
}

function item({ from, to, severity, message, actions = [] }: Diagnostic, view: EditorView): Node {
  const row = view.state.doc.lineAt(from);
  const goThere = (): void => {
    const anchor = Math.min(from, view.state.doc.length);
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
  };
  const place = button("place", goThere, /\S{1,10}/.exec(row.text)?.[0] ?? "Top");
  place.ariaLabel = `Go to ${place.textContent}`;
  const fixes = actions.map((action) =>
    button(
      "fix",
      () => {
        action.apply(view, from, to);
      },
      action.name,
    ),
  );
  return make(
    "li",
    severity,
    place,
    make("p", "", ...withCode(message)),
    make("span", "fixes", ...fixes),
  );
}
