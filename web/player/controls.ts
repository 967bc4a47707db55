// From keys, the pointer, touches and gamepads to the player crate's events. What each one does is
// that crate's business.

import type { Game } from "#wasm";
import type { Rules } from "../types.ts";
import { el, icon } from "./dom.ts";

/** What a button can press, whichever key that is bound to. The names are the player crate's. */
export type Action =
  | "left"
  | "right"
  | "up"
  | "down"
  | "jump"
  | "snap"
  | "continue"
  | "pause"
  | "restart"
  | "rewind"
  | "inspector"
  | "ghost"
  | "whole"
  | "edit"
  | "list"
  | "mute"
  | "settings"
  | "help";

export type Press = (action: Action, isDown: boolean) => void;

/** The keys that are the browser's own. Without Tab, the keyboard could never leave the game. */
const RESERVED = ["Tab", "F5", "F11", "F12"];

/** The player crate's name for a key. A letter goes by what is printed on it, if that is Latin. */
function nameOf({ key, code }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return key;
  const typed = { ".": "Period", ",": "Comma", "-": "Minus", "+": "Equal", "=": "Equal" }[key];
  const renamed = code
    .replace(/^(Key|Arrow)/, "")
    .replace(/^Numpad(?=Enter)/, "")
    .replace(/^(Shift|Control|Alt|Bracket)(Left|Right)$/, "$2$1")
    .replace("Control", "Ctrl");
  return typed ?? renamed;
}

/** Whether a key belongs to the part of the player that has the focus, and not to the game. */
function isForFocused({ target, key }: KeyboardEvent): boolean {
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  // A dungeon's field has the keys for typing, and its transcript those for scrolling.
  if (isIn(".story")) return !/^F\d/.test(key);
  return isIn("dialog") || (isIn("button") && /^( |Enter|Shift)$/.test(key));
}

export function listenToKeys(area: HTMLElement, game: () => Game | undefined): void {
  // By `code`, because a key may have another name by the time that it comes up.
  const held = new Map<string, string>();
  area.addEventListener("keydown", (event) => {
    const isShortcut = event.metaKey || (event.ctrlKey && /^[^zy]$/i.test(event.key));
    if (isForFocused(event) || isShortcut || RESERVED.includes(event.key)) return;
    const name = held.get(event.code) ?? nameOf(event);
    const isKnown = game()?.key(name, true);
    if (/^.$/u.test(event.key)) game()?.character(event.key);
    if (!isKnown) return;
    held.set(event.code, name);
    event.preventDefault();
    event.stopPropagation();
  });
  area.addEventListener("keyup", ({ code }) => {
    const name = held.get(code);
    if (name) game()?.key(name, false);
    held.delete(code);
  });
  area.addEventListener("focusout", ({ relatedTarget }) => {
    if (area.contains(relatedTarget as Node | null)) return;
    held.clear();
    game()?.loseFocus();
  });
}

export function listenToPointer(canvas: HTMLCanvasElement, game: () => Game | undefined): void {
  const place = ({ offsetX, offsetY }: PointerEvent): [number, number] => [
    (offsetX * canvas.width) / canvas.clientWidth,
    (offsetY * canvas.height) / canvas.clientHeight,
  ];
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    game()?.pointerDown(...place(event));
  };
  canvas.onpointermove = (event) => game()?.pointerMove(...place(event));
  canvas.onpointerup = (event) => game()?.pointerUp(...place(event));
  canvas.onpointercancel = canvas.onpointerup;
  canvas.onpointerleave = () => game()?.pointerLeave();
  canvas.onwheel = (event) => {
    // With Ctrl the wheel zooms the page, and an embedded player must let the page scroll.
    if (event.ctrlKey || !canvas.closest(".player")?.matches(":focus-within")) return;
    event.preventDefault();
    game()?.scroll(Math.sign(event.deltaY));
  };
}

/** Presses an action and lets it go. */
export function tap(action: Action, press: Press): void {
  press(action, true);
  press(action, false);
}

