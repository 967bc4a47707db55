// The review of the level on show: its progress, and then its findings, which are also drawn on the board.

import { el, messageOf, setText } from "../player/dom.ts";
import { difficultyOf, findingsList } from "../player/report.ts";
import { type Job, startJob } from "../services/jobs.ts";
import type { Checked, Finding, Report } from "../types.ts";
import { iconButton, labelledButton } from "./controls.ts";
import { guarded } from "./notices.ts";
import "./reviewing.css";

const FROM_SAVE = ", from its saved game. Type reset under Play to review all of it.";

export interface ReviewListener {
  /** Brings the level into sight, and gives it as it is now, unless it has errors. */
  level(): { pack: Uint8Array | undefined; hasSavedGame: boolean };
  /** The board is to draw these findings of that pack, or only the chosen one. */
  annotate(pack: Uint8Array, findings: Finding[], chosen?: number): void;
  onWatch(input: string): void;
}

export class Reviewing {
  readonly button = labelledButton(
    "review",
    "Review",
    guarded(() => this.start()),
  );
  private readonly words = el("span", { "aria-live": "polite" });
  private readonly count = el("span", { class: "muted count" });
  private readonly progress = el("progress", { "aria-label": "Reviewing" });
  private readonly again = el("button", { onclick: () => this.button.click() }, "Review again");
  private readonly body = el("fieldset");
  readonly element: HTMLElement = el(
    "section",
    { class: "reviewing", "aria-label": "Review", hidden: true },
    el(
      "div",
      { class: "banner" },
      this.progress,
      this.words,
      this.count,
      this.again,
      iconButton("close", "Close the review", () => this.close()),
    ),
    this.body,
  );
  private job: Job<Report | undefined> | undefined;
  private checked: Checked | undefined;
  private reviewed: { pack: Uint8Array; identity: string | null | undefined } | undefined;

  constructor(private readonly listener: ReviewListener) {}

  /** The findings stay through an edit, since they are what the author is mending. */
  setLevel(checked: Checked): void {
    const old = this.checked;
    this.checked = checked;
    if (old && (old.level !== checked.level || old.format !== checked.format)) this.close();
    this.button.disabled = this.again.disabled = !checked.isSound;
    this.showAge();
  }

  close(): void {
    this.job?.stop();
    if (this.reviewed) this.listener.annotate(this.reviewed.pack, []);
    this.job = this.reviewed = undefined;
    this.element.hidden = true;
    this.body.replaceChildren();
  }

  private async start(): Promise<void> {
    const { pack, hasSavedGame } = this.listener.level();
    if (!pack) return;
    this.close();
    this.reviewed = { pack, identity: this.checked?.identity };
    const job = startJob("review", pack, ({ searched }) => {
      if (this.job === job) setText(this.count, `${searched.toLocaleString("en")} ticks tried`);
    });
    this.job = job;
    this.say("Playtesting the level…");
    try {
      const report = await job.answer;
      if (this.job !== job || !report) return;
      this.job = undefined;
      this.show(pack, report);
      this.say(difficultyOf(report) + (hasSavedGame ? FROM_SAVE : ""));
    } catch (error) {
      if (this.job !== job) return;
      this.job = undefined;
      this.say(messageOf(error));
    }
  }

  private show(pack: Uint8Array, report: Report): void {
    const { findings } = report;
    const onPoint = (chosen?: number) => {
      if (this.reviewed?.pack === pack) this.listener.annotate(pack, findings, chosen);
    };
    const onWatch = guarded((run: string) => this.listener.onWatch(run));
    this.body.replaceChildren(findingsList(findings, { onPoint, onWatch }));
    onPoint();
  }

  private say(words: string): void {
    [this.element.hidden, this.progress.hidden] = [false, !this.job];
    setText(this.words, words);
    this.showAge();
  }

  /** A run of the level as it was proves nothing of the level as it is, so it cannot be watched. */
  private showAge(): void {
    const isOld = this.reviewed?.identity !== this.checked?.identity;
    [this.body.disabled, this.again.hidden] = [isOld, !isOld];
    if (!this.job) setText(this.count, isOld ? "The level has changed since." : "");
  }
}
