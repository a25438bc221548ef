// The HP-41: its display, and keys that can be clicked.

import type { Awaited, Message, State } from "#engine";

import { button, make } from "../../dom";
import { Lcd } from "../lcd";
import { Entry } from "./entry";
import { type CalculatorKey, MODE_KEYS, ROWS, SINGLE_KEYS } from "./keys";

export class Calculator {
  private readonly lcd = new Lcd();
  private readonly entry = new Entry();
  readonly element = make("div", "calculator", this.lcd.element);
  state: State | undefined;
  awaited: Awaited | undefined;
  private text = "";
  private annunciators: string[] = [];

  constructor(private readonly send: (...messages: Message[]) => void) {
    const keyboard = make("div", "keyboard");
    keyboard.role = "group";
    keyboard.ariaLabel = "Calculator keys";
    keyboard.append(make("div", "key-row modes", ...MODE_KEYS.map((key) => this.makeKey(key))));
    for (const row of ROWS) {
      keyboard.append(make("div", "key-row", ...row.map((key) => this.makeKey(key))));
    }
    this.element.append(keyboard);
  }

  show(text: string, annunciators: string[]): void {
    this.text = text;
    this.annunciators = annunciators;
    this.draw();
  }

  private get isProgramming(): boolean {
    return this.state?.isInProgramMode === true;
  }

  private draw(): void {
    const lit = [...this.annunciators];
    const modes = {
      SHIFT: this.entry.isShifted,
      ALPHA: this.entry.isSpelling,
      PRGM: this.isProgramming,
    };
    for (const [name, isOn] of Object.entries(modes)) {
      if (isOn) {
        lit.push(name);
      }
    }
    const lastStep = this.isProgramming ? this.state?.source.text.trimEnd().split("\n").at(-1) : "";
    this.lcd.show(this.entry.display ?? (lastStep?.length ? lastStep : this.text), lit);
    this.element.classList.toggle("is-shifted", this.entry.isShifted);
    this.element.classList.toggle("is-alpha", lit.includes("ALPHA"));
  }

  private makeKey(key: CalculatorKey): HTMLElement {
    const [legend, spelling] = key.plain;
    const press = (): void => {
      this.press(key);
      this.draw();
    };
    const letter = make("small", "", key.letter === " " ? "SPACE" : key.letter);
    const element = button("", press, make("b", "", legend), letter);
    element.dataset.key = spelling;
    const names = [spelling, letter.textContent, key.shifted ? `shifted ${key.shifted[1]}` : ""];
    element.ariaLabel = names.filter((name) => name !== "").join(", ");
    const shifted = make("span", "shifted", key.shifted?.[0] ?? "");
    shifted.ariaHidden = "true";
    return make("div", spelling === "ENTER" ? "key double" : "key", shifted, element);
  }

  private press(key: CalculatorKey): void {
    const [, spelling] = key.plain;
    if (this.awaited?.kind === "running" && this.awaited.takesKeys) {
      const single = SINGLE_KEYS[spelling] ?? (spelling.length === 1 ? spelling : key.letter);
      this.send({ kind: "key", key: single, isDown: true });
    } else if (
      this.awaited?.kind === "running" &&
      spelling === "R/S" &&
      this.entry.display === undefined
    ) {
      // After a number, R/S is an answer that was keyed ahead, and waits for the next stop.
      this.send({ kind: "interrupt" });
    } else if (spelling === "PRGM") {
      this.toggleProgramming();
    } else {
      const modes = {
        isAlpha: this.annunciators.includes("ALPHA"),
        isProgramming: this.isProgramming,
      };
      this.send(...this.messagesFor(this.entry.press(key, modes)));
    }
  }

  /** Program mode is AUTO here, since the keys cannot type the numbers of steps. */
  private toggleProgramming(): void {
    const last = this.entry.finish();
    if (!this.isProgramming) {
      this.send({ kind: "command", text: "AUTO" });
      return;
    }
    // An empty line ends AUTO.
    const ending = last.length > 0 || this.state?.isNumbering ? ["", "PRGM"] : ["PRGM"];
    this.send(
      ...this.messagesFor(last),
      ...ending.map((text): Message => ({ kind: "line", text })),
    );
  }

  private messagesFor(keystrokes: string[]): Message[] {
    if (keystrokes.length === 0) {
      return [];
    }
    if (!this.isProgramming) {
      return [{ kind: "keystrokes", text: keystrokes.join(" ") }];
    }
    const lines = this.state?.isNumbering ? keystrokes : ["AUTO", ...keystrokes];
    return lines.map((text) => ({ kind: "line", text }));
  }
}
