// One search at a time, and the banner that tells what it is doing or has found.

import { el, messageOf, setText } from "../player/dom.ts";
import type { Job } from "../services/jobs.ts";
import { search } from "../services/search.ts";
import type { Answer, Point, Question } from "../types.ts";
import { iconButton } from "./controls.ts";

export interface SearchListener {
  /** Called with each better run as soon as it is found, since the search may be stopped at any time. */
  onFound(input: string): void;
  /** The search has ended, and this is the best of those. */
  onAnswer(input: string): void;
  /** It has ended without these things of its goal. */
  onMissed(points: Point[]): void;
}

export class Searching {
  private readonly words = el("span", { "aria-live": "polite" });
  private readonly count = el("span", { class: "muted count" });
  private readonly progress = el("progress", { "aria-label": "Searching" });
  private readonly stop = el("button", { onclick: () => this.job?.stop() }, "Stop");
  private readonly where = el("button", { onclick: () => this.onShowMissed() }, "Show where");
  readonly element: HTMLElement = el(
    "div",
    { class: "banner search", hidden: true },
    this.progress,
    this.words,
    this.count,
    this.stop,
    this.where,
    iconButton("close", "Close the answer", () => this.dismiss()),
  );
  private job: Job<Answer> | undefined;

  constructor(private readonly onShowMissed: () => void) {}

  async start(words: string, pack: Uint8Array, question: Question, listener: SearchListener) {
    this.say(words, "searching");
    const job = search(pack, question, ({ searched, found }) => {
      if (found?.input) listener.onFound(found.input);
      if (this.job !== job) return;
      setText(this.count, `${searched.toLocaleString("en")} ticks tried`);
      if (found?.input) setText(this.words, found.summary);
    });
    this.job = job;
    try {
      const { verdict, summary, input, missed } = await job.answer;
      if (this.job !== job) return;
      this.say(summary, verdict);
      listener.onMissed(missed);
      this.where.hidden = missed.length === 0;
      if (!input) return;
      listener.onFound(input);
      listener.onAnswer(input);
    } catch (error) {
      if (this.job === job) this.say(messageOf(error), "refused");
    }
  }

  /** This ends the search that is under way. */
  say(words: string, verdict = "none"): void {
    this.dismiss();
    this.element.hidden = false;
    this.where.hidden = true;
    this.element.dataset.verdict = verdict;
    this.progress.hidden = this.stop.hidden = verdict !== "searching";
    setText(this.count, "");
    setText(this.words, words);
  }

  dismiss(): void {
    this.job?.stop();
    this.job = undefined;
    this.element.hidden = true;
  }
}
