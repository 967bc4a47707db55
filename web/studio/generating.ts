// The first screen's way to start from a level that the generator makes.

import { el, setText } from "../player/dom.ts";
import { type Job, startJob } from "../services/jobs.ts";
import type { Format, Generated } from "../types.ts";
import { complain } from "./notices.ts";

const OFFER = "Or have a new level made for you, to play or to change.";

const DIFFICULTIES = ["1, easiest", "2", "3", "4", "5", "6", "7", "8", "9", "10, hardest"];

/** It outlasts the screen, so that a second level is one click away. */
const chosen = { format: "cave" as Format, difficulty: 3 };

export class Generating {
  readonly element: HTMLElement;
  private readonly words = el("span", { "aria-live": "polite" }, OFFER);
  private readonly progress = el("progress", { "aria-label": "Generating", hidden: true });
  private readonly choices: HTMLSelectElement[];
  private readonly start = el("button", { onclick: () => this.generate() }, "Generate");
  private readonly stopper = el("button", { hidden: true, onclick: () => this.stop() }, "Stop");
  private job: Job<Generated | undefined> | undefined;

  constructor(
    games: Record<Format, string>,
    private readonly onLevel: (level: Generated) => void,
  ) {
    const option = ([value, name]: [string, string]) => el("option", { value }, name);
    const game = el("select", { "aria-label": "Game" }, ...Object.entries(games).map(option));
    const levels = DIFFICULTIES.map((words) => el("option", {}, `Difficulty ${words}`));
    const difficulty = el("select", { "aria-label": "Difficulty" }, ...levels);
    [game.value, difficulty.selectedIndex] = [chosen.format, chosen.difficulty - 1];
    const onchange = () => {
      [chosen.format, chosen.difficulty] = [game.value as Format, difficulty.selectedIndex + 1];
    };
    this.choices = [game, difficulty];
    this.element = el(
      "div",
      { class: "opener", role: "group", "aria-label": "Generate a level", onchange },
      this.words,
      // Stop is not where Generate was, so that a double click does not undo itself.
      this.progress,
      this.stopper,
      ...this.choices,
      this.start,
    );
  }

  stop(): void {
    this.job?.stop();
  }

  private async generate(): Promise<void> {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    this.job = startJob("generate", { ...chosen, seed }, () => {});
    this.show(true);
    try {
      const level = await this.job.answer.finally(() => this.show(false));
      if (level && this.element.isConnected) this.onLevel(level);
    } catch (error) {
      complain(error);
    }
  }

  private show(isBusy: boolean): void {
    const hadFocus = this.element.contains(document.activeElement);
    setText(this.words, isBusy ? "Making a level, and checking that it can be won…" : OFFER);
    for (const control of [...this.choices, this.start]) control.disabled = isBusy;
    this.progress.hidden = this.stopper.hidden = !isBusy;
    if (hadFocus) (isBusy ? this.stopper : this.start).focus();
  }
}