/** A button that holds an action down for as long as it is held itself. */
export function holdButton(action: Action, label: string, outline: string, press: Press) {
  const button: HTMLButtonElement = el(
    "button",
    {
      "aria-label": label,
      title: label,
      "data-action": action,
      onpointerdown: (event) => {
        button.setPointerCapture(event.pointerId);
        press(action, true);
      },
      onlostpointercapture: () => press(action, false),
      // The keyboard stays with the game.
      onmousedown: (event) => event.preventDefault(),
      oncontextmenu: (event) => event.preventDefault(),
      // A click that counts no press of a pointer comes from the keyboard or a screen reader.
      onclick: ({ detail }) => {
        if (detail === 0) tap(action, press);
      },
    },
    icon(outline),
  );
  return button;
}

const DIRECTIONS: [Action, string, string][] = [
  ["up", "Up", "M5 15l7-7 7 7"],
  ["left", "Left", "M15 5l-7 7 7 7"],
  ["right", "Right", "M9 5l7 7-7 7"],
  ["down", "Down", "M5 9l7 7 7-7"],
];

/** The controls for thumbs. The style sheet shows those of the game in play, on a touch screen. */
export function touchPad(press: Press): HTMLElement {
  const arrows = DIRECTIONS.map(([action, label, outline]) =>
    el("button", { "aria-label": label, "data-action": action, tabindex: -1 }, icon(outline)),
  );
  // One element follows the thumb, so that it can slide from arrow to arrow without lifting.
  let held: Action | undefined;
  const hold = (action: Action | undefined) => {
    if (action === held) return;
    if (held) press(held, false);
    held = action;
    if (held) press(held, true);
  };
  const follow = ({ clientX, clientY, pointerId }: PointerEvent) => {
    if (!cross.hasPointerCapture(pointerId)) return;
    const under = document.elementFromPoint(clientX, clientY);
    const arrow = arrows.find((arrow) => arrow.contains(under));
    if (arrow) hold(arrow.dataset.action as Action);
  };
  const cross = el(
    "div",
    {
      class: "pad-cross",
      onpointerdown: (event) => {
        cross.setPointerCapture(event.pointerId);
        follow(event);
      },
      onpointermove: follow,
      onlostpointercapture: () => hold(undefined),
      onmousedown: (event) => event.preventDefault(),
      oncontextmenu: (event) => event.preventDefault(),
    },
    ...arrows,
  );
  return el(
    "div",
    { class: "pad" },
    cross,
    holdButton("jump", "Jump", "M12 19V5M5 12l7-7 7 7", press),
    holdButton("snap", "Snap: hold it with an arrow", "M7 4h10l4 6-9 11-9-11z", press),
  );
}

/** By their numbers in the standard layout. The first button is each game's own. */
const BUTTONS: Record<number, Action> = {
  1: "continue",
  2: "rewind",
  3: "restart",
  9: "pause",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};

/** How far a stick must lean. */
const DEAD_ZONE = 0.5;

/** Gamepads send no events, so they are asked once a frame. */
export class Gamepads {
  private held = new Set<Action>();

  poll(rules: Rules, press: Press): void {
    const now = new Set<Action>();
    // The function is missing from a page that is served without TLS.
    for (const pad of navigator.getGamepads?.() ?? []) {
      pad?.buttons.forEach(({ pressed }, index) => {
        const action = index === 0 ? (rules === "cave" ? "snap" : "jump") : BUTTONS[index];
        if (pressed && action) now.add(action);
      });
      const [x = 0, y = 0] = pad?.axes ?? [];
      // A cave's player goes one way at a time.
      const isUpright = rules === "cave" && Math.abs(y) > Math.abs(x);
      if (isUpright && Math.abs(y) > DEAD_ZONE) now.add(y < 0 ? "up" : "down");
      else if (Math.abs(x) > DEAD_ZONE) now.add(x < 0 ? "left" : "right");
    }
    for (const action of this.held) if (!now.has(action)) press(action, false);
    for (const action of now) if (!this.held.has(action)) press(action, true);
    this.held = now;
  }
}
