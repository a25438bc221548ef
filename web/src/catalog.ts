// The machines and the bundled programs, as the engine describes them.

import { type Bundled, type Catalog, catalog, type Machine } from "#engine";

let cached: Catalog | undefined;

export function machines(): Machine[] {
  return (cached ??= catalog()).machines;
}

export function programs(): Bundled[] {
  return (cached ??= catalog()).programs;
}

export function machineNamed(name: string): Machine {
  const machine = machines().find((machine) => machine.name === name);
  if (machine === undefined) {
    throw new Error("its machine is none that this page has");
  }
  return machine;
}

export function programNamed(name: string): Bundled | undefined {
  return programs().find((program) => program.name === name.toLowerCase());
}
