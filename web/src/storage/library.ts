// The listings that the browser keeps. No write ever replaces what another tab has written.

import type { Source } from "#engine";
import * as v from "valibot";

import type { Database } from "./database";
import { type Kept, KeptSchema } from "./formats";
import { freeName, isSameSource, type Sheet } from "./sheet";

export interface LibraryListener {
  /** A sheet has been written. `formerName` is there if another tab has taken its name from it. */
  written(sheet: Sheet, formerName: string | undefined): void;
  /** Another tab has changed the listings. */
  changedElsewhere(): void;
  /** Storage is refused or full. */
  failed(error: unknown): void;
}

export class Library {
  listener: LibraryListener | undefined;
  /** The listings by name, as they were when last read or written. */
  listings = new Map<string, Kept>();
  /** How many more there are, of a format that this release does not know. */
  unreadable = 0;
  /** Goes up with every change to `listings`. */
  changes = 0;
  /** Whether the last write failed. */
  isFailing = false;

  /** The sheets whose latest changes are not in the browser, and the writes that are under way. */
  private readonly unkept = new Set<Sheet>();
  private readonly writing = new Map<Sheet, Promise<void>>();
  private readonly otherTabs = new BroadcastChannel("typein");

  constructor(private readonly database: Promise<Database>) {
    this.otherTabs.addEventListener("message", () => {
      // If this fails, so will the next write, which reports it.
      this.read().then(
        () => this.listener?.changedElsewhere(),
        () => undefined,
      );
    });
  }

  async read(): Promise<void> {
    const records = await (await this.database).getAll("listings");
    const readable = records.filter((record) => v.is(KeptSchema, record));
    this.listings = new Map(readable.map((kept) => [kept.name, kept]));
    this.unreadable = records.length - readable.length;
    this.changes++;
  }

  /** The sheets that would lose changes if the tab were closed now. */
  atRisk(): Sheet[] {
    return [...new Set([...this.unkept, ...this.writing.keys()])];
  }

  /** Whether the browser has a sheet as it stands. */
  holds(sheet: Sheet): boolean {
    const isKnown = sheet.revision !== undefined && this.listings.has(sheet.name);
    return isKnown && !this.atRisk().includes(sheet);
  }

  /** The name and the source of each listing, as the engine takes them. */
  sources(): [string, Source][] {
    return Array.from(this.listings.values(), ({ name, source }) => [name, source]);
  }

  /** Writes a sheet at once. Changes that come during the write are written right after it. */
  async keep(sheet: Sheet): Promise<void> {
    this.unkept.add(sheet);
    if (!this.writing.has(sheet)) {
      this.writing.set(sheet, this.writeChanges(sheet));
    }
    await this.writing.get(sheet);
  }

  /** The listing of the old name is removed only once the new one is safe. */
  async rename(sheet: Sheet, name: string): Promise<void> {
    await this.writing.get(sheet);
    const old = { ...sheet };
    sheet.name = name;
    sheet.revision = this.listings.get(name)?.revision;
    await this.keep(sheet);
    if (!this.isFailing) {
      // If this fails there are two copies, and nothing is lost.
      await this.remove(old.name, old.revision).catch(() => undefined);
    }
  }

  /** Removes a listing, unless it has changed since that revision. */
  async remove(name: string, revision: string | undefined): Promise<void> {
    const transaction = (await this.database).transaction("listings", "readwrite");
    const stored = await transaction.store.get(name);
    if (v.is(KeptSchema, stored) && stored.revision === revision) {
      await Promise.all([transaction.store.delete(name), transaction.done]);
      this.listings.delete(name);
      this.announceChange();
    }
  }

  private async writeChanges(sheet: Sheet): Promise<void> {
    let formerName: string | undefined;
    try {
      while (this.unkept.delete(sheet)) {
        const kept = await this.write(sheet);
        if (kept.name !== sheet.name && sheet.revision !== undefined) {
          formerName = sheet.name;
        }
        sheet.name = kept.name;
        sheet.revision = kept.revision;
      }
    } catch (error) {
      this.unkept.add(sheet);
      this.writing.delete(sheet);
      this.isFailing = true;
      this.listener?.failed(error);
      return;
    }
    this.writing.delete(sheet);
    this.isFailing = false;
    this.listener?.written(sheet, formerName);
  }

  private async write({ name, source, memory, revision }: Sheet): Promise<Kept> {
    const transaction = (await this.database).transaction("listings", "readwrite");
    const stored = await transaction.store.get(name);
    const mayReplace =
      stored === undefined ||
      (v.is(KeptSchema, stored) &&
        (stored.revision === revision ||
          (isSameSource(stored.source, source) && stored.memory === memory)));
    const kept: Kept = {
      format: 1,
      name: mayReplace ? name : freeName(name, await transaction.store.getAllKeys()),
      source,
      memory,
      revision: crypto.getRandomValues(new Uint32Array(2)).join("-"),
      modified: Date.now(),
    };
    await Promise.all([transaction.store.put(kept, kept.name), transaction.done]);
    this.listings.set(kept.name, kept);
    this.announceChange();
    return kept;
  }

  private announceChange(): void {
    this.changes++;
    this.otherTabs.postMessage("changed");
  }
}
