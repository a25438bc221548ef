// Collects clicked keys until they make keystrokes, as those would be typed at the prompt.

import { type CalculatorKey, OPERAND_DIGITS, TAKE_LABELS } from "./keys";

/** What the calculator is doing when a key is clicked. */
export interface Modes {
  isAlpha: boolean;
  /** Whether each keystroke becomes a step of the program. */
  isProgramming: boolean;
}

/** A function that waits for its operand. */
interface Prefix {
  name: string;
  isIndirect: boolean;
  operand: string;
}

export class Entry {
  isShifted = false;
  private number = "";
  private prefix: Prefix | undefined;
  /** The text that is being spelt, while one is. */
  private text: string | undefined;

  /** Whether the keys type letters, although the calculator is not in ALPHA mode. */
  get isSpelling(): boolean {
    return this.text !== undefined;
  }

  /** What the display shows in the place of the calculator's own, while something is unfinished. */
  get display(): string | undefined {
    if (this.prefix !== undefined) {
      const { name, isIndirect, operand } = this.prefix;
      const typed =
        this.text === undefined ? operand.padEnd(digitsOf(this.prefix), "_") : `${this.text}_`;
      return `${name} ${isIndirect ? "IND " : ""}${typed}`;
    }
    const typed = this.text ?? this.number;
    return typed === "" && this.text === undefined ? undefined : `${typed}_`;
  }

  /** Returns the keystrokes that the key completes, if any. */
  press(key: CalculatorKey, modes: Modes): string[] {
    const [, plain] = key.plain;
    if (plain === "SHIFT") {
      if (this.prefix !== undefined && this.text === undefined && this.prefix.name !== "LBL") {
        this.prefix.isIndirect = !this.prefix.isIndirect;
      } else {
        this.isShifted = !this.isShifted;
      }
      return [];
    }
    const isShifted = this.isShifted;
    this.isShifted = false;
    if (this.text !== undefined || (modes.isAlpha && !modes.isProgramming)) {
      return this.spell(key, isShifted, modes);
    }
    if (this.prefix !== undefined) {
      return this.giveOperand(key, this.prefix);
    }
    const spelling = (isShifted ? key.shifted?.[1] : plain) ?? plain;
    if (this.editNumber(spelling)) {
      return [];
    }
    if (spelling in OPERAND_DIGITS) {
      this.prefix = { name: spelling, isIndirect: false, operand: "" };
      return [];
    }
    if (modes.isProgramming) {
      return this.asStep(spelling);
    }
    // At the prompt a letter runs the label of that name, or else does what is printed on the key.
    if (isShifted ? /^[A-E]$/.test(key.letter) : /^[A-J]$/.test(key.letter)) {
      return this.finish(isShifted ? key.letter.toLowerCase() : key.letter);
    }
    return this.finish(spelling === "BACK" ? "CLX" : spelling);
  }

  /** The number that was being keyed, if any, and then a keystroke. */
  finish(...keystrokes: string[]): string[] {
    const number = this.number.replace(/E-?$/, "");
    this.number = "";
    this.prefix = undefined;
    this.text = undefined;
    return number === "" ? keystrokes : [number, ...keystrokes];
  }

  private asStep(spelling: string): string[] {
    if (spelling === "ALPHA") {
      this.text = "";
      return [];
    }
    // These keys move about in a program, which the listing beside the calculator is for.
    if (["SST", "BST", "USER", "BACK"].includes(spelling)) {
      return [];
    }
    return this.finish(spelling === "R/S" ? "STOP" : spelling);
  }

  /** Says whether the key belongs to the number that is being keyed. */
  private editNumber(spelling: string): boolean {
    const [mantissa = "", exponent] = this.number.split("E");
    const negated = (digits: string): string =>
      digits.startsWith("-") ? digits.slice(1) : `-${digits}`;
    if (/^\d$/.test(spelling)) {
      const room = exponent === undefined ? 10 : 2;
      if ((exponent ?? mantissa).replace(/\D/g, "").length < room) {
        this.number += spelling;
      }
    } else if (spelling === ".") {
      this.number += /[.E]/.test(this.number) ? "" : ".";
    } else if (spelling === "EEX") {
      this.number = exponent === undefined ? `${mantissa || "1"}E` : this.number;
    } else if (spelling === "CHS" && this.number !== "") {
      this.number = exponent === undefined ? negated(mantissa) : `${mantissa}E${negated(exponent)}`;
    } else if (spelling === "BACK" && this.number !== "") {
      this.number = this.number.slice(0, -1).replace(/^-$/, "");
    } else {
      return false;
    }
    return true;
  }

  private giveOperand(key: CalculatorKey, prefix: Prefix): string[] {
    const [, spelling] = key.plain;
    if (/^\d$/.test(spelling)) {
      prefix.operand += spelling;
    } else if (prefix.operand === "" && /^[A-J]$/.test(key.letter)) {
      // The top two rows stand for 01 to 10.
      const number = key.letter.charCodeAt(0) - "A".charCodeAt(0) + 1;
      prefix.operand = String(number).padStart(2, "0").slice(-digitsOf(prefix));
    } else if (spelling === "BACK") {
      this.prefix = prefix.operand === "" ? undefined : { ...prefix, operand: "" };
    } else if (spelling === "ALPHA" && TAKE_LABELS.includes(prefix.name)) {
      this.text = "";
    } else if (prefix.name === "STO" && /^[-+*/]$/.test(spelling)) {
      prefix.name = `ST${spelling}`;
    }
    if (prefix.operand.length < digitsOf(prefix) || this.prefix !== prefix) {
      return [];
    }
    return this.finish(`${prefix.name} ${prefix.isIndirect ? "IND " : ""}${prefix.operand}`);
  }

  private spell(key: CalculatorKey, isShifted: boolean, modes: Modes): string[] {
    const [, spelling] = key.plain;
    const text = this.text ?? "";
    if (spelling === "ALPHA" || spelling === "R/S") {
      const quoted = text === "" ? [] : [`"${text}"`];
      if (this.prefix !== undefined) {
        const label = /^[A-Ja-e]$/.test(text) ? text : `"${text}"`;
        return text === "" ? this.finish() : this.finish(`${this.prefix.name} ${label}`);
      }
      return modes.isProgramming ? this.finish(...quoted) : this.finish(...quoted, spelling);
    }
    if (spelling === "BACK") {
      if (this.text === undefined) {
        return ['""'];
      }
      this.text = text.slice(0, -1);
    } else if (!isShifted) {
      this.text = text + key.letter;
    } else if (/^[A-E]$/.test(key.letter)) {
      this.text = text + key.letter.toLowerCase();
    } else if (/^[-+*/.\d]$/.test(spelling)) {
      this.text = text + spelling;
    }
    return [];
  }
}

function digitsOf({ name, isIndirect }: Prefix): number {
  return isIndirect ? 2 : (OPERAND_DIGITS[name] ?? 2);
}
