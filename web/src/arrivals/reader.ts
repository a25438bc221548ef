// From bytes to a listing in the editor.

import { checkName, type FileReading } from "#engine";

import { machineNamed, machines } from "../catalog";
import { showPane } from "../controls";
import type { Desk } from "../desk/desk";
import type { NamedBytes } from "../desk/worker";
import { button } from "../dom";
import { asSentence, reasonOf, showNotice } from "../notices";
import { fileName, stemOf, UNTITLED } from "../storage/sheet";
import type { Workbench } from "../workbench";

export class Reader {
  constructor(
    readonly workbench: Workbench,
    private readonly desk: Desk,
  ) {}

  async read({ name, bytes }: NamedBytes): Promise<FileReading> {
    const { machine } = this.workbench.sheet.source;
    return this.desk.ask((api) => api.readFile(name, bytes, machine));
  }

  /** Keeps a listing under a free name, and opens it. */
  async open(file: string, { source, reports }: FileReading): Promise<void> {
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

  /** Reads and opens each file, and says what was wrong with any. */
  async openAll(files: NamedBytes[], troubles: string[] = []): Promise<void> {
    const { source } = this.workbench.sheet;
    for (const file of files) {
      try {
        await this.open(file.name, await this.read(file));
      } catch (error) {
        troubles.push(asSentence(reasonOf(error)));
      }
    }
    if (troubles.length > 0) {
      showNotice("listing", troubles.join(" "));
    }
    const [only] = files;
    if (only !== undefined && files.length === 1 && source.text.trim() === "") {
      this.offerChosenMachine(only, source.machine, troubles.join(" "));
    }
  }

  /**
   * Stands in for `--machine`. A user who chose a machine before bringing a file may know better
   * than the file's content tells. The first machine is there without being chosen.
   */
  offerChosenMachine(file: NamedBytes, chosen: string, trouble: string): void {
    const { workbench } = this;
    const { family, title } = machineNamed(chosen);
    const found = machineNamed(workbench.sheet.source.machine);
    if (chosen === machines()[0]?.name || (trouble === "" && found.family === family)) {
      return;
    }
    const misread = workbench.sheet;
    const { text } = misread.source;
    const readAgain = async (): Promise<void> => {
      const named = { ...file, name: fileName(stemOf(file.name), chosen) };
      try {
        await this.open(named.name, await this.read(named));
        if (trouble === "" && misread.source.text === text) {
          await workbench.library.remove(misread.name, misread.revision);
        }
      } catch (error) {
        showNotice("listing", asSentence(reasonOf(error)));
      }
    };
    const offer = button("", () => void readAgain(), `Read it as ${title}`);
    showNotice("listing", trouble || `That was read as a listing for ${found.title}.`, offer);
  }
}
