// Listings, pictures and transcripts from outside: files that are chosen or dropped, and pastes.

import { isTranscript } from "#engine";

import type { NamedBytes } from "../desk/worker";
import { asSentence, reasonOf } from "../notices";
import type { Scanning } from "../scanning/dialog";
import { isPicture } from "../scanning/reading";
import { asFile, reviewPaste } from "./pasting";
import { bytesOf, onFilesChosen } from "./picking";
import type { Reader } from "./reader";

export function listenForArrivals(
  reader: Reader,
  scanning: Scanning,
  offerTranscripts: (files: NamedBytes[]) => void,
): void {
  const take = async (files: NamedBytes[], troubles: string[] = []): Promise<void> => {
    if (files.some(({ bytes }) => isTranscript(bytes))) {
      offerTranscripts(files);
    } else {
      await reader.openAll(files, troubles);
    }
  };

  const takeFiles = async (files: File[]): Promise<void> => {
    if (scanning.isOpen || files.some(isPicture)) {
      scanning.offer(files);
      return;
    }
    const read: NamedBytes[] = [];
    const troubles: string[] = [];
    for (const file of files) {
      try {
        read.push(await bytesOf(file));
      } catch (error) {
        troubles.push(asSentence(reasonOf(error)));
      }
    }
    await take(read, troubles);
  };

  const takeData = (event: Event, data: DataTransfer | null): void => {
    const text = data?.getData("text/plain") ?? "";
    const files = [...(data?.files ?? [])];
    const field =
      event.target instanceof Element ? event.target.closest("#editor, #prompt, input") : null;
    // A word processor puts a picture of the text beside the text itself.
    if (files.length > 0 && (text === "" || event.type === "drop")) {
      event.preventDefault();
      event.stopPropagation();
      void takeFiles(files);
    } else if (text !== "" && field === null) {
      event.preventDefault();
      void (scanning.isOpen ? takeFiles([new File([text], "pasted")]) : take([asFile(text)]));
    } else if (field?.id === "editor" && reader.workbench.purpose === "work") {
      void reviewPaste(reader, text);
    }
  };

  onFilesChosen("open", "open-file", (files) => void takeFiles(files));
  window.addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  // These come before the editor's own handlers, which would put a file's bytes in as text.
  for (const type of ["drop", "paste"] as const) {
    const listener = (event: DragEvent | ClipboardEvent): void => {
      takeData(event, "dataTransfer" in event ? event.dataTransfer : event.clipboardData);
    };
    window.addEventListener(type, listener, { capture: true });
  }
}
