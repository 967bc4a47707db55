// Short messages at the bottom of the page.

import { el, messageOf } from "../player/dom.ts";
import { iconButton } from "./controls.ts";

const SHOWN_FOR = 8_000;
const FRESH_FOR = 2_000;
const MOST_SHOWN = 3;

const list = el("div", { class: "notices", "aria-live": "polite" });
document.body.append(list);

/** Says something that needs no answer, and may offer one thing to do. */
export function tell(words: string, offer?: { label: string; act(): void }): void {
  const accept = () => {
    notice.remove();
    offer?.act();
  };
  const notice = add(words, offer && el("button", { onclick: accept }, offer.label));
  // An offer waits for those who need longer to reach it.
  if (!offer) setTimeout(() => notice.remove(), SHOWN_FOR);
}

/** Says what went wrong. It stays until it is closed, pushed out by newer ones, or left behind. */
export function complain(error: unknown): void {
  const notice = add(messageOf(error));
  notice.setAttribute("role", "alert");
  setTimeout(() => notice.classList.add("is-old"), FRESH_FOR);
}

/** Another screen is opening. A complaint that has only just come may be about that one. */
export function dismissOld(): void {
  for (const notice of list.querySelectorAll(".is-old")) notice.remove();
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

function add(words: string, button?: HTMLElement): HTMLElement {
  const close = iconButton("close", "Close this message", () => notice.remove());
  const notice: HTMLElement = el("div", { class: "notice" }, el("span", {}, words), button, close);
  const others = [...list.children].filter((other) => other.firstChild?.textContent !== words);
  list.replaceChildren(...others.slice(1 - MOST_SHOWN), notice);
  return notice;
}
