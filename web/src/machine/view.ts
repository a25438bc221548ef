// The machine's side of the page: it shows updates, and turns the user's keys into messages.

import type { Assistance, Awaited, Message, Report, Update } from "#engine";

import { find, isTouchScreen, onClick } from "../dom";
import type { Notebook } from "../storage/notebook";
import { Face } from "./face";
import { History } from "./history";
import { Paper } from "./paper";
import { Prompt } from "./prompt";
import type { Speaker } from "./speaker";

const BELL = { hertz: 800, milliseconds: 120, waveform: undefined };

export interface MachineListener {
  send(...messages: Message[]): void;
  assist(line: string, before: string): Promise<Assistance | undefined>;
}

export class MachineView {
  awaited: Awaited = { kind: "running", takesKeys: false };
  face: Face | undefined;
  private readonly pane = find("machine", HTMLElement);
  private readonly replies = find("replies", HTMLElement);
  private readonly paper = new Paper();
  private readonly history: History;
  private readonly prompt: Prompt;

  constructor(
    notebook: Notebook,
    private readonly speaker: Speaker,
    private readonly listener: MachineListener,
  ) {
    this.history = new History(notebook);
    this.prompt = new Prompt(this.history, {
      enter: (line) => {
        this.enter(line);
      },
      takeKeys: (characters) => this.takeKeys(characters),
      assist: (line, before) => listener.assist(line, before),
    });
    for (const word of ["yes", "no"]) {
      onClick(word, () => {
        this.enter(word);
        this.focus();
      });
    }
    this.listenForKeys();
  }

  /** Starts a fresh roll of paper, with what was noticed in opening a listing. */
  reset(reports: Report[]): void {
    this.paper.clear();
    this.paper.write(reports.map((report) => ({ kind: "report", report })));
    this.speaker.silence();
    this.face = undefined;
    find("face", HTMLElement).replaceChildren();
    this.setAwaited({ kind: "running", takesKeys: false });
  }

  /** `machine` is the name of the one in use. */
  show({ outputs, displays, tones, state, awaited }: Update, machine: string): void {
    if (this.face?.machine !== machine) {
      this.face = new Face(machine, this.send.bind(this), this.endLine.bind(this));
    }
    if (state !== undefined) {
      this.face.setState(state);
    }
    for (const output of outputs) {
      if (output.kind === "history") {
        this.history.add(output.text);
      } else if (output.kind === "print") {
        this.notePrinting(output.text, this.face);
      }
    }
    this.paper.write(outputs);
    for (const display of displays) {
      this.face.show(display);
    }
    for (const tone of tones) {
      this.speaker.play(tone);
    }
    if (awaited !== undefined) {
      this.setAwaited(awaited);
    }
  }

  /** The next thing that the user does switches the machine on again. */
  showFailure(): void {
    this.setAwaited({ kind: "exit" });
  }

  /** Puts the focus where the keys are of use, unless that would bring up a needless keyboard. */
  focus(): void {
    const hasKeys = this.pane.querySelector(".keypad, .calculator") !== null;
    if (this.face?.keypad !== undefined && this.awaited.kind === "running") {
      this.face.screen.element.focus();
    } else if (!hasKeys || !isTouchScreen()) {
      this.prompt.focus();
    }
  }

  private get takesKeys(): boolean {
    return this.awaited.kind === "running" && this.awaited.takesKeys;
  }

  private send(...messages: Message[]): void {
    this.paper.showEnd();
    this.listener.send(...messages);
  }

  private notePrinting(text: string, { screen }: Face): void {
    // A PC that prints again has left its screen, unless a frame follows.
    if (screen.hasCharacters) {
      screen.element.hidden = true;
    }
    if (text.includes("\x07")) {
      this.speaker.play(BELL);
    }
  }

  private setAwaited(awaited: Awaited): void {
    const hasStopped = this.awaited.kind === "running" && awaited.kind !== "running";
    this.awaited = awaited;
    this.face?.setAwaited(awaited);
    this.pane.dataset.awaited = awaited.kind;
    this.replies.hidden = awaited.kind !== "reply";
    if (awaited.kind === "command") {
      this.paper.setPrompt(awaited.prompt);
      this.prompt.setLabel(`Command ${awaited.prompt}`.trim());
      if (this.prompt.text === "" && awaited.initial !== "") {
        this.prompt.text = awaited.initial;
      }
    } else {
      this.paper.setPrompt(awaited.kind === "reply" ? `${awaited.question} (y/n) ` : "");
      this.prompt.setLabel(awaited.kind === "running" ? "Keys" : `Answer ${this.paper.leadText}`);
    }
    if (hasStopped && document.activeElement === this.face?.screen.element && !isTouchScreen()) {
      this.prompt.focus();
    }
  }

  private enter(line: string): void {
    const { kind } = this.awaited;
    if (this.takesKeys) {
      this.send({ kind: "key", key: "Enter", isDown: true });
    } else if (kind === "reply" && /^(y|yes|n|no)?$/i.test(line.trim())) {
      this.paper.write([{ kind: "command", prompt: this.paper.leadText, text: line, colours: [] }]);
      this.send({ kind: "reply", isYes: /y/i.test(line) });
    } else if (kind === "reply") {
      // As in a terminal, any other line leaves the question unanswered, and is read as a command.
      this.history.add(line);
      this.send({ kind: "interrupt" }, { kind: "line", text: line });
    } else {
      this.history.add(kind === "line" ? "" : line);
      this.send({ kind: "line", text: line });
    }
  }

  /** A menu key enters what has been typed, and then acts. */
  private endLine(word: string): void {
    if (this.awaited.kind === "command") {
      const line = `${this.prompt.text} ${word}`.trim();
      this.prompt.text = "";
      this.enter(line);
    }
  }

  private takeKeys(characters: string): boolean {
    const isTaken = this.takesKeys && this.face?.keypad === undefined;
    if (isTaken) {
      this.send(...Array.from(characters, (key): Message => ({ kind: "key", key, isDown: true })));
    }
    return isTaken;
  }

  private listenForKeys(): void {
    for (const area of [this.pane, find("controls", HTMLElement)]) {
      area.addEventListener(
        "keydown",
        (event) => {
          if (this.offerKey(event)) {
            event.preventDefault();
            event.stopPropagation();
          }
        },
        { capture: true },
      );
    }
    window.addEventListener("keyup", (event) => this.face?.keypad?.keyUp(event));
    window.addEventListener("blur", () => this.face?.keypad?.releaseAll());
    find("paper", HTMLElement).addEventListener("click", (event) => {
      if (getSelection()?.isCollapsed !== false && !(event.target instanceof HTMLButtonElement)) {
        this.prompt.focus();
      }
    });
  }

  /** Says whether a running program or a menu has taken the key. Tab always moves the focus. */
  private offerKey(event: KeyboardEvent): boolean {
    if (this.awaited.kind === "command") {
      return this.face?.softKeys?.keyDown(event) === true;
    }
    const pressesButton =
      event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (!this.takesKeys || pressesButton || isShortcut) {
      return false;
    }
    if (this.face?.keypad !== undefined) {
      return this.face.keypad.keyDown(event);
    }
    const isKnown = /^(.|Enter|Escape|Backspace|Arrow.*|Home|End|Page.*|Insert|Delete|F\d0?)$/u;
    if (!isKnown.test(event.key)) {
      return false;
    }
    this.send({ kind: "key", key: event.key, isDown: true });
    return true;
  }
}
