// The player crate on a canvas, with what only a browser has: buttons, touch, gamepads, full screen.

import type { Game } from "#wasm";
import type { GivenRun, State } from "../types.ts";
import { Bar } from "./bar.ts";
import { Captions } from "./captions.ts";
import { type Action, Gamepads, listenToKeys, listenToPointer, tap, touchPad } from "./controls.ts";
import { el, setText } from "./dom.ts";
import { type Keeping, type Levels, newGame } from "./levels.ts";
import { showHelp, showRuns } from "./sheets.ts";
import { Speaker } from "./speaker.ts";
import { Story } from "./story.ts";
import { surfaceOf } from "./surface.ts";
import "./player.css";
import "./words.css";

/** Frames are drawn by the processor. Past this many pixels, the browser enlarges a smaller one. */
const MOST_PIXELS = 1_400_000;

/** In CSS pixels. What is drawn on the canvas is no harder to read than the page's own small print. */
const SMALLEST_TEXT = 14;

const COARSE = "(pointer: coarse)";

export interface NamedRun {
  name: string;
  /** The text of an input file. */
  input: string;
  /** The level that it is a run of, if not the one that is being loaded. */
  level?: number;
}

export interface Loading extends Levels {
  level: number;
  /** The number of an episode to start, if there is one of it, in place of that level. */
  episode?: number | undefined;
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

export interface PlayerOptions extends Keeping {
  /** Called whenever any of the state has changed. */
  onChange?(state: State): void;
  /** Shows the list of levels. Without it, the player stays with its level. */
  onList?(): void;
  /** Called when a dungeon's `reset` has deleted the saved game in the store. */
  onReset?(): void;
  /** Adds a button that lists the level's runs, to watch, download or copy. */
  listsRuns?: boolean;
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
  private readonly press = (action: Action, isDown: boolean) => {
    this.game?.press(action, isDown);
  };
  private readonly name = el("strong", { dir: "auto" });
  private readonly figures = el("span", { dir: "auto" });
  /** The style sheet shows these only where the player is small. */
  private readonly gauges = el("div", { class: "player-gauges" }, this.name, this.figures);
  private readonly captions = new Captions();
  private readonly bar: Bar;
  private help: HTMLDialogElement | undefined;
  private wasInSight = false;
  /** Ends the listeners that are outside the player's element. */
  private readonly lifetime = new AbortController();
  readonly element: HTMLElement;

  /** It fills its parent, and takes keys only while it has the focus. */
  constructor(
    parent: Element,
    private readonly options: PlayerOptions = {},
  ) {
    this.bar = new Bar({
      press: this.press,
      onUsed: () => {
        const isInPlace = this.element.matches(":focus-within");
        if (!isInPlace || this.bar.element.matches(":focus-within")) this.focus();
      },
      onPlayFromHere: () => this.game?.playFromHere(),
      onList: options.onList && (() => this.askForList()),
      onRuns: options.listsRuns ? () => this.listRuns() : undefined,
      onFullScreen: document.fullscreenEnabled ? () => this.toggleFullScreen() : undefined,
    });
    const picture = el("div", { class: "player-picture" }, this.canvas);
    const view = [this.story.element, picture, this.captions.element];
    this.element = el(
      "section",
      { class: "player", "aria-label": "Player", tabindex: -1 },
      this.gauges,
      el(
        "div",
        { class: "player-main", onpointerdown: () => this.bar.showMore(false) },
        el("div", { class: "player-view" }, ...view),
        touchPad(this.press),
      ),
      this.bar.element,
    );
    // What is typed after a click on a dungeon's map still belongs in its field.
    this.canvas.onmousedown = (event) => {
      if (!this.state?.takesText) return;
      event.preventDefault();
      if (!this.isTouched()) this.focus();
    };
    listenToKeys(this.element, () => this.game);
    listenToPointer(this.canvas, () => this.game);
    for (const gesture of ["keydown", "pointerup"]) {
      this.element.addEventListener(gesture, () => this.speaker.wake());
    }
    // A laptop that also has a touch screen gets the touch controls only while that is in use.
    const noteTouch = (isTouch: boolean) =>
      this.element.classList.toggle("is-touched", isTouch || matchMedia(COARSE).matches);
    this.element.onpointerdown = ({ pointerType }) => void noteTouch(pointerType === "touch");
    noteTouch(false);
    this.listenToLeaving();
    parent.append(this.element);
    this.frame = requestAnimationFrame((time) => this.tick(time));
  }

  /**
   * Shows a level, and keeps the view, the sound and the focus as they are. It throws if the pack
   * is damaged, or the input is not one for this level.
   */
  load(loading: Loading): void {
    const { pack, listings, level, episode, input, ghosts = [], runs = [], tick, paused } = loading;
    const isListed = [...ghosts, ...runs].some((run) => run.input === input);
    const opened =
      input === undefined || isListed ? [] : [{ name: "The run that was opened", input }];
    const given: GivenRun[] = [
      ...ghosts.map((run) => ({ level, ...run, isGhost: true })),
      ...[...runs, ...opened].map((run) => ({ level, ...run, isGhost: false })),
    ];
    this.game ??= newGame({ pack, listings }, this.options);
    this.game.load(pack, listings && JSON.stringify(listings), level, input, JSON.stringify(given));
    if (episode !== undefined) this.game.playEpisode(episode);
    this.fitDevice();
    if (tick !== undefined || paused) this.game.seek(Math.min(tick ?? 0, 2 ** 32 - 1));
    this.refresh();
  }

