// The lines that were typed at the prompt, for the arrow keys to find.

import type { Notebook } from "../storage/notebook";

/** The history keeps the last so many lines. */
const MAX_HISTORY_LINES = 2_000;
/** A longer text is a paste, which the listing has. */
const MAX_HISTORY_CHARACTERS = 2_000;

export class History {
  /** How many lines back the user has gone. */
  private depth = 0;
  /** What they were typing when they set out. */
  private unfinished = "";

  constructor(private readonly notebook: Notebook) {}

  add(line: string): void {
    this.depth = 0;
    const lines = this.notebook.notes.history;
    if (line.trim() !== "" && line.length <= MAX_HISTORY_CHARACTERS && line !== lines.at(-1)) {
      void this.notebook.change("history", (old) => [...old, line].slice(-MAX_HISTORY_LINES));
    }
  }

  /** The line before or after the one that shows, unless there is none. */
  move(direction: "back" | "forward", showing: string): string | undefined {
    const lines = this.notebook.notes.history;
    const depth = this.depth + (direction === "back" ? 1 : -1);
    if (depth < 0 || depth > lines.length) {
      return undefined;
    }
    if (this.depth === 0) {
      this.unfinished = showing;
    }
    this.depth = depth;
    return depth === 0 ? this.unfinished : lines.at(-depth);
  }
}
