// The small things that outlast a visit: the prompt's history, practice, and preferences.

import * as v from "valibot";

import type { Database } from "./database";
import { type Notes, NotesSchema } from "./formats";

export class Notebook {
  private constructor(
    private readonly database: Promise<Database>,
    readonly notes: Notes,
  ) {}

  static async open(database: Promise<Database>): Promise<Notebook> {
    const found: Record<string, unknown> = {};
    try {
      for (const key of Object.keys(NotesSchema.entries)) {
        found[key] = await (await database).get("notes", key);
      }
    } catch {
      // The library says that storage is refused, and the defaults serve.
    }
    return new Notebook(database, v.parse(NotesSchema, found));
  }

  /** Resolves to whether the note will outlast the visit. */
  async set<Key extends keyof Notes>(key: Key, value: Notes[Key]): Promise<boolean> {
    this.notes[key] = value;
    try {
      await (await this.database).put("notes", value, key);
      return true;
    } catch {
      return false;
    }
  }
}
