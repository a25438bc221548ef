// What stands beside the paper: a screen, a keypad or a calculator. Each appears when the machine
// first shows that it has one, so a new machine needs nothing here for its displays.

import type { Awaited, Display, Message, State } from "#engine";

import { find } from "../dom";
import { Calculator } from "./hp41/calculator";
import { Inside } from "./inside";
import { cursorKeys, Keypad } from "./keypad";
import { Screen } from "./screen";
import { SoftKeys } from "./soft-keys";
import { StackDisplay } from "./stack";

export class Face {
  readonly screen = new Screen();
  keypad: Keypad | undefined;
  softKeys: SoftKeys | undefined;
  private readonly element = find("face", HTMLElement);
  private readonly cursorKeys: HTMLElement;
  private calculator: Calculator | undefined;
  private inside: Inside | undefined;
  private stack: StackDisplay | undefined;
  private state: State | undefined;

  constructor(
    readonly machine: string,
    private readonly send: (...messages: Message[]) => void,
    private readonly endLine: (word: string) => void,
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
    const takesKeys = awaited.kind === "running" && awaited.takesKeys;
    this.cursorKeys.hidden = hasOwnKeys || !takesKeys;
    this.softKeys?.setIsRead(takesKeys);
    if (this.calculator !== undefined) {
      this.calculator.awaited = awaited;
    }
  }

  show(display: Display): void {
    switch (display.kind) {
      case "pixels":
        this.screen.draw(display);
        // In key mode the HP-41 draws its own face.
        this.calculator?.element.remove();
        break;
      case "lcd":
        this.screen.element.hidden = true;
        this.calculator ??= new Calculator(this.send);
        if (!this.calculator.element.isConnected) {
          this.element.prepend(this.calculator.element);
        }
        this.calculator.state = this.state;
        this.calculator.show(display.text, display.annunciators);
        break;
      case "stack":
        this.stackInView().showStack(display.levels, display.depth, display.status);
        break;
      case "lines":
        this.stackInView().showLines(display.lines);
        break;
      case "inside":
        if (this.inside === undefined) {
          this.inside = new Inside();
          this.element.append(this.inside.element);
        }
        this.inside.show(display.lines);
        this.keypad?.markAsked(display.keysAsked);
        break;
      case "menu":
        this.softKeys?.showMenu(display.labels, display.hasMore);
        break;
    }
  }

  private readonly sendKey = (key: string, isDown: boolean): void => {
    this.send({ kind: "key", key, isDown });
  };

  private stackInView(): StackDisplay {
    this.screen.element.hidden = true;
    if (this.stack === undefined) {
      this.stack = new StackDisplay();
      this.softKeys = new SoftKeys({
        endLine: this.endLine,
        press: (key) => {
          this.sendKey(key, true);
        },
      });
      this.screen.element.before(this.stack.element);
      this.screen.element.after(this.softKeys.element);
    }
    return this.stack;
  }
}
