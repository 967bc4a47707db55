// The player crate on a canvas, with what only a browser has: buttons, touch, gamepads, full screen.

import type { Game } from "#wasm";
import type { State } from "../types.ts";
import {
  type Action,
  actionButton,
  Gamepads,
  listenToKeys,
  listenToPointer,
  tap,
  touchPad,
} from "./controls.ts";
import { el, icon, setText } from "./dom.ts";
import { type Levels, newGame, type Store } from "./levels.ts";
import { Speaker } from "./speaker.ts";
import { Story } from "./story.ts";
import { surfaceOf } from "./surface.ts";
import "./player.css";

/** Frames are drawn by the processor. Past this many pixels, the browser enlarges a smaller one. */
const MOST_PIXELS = 1_400_000;

const PAUSE = "M9 5v14M15 5v14";
const PLAY = "M7 4l13 8-13 8z";
const SOUND = "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12";
const SILENCE = "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6";

const TOOLS: [Action, string, string][] = [
  ["restart", "Start again", "M4 4v6h6M5 15a8 8 0 1 0 1-8l-2 3"],
  ["rewind", "Rewind", "M11 6l-8 6 8 6zM21 6l-8 6 8 6z"],
  ["pause", "Pause", PAUSE],
  ["whole", "Whole level", "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14"],
  ["inspector", "Inspector", "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M15 15l6 6"],
  ["ghost", "Ghost", "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1"],
  ["edit", "Edit the run", "M3 7h6M13 7h8M3 17h11M18 17h3M11 4v6M16 14v6"],
  ["mute", "Mute", SOUND],
  ["help", "Keys", "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v.1"],
];

export type { Store };

export interface NamedRun {
  name: string;
  /** The text of an input file. */
  input: string;
  /** The level that it is a run of, if not the one that is being loaded. */
  level?: number;
}

export interface Loading extends Levels {
  level: number;
  /** The text of a run, which is then played. */
  input?: string | undefined;
  /** Runs to race against from the start. */
  ghosts?: NamedRun[] | undefined;
  /** More runs, which can be chosen as the ghost. So can `input`. */
  runs?: NamedRun[] | undefined;
  /** Opens the run paused at this tick, or at its end if that is sooner. */
  tick?: number | undefined;
  /** The same as `tick: 0`. */
  paused?: boolean | undefined;
}

export interface PlayerOptions {
  /** Called whenever any of the state has changed. */
  onChange?(state: State): void;
  /** Shows the list of levels. Without it, the player stays with its level. */
  onList?(): void;
  /** Called when a dungeon's `reset` has deleted the saved game in the store. */
  onReset?(): void;
  /** Without it, progress lasts only as long as the player. */
  store?: Store;
}

export class Player {
  private game: Game | undefined;
  private state: State | undefined;
  /** The state as the module last gave it. */
  private stateText = "";
  private frame = 0;
  private lastTime: number | undefined;
  private readonly speaker = new Speaker();
  private readonly gamepads = new Gamepads();
  private readonly story = new Story((line) => {
    const wasReset = this.game?.enterLine(line);
    this.refresh();
    if (wasReset) this.options.onReset?.();
  });
  private readonly canvas = el("canvas", { tabindex: 0, role: "application" });
  private readonly surface = surfaceOf(this.canvas);
  private readonly name = el("strong", { dir: "auto" });
  private readonly status = el("p", { role: "status" });
  private readonly press = (action: Action, isDown: boolean) => {
    this.game?.press(action, isDown);
  };
  private readonly tools = new Map(
    TOOLS.map(([action, ...looks]) => [action, actionButton(action, ...looks, this.press)]),
  );
  private readonly next = el("button", {
    class: "primary",
    hidden: true,
    onclick: () => {
      tap(this.state?.isOver ? "continue" : "take-over", this.press);
      this.focus();
    },
  });
  readonly element: HTMLElement;

  /** It fills its parent, and takes keys only while it has the focus. */
  constructor(
    parent: Element,
    private readonly options: PlayerOptions = {},
  ) {
    const { onList } = options;
    const list = icon("M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z");
    const fullScreen = el(
      "button",
      { "aria-label": "Full screen", title: "Full screen", onclick: () => this.toggleFullScreen() },
      icon("M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5"),
    );
    this.element = el(
      "section",
      { class: "player", "aria-label": "Player", tabindex: -1 },
      el("div", { class: "player-view" }, this.story.element, el("div", {}, this.canvas)),
      touchPad(this.press),
      el(
        "div",
        { class: "player-bar" },
        onList && el("button", { onclick: () => tap("list", this.press) }, list, "Levels"),
        this.name,
        this.status,
        this.next,
        el("div", {}, ...this.tools.values(), document.fullscreenEnabled && fullScreen),
      ),
    );
    // What is typed after a click on a dungeon's map still belongs in its field.
    this.canvas.onkeydown = (event) => {
      if (!this.state?.takesText || event.key.length > 1) return;
      event.stopPropagation();
      this.focus();
    };
    listenToKeys(this.element, () => this.game);
    listenToPointer(this.canvas, () => this.game);
    for (const gesture of ["keydown", "pointerup"]) {
      this.element.addEventListener(gesture, () => this.speaker.wake());
    }
    // A laptop that also has a touch screen gets the touch controls only while that is in use.
    this.element.addEventListener("pointerdown", ({ pointerType }) => {
      this.element.classList.toggle("is-touched", pointerType === "touch");
    });
    parent.append(this.element);
    this.frame = requestAnimationFrame((time) => this.tick(time));
  }

