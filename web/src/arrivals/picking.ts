// Getting the bytes of the user's files.

import type { NamedBytes } from "../desk/worker";
import { find, onClick } from "../dom";

/** No more of a file is read. That is enough for the library to see that it is too large. */
const BYTES_READ = 9 << 20;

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
