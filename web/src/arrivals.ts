// Listings from outside: a file that is chosen or dropped, and text that is pasted.

import { checkName, type FileReading, isTranscript } from "#engine";

import { machineNamed, machines } from "./catalog";
import { showPane } from "./controls";
import type { Desk } from "./desk/desk";
import type { NamedBytes } from "./desk/worker";
import { button, find, onClick } from "./dom";
import { asSentence, reasonOf, showNotice } from "./notices";
import { fileName, freeName, type Sheet, stemOf, UNTITLED } from "./storage/sheet";
import type { Workbench } from "./workbench";

/** No more of a file is read. That is enough for the library to see that it is too large. */
const BYTES_READ = 9 << 20;
const PASTE = "the pasted text";

export async function bytesOf(file: File): Promise<NamedBytes> {
  try {
    return {
      name: file.name,
      bytes: new Uint8Array(await file.slice(0, BYTES_READ).arrayBuffer()),
    };
  } catch {
    throw new Error(`cannot read ${file.name}: it is a folder, or the browser may not read it`);
  }
}

/** Calls `take` with the files that the user picks after a click on a button. */
export function onFilesChosen(
  buttonId: string,
  inputId: string,
  take: (files: File[]) => void,
): void {
  const input = find(inputId, HTMLInputElement);
  onClick(buttonId, () => {
    input.click();
  });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen twice.
    input.value = "";
    take(files);
  });
}

export class Arrivals {
  constructor(
    private readonly workbench: Workbench,
    private readonly desk: Desk,
    private readonly offerTranscripts: (files: NamedBytes[]) => void,
  ) {}

  listen(): void {
    onFilesChosen("open", "open-file", (files) => void this.openFiles(files));
    window.addEventListener("dragover", (event) => {
      event.preventDefault();
    });
    // These come before the editor's own handlers, which would put a file's bytes in as text.
    for (const type of ["drop", "paste"] as const) {
      const take = (event: DragEvent | ClipboardEvent): void => {
        this.take(event, "dataTransfer" in event ? event.dataTransfer : event.clipboardData);
      };
      window.addEventListener(type, take, { capture: true });
    }
  }

  private take(event: Event, data: DataTransfer | null): void {
    const text = data?.getData("text/plain") ?? "";
    const files = [...(data?.files ?? [])];
    const field =
      event.target instanceof Element ? event.target.closest("#editor, #prompt, input") : null;
    // A word processor puts a picture of the text beside the text itself.
    if (files.length > 0 && (text === "" || event.type === "drop")) {
      event.preventDefault();
      event.stopPropagation();
      void this.openFiles(files);
    } else if (text !== "" && field === null) {
      event.preventDefault();
      void this.openText(text);
    } else if (field?.id === "editor" && this.workbench.purpose === "work") {
      void this.reviewPaste(text);
    }
  }

  private async openFiles(files: File[]): Promise<void> {
    const troubles: string[] = [];
    const read: NamedBytes[] = [];
    const noteTrouble = (error: unknown): void => void troubles.push(asSentence(reasonOf(error)));
    for (const file of files) {
      await bytesOf(file).then((bytes) => read.push(bytes), noteTrouble);
    }
    if (read.some(({ bytes }) => isTranscript(bytes))) {
      this.offerTranscripts(read);
    } else {
      for (const { name, bytes } of read) {
        await this.read(name, bytes).then((reading) => this.open(name, reading), noteTrouble);
      }
    }
    if (troubles.length > 0) {
      showNotice("listing", troubles.join(" "));
    }
  }

  private async openText(text: string): Promise<void> {
    try {
      await this.open("pasted", await this.read(PASTE, new TextEncoder().encode(text)));
    } catch (error) {
      showNotice("listing", asSentence(reasonOf(error)));
    }
  }

  /**
   * The editor takes a paste as it is. In an empty editor it is then read as a file would be. In any
   * other that is only offered, since it may be a part of the listing that is being moved.
   */
  private async reviewPaste(text: string): Promise<void> {
    const { workbench } = this;
    const { sheet } = workbench;
    const before = sheet.source;
    const isAlone = before.text.trim() === "";
    if (!isAlone && !text.trim().includes("\n")) {
      return;
    }
    const reading = await this.read(PASTE, new TextEncoder().encode(text)).catch(() => undefined);
    if (reading === undefined || workbench.sheet !== sheet) {
      return;
    }
    const after = sheet.source;
    const { family, title } = machineNamed(reading.source.machine);
    const isOtherMachine = family !== machineNamed(before.machine).family;
    if (isAlone && after.text.trim() === text.replace(/\r\n?/g, "\n").trim()) {
      this.adopt(sheet, reading, isOtherMachine);
    } else if (isOtherMachine || reading.hasExtraText) {
      const openApart = (): void => {
        if (workbench.sheet === sheet && sheet.source.text === after.text) {
          workbench.replaceSource(before);
          void workbench.library.keep(sheet);
        }
        void this.open("pasted", reading);
      };
      const what = isOtherMachine ? `a listing for ${title}` : "a listing, and more than that";
      const offer = button("", openApart, "Open it as a listing of its own");
      showNotice("listing", `What you pasted holds ${what}.`, offer);
    }
  }

  /** Puts what was read in the place of the text that it was read from. */
  private adopt(sheet: Sheet, { source, reports }: FileReading, isOtherMachine: boolean): void {
    const { library, editor } = this.workbench;
    // The dialect that the user chose stands, unless the text shows that it is in another.
    const usual = machines().find(({ family }) => family === machineNamed(source.machine).family);
    const hasEvidence = isOtherMachine || source.machine !== usual?.name;
    sheet.source = hasEvidence ? source : { ...sheet.source, text: source.text };
    void library.keep(sheet);
    const name = fileName(UNTITLED, source.machine);
    if (isOtherMachine && sheet.name.startsWith(UNTITLED)) {
      void library.rename(sheet, freeName(name, library.listings.keys()));
    }
    this.workbench.open(sheet, reports);
    editor.focus();
  }

  private async read(name: string, bytes: Uint8Array): Promise<FileReading> {
    const { machine } = this.workbench.sheet.source;
    return this.desk.ask((api) => api.readFile(name, bytes, machine));
  }

  private async open(file: string, { source, reports }: FileReading): Promise<void> {
    let name = fileName(stemOf(file), source.machine);
    try {
      checkName(name);
    } catch {
      name = fileName(UNTITLED, source.machine);
    }
    const sheet = { name, source };
    // The library may have to give it another name, by which the machine is then to know it.
    await this.workbench.library.keep(sheet);
    this.workbench.open(sheet, reports);
    const isWhole = reports.every(({ level }) => level !== "error");
    showPane(isWhole ? "listing" : "machine");
  }
}
