// Short messages at the bottom of the page.

import { el, messageOf } from "../player/dom.ts";
import { iconButton } from "./controls.ts";
import { marked } from "./marked.ts";

const SHOWN_FOR = 8_000;
const MOST_SHOWN = 3;

const list = el("div", { class: "notices", "aria-live": "polite" });
document.body.append(list);

/** Says something that needs no answer. */
export function tell(words: string): void {
  const notice = add(words);
  setTimeout(() => notice.remove(), SHOWN_FOR);
}

/** Says what went wrong. It stays until it is closed, pushed out by newer ones, or left behind. */
export function complain(error: unknown): void {
  const notice = add(messageOf(error));
  notice.setAttribute("role", "alert");
}

/** Another level or screen is opening, which the notices so far are not about. */
export function dismissAll(): void {
  list.replaceChildren();
}

/** Asks before a screen or a level is left with something that the draft could not take. */
export function mayDropWork(
  question = "Something that you typed here is not kept. Leave it?",
): boolean {
  return confirm(question);
}

/** Makes an action complain of what it throws. */
export function guarded<Given extends unknown[]>(act: (...given: Given) => unknown) {
  return async (...given: Given): Promise<void> => {
    try {
      await act(...given);
    } catch (error) {
      complain(error);
    }
  };
}

function add(words: string): HTMLElement {
  const close = iconButton("close", "Close this message", () => notice.remove());
  const notice: HTMLElement = el(
    "div",
    { class: "notice" },
    el("span", {}, ...marked(words)),
    close,
  );
  const others = [...list.children].filter(
    (other) => !other.firstChild?.isEqualNode(notice.firstChild),
  );
  list.replaceChildren(...others.slice(1 - MOST_SHOWN), notice);
  return notice;
}
