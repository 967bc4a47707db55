// The level in play, the run that goes with it, and the searches for a better one.

import { el, messageOf, setText } from "../player/dom.ts";
import { Player } from "../player/player.ts";
import { areSameBytes } from "../services/files.ts";
import { improve, type Progress, type Search, solve } from "../services/search.ts";
import type { Checked, Format } from "../types.ts";
import { iconButton, labelledButton } from "./controls.ts";

export interface PlayingListener {
  /** The player is to be brought into sight. */
  onWatch(): void;
  /** The author has won, or a search has: a run that is in no file yet. */
  onWin(): void;
}

export class Playing {
  readonly element = el("div", { class: "playing" });
  private readonly player = new Player(this.element, { onChange: () => this.noteWin() });
  private readonly words = el("span", { "aria-live": "polite" });
  private readonly count = el("span", { class: "muted count" });
  private readonly progress = el("progress", { "aria-label": "Searching" });
  private readonly stop = el("button", { onclick: () => this.search?.stop() }, "Stop");
  /** What a search is doing, or has found. */
  readonly report: HTMLElement = el(
    "div",
    { class: "banner search", hidden: true },
    this.progress,
    this.words,
    this.count,
    this.stop,
    iconButton("close", "Close the answer", () => this.dismiss()),
  );
  private readonly replay = labelledButton("play", "Watch the run", () => this.watch(this.known));
  private readonly solver = labelledButton("solve", "Can it be finished?", () => this.solve());
  private readonly improver = labelledButton("improve", "Improve this run", () => this.improve());
  readonly buttons = el("div", { class: "questions" }, this.replay, this.solver, this.improver);
  private format: Format | null = null;
  private pack: Uint8Array | undefined;
  /** The pack that the player has. It gets a new one only while it is on show. */
  private loaded: Uint8Array | undefined;
  /** The last run that was opened, found or won. It outlives changes to the level. */
  known: string | undefined;
  /** The player's run when it was last looked at. */
  private noted: string | undefined;
  private search: Search | undefined;

  constructor(private readonly listener: PlayingListener) {
    this.know(undefined);
  }

  /** A change of the text that leaves the level as it was leaves the game and the search alone. */
  setLevel(pack: Uint8Array | undefined, { format, isSound }: Checked): void {
    if (this.format && format !== this.format) this.know(undefined);
    this.format = format;
    if (!this.pack || !pack || !areSameBytes(pack, this.pack)) {
      this.pack = pack;
      this.dismiss();
    }
    this.player.element.hidden = !pack;
    this.solver.disabled = this.improver.disabled = !isSound;
    this.improver.hidden = format === "dungeon";
  }

  know(input: string | undefined): void {
    this.known = input;
    this.replay.hidden = input === undefined;
  }

  /** Gives the player the level, if it does not have it yet. */
  load(): void {
    if (this.pack && this.pack !== this.loaded) this.give(this.pack);
  }

  /** It throws if the run is none of this game's. */
  watch(input: string | undefined): void {
    if (!this.pack) return;
    this.give(this.pack, input);
    this.know(input);
    this.listener.onWatch();
  }

  /** The run that is meant by "the run": the one in the player, or else the known one. */
  run(): string | undefined {
    return this.played() ?? this.known;
  }

  focus(): void {
    this.player.focus();
  }

  destroy(): void {
    this.dismiss();
    this.player.destroy();
  }

  private give(pack: Uint8Array, input?: string): void {
    // Meanwhile nothing that the player reports is taken for the author's play.
    this.loaded = undefined;
    this.player.load({ pack, level: 0, input });
    [this.loaded, this.noted] = [pack, this.player.run()];
  }

  private played(): string | undefined {
    return this.loaded && this.loaded === this.pack ? this.player.run() : undefined;
  }

  /** Keeps a win that has been played or edited, so that it outlasts the next try. */
  private noteWin(): void {
    const played = this.played();
    if (played === undefined || played === this.noted) return;
    this.noted = played;
    if (played === this.known || !this.player.isWin(played)) return;
    this.know(played);
    this.listener.onWin();
  }

  private solve(): void {
    const { pack } = this;
    if (pack) this.follow("Looking for a way to win…", (tell) => solve({ pack, level: 0 }, tell));
  }

  private improve(): void {
    this.noteWin();
    const { pack, known: input } = this;
    if (pack && input !== undefined) {
      this.follow("Looking for a faster run…", (tell) => improve({ pack, level: 0, input }, tell));
    } else {
      this.dismiss();
      this.say(
        "There is no win yet. Win the level, open a run, or ask whether it can be finished.",
      );
    }
  }

  private async follow(words: string, begin: (tell: (progress: Progress) => void) => Search) {
    this.dismiss();
    const search = begin(({ searched, best }) => {
      setText(this.count, `${searched.toLocaleString("en")} ticks tried`);
      if (best) setText(this.words, best.summary);
    });
    this.search = search;
    this.say(words, "searching");
    try {
      const { verdict, summary, input } = await search.answer;
      if (this.search !== search) return;
      this.say(summary, verdict);
      if (!input) return;
      this.watch(input);
      this.listener.onWin();
    } catch (error) {
      if (this.search === search) this.say(messageOf(error), "refused");
    }
  }

  private say(words: string, verdict = "none"): void {
    this.report.hidden = false;
    this.report.dataset.verdict = verdict;
    this.progress.hidden = this.stop.hidden = verdict !== "searching";
    setText(this.count, "");
    setText(this.words, words);
  }

  private dismiss(): void {
    this.search?.stop();
    this.search = undefined;
    this.report.hidden = true;
  }
}
