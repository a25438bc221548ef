// Finding and making elements. A string is always put in as text, never as markup.

type Child = Node | string;

/** The element of `index.html` that has this id and is of this kind. */
export function find<T extends Element>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${kind.name} with the id ${id}`);
  }
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className !== "") {
    element.className = className;
  }
  element.append(...children);
  return element;
}

export function button(
  className: string,
  action: () => void,
  ...label: Child[]
): HTMLButtonElement {
  const element = make("button", className, ...label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

export function onClick(id: string, action: () => void): void {
  find(id, HTMLButtonElement).addEventListener("click", action);
}

/** Changes a text only if it differs, since a screen reader may read out every change. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** Whether focusing a text field would bring up a keyboard that hides half of the screen. */
export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** A count with its noun: `1 line`, `3 lines`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
