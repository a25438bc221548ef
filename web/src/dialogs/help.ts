// The help, and the choice of light or dark.

import { onClick } from "../dom";
import type { Notebook } from "../storage/notebook";
import { Dialog, setUpChoice } from "./dialog";

const THEMES = ["light dark", "light", "dark"] as const;

export function setUpHelp(notebook: Notebook): void {
  const dialog = new Dialog("help");
  const useTheme = (): void => {
    document.documentElement.style.colorScheme = notebook.notes.theme;
  };
  useTheme();
  setUpChoice("themes", THEMES, notebook.notes.theme, (theme) => {
    void notebook.set("theme", theme);
    useTheme();
  });
  onClick("show-help", () => {
    dialog.show();
  });
}
