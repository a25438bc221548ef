// Printing the listing as the pages of a magazine.

import { pages } from "#engine";

import { find, make, onClick } from "../dom";
import { asSentence, reasonOf } from "../notices";
import type { Workbench } from "../workbench";
import { Dialog, setUpChoice } from "./dialog";
import { titleOf } from "./download";

const PAPER_SIZES = ["A4", "Letter"] as const;

export function setUpPrint(workbench: Workbench): void {
  const dialog = new Dialog("print");
  const { notebook } = workbench;
  const printed = find("printed", HTMLElement);
  const pageRule = document.head.appendChild(make("style"));
  const usePaper = (): void => {
    pageRule.textContent = `@page { size: ${notebook.notes.paper}; margin: 0; }`;
    printed.dataset.paper = notebook.notes.paper;
  };
  usePaper();
  setUpChoice("paper-sizes", PAPER_SIZES, notebook.notes.paper, (size) => {
    void notebook.set("paper", size);
    usePaper();
  });

  onClick("show-print", () => {
    dialog.show(() => {
      const preview = find("print-preview", HTMLElement);
      const printNow = find("print-now", HTMLButtonElement);
      preview.hidden = printNow.disabled = true;
      preview.replaceChildren(...drawings(workbench).slice(0, 1).map(pageOf));
      preview.hidden = printNow.disabled = false;
    });
  });
  onClick("print-now", () => {
    dialog.element.close();
    print();
  });
  // The browser's own Print command gives the same pages.
  window.addEventListener("beforeprint", () => {
    try {
      printed.replaceChildren(...drawings(workbench).map(pageOf));
    } catch (error) {
      printed.replaceChildren(make("p", "", asSentence(reasonOf(error))));
    }
  });
  window.addEventListener("afterprint", () => {
    printed.replaceChildren();
  });
}

function drawings({ sheet }: Workbench): string[] {
  const all = pages(sheet.source, titleOf(sheet));
  if (all.length === 0) {
    throw new Error("the listing is empty, so there is nothing to print");
  }
  return all;
}

/** The library has escaped the listing's text. A shadow root keeps the drawing's styles in. */
function pageOf(svg: string): HTMLElement {
  const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  drawing.setAttribute("style", "display: block; width: 100%; height: 100%");
  const page = make("div", "page");
  page.attachShadow({ mode: "open" }).append(drawing);
  return page;
}
