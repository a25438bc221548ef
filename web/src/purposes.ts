// Practice and recording: starting them, and the bar that shows while one lasts.

import { showPane } from "./controls";
import { button, find, make } from "./dom";
import { showNotice } from "./notices";
import type { Workbench } from "./workbench";

export function practise(workbench: Workbench, startsOver = false): void {
  if (workbench.sheet.source.text.trim() === "") {
    showNotice(
      "listing",
      "Practice has you type a listing against its original, so open one first.",
    );
    return;
  }
  const places = Object.entries(workbench.notebook.notes.places);
  workbench.restart({ kind: "practice", startsOver, places });
  showPane("machine");
  workbench.machine.focus();
}

export function record(workbench: Workbench): void {
  workbench.restart({ kind: "recording" });
  showPane("machine");
  workbench.machine.focus();
}

export function showPurposes(workbench: Workbench): void {
  const bar = find("purpose", HTMLElement);
  const startOver = (): void => {
    practise(workbench, true);
  };
  const leave = (): void => {
    workbench.send({ kind: "interrupt" });
    workbench.machine.focus();
  };
  const finish = (): void => {
    workbench.restart();
  };
  const contents = {
    work: [],
    practice: [
      make("b", "", "Practice"),
      button("", startOver, "Start over"),
      button("", leave, "Leave"),
    ],
    recording: [make("b", "recording", "Recording"), button("", finish, "Finish")],
  };
  workbench.addEventListener("change", () => {
    if (bar.dataset.purpose !== workbench.purpose) {
      bar.dataset.purpose = workbench.purpose;
      bar.replaceChildren(...contents[workbench.purpose]);
    }
  });
}