  /**
   * Shows a level, and keeps the view, the sound and the focus as they are. It throws if the pack
   * is damaged, or the input is not one for this level.
   */
  load({ pack, listings, level, input, ghosts = [], runs = [], tick, paused }: Loading): void {
    const opened = input === undefined ? [] : [{ name: "the run that was opened", input }];
    const given = [
      ...ghosts.map((run) => ({ level, ...run, isGhost: true })),
      ...[...runs, ...opened].map((run) => ({ level, ...run, isGhost: false })),
    ];
    this.game ??= newGame({ pack, listings }, this.options.store);
    this.game.load(pack, listings && JSON.stringify(listings), level, input, JSON.stringify(given));
    if (tick !== undefined || paused) this.game.seek(Math.min(tick ?? 0, 2 ** 32 - 1));
    this.refresh();
  }

  /** All of the run on show, as the text of an input file, unless nothing has been played. */
  run(): string | undefined {
    const hasStarted = JSON.parse(this.game?.result() ?? "{}").ticks > 0;
    return hasStarted || this.state?.hasInputAhead ? this.game?.run() : undefined;
  }

  /** Whether a run wins the level on show. */
  isWin(input: string): boolean {
    const line = this.state && this.game?.replay(this.state.level, input);
    return line !== undefined && JSON.parse(line).outcome === "won";
  }

  focus(): void {
    (this.state?.takesText ? this.story.field : this.canvas).focus();
  }

  /** Hands the run in play to the book, so that the store has all that was won or edited. */
  settle(): void {
    this.game?.settle();
  }

  destroy(): void {
    this.settle();
    cancelAnimationFrame(this.frame);
    this.speaker.close();
    const game = this.game;
    this.game = undefined;
    game?.free();
    this.element.remove();
  }

  private tick(time: number): void {
    this.frame = requestAnimationFrame((time) => this.tick(time));
    const elapsed = time - (this.lastTime ?? time);
    this.lastTime = time;
    // A player that is out of sight stands still.
    if (!this.game || this.canvas.clientWidth === 0) return;
    if (this.state) this.gamepads.poll(this.state.rules, this.press);
    for (const sound of this.game.advance(elapsed)) this.speaker.play(sound);
    const [width, height] = this.size();
    const isResized = width !== this.canvas.width || height !== this.canvas.height;
    if (isResized || this.game.hasChanged()) this.refresh();
  }

  /** Brings the page up to date with the game. */
  private refresh(): void {
    if (!this.game) return;
    const text = this.game.state();
    if (text === undefined) {
      this.leave();
      return;
    }
    if (text !== this.stateText) {
      this.stateText = text;
      this.showState(JSON.parse(text));
    }
    const transcript = this.game?.transcript();
    if (transcript) this.story.show(JSON.parse(transcript));
    if (this.canvas.clientWidth > 0) this.game?.draw(...this.size(), this.surface);
  }

  /** The player crate has gone to its own list of levels, for which a page has its gallery. */
  private leave(): void {
    if (this.state) this.game?.play(this.state.level);
    this.options.onList?.();
  }

  private showState(state: State): void {
    const movesFocus = state.takesText !== this.state?.takesText;
    const hadFocus = this.element.matches(":focus-within");
    this.state = state;
    this.element.dataset.rules = state.rules;
    this.element.classList.toggle("takes-text", state.takesText);
    setText(this.name, state.name);
    this.canvas.ariaLabel = state.name;
    setText(this.status, state.status);
    if (state.result === null) delete this.status.dataset.result;
    else this.status.dataset.result = state.result;
    this.next.hidden = !state.isOver && !state.hasInputAhead;
    setText(this.next, state.isOver ? "Continue" : "Play from here");
    this.setIcon("mute", state.isMuted ? SILENCE : SOUND);
    this.tools.get("mute")?.setAttribute("aria-pressed", String(state.isMuted));
    this.setIcon("pause", state.result === null ? PAUSE : PLAY);
    if (movesFocus && hadFocus) this.focus();
    if (state.question !== null) this.game?.answer(confirm(state.question));
    this.options.onChange?.(state);
  }

  private setIcon(action: Action, outline: string): void {
    this.tools.get(action)?.querySelector("path")?.setAttribute("d", outline);
  }

  private size(): [number, number] {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height)));
    return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
  }

  private toggleFullScreen(): void {
    void (document.fullscreenElement
      ? document.exitFullscreen()
      : this.element.requestFullscreen());
    this.focus();
  }
}
