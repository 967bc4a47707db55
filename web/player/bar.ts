// The buttons under the game, and the line that tells how things stand.

import type { State } from "../types.ts";
import { type Action, holdButton, type Press, tap } from "./controls.ts";
import { el, icon, setText } from "./dom.ts";

const PAUSE = "M9 5v14M15 5v14";
const PLAY = "M7 4l13 8-13 8z";
const SOUND = "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12";
const SILENCE = "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6";
const LEVELS = "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z";
const RUNS = "M12 4v11M7 11l5 5 5-5M5 20h14";
const FULL_SCREEN = "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5";
const MORE = "M4 6h16M4 12h16M4 18h16";

type Tool = [action: Action, label: string, outline: string];

const MAIN_TOOLS: Tool[] = [
  ["restart", "Start again", "M4 4v6h6M5 15a8 8 0 1 0 1-8l-2 3"],
  ["rewind", "Rewind", "M11 6l-8 6 8 6zM21 6l-8 6 8 6z"],
  ["pause", "Pause", PAUSE],
];

/** On a small screen, these wait behind the button More. */
const OTHER_TOOLS: Tool[] = [
  ["whole", "Whole level", "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14"],
  ["inspector", "Inspector", "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6"],
  ["ghost", "Ghost", "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1"],
  ["edit", "Edit the run", "M3 7h6M13 7h8M3 17h11M18 17h3M11 4v6M16 14v6"],
  ["mute", "Mute", SOUND],
  ["settings", "Settings", "M3 6h18v12H3zM7 10v.1M12 10v.1M17 10v.1M8 14h8"],
  ["help", "Keys", "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1"],
];

export interface BarListener {
  press: Press;
  /** A button has been used, so the keyboard is to go back to the game. */
  onUsed(): void;
  onPlayFromHere(): void;
  /** Without one of these, its button is left out. */
  onList: (() => void) | undefined;
  onRuns: (() => void) | undefined;
  onFullScreen: (() => void) | undefined;
}

export class Bar {
  private readonly name = el("strong", { dir: "auto" });
  private readonly status = el("p", { role: "status" });
  private readonly next = el("button", { class: "primary", hidden: true });
  private readonly more = button("More", MORE, () => this.showMore(!this.isShowingMore));
  private isShowingMore = false;
  readonly element: HTMLElement;

  constructor(private readonly listener: BarListener) {
    const { press, onList, onRuns, onFullScreen } = listener;
    const others = OTHER_TOOLS.map(([action, label, outline]) => {
      const tool = button(label, outline, () => tap(action, press));
      tool.dataset.action = action;
      return tool;
    });
    this.more.classList.add("bar-more");
    this.element = el(
      "div",
      { class: "player-bar", onclick: (event) => this.noteClick(event) },
      onList && button("Levels", LEVELS, onList),
      this.name,
      this.status,
      this.next,
      el(
        "div",
        { class: "bar-tools" },
        ...MAIN_TOOLS.map((tool) => holdButton(...tool, press)),
        this.more,
        el(
          "div",
          { class: "bar-others" },
          ...others,
          onRuns && button("Runs", RUNS, onRuns),
          onFullScreen && button("Full screen", FULL_SCREEN, onFullScreen),
        ),
      ),
    );
    // A click leaves the keyboard with the game.
    this.element.onmousedown = (event) => {
      if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
    };
    this.showMore(false);
  }

  show(state: State): void {
    const { press, onPlayFromHere } = this.listener;
    setText(this.name, state.name);
    setText(this.status, state.status);
    if (state.result === null) delete this.status.dataset.result;
    else this.status.dataset.result = state.result;
    this.next.hidden = state.isOver ? state.isEditing : !state.hasInputAhead;
    setText(this.next, state.isOver ? "Continue" : "Play from here");
    this.next.onclick = state.isOver ? () => tap("continue", press) : onPlayFromHere;
    this.setIcon("mute", state.isMuted ? SILENCE : SOUND);
    this.tool("mute")?.setAttribute("aria-pressed", String(state.isMuted));
    this.setIcon("pause", state.result === null ? PAUSE : PLAY);
  }

  showMore(isShown: boolean): void {
    this.isShowingMore = isShown;
    this.more.setAttribute("aria-expanded", String(isShown));
  }

  private noteClick({ target }: Event): void {
    const used = target instanceof Element && target.closest("button");
    if (!used || used === this.more) return;
    this.showMore(false);
    this.listener.onUsed();
  }

  private tool(action: Action): Element | null {
    return this.element.querySelector(`[data-action="${action}"]`);
  }

  private setIcon(action: Action, outline: string): void {
    this.tool(action)?.querySelector("path")?.setAttribute("d", outline);
  }
}

/** The style sheet shows its label where there is room. */
function button(label: string, outline: string, onclick: () => void): HTMLButtonElement {
  const attributes = { "aria-label": label, title: label, onclick };
  return el("button", attributes, icon(outline), el("span", {}, label));
}
