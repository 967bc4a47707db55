// The compiler's words as elements. It writes a piece of a level's text between backticks.

import { type Child, el } from "../player/dom.ts";

/** The words, with each `code` span as an element. Nothing else in them is read as markup. */
export function marked(text: string): Child[] {
  // The compiler quotes a backtick of the author's as three in a row.
  return text.split(/`(`|[^`\n]+)`/).map((part, at) => (at % 2 ? el("code", {}, part) : part));
}

/** The same words for a place that takes no elements, such as a tooltip. */
export function unmarked(text: string): string {
  return el("span", {}, ...marked(text)).textContent;
}

/** Changes an element's words only if they differ, so that a screen reader does not repeat them. */
export function setMarked(element: Element, text: string): void {
  const words = el("span", {}, ...marked(text));
  if (element.textContent !== words.textContent) element.replaceChildren(...words.childNodes);
}
