// The messages of the page itself, which stand under the masthead.

import { button, find, make } from "./dom";

/** What went wrong, in words that can follow a colon. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Makes a sentence of one of the library's messages, which have no capital and no full stop. */
export function asSentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/** There is one notice at a time on each topic. */
type Topic = "listing" | "machine" | "storage";

export function showNotice(topic: Topic, text: string, ...actions: HTMLButtonElement[]): void {
  clearNotice(topic);
  const dismiss = button(
    "link",
    () => {
      clearNotice(topic);
    },
    "Dismiss",
  );
  const notice = make("div", "notice", make("p", "", text), ...actions, dismiss);
  notice.role = "alert";
  notice.dataset.topic = topic;
  find("notices", HTMLElement).append(notice);
}

export function clearNotice(topic: Topic): void {
  document.querySelector(`.notice[data-topic="${topic}"]`)?.remove();
}
