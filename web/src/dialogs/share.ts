// Making a link that holds the listing.

import { counted, find, onClick } from "../dom";
import { packLink } from "../link";
import type { Workbench } from "../workbench";
import { Dialog } from "./dialog";

/** Some mail and chat programs cut a longer link short. */
const SAFE_LENGTH = 2_000;

export function setUpShare(workbench: Workbench): void {
  const dialog = new Dialog("share");
  const link = find("link", HTMLInputElement);
  const note = find("link-note", HTMLElement);
  const fill = async (): Promise<void> => {
    link.value = note.textContent = "";
    if (workbench.sheet.source.text.trim() === "") {
      throw new Error("the listing is empty, so there is nothing to share");
    }
    link.value = `${location.origin}${location.pathname}#${await packLink(workbench.sheet)}`;
    if (link.value.length > SAFE_LENGTH) {
      const length = counted(link.value.length, "character");
      note.textContent = `It has ${length}, and some chat programs cut so long a link short.`;
    }
  };
  const copy = async (): Promise<void> => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      note.textContent = "Copied.";
    } catch {
      note.textContent = "The browser does not let this page copy. The link is selected for you.";
    }
  };
  onClick("show-share", () => {
    dialog.show(fill);
  });
  onClick("copy-link", () => {
    if (link.value !== "") {
      void copy();
    }
  });
}
