// The studio's buttons and menus.

import { el, icon } from "../player/dom.ts";

const ICONS = {
  all: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 9h6v6H9z",
  area: "M4 7V4h3M10.500 4h3M17 4h3v3M20 10.500v3M20 17v3h-3M13.500 20h-3M7 20H4v-3M4 13.500v-3",
  arrange: "M4 4h6v6H4zM14 14h6v6h-6zM14 6h4v4M16 8l2 2 2-2M10 18H6v-4M4 16l2-2 2 2",
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cut: "M7 3l8.500 13M17 3L8.500 16M6.500 15.500a2.500 2.500 0 1 0 .1 0M17.500 15.500a2.500 2.500 0 1 0 .1 0",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  draw: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  fill: "M5 11l7-7 7 7-7 7zM5 11h14M20 16c1 2 2 3 0 4c-2-1-1-2 0-4",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  folder: "M3 6h6l2 3h10v10H3z",
  forward: "M9 5l7 7-7 7",
  gem: "M7 4h10l4 5-9 11L3 9zM3 9h18",
  goal: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M12 12v.1",
  help: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.500 1.200-1.500 2.300M12 19v.1",
  improve: "M13 3L5 14h6l-1 7 8-11h-6z",
  line: "M5 19L19 5",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  mirrorAcross: "M9.500 5v14H3zM14.500 5v14H21z",
  mirrorDown: "M5 9.500h14V3zM5 14.500h14V21z",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  pencil: "M4 17c3-9 5-11 6-8s0 9 3 8 4-8 7-10",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  rectangle: "M4 6h16v12H4z",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  review: "M10 3a7 7 0 1 0 0 14a7 7 0 0 0 0-14M15 15l6 6M7 10l2 2 4-4",
  runs: "M9 6h11M9 12h11M9 18h11M4 6v.1M4 12v.1M4 18v.1",
  select: "M5 3l14 8-6 2-3 7z",
  several: "M4 8l11 6-4.500 1.500L8 21zM18 3v6M15 6h6",
  solve: "M5 21V4M5 5h13l-3 4 3 4H5",
  sort: "M4 6h5M4 12h10M4 18h16",
  symmetryAcross: "M12 3v3M12 10.500v3M12 18v3M4 7c5 2 5 8 0 10M20 7c-5 2-5 8 0 10",
  symmetryDown: "M3 12h3M10.500 12h3M18 12h3M7 4c2 5 8 5 10 0M7 20c2-5 8-5 10 0",
  text: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  theme: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18v18M12 8l6-2M12 13l8-3M12 18l8-3",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
};

export type IconName = keyof typeof ICONS;

export function iconOf(name: IconName): SVGSVGElement {
  return icon(ICONS[name]);
}

/** A button whose name is only in its tooltip. */
export function iconButton(name: IconName, label: string, onclick: () => void): HTMLButtonElement {
  return el("button", { class: "bare", title: label, "aria-label": label, onclick }, iconOf(name));
}

/** A button whose words give way on a narrow screen. */
export function labelledButton(name: IconName, label: string, onclick?: () => void) {
  const words = el("span", { class: "label" }, label);
  return el("button", { title: label, "aria-label": label, onclick }, iconOf(name), words);
}

export function setPressed(button: Element, isPressed: boolean): void {
  button.setAttribute("aria-pressed", String(isPressed));
}

export interface MenuItem {
  label: string;
  detail: string;
  /** Why it cannot be chosen now, if so. */
  obstacle?: string | undefined;
  act(): void;
}

/** A button with a list under it. The items are asked for each time that it opens. */
export function menu(name: IconName, label: string, items: () => MenuItem[]): HTMLElement {
  const entry = ({ label, detail, obstacle, act }: MenuItem) => {
    const choose = () => {
      list.hidePopover();
      act();
    };
    const words = [el("b", {}, label), el("span", { class: "muted" }, obstacle ?? detail)];
    return el("button", { disabled: obstacle !== undefined, onclick: choose }, ...words);
  };
  const list = el("div", { class: "menu", popover: "auto", role: "group", "aria-label": label });
  const button = labelledButton(name, label);
  button.popoverTargetElement = list;
  list.addEventListener("beforetoggle", (event) => {
    if (event.newState !== "open") return;
    list.replaceChildren(...items().map(entry));
    const { bottom, right } = button.getBoundingClientRect();
    list.style.top = `${bottom + 6}px`;
    list.style.right = `${Math.max(0, Math.min(innerWidth - right, innerWidth - 320))}px`;
  });
  const whole = el("div", {}, button, list);
  moveByArrows(whole);
  return whole;
}

/** Lets the arrow keys go from one of a group's buttons to the next. */
export function moveByArrows(group: HTMLElement): void {
  const steps: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll<HTMLElement>("button:enabled:not([inert] *)")];
    const [at, step] = [buttons.indexOf(event.target as HTMLElement), steps[event.key]];
    if (at < 0 || step === undefined) return;
    event.preventDefault();
    buttons.at((at + step) % buttons.length)?.focus();
  });
}

/** The key of a shortcut, in lower case. Under a layout with no Latin letters, it goes by where the key is. */
export function shortcutKey({ key, code }: KeyboardEvent): string {
  return (/^\P{ASCII}$/u.test(key) ? code.slice(-1) : key).toLowerCase();
}

export type Travel = "undo" | "redo";

/** The way through the history that a key asks for, if any. */
export function travelKey(event: KeyboardEvent): Travel | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  const ways: Record<string, Travel> = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  return ways[shortcutKey(event)];
}

/** Shows the browser's file chooser. */
export function chooseFiles(attributes: Record<string, string | boolean>): Promise<File[]> {
  return new Promise((resolve) => {
    const onchange = () => resolve([...(input.files ?? [])]);
    const input = el("input", { type: "file", ...attributes, onchange });
    input.click();
  });
}

/** Does the jobs one at a time, and lets the page answer and be drawn between them. */
export async function inTurns<Job>(jobs: Iterable<Job>, work: (job: Job) => void): Promise<void> {
  const slice = 12;
  let until = 0;
  for (const job of jobs) {
    if (performance.now() > until) {
      await new Promise((resume) => setTimeout(resume));
      until = performance.now() + slice;
    }
    work(job);
  }
}
