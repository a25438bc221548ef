// Which listing a visit starts with, and what a reload comes back to.

import { validate } from "#engine";

import { programNamed } from "./catalog";
import { find } from "./dom";
import { holdsListing, unpackLink } from "./link";
import { reasonOf, showNotice } from "./notices";
import type { Kept } from "./storage/formats";
import { bundledSheet, emptySheet, keptSheet, type Sheet } from "./storage/sheet";
import type { Workbench } from "./workbench";

/** The address that the open sheet came from, which a reload needs until that is kept. */
let linked: { sheet: Sheet; fragment: string } | undefined;

export async function followAddress(workbench: Workbench): Promise<void> {
  window.addEventListener(
    "hashchange",
    ({ newURL }) => void openAddress(workbench, new URL(newURL).hash),
  );
  await openAddress(workbench, location.hash, true);
  workbench.addEventListener("change", () => {
    noteInAddress(workbench.sheet);
  });
  noteInAddress(workbench.sheet);
}

async function openAddress(workbench: Workbench, hash: string, isFirst = false): Promise<void> {
  const fragment = hash.slice(1);
  try {
    const sheet = await sheetOfFragment(fragment);
    linked = sheet && { sheet, fragment };
    workbench.open(sheet ?? lastSheet(workbench));
    if (sheet !== undefined) {
      find("run", HTMLElement).focus();
    }
  } catch (error) {
    if (isFirst) {
      workbench.open(lastSheet(workbench));
    }
    showNotice("listing", `The link cannot be opened: ${reasonOf(error)}.`);
    noteInAddress(workbench.sheet);
  }
}

async function sheetOfFragment(fragment: string): Promise<Sheet | undefined> {
  const bundled = programNamed(fragment);
  if (bundled !== undefined) {
    return bundledSheet(bundled);
  }
  if (holdsListing(fragment)) {
    return unpackLink(fragment);
  }
  if (fragment !== "") {
    throw new Error("what follows its # is neither a listing nor the name of one of ours");
  }
  return undefined;
}

/** The listing that this tab had before a reload, or else the one that was changed last. */
function lastSheet({ library }: Workbench): Sheet {
  const own: unknown = history.state;
  const byAge = [...library.listings.values()]
    .filter(canOpen)
    .sort((a, b) => b.modified - a.modified);
  const kept = byAge.find(({ name }) => name === own) ?? byAge[0];
  return kept === undefined ? emptySheet("vintage") : keptSheet(kept);
}

/** A later release may have kept a listing for a machine that this one lacks. */
export function canOpen({ source }: Kept): boolean {
  try {
    validate(source);
    return true;
  } catch {
    return false;
  }
}

function noteInAddress(sheet: Sheet): void {
  const isKept = sheet.revision !== undefined;
  const bundled = programNamed(sheet.name.replace(/\..*/, ""));
  let fragment = "";
  if (!isKept && linked?.sheet === sheet) {
    fragment = `#${linked.fragment}`;
  } else if (!isKept && bundled?.source.text === sheet.source.text) {
    fragment = `#${bundled.name}`;
  }
  const name = isKept ? sheet.name : null;
  if (location.hash !== fragment || history.state !== name) {
    history.replaceState(name, "", location.pathname + location.search + fragment);
  }
}
