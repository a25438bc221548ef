// A listing that is being worked on.

import type { Bundled, Source } from "#engine";

import { machineNamed } from "../catalog";
import type { Kept } from "./formats";

export const UNTITLED = "untitled";

export interface Sheet {
  /** The name that LOAD takes, and that a download gets. */
  name: string;
  source: Source;
  /** The machine's variables, if a program was typed into one. */
  memory?: string | undefined;
  /**
   * The revision that the browser kept of it when this tab last read or wrote it. A sheet from the
   * shelf or a link has none, and is kept only once it is changed.
   */
  revision?: string | undefined;
}

/** A name with the extension of a machine's listings. */
export function fileName(stem: string, machine: string): string {
  return `${stem}.${machineNamed(machine).extension}`;
}

export function stemOf(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

export function emptySheet(machine: string): Sheet {
  return { name: fileName(UNTITLED, machine), source: { machine, settings: [], text: "" } };
}

export function bundledSheet({ name, source }: Bundled): Sheet {
  return { name: fileName(name, source.machine), source };
}

export function keptSheet({ name, source, memory, revision }: Kept): Sheet {
  return { name, source, memory, revision };
}

/** `name`, or else the first like it that is not taken: `game-2.bas`. */
export function freeName(name: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  const extension = name.slice(stemOf(name).length);
  // This leaves room for a number within the longest name that a drive takes.
  const stem = Array.from(stemOf(name)).slice(0, 40).join("");
  let free = name;
  for (let count = 2; names.has(free); count++) {
    free = `${stem}-${count}${extension}`;
  }
  return free;
}

export function isSameSource(a: Source, b: Source): boolean {
  return (
    a.machine === b.machine &&
    a.text === b.text &&
    JSON.stringify(a.settings) === JSON.stringify(b.settings)
  );
}
