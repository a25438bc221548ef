// The shelf: the user's own listings, and the bundled programs.

import type { Bundled } from "#engine";

import { canOpen } from "../address";
import { machineNamed, programs } from "../catalog";
import { run, showPane } from "../controls";
import { button, counted, find, make, onClick } from "../dom";
import type { Kept } from "../storage/formats";
import { bundledSheet, emptySheet, keptSheet, type Sheet } from "../storage/sheet";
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
  const readable = [...library.listings.values()].filter(canOpen);
  // A sheet that the browser could not keep is still here, and is newer than any kept version.
  const unkept = library.isFailing ? library.atRisk() : [];
  const kept = readable.filter(({ revision }) =>
    unkept.every((sheet) => sheet.revision !== revision),
  );
  kept.sort((a, b) => b.modified - a.modified);
  find("shelf-kept", HTMLElement).replaceChildren(
    ...unkept.map((sheet) => make("li", "", opener(sheet, "not kept", workbench, dialog))),
    ...kept.map((listing) => keptItem(listing, workbench, dialog)),
  );
  const newer = library.unreadable + library.listings.size - readable.length;
  const notes = [
    kept.length + unkept.length === 0
      ? "Whatever you type or open is kept here, in this browser."
      : "",
    newer > 0
      ? `A newer typein has kept ${counted(newer, "listing")} that this one cannot open.`
      : "",
  ];
  find("shelf-note", HTMLElement).textContent = notes.join(" ").trim();
}

function opener(sheet: Sheet, when: string, workbench: Workbench, dialog: Dialog): HTMLElement {
  const open = (): void => {
    dialog.element.close();
    workbench.open(sheet);
    showPane("listing");
  };
  const rows = sheet.source.text.split("\n").filter((row) => row.trim() !== "");
  const facts = [machineNamed(sheet.source.machine).title, counted(rows.length, "line"), when];
  return button(
    "kept-listing",
    open,
    make("b", "", sheet.name),
    " ",
    make("small", "", facts.join(" · ")),
  );
}

function keptItem(kept: Kept, workbench: Workbench, dialog: Dialog): HTMLElement {
  const remove = async (): Promise<void> => {
    if (!confirm(`Delete ${kept.name}? This cannot be undone.`)) {
      return;
    }
    await workbench.library.remove(kept.name, kept.revision);
    if (workbench.sheet.revision === kept.revision) {
      workbench.open(emptySheet(kept.source.machine));
    }
    listKept(workbench, dialog);
    dialog.element.querySelector("button")?.focus();
  };
  const deletion = button(
    "link",
    () => {
      dialog.attempt(remove);
    },
    "Delete",
  );
  deletion.ariaLabel = `Delete ${kept.name}`;
  const when = new Date(kept.modified).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return make("li", "", opener(keptSheet(kept), when, workbench, dialog), deletion);
}
