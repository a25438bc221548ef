// A keypad whose keys can be held down: with a finger, a mouse or the keyboard.

import type { Keypad as Layout } from "#engine";

import { button, make } from "../dom";

export type KeySink = (key: string, isDown: boolean) => void;

/** In the order of the layout's `arrows`. */
const ARROWS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
const CONTROL_KEYS: Record<string, string> = { "\x1b": "Escape", "\b": "Backspace" };

export class Keypad {
  readonly element = make("div", "keypad");
  private readonly buttons = new Map<string, HTMLButtonElement>();
  /** The keypad's key for each `KeyboardEvent.code`, which names a place on any keyboard. */
  private readonly places = new Map<string, string>();
  /** What is holding each key down: places on the keyboard, and pointers. */
  private readonly holders = new Map<string, string>();

  constructor(
    layout: Layout,
    private readonly send: KeySink,
  ) {
    const keys = Array.from(layout.rows.join(""));
    const places = Array.from(layout.places.join(""));
    const grid = make("div", "keypad-keys");
    grid.style.setProperty("--columns", String(layout.rows[0]?.length));
    for (const [index, key] of keys.entries()) {
      const place = places[index] ?? "";
      this.places.set(/\d/.test(place) ? `Digit${place}` : `Key${place}`, key);
      grid.append(this.makeKey(key, place));
    }
    for (const [index, arrow] of ARROWS.entries()) {
      this.places.set(arrow, layout.arrows[index] ?? "");
    }
    const legend = make("p", "legend", `The arrows press ${layout.arrows.join("\u00a0")}.`);
    for (const [key, verb] of layout.controls) {
      const name = CONTROL_KEYS[key] ?? key;
      this.places.set(name, key);
      legend.append(` ${name} ${verb}s.`);
    }
    this.element.role = "group";
    this.element.ariaLabel = "Keypad";
    this.element.append(grid, legend);
  }

  /** Says whether the key is one of the keypad's. */
  keyDown(event: KeyboardEvent): boolean {
    const key = this.places.get(event.code);
    if (key !== undefined) {
      this.hold(event.code, key);
    }
    return key !== undefined;
  }

  keyUp(event: KeyboardEvent): void {
    this.letGo(event.code);
  }

  /** Marks the keys that the program is asking for. */
  markAsked(keys: string): void {
    for (const [key, element] of this.buttons) {
      element.classList.toggle("asked", keys.includes(key));
    }
  }

  /** Nobody would see the keys come up once the focus has gone. */
  releaseAll(): void {
    for (const holder of this.holders.keys()) {
      this.letGo(holder);
    }
  }

  private makeKey(key: string, place: string): HTMLButtonElement {
    let wasPointedAt = false;
    // The keyboard and a screen reader only click.
    const tap = (): void => {
      if (!wasPointedAt) {
        this.hold("click", key);
        this.letGo("click");
      }
      wasPointedAt = false;
    };
    const element = button("", tap, make("b", "", key), make("small", "", place));
    element.ariaLabel = `Key ${key}`;
    element.ariaKeyShortcuts = place;
    element.addEventListener("pointerdown", (event) => {
      wasPointedAt = true;
      element.setPointerCapture(event.pointerId);
      this.hold(`pointer ${event.pointerId}`, key);
    });
    element.addEventListener("lostpointercapture", (event) => {
      this.letGo(`pointer ${event.pointerId}`);
    });
    // A long press would otherwise open a menu.
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
    this.buttons.set(key, element);
    return element;
  }

  private isDown(key: string): boolean {
    return [...this.holders.values()].includes(key);
  }

  private hold(holder: string, key: string): void {
    if (!this.isDown(key)) {
      this.buttons.get(key)?.classList.add("down");
      this.send(key, true);
    }
    this.holders.set(holder, key);
  }

  private letGo(holder: string): void {
    const key = this.holders.get(holder);
    this.holders.delete(holder);
    if (key !== undefined && !this.isDown(key)) {
      this.buttons.get(key)?.classList.remove("down");
      this.send(key, false);
    }
  }
}

/** The keys that a phone's keyboard lacks, for a program that reads single keys. */
export function cursorKeys(send: KeySink): HTMLElement {
  const labels = {
    Escape: "Esc",
    ArrowLeft: "←",
    ArrowUp: "↑",
    ArrowDown: "↓",
    ArrowRight: "→",
    " ": "Space",
    Enter: "Enter",
  };
  const row = make("div", "cursor-keys");
  for (const [key, label] of Object.entries(labels)) {
    const press = (): void => {
      send(key, true);
    };
    const element = button("", press, label);
    element.ariaLabel = key.startsWith("Arrow") ? key.slice("Arrow".length) : label;
    row.append(element);
  }
  row.role = "group";
  row.ariaLabel = "Keys";
  return row;
}
