// The level in play, the run that goes with it, and the searches for a better one.

import { el, messageOf, setText } from "../player/dom.ts";
import { Player } from "../player/player.ts";
import { improve, type Progress, type Search, solve } from "../services/search.ts";
import { iconButton, labelledButton } from "./controls.ts";

export class Playing {
  readonly element = el("div", { class: "playing" });
  private readonly player = new Player(this.element, {});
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
  private readonly questions = [
    labelledButton("solve", "Can it be finished?", () => this.solve()),
    labelledButton("improve", "Improve this run", () => this.improve()),
  ];
  readonly buttons = el("div", { class: "questions" }, this.replay, ...this.questions);
  private pack: Uint8Array | undefined;
  /** The pack that the player has. It gets a new one only while it is on show. */
  private loaded: Uint8Array | undefined;
  /** A run that was opened, found or recorded with the level. It outlives changes to the level. */
  private known: string | undefined;
  private search: Search | undefined;

  /** `show` is to bring the player into sight. */
  constructor(private readonly show: () => void) {
    this.know(undefined);
  }

  /** A change of the text that leaves the level as it was leaves the game and the search alone. */
  setLevel(pack: Uint8Array | undefined): void {
    const old = this.pack;
    if (!old || pack?.length !== old.length || pack.some((byte, at) => byte !== old[at])) {
      this.pack = pack;
      this.dismiss();
    }
    this.player.element.hidden = !pack;
    for (const button of this.questions) button.disabled = !pack;
  }

  know(input: string | undefined): void {
    this.known = input;
    this.replay.hidden = input === undefined;
  }

  /** Gives the player the level, if it does not have it yet. */
  load(): void {
    if (this.pack && this.pack !== this.loaded) this.player.load({ pack: this.pack, level: 0 });
    this.loaded = this.pack;
  }

  watch(input: string | undefined): void {
    if (!this.pack) return;
    this.player.load({ pack: this.pack, level: 0, input });
    this.loaded = this.pack;
    this.know(input);
    this.show();
  }

  /** The run that is meant by "this run": a win on show, a known run, or else the play so far. */
  run(): string | undefined {
    const result = this.loaded === this.pack ? this.player.result() : undefined;
    const played = Number(result?.ticks) > 0 ? this.player.run() : undefined;
    return result?.outcome === "won" ? played : (this.known ?? played);
  }

  focus(): void {
    this.player.focus();
  }

  destroy(): void {
    this.dismiss();
    this.player.destroy();
  }

  private solve(): void {
    const { pack } = this;
    if (pack) this.follow("Looking for a way to win…", (tell) => solve({ pack, level: 0 }, tell));
  }

  private improve(): void {
    const [{ pack }, input] = [this, this.run()];
    if (pack && input !== undefined) {
      this.follow("Looking for a faster run…", (tell) => improve({ pack, level: 0, input }, tell));
    } else {
      this.dismiss();
      this.say(
        "There is no run yet. Win the level, open a run, or ask whether it can be finished.",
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
      if (input) this.watch(input);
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
