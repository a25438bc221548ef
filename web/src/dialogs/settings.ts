// The machine's settings, which are those of SET.

import { validate } from "#engine";

import { machineNamed } from "../catalog";
import { find, make, onClick } from "../dom";
import type { Workbench } from "../workbench";
import { Dialog } from "./dialog";

export function setUpSettings(workbench: Workbench): void {
  const dialog = new Dialog("settings");
  const inputs = new Map<string, HTMLInputElement>();

  const field = ([name, form, help]: [string, string, string]): HTMLElement => {
    const input = make("input");
    input.autocapitalize = "off";
    input.spellcheck = false;
    input.addEventListener("change", () => {
      dialog.attempt(() => {
        input.ariaInvalid = "true";
        validate({ ...workbench.sheet.source, settings: [[name, input.value]] });
        input.ariaInvalid = null;
        // The machine may make something else of it, which is then shown.
        delete input.dataset.shown;
        workbench.set(name, input.value);
      });
    });
    inputs.set(name, input);
    return make(
      "label",
      "",
      make("b", "", name),
      input,
      make("small", "", make("code", "", form), `: ${help}`),
    );
  };
  // One setting may change others, as a platform does.
  const showValues = (): void => {
    for (const [name, value] of workbench.state?.settings ?? []) {
      const input = inputs.get(name);
      if (input !== undefined && input.dataset.shown !== value) {
        input.value = input.dataset.shown = value;
      }
    }
  };

  workbench.addEventListener("change", showValues);
  onClick("show-settings", () => {
    dialog.show(() => {
      const { settings } = machineNamed(workbench.sheet.source.machine);
      find("setting-list", HTMLElement).replaceChildren(...settings.map(field));
      showValues();
    });
  });
}
