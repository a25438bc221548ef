// The machine's variables, with those that the last step changed picked out.

import type { State } from "#engine";

import { counted, find, make } from "../dom";

export class Variables {
  private readonly drawer = find("variables", HTMLDetailsElement);
  private readonly list = find("variable-list", HTMLElement);
  private values = new Map<string, string>();

  clear(): void {
    this.values.clear();
    this.drawer.open = false;
    this.drawer.hidden = true;
  }

  show({ variables, variablesLeftOut, stoppedAt, canContinue }: State): void {
    const isStepping = stoppedAt !== undefined && canContinue;
    const rows = variables.map(([name, value]) => {
      const isChanged = isStepping && this.values.get(name) !== value;
      return make("div", isChanged ? "changed" : "", make("dt", "", name), make("dd", "", value));
    });
    if (variablesLeftOut > 0) {
      const more = `${counted(variablesLeftOut, "more variable")}, which VARS lists`;
      rows.push(make("div", "", make("dt", "", "…"), make("dd", "", more)));
    }
    this.list.replaceChildren(...rows);
    this.values = new Map(variables);
    this.drawer.hidden = variables.length === 0;
    this.drawer.open ||= isStepping;
  }
}
