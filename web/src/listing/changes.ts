// Changing the editor's text as little as possible, so that the cursor and the marks stay put.

import type { ChangeSpec } from "@codemirror/state";

/** The one change that turns a text, which starts at `offset`, into another. */
export function changeBetween(old: string, wanted: string, offset = 0): ChangeSpec {
  const shorter = Math.min(old.length, wanted.length);
  let start = 0;
  while (start < shorter && old[start] === wanted[start]) {
    start++;
  }
  let kept = 0;
  while (kept < shorter - start && old.at(-1 - kept) === wanted.at(-1 - kept)) {
    kept++;
  }
  const insert = wanted.slice(start, wanted.length - kept);
  return { from: offset + start, to: offset + old.length - kept, insert };
}
