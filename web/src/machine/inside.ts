// The inside of a running machine, which folds out beside its screen.

import { make, setText } from "../dom";

export class Inside {
  private readonly text = make("pre");
  readonly element = make("details", "inside", make("summary", "", "Inside"), this.text);

  show(lines: string[]): void {
    setText(this.text, lines.join("\n"));
  }
}
