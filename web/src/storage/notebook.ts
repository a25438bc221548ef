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

  async set<Key extends keyof Notes>(key: Key, value: Notes[Key]): Promise<boolean> {
    return this.change(key, () => value);
  }

  /**
   * Changes a note here, and also as it is stored, which may have another tab's changes. Resolves
   * to whether the note will outlast the visit.
   */
  async change<Key extends keyof Notes>(
    key: Key,
    changed: (old: Notes[Key]) => Notes[Key],
  ): Promise<boolean> {
    this.notes[key] = changed(this.notes[key]);
    try {
      const transaction = (await this.database).transaction("notes", "readwrite");
      const stored = v.parse(NotesSchema, { [key]: await transaction.store.get(key) });
      await Promise.all([transaction.store.put(changed(stored[key]), key), transaction.done]);
      return true;
    } catch {
      return false;
    }
  }
}