  /** All of the run on show, as the text of an input file, unless nothing has been played. */
  run(): string | undefined {
    return this.ticks > 0 || this.state?.hasInputAhead ? this.game?.run() : undefined;
  }

  /** How many ticks of it have been played. */
  get ticks(): number {
    return JSON.parse(this.game?.result() ?? "{}").ticks ?? 0;
  }

  /** Whether closing the page now would lose a dungeon's game, or the wins of an episode. */
  get wouldLoseGame(): boolean {
    return this.game?.wouldLoseGame() ?? false;
  }

  /** Drops the episode, and stays with its level. */
  leaveEpisode(): void {
    if (this.state) this.game?.play(this.state.level);
    this.refresh();
  }

  /** Shows a line over the game for a few seconds. */
  announce(notice: string): void {
    this.game?.announce(notice);
    this.refresh();
  }

  focus(): void {
    (this.state?.takesText ? this.story.field : this.canvas).focus();
  }

  /** Hands the run in play to the book, so that the store has all that was won or edited. */
  settle(): void {
    this.game?.settle();
  }

  /**
   * Settles, and gives up all that keeps the rest of the page from taking clicks and keys. A player
   * that goes out of sight does so by itself, a frame later.
   */
  async retire(): Promise<void> {
    this.settle();
    this.element.querySelector("dialog")?.close();
    if (document.fullscreenElement === this.element) await document.exitFullscreen();
  }

  destroy(): void {
    this.settle();
    this.lifetime.abort();
    cancelAnimationFrame(this.frame);
    this.speaker.close();
    const game = this.game;
    this.game = undefined;
    game?.free();
    this.element.remove();
  }

  private listenToLeaving(): void {
    const { signal } = this.lifetime;
    // A phone may close a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.settle(), { signal });
    const askIfNeeded = (event: Event) => {
      this.settle();
      if (this.wouldLoseGame) event.preventDefault();
    };
    addEventListener("beforeunload", askIfNeeded, { signal });
  }

  private tick(time: number): void {
    this.frame = requestAnimationFrame((time) => this.tick(time));
    const elapsed = time - (this.lastTime ?? time);
    this.lastTime = time;
    const isInSight = this.element.clientWidth > 0;
    if (this.wasInSight && !isInSight) void this.retire();
    this.wasInSight = isInSight;
    // A player that is out of sight stands still.
    if (!this.game || !isInSight) return;
    this.fitDevice();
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
    if (this.state?.question) {
      this.game?.answer(confirm(this.state.question));
      this.refresh();
      return;
    }
    const transcript = this.game?.transcript();
    if (transcript) this.story.show(JSON.parse(transcript));
    setText(this.figures, this.game?.gauges() ?? "");
    if (this.canvas.clientWidth === 0) return;
    const [width, height] = this.size();
    this.game?.draw(width, height, (SMALLEST_TEXT * width) / this.canvas.clientWidth, this.surface);
  }

  /** It does not wait for the next frame, so that a reload just after the click shows the list. */
  private askForList(): void {
    tap("list", this.press);
    this.refresh();
  }

  /** The player crate has gone to its own list of levels, for which a page has its gallery. */
  private leave(): void {
    if (this.state) this.game?.play(this.state.level);
    void this.retire().then(() => this.options.onList?.());
  }

  private showState(state: State): void {
    const movesFocus = state.takesText !== this.state?.takesText;
    const hadFocus = this.element.matches(":focus-within");
    this.state = state;
    this.element.dataset.rules = state.rules;
    this.element.classList.toggle("takes-text", state.takesText);
    setText(this.name, state.name);
    this.canvas.setAttribute("aria-label", state.name);
    this.canvas.tabIndex = state.takesText ? -1 : 0;
    this.bar.show(state);
    this.captions.show(state);
    this.showHelp(state);
    if (movesFocus && hadFocus) this.focus();
    this.options.onChange?.(state);
  }

  private showHelp({ help }: State): void {
    if (!help) this.help?.close();
    if (!help || this.help) return;
    this.help = showHelp(this.element, help);
    this.help.addEventListener("close", () => {
      this.help = undefined;
      if (this.state?.help) tap("help", this.press);
    });
  }

  private listRuns(): void {
    if (!this.game || !this.state) return;
    if (this.state.result === null) tap("pause", this.press);
    const watch = (input: string) => this.game?.watch(input);
    const sheet = showRuns(this.element, this.state.name, JSON.parse(this.game.runs()), watch);
    sheet.addEventListener("close", () => this.focus());
  }

  private fitDevice(): void {
    this.game?.setDevice(this.gauges.clientHeight > 0, this.isTouched());
  }

  private isTouched(): boolean {
    return this.element.classList.contains("is-touched");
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
  }
}
