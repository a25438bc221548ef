// The shelf: the user's own listings, and the bundled programs.

import type { Bundled } from "#engine";

import { canOpen } from "../address";
import { machineNamed, programs } from "../catalog";
import { run, showPane } from "../controls";
import { button, counted, find, make, onClick } from "../dom";
import type { Kept } from "../storage/formats";
import { bundledSheet, emptySheet, keptSheet } from "../storage/sheet";
import type { Workbench } from "../workbench";
import { Dialog } from "./dialog";

export function play(workbench: Workbench, program: Bundled): void {
  workbench.open(bundledSheet(program));
  run(workbench);
}

export function setUpShelf(workbench: Workbench): void {
  const dialog = new Dialog("shelf");
  for (const id of ["shelf-bundled", "contents-list"]) {
    const cards = programs().map((program) =>
      card(program, () => {
        dialog.element.close();
        play(workbench, program);
      }),
    );
    find(id, HTMLElement).append(...cards);
  }
  onClick("show-shelf", () => {
    dialog.show(() => {
      listKept(workbench, dialog);
    });
  });
}

function card({ name, description, source }: Bundled, action: () => void): HTMLElement {
  const { title, family } = machineNamed(source.machine);
  const parts = [
    make("small", "", title),
    " ",
    make("b", "", name),
    " ",
    make("span", "", description),
  ];
  const element = button("card", action, ...parts);
  element.dataset.family = family;
  return make("li", "", element);
}

function listKept(workbench: Workbench, dialog: Dialog): void {
  const { library } = workbench;
  const listings = [...library.listings.values()].filter(canOpen);
  listings.sort((a, b) => b.modified - a.modified);
  find("shelf-kept", HTMLElement).replaceChildren(
    ...listings.map((kept) => keptItem(kept, workbench, dialog)),
  );
  const newer = library.unreadable + library.listings.size - listings.length;
  const notes = [
    listings.length === 0 ? "Whatever you type or open is kept here, in this browser." : "",
    newer > 0
      ? `A newer typein has kept ${counted(newer, "listing")} that this one cannot open.`
      : "",
  ];
  find("shelf-note", HTMLElement).textContent = notes.join(" ").trim();
}

function keptItem(kept: Kept, workbench: Workbench, dialog: Dialog): HTMLElement {
  const open = (): void => {
    dialog.element.close();
    // The open sheet may have changes that the browser could not keep.
    const atRisk = workbench.library.atRisk().find(({ name }) => name === kept.name);
    workbench.open(atRisk ?? keptSheet(workbench.library.listings.get(kept.name) ?? kept));
    showPane("listing");
  };
  const remove = async (): Promise<void> => {
    if (!confirm(`Delete ${kept.name}? This cannot be undone.`)) {
      return;
    }
    await workbench.library.remove(kept.name, kept.revision);
    if (workbench.sheet.name === kept.name && workbench.sheet.revision !== undefined) {
      workbench.open(emptySheet(kept.source.machine));
    }
    listKept(workbench, dialog);
    dialog.element.querySelector("button")?.focus();
  };
  const rows = kept.source.text.split("\n").filter((row) => row.trim() !== "");
  const changed = new Date(kept.modified).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [machineNamed(kept.source.machine).title, counted(rows.length, "line"), changed];
  const deletion = button(
    "link",
    () => {
      dialog.attempt(remove);
    },
    "Delete",
  );
  deletion.ariaLabel = `Delete ${kept.name}`;
  const label = [make("b", "", kept.name), " ", make("small", "", facts.join(" · "))];
  return make("li", "", button("kept-listing", open, ...label), deletion);
}
