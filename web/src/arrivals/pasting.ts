// Text that is pasted into the editor.

import type { FileReading, Source } from "#engine";

import { machineNamed, machines } from "../catalog";
import type { NamedBytes } from "../desk/worker";
import { button } from "../dom";
import { showNotice } from "../notices";
import { fileName, freeName, UNTITLED } from "../storage/sheet";
import type { Workbench } from "../workbench";
import type { Reader } from "./reader";

export function asFile(text: string): NamedBytes {
  return { name: "pasted", bytes: new TextEncoder().encode(text) };
}

/**
 * The editor takes a paste as it is. In an empty editor it is then read as a file would be. In any
 * other that is only offered, since it may be a part of the listing that is being moved.
 */
export async function reviewPaste(reader: Reader, text: string): Promise<void> {
  const { workbench } = reader;
  const { sheet } = workbench;
  const before = sheet.source;
  const isAlone = before.text.trim() === "";
  if (!isAlone && !text.trim().includes("\n")) {
    return;
  }
  const reading = await reader.read(asFile(text)).catch(() => undefined);
  if (workbench.sheet !== sheet) {
    return;
  }
  if (isAlone && sheet.source.text.trim() === text.replace(/\r\n?/g, "\n").trim()) {
    if (reading !== undefined) {
      await adopt(workbench, reading);
    }
    const trouble = reading === undefined ? "No listing was found in what you pasted." : "";
    reader.offerChosenMachine(asFile(text), before.machine, trouble);
  } else if (reading !== undefined) {
    offerToOpenApart(reader, reading, before);
  }
}

function isSameFamily(a: Source, b: Source): boolean {
  return machineNamed(a.machine).family === machineNamed(b.machine).family;
}

/** Puts what was read in the place of the text that it was read from. */
async function adopt(workbench: Workbench, { source, reports }: FileReading): Promise<void> {
  const { library, editor, sheet } = workbench;
  const isOtherMachine = !isSameFamily(source, sheet.source);
  // The dialect that the user chose stands, unless the text shows that it is in another.
  const usual = machines().find(({ family }) => family === machineNamed(source.machine).family);
  const hasEvidence = isOtherMachine || source.machine !== usual?.name;
  sheet.source = hasEvidence ? source : { ...sheet.source, text: source.text };
  workbench.open(sheet, reports);
  editor.focus();
  await library.keep(sheet);
  if (isOtherMachine && sheet.name.startsWith(UNTITLED)) {
    const name = fileName(UNTITLED, source.machine);
    await library.rename(sheet, freeName(name, library.listings.keys()));
  }
}

function offerToOpenApart(reader: Reader, reading: FileReading, before: Source): void {
  const { workbench } = reader;
  const { sheet } = workbench;
  const { text } = sheet.source;
  const isOtherMachine = !isSameFamily(reading.source, before);
  if (!isOtherMachine && !reading.hasExtraText) {
    return;
  }
  const openApart = (): void => {
    if (workbench.sheet === sheet && sheet.source.text === text) {
      workbench.replaceSource(before);
      void workbench.library.keep(sheet);
    }
    void reader.open("pasted", reading);
  };
  const { title } = machineNamed(reading.source.machine);
  const what = isOtherMachine ? `a listing for ${title}` : "a listing, and more than that";
  const offer = button("", openApart, "Open it as a listing of its own");
  showNotice("listing", `What you pasted holds ${what}.`, offer);
}
