// What the user is told of storage: conflicts between tabs, and work that could not be kept.

import { download } from "./dialogs/download";
import { button } from "./dom";
import { clearNotice, reasonOf, showNotice } from "./notices";
import { isSameSource, type Sheet } from "./storage/sheet";
import type { Workbench } from "./workbench";

export function watchStorage(workbench: Workbench): void {
  const { library } = workbench;
  library.listener = {
    written(sheet, formerName): void {
      if (library.atRisk().length === 0) {
        clearNotice("storage");
      }
      if (formerName !== undefined) {
        const text = `Another tab has changed ${formerName}, so yours is kept as ${sheet.name}.`;
        showNotice("listing", text);
      }
      workbench.announce();
    },
    changedElsewhere(): void {
      followOtherTab(workbench);
    },
    failed(error): void {
      reportStorageFailure(error, library.atRisk());
      workbench.announce();
    },
  };
  window.addEventListener("beforeunload", (event) => {
    if (library.atRisk().length > 0 || workbench.purpose === "recording") {
      event.preventDefault();
    }
  });
}

export function reportStorageFailure(error: unknown, atRisk: Sheet[]): void {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull
    ? "The browser's storage is full"
    : `The browser refuses storage (${reasonOf(error).replace(/\.$/, "")})`;
  const downloads = atRisk.map((sheet) =>
    button(
      "",
      () => {
        download(sheet.name, sheet.source.text);
      },
      `Download ${sheet.name}`,
    ),
  );
  const text = `${cause}, so what you type lasts only as long as this tab. Download it to keep it.`;
  showNotice("storage", text, ...downloads);
}

/** Shows the open listing as another tab has left it, unless this tab has changes of its own. */
function followOtherTab(workbench: Workbench): void {
  const { library, sheet } = workbench;
  const kept = library.listings.get(sheet.name);
  const isNewer = kept !== undefined && kept.revision !== sheet.revision;
  if (isNewer && library.holds(sheet) && workbench.purpose === "work") {
    const needsRestart =
      !isSameSource({ ...kept.source, text: sheet.source.text }, sheet.source) ||
      kept.memory !== sheet.memory;
    sheet.revision = kept.revision;
    sheet.memory = kept.memory;
    workbench.replaceSource(kept.source);
    if (needsRestart) {
      workbench.restart();
    }
  }
  workbench.announce();
}
