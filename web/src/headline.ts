// The head of the listing's page: its name, its machine, and whether it is kept.

import { checkName } from "#engine";

import { machineNamed, machines } from "./catalog";
import { find, setText } from "./dom";
import { clearNotice, reasonOf, showNotice } from "./notices";
import { emptySheet, fileName, stemOf } from "./storage/sheet";
import type { Workbench } from "./workbench";

export function setUpHeadline(workbench: Workbench): void {
  const name = find("name", HTMLInputElement);
  const choice = find("machine-choice", HTMLSelectElement);
  choice.append(...machines().map((machine) => new Option(machine.title, machine.name)));
  choice.addEventListener("change", () => {
    chooseMachine(workbench, choice.value);
  });
  name.addEventListener("change", () => {
    rename(workbench, name.value.trim());
    name.value = workbench.sheet.name;
  });

  workbench.addEventListener("change", () => {
    const { sheet, purpose } = workbench;
    const machine = machineNamed(sheet.source.machine);
    if (document.activeElement !== name) {
      name.value = sheet.name;
    }
    choice.value = machine.name;
    choice.disabled = name.disabled = purpose !== "work";
    find("show-settings", HTMLElement).hidden = machine.settings.length === 0 || purpose !== "work";
    find("contents", HTMLElement).hidden = sheet.source.text !== "";
    setText(find("machine-heading", HTMLElement), machine.title);
    showKeeping(workbench);
    document.title = sheet.source.text === "" ? "typein" : `${sheet.name} – typein`;
  });
}

const KEEPING = {
  unkept: "Kept once you change it",
  // A write takes a moment, and the words would only flicker.
  writing: "Kept in this browser",
  kept: "Kept in this browser",
  failed: "Not kept",
};

function showKeeping({ library, sheet }: Workbench): void {
  let state: keyof typeof KEEPING = library.holds(sheet) ? "kept" : "unkept";
  if (library.atRisk().includes(sheet)) {
    state = library.isFailing ? "failed" : "writing";
  }
  const label = find("kept", HTMLElement);
  label.dataset.state = state;
  setText(label, KEEPING[state]);
}

/** Another dialect takes the listing over. Another machine starts a listing of its own. */
function chooseMachine(workbench: Workbench, machine: string): void {
  const { sheet, library } = workbench;
  if (machineNamed(machine).family !== machineNamed(sheet.source.machine).family) {
    workbench.open(emptySheet(machine));
    return;
  }
  workbench.replaceSource({ ...sheet.source, machine, settings: [] });
  workbench.restart();
  if (sheet.revision !== undefined) {
    void library.keep(sheet);
  }
}

function rename(workbench: Workbench, typed: string): void {
  const { sheet, library } = workbench;
  const name =
    stemOf(typed) === typed && typed !== "" ? fileName(typed, sheet.source.machine) : typed;
  if (name === sheet.name) {
    return;
  }
  try {
    checkName(name);
    if (library.listings.has(name)) {
      throw new Error("you have another of that name");
    }
  } catch (error) {
    showNotice("listing", `The listing cannot be called ${name || "nothing"}: ${reasonOf(error)}.`);
    return;
  }
  clearNotice("listing");
  void library.rename(sheet, name);
}
