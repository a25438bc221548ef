// What all the dialogs share.

import { find } from "../dom";
import { asSentence, reasonOf } from "../notices";

export class Dialog {
  readonly element: HTMLDialogElement;

  constructor(id: string) {
    this.element = find(id, HTMLDialogElement);
    this.element.querySelector(".close")?.addEventListener("click", () => {
      this.element.close();
    });
    this.element.setAttribute("closedby", "any");
  }

  /** Opens it, and shows any error in filling it. */
  show(fill: () => void | Promise<void> = () => undefined): void {
    this.element.showModal();
    this.attempt(fill);
  }

  /** Does a job, and shows in the dialog why it failed, if it does. */
  attempt(job: () => void | Promise<void>): void {
    const trouble = this.element.querySelector(".trouble");
    trouble?.replaceChildren();
    const attempt = async (): Promise<void> => job();
    attempt().catch((error: unknown) => trouble?.replaceChildren(asSentence(reasonOf(error))));
  }
}

/** Checks the radio button of a value, and calls `choose` with that of any that the user checks. */
export function setUpChoice<Value extends string>(
  id: string,
  values: readonly Value[],
  chosen: Value,
  choose: (value: Value) => void,
): void {
  for (const value of values) {
    const input = find(id, HTMLElement).querySelector<HTMLInputElement>(`[value="${value}"]`);
    if (input !== null) {
      input.checked = value === chosen;
      input.addEventListener("change", () => {
        choose(value);
      });
    }
  }
}
