// What stands beside the paper: a screen, a keypad or a calculator. Each appears when the machine
// first shows that it has one, so a new machine needs nothing here for its displays.

import type { Awaited, Display, Message, State } from "#engine";

import { find } from "../dom";
import { Calculator } from "./hp41/calculator";
import { cursorKeys, Keypad } from "./keypad";
import { Screen } from "./screen";
import { StackDisplay } from "./stack";

export class Face {
  readonly screen = new Screen();
  keypad: Keypad | undefined;
  private readonly element = find("face", HTMLElement);
  private readonly cursorKeys: HTMLElement;
  private calculator: Calculator | undefined;
  private stack: StackDisplay | undefined;
  private state: State | undefined;

  constructor(
    readonly machine: string,
    private readonly send: (...messages: Message[]) => void,
  ) {
    this.cursorKeys = cursorKeys(this.sendKey);
    this.cursorKeys.hidden = true;
    this.element.replaceChildren(this.screen.element, this.cursorKeys);
  }

  setState(state: State): void {
    this.state = state;
    if (state.keypad !== undefined && this.keypad === undefined) {
      this.keypad = new Keypad(state.keypad, this.sendKey);
      this.element.append(this.keypad.element);
    }
  }

  setAwaited(awaited: Awaited): void {
    const hasOwnKeys = this.keypad !== undefined || this.calculator !== undefined;
    this.cursorKeys.hidden = hasOwnKeys || awaited.kind !== "running" || !awaited.takesKeys;
    if (this.calculator !== undefined) {
      this.calculator.awaited = awaited;
    }
  }

  show(display: Display): void {
    switch (display.kind) {
      case "pixels":
        this.screen.draw(display);
        break;
      case "lcd":
        this.calculator ??= this.added(new Calculator(this.send));
        this.calculator.state = this.state;
        this.calculator.show(display.text, display.annunciators);
        break;
      case "stack":
        this.stack ??= this.added(new StackDisplay());
        this.stack.showStack(display.levels, display.depth, display.status);
        break;
      case "lines":
        this.stack ??= this.added(new StackDisplay());
        this.stack.showLines(display.lines);
        break;
    }
  }

  private readonly sendKey = (key: string, isDown: boolean): void => {
    this.send({ kind: "key", key, isDown });
  };

  private added<Part extends { element: HTMLElement }>(part: Part): Part {
    this.element.prepend(part.element);
    return part;
  }
}
