// The handle between the text and the level.

import { el } from "../player/dom.ts";

/** The text's share of the window, in percent. */
const [LEAST, USUAL, MOST] = [15, 30, 60];
const STEPS: Record<string, number> = { ArrowLeft: -3, ArrowRight: 3 };

/** It sets the width of `pane`, which is at the left of the window. */
export function splitter(pane: HTMLElement): HTMLElement {
  const resize = (share: number) => {
    handle.ariaValueNow = String(Math.round(Math.min(Math.max(share, LEAST), MOST)));
    pane.style.setProperty("--width", `${handle.ariaValueNow}vw`);
  };
  const handle: HTMLElement = el("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": "Width of the text",
    "aria-orientation": "vertical",
    onpointerdown: (event) => {
      event.preventDefault();
      handle.setPointerCapture(event.pointerId);
    },
    onpointermove: ({ pointerId, clientX }) => {
      if (handle.hasPointerCapture(pointerId)) resize((100 * clientX) / innerWidth);
    },
    onkeydown: ({ key }) => resize(Number(handle.ariaValueNow) + (STEPS[key] ?? 0)),
  });
  resize(USUAL);
  return handle;
}
