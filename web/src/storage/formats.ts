// What the browser keeps. docs/web.md specifies the format, which every later release must read.

import * as v from "valibot";

export const SourceSchema = v.object({
  machine: v.string(),
  settings: v.array(v.tuple([v.string(), v.string()])),
  text: v.string(),
});

export const KeptSchema = v.object({
  format: v.literal(1),
  name: v.string(),
  source: SourceSchema,
  /** The machine's variables, if a program was typed into one. */
  memory: v.optional(v.string()),
  /** New with every write, so that a tab can tell whether another has written since it read. */
  revision: v.string(),
  modified: v.number(),
});

export type Kept = v.InferOutput<typeof KeptSchema>;

/** All else. None of it is the user's work, so what cannot be read starts afresh. */
export const NotesSchema = v.object({
  history: v.fallback(v.array(v.string()), () => []),
  /** The name and the text of each file in which a practice keeps its place. */
  places: v.fallback(v.record(v.string(), v.string()), () => ({})),
  theme: v.fallback(v.picklist(["light dark", "light", "dark"]), "light dark"),
  paper: v.fallback(v.picklist(["A4", "Letter"]), "A4"),
  isMuted: v.fallback(v.boolean(), false),
});

export type Notes = v.InferOutput<typeof NotesSchema>;
