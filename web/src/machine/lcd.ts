// A calculator's display of one line, in fourteen segments.

import { segments } from "#engine";

import { make, setText } from "../dom";

const SVG = "http://www.w3.org/2000/svg";
const PLACES = 12;
/** In the library's dots, of which a character is 9 by 13. */
const PLACE_PITCH = 14;
/** How far a stroke stops short of each end, so that segments stand apart. */
const SEGMENT_GAP = 0.6;
const ANNUNCIATORS = ["USER", "GRAD", "RAD", "SHIFT", "0", "1", "2", "3", "4", "PRGM", "ALPHA"];

/** The outline of the segments that a text lights, and how many places it takes. */
function pathOf(text: string): [string, number] {
  const places = segments(text);
  let path = "";
  for (const [place, strokes] of places.entries()) {
    for (const [[x0, y0], [x1, y1]] of strokes) {
      const length = Math.hypot(x1 - x0, y1 - y0);
      // The short strokes of a point run together, and are moved clear of their character.
      const isPoint = length < 2;
      const gap = isPoint ? 0 : SEGMENT_GAP / length;
      const [across, down] = [(x1 - x0) * (1 - 2 * gap), (y1 - y0) * (1 - 2 * gap)];
      const left = place * PLACE_PITCH + x0 + (x1 - x0) * gap + (isPoint ? 0.6 : 0);
      path += `M${left} ${y0 + (y1 - y0) * gap}l${across} ${down}`;
    }
  }
  return [path, places.length];
}

export class Lcd {
  private readonly drawing = document.createElementNS(SVG, "svg");
  private readonly lit = document.createElementNS(SVG, "path");
  private readonly words = make("span", "unseen");
  private readonly annunciators = ANNUNCIATORS.map((name) => make("span", "", name));
  readonly element = make("div", "lcd");

  constructor() {
    this.lit.setAttribute("transform", "skewX(-7)");
    this.drawing.append(this.lit);
    this.drawing.ariaHidden = "true";
    this.drawing.setAttribute("preserveAspectRatio", "none");
    this.element.role = "group";
    this.element.ariaLabel = "Display";
    this.element.append(this.drawing, this.words, make("p", "annunciators", ...this.annunciators));
  }

  /** The real display scrolls a long message. This one narrows its characters to fit. */
  show(text: string, lit: string[]): void {
    const [path, places] = pathOf(text);
    this.lit.setAttribute("d", path);
    this.drawing.setAttribute("viewBox", `-3 -1.5 ${Math.max(PLACES, places) * PLACE_PITCH} 17`);
    setText(this.words, text);
    for (const annunciator of this.annunciators) {
      annunciator.classList.toggle("lit", lit.includes(annunciator.textContent));
    }
  }
}
