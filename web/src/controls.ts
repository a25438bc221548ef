// The buttons that run the machine, and the line that says what it is doing.

import type { Awaited } from "#engine";

import { machineNamed } from "./catalog";
import { find, isTouchScreen, onClick, setText } from "./dom";
import type { Speed } from "./machine/pump";
import type { Workbench } from "./workbench";

/** A run that is over sooner than this is not announced as one. */
const RUNNING_DELAY_MS = 150;
const SPEEDS: Speed[] = ["slow", "normal", "fast"];

/** A narrow screen shows one pane at a time. */
export function showPane(pane: "listing" | "machine"): void {
  find("app", HTMLElement).dataset.pane = pane;
  find("show-listing", HTMLElement).ariaPressed = String(pane === "listing");
  find("show-machine", HTMLElement).ariaPressed = String(pane === "machine");
}

export function run(workbench: Workbench): void {
  showPane("machine");
  workbench.send({ kind: "command", text: "RUN" });
  workbench.machine.focus();
}

export function setUpControls(workbench: Workbench): void {
  const stop = (): void => {
    workbench.send({ kind: "interrupt" });
  };
  const step = (): void => {
    workbench.send({ kind: "command", text: "STEP" });
  };
  onClick("run", () => {
    run(workbench);
  });
  onClick("stop", stop);
  onClick("step", step);
  onClick("continue", () => {
    continueRun(workbench);
  });
  for (const pane of ["listing", "machine"] as const) {
    onClick(`show-${pane}`, () => {
      showPane(pane);
    });
  }
  window.addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]") !== null) {
      return;
    }
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      run(workbench);
    } else if (event.key === "c" && event.ctrlKey && !hasSelection()) {
      stop();
    } else if (event.key === "F10") {
      step();
    } else {
      return;
    }
    event.preventDefault();
  });
  setUpSpeeds(workbench);
  setUpSound(workbench);
  followMachine(workbench);
}

function hasSelection(): boolean {
  const field = document.activeElement;
  return field instanceof HTMLInputElement || getSelection()?.isCollapsed === false;
}

function continueRun(workbench: Workbench): void {
  const { awaited } = workbench.machine;
  if (!canContinue(workbench)) {
    return;
  }
  showPane("machine");
  // A calculator that waits for R/S gets that, since CONT would first end its ALPHA mode.
  const waitsForKey = awaited.kind === "command" && awaited.hasDefault;
  workbench.send(waitsForKey ? { kind: "line", text: "" } : { kind: "command", text: "CONT" });
  workbench.machine.focus();
}

function canContinue({ machine, state }: Workbench): boolean {
  return machine.awaited.kind === "command" && state?.canContinue === true;
}

function setUpSpeeds(workbench: Workbench): void {
  const buttons = [...find("speeds", HTMLElement).querySelectorAll("button")];
  for (const [index, speed] of SPEEDS.entries()) {
    buttons[index]?.addEventListener("click", () => {
      for (const button of buttons) {
        button.ariaPressed = String(button.value === speed);
      }
      const wasSlow = workbench.connection.speed === "slow";
      workbench.connection.setSpeed(speed);
      // Some machines never wait unless they are told to keep the pace of their period.
      const { settings } = machineNamed(workbench.sheet.source.machine);
      if (wasSlow !== (speed === "slow") && settings.some(([name]) => name === "speed")) {
        workbench.set("speed", wasSlow ? "full" : "period");
      }
    });
  }
}

function setUpSound({ speaker, notebook }: Workbench): void {
  const button = find("sound", HTMLElement);
  button.ariaPressed = String(!speaker.isMuted);
  onClick("sound", () => {
    speaker.isMuted = !speaker.isMuted;
    speaker.silence();
    speaker.wake();
    button.ariaPressed = String(!speaker.isMuted);
    void notebook.set("isMuted", speaker.isMuted);
  });
}

/** Buttons are never truly disabled, which would take the focus from under a keyboard's user. */
function followMachine(workbench: Workbench): void {
  const status = find("status", HTMLElement);
  let timer: ReturnType<typeof setTimeout> | undefined;
  workbench.addEventListener("change", () => {
    const { awaited } = workbench.machine;
    const show = (): void => {
      const isAtRest = awaited.kind === "command" || awaited.kind === "exit";
      setText(status, statusOf(awaited, canContinue(workbench)));
      status.dataset.awaited = awaited.kind;
      find("stop", HTMLElement).ariaDisabled = String(isAtRest);
      find("continue", HTMLElement).ariaDisabled = String(!canContinue(workbench));
    };
    clearTimeout(timer);
    if (awaited.kind === "running") {
      timer = setTimeout(show, RUNNING_DELAY_MS);
    } else {
      show();
    }
    // A step that asks for a line cannot be answered from the listing.
    if (awaited.kind === "line" && document.activeElement?.id === "step") {
      showPane("machine");
      if (!isTouchScreen()) {
        workbench.machine.focus();
      }
    }
  });
}

function statusOf(awaited: Awaited, canContinue: boolean): string {
  switch (awaited.kind) {
    case "running":
      return "Running";
    case "line":
    case "reply":
      return "Waiting for you";
    case "command":
      return canContinue ? "Stopped" : "Ready";
    case "exit":
      return "Switched off";
  }
}
