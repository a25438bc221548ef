// The browser's database.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** What is read may be of any format, so it is unknown until it has been checked. */
interface Stores extends DBSchema {
  listings: { key: string; value: unknown };
  notes: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Stores>;

/** Rejects if the browser refuses storage. */
export async function openDatabase(): Promise<Database> {
  const database = await openDB<Stores>("typein", 1, {
    upgrade(created): void {
      created.createObjectStore("listings");
      created.createObjectStore("notes");
    },
    // A later release, in another tab, must be able to change the stores.
    blocking(): void {
      database.close();
    },
  });
  return database;
}
