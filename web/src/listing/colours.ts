// The colours of program text.

import { Facet, type Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { type Colour, readRow, type RowReading } from "#engine";

/** A longer row gets no colours and no check code, which are worked out at every key. */
const MAX_COLOURED_CHARACTERS = 5_000;

/** The name of the machine that the editor's text is for. */
export const machineFacet = Facet.define<string, string>({ combine: ([name]) => name ?? "" });

/** A program is typed letter for letter, so the browser must correct nothing. */
export const EXACT_TYPING = EditorView.contentAttributes.of({
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
});

export function reading(view: EditorView, row: string): RowReading {
  const machine = view.state.facet(machineFacet);
  if (row.length > MAX_COLOURED_CHARACTERS) {
    return { ...readRow(machine, row.slice(0, 20)), code: undefined, colours: [] };
  }
  return readRow(machine, row);
}

/** The marks for the colours of a row that starts at `offset`. */
export function colourMarks(colours: Colour[], offset: number): Range<Decoration>[] {
  return colours.map(({ from, to, style }) =>
    Decoration.mark({ class: `style-${style}` }).range(offset + from, offset + to),
  );
}

function visibleColours(view: EditorView): DecorationSet {
  const { doc } = view.state;
  const marks: Range<Decoration>[] = [];
  const last = doc.lineAt(view.viewport.to).number;
  for (let number = doc.lineAt(view.viewport.from).number; number <= last; number++) {
    const row = doc.line(number);
    marks.push(...colourMarks(reading(view, row.text).colours, row.from));
  }
  return Decoration.set(marks);
}

export function hasMachineChanged({ state, startState }: ViewUpdate): boolean {
  return state.facet(machineFacet) !== startState.facet(machineFacet);
}

export const colouring = ViewPlugin.define(
  (view) => ({
    marks: visibleColours(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged || hasMachineChanged(update)) {
        this.marks = visibleColours(update.view);
      }
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
