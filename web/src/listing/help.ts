// HELP for the word under the pointer, or at the cursor.

import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { type Help, help } from "#engine";

import { make } from "../dom";
import { machineFacet, reading } from "./colours";

/** `side` is -1 for the character before the position, and 1 for the one after. */
function helpAt(view: EditorView, position: number, side: number): Help | undefined {
  const row = view.state.doc.lineAt(position);
  const column = position - row.from - (side < 0 ? 1 : 0);
  const { code } = reading(view, row.text);
  const found =
    column < 0 || code === undefined
      ? undefined
      : help(view.state.facet(machineFacet), row.text, column);
  return found && { from: row.from + found.from, to: row.from + found.to, text: found.text };
}

function tooltipAt(view: EditorView, position: number, side: number): Tooltip | null {
  const found = helpAt(view, position, side);
  if (found === undefined) {
    return null;
  }
  const dom = make("div", "help");
  // An entry is the word's form, and then its summary and its example, which are indented.
  for (const entry of found.text.split(/\n(?=\S)/)) {
    const [, form = "", summary = "", example = ""] =
      /^(.*?)\n(.*)\n {2}Example: (.*)$/s.exec(entry) ?? [];
    dom.append(
      make("code", "form", form),
      make("p", "", summary),
      make("code", "example", example.replace(/\n +/g, "\n")),
    );
  }
  return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
}

function explainWordAtCursor(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const side = helpAt(view, head, 1) === undefined ? -1 : 1;
  const text = helpAt(view, head, side)?.text ?? "There is no help for this word";
  view.dispatch({ effects: EditorView.announce.of(text) });
  activateHover(view, head, side, { until: (change) => change.docChanged || !!change.selection });
  return true;
}

export const helping: Extension = [
  hoverTooltip(tooltipAt, { hideOnChange: true }),
  keymap.of([{ key: "F1", run: explainWordAtCursor }]),
];
