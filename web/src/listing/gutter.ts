// What stands beside each line: its check code, its breakpoint, and whether the run is there.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  gutter,
  GutterMarker,
  keymap,
} from "@codemirror/view";

import { make } from "../dom";
import { hasMachineChanged, reading } from "./colours";

export const setBreakpoints = StateEffect.define<ReadonlySet<number>>();
/** The start of the row at which the run has stopped, or `null` if it has not. */
export const setCurrentRow = StateEffect.define<number | null>();

const breakpoints = StateField.define<ReadonlySet<number>>({
  create: () => new Set(),
  update: (lines, { effects }) =>
    effects.findLast((effect) => effect.is(setBreakpoints))?.value ?? lines,
});

const CURRENT_ROW = Decoration.line({
  class: "current-row",
  attributes: { "aria-current": "step" },
});

const currentRow = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(row, { effects, changes }): DecorationSet {
    const start = effects.findLast((effect) => effect.is(setCurrentRow))?.value;
    if (start === undefined) {
      return row.map(changes);
    }
    return start === null ? Decoration.none : Decoration.set(CURRENT_ROW.range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

class CodeMarker extends GutterMarker {
  constructor(
    private readonly code: string,
    private readonly hasBreakpoint: boolean,
  ) {
    super();
  }

  override eq(other: CodeMarker): boolean {
    return this.code === other.code && this.hasBreakpoint === other.hasBreakpoint;
  }

  override toDOM(): Node {
    const marker = make("span", this.hasBreakpoint ? "code has-breakpoint" : "code", this.code);
    marker.title = `Check code. Click to ${this.hasBreakpoint ? "clear the" : "set a"} breakpoint.`;
    return marker;
  }
}

export function codeGutter(setBreakpoint: (line: number, isSet: boolean) => void): Extension {
  const toggle = (view: EditorView, position: number): boolean => {
    const { number } = reading(view, view.state.doc.lineAt(position).text);
    if (number !== undefined) {
      const isSet = !view.state.field(breakpoints).has(number);
      setBreakpoint(number, isSet);
      view.dispatch({ effects: EditorView.announce.of(`Breakpoint ${isSet ? "set" : "cleared"}`) });
    }
    return true;
  };
  return [
    breakpoints,
    currentRow,
    gutter({
      class: "codes",
      lineMarker(view, row): GutterMarker | null {
        const { number, code = "" } = reading(view, view.state.doc.lineAt(row.from).text);
        return number === undefined
          ? null
          : new CodeMarker(code, view.state.field(breakpoints).has(number));
      },
      lineMarkerChange: (update) =>
        hasMachineChanged(update) ||
        update.state.field(breakpoints) !== update.startState.field(breakpoints),
      domEventHandlers: { click: (view, row) => toggle(view, row.from) },
    }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ];
}
