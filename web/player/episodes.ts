// N's episodes as a grid of buttons, laid out as the player crate says.

import type { EpisodeCard } from "../types.ts";
import { el } from "./dom.ts";

/** More would push the levels out of sight, so their grid starts closed. */
const MOST_SHOWN = 50;

export class Episodes {
  private readonly grid = el("div", { class: "episodes-grid" });
  readonly element: HTMLDetailsElement = el(
    "details",
    { class: "episodes", hidden: true, ontoggle: () => this.fill() },
    el("summary", {}, "Episodes: five levels on one clock"),
    this.grid,
  );
  private cards: EpisodeCard[] | undefined;

  constructor(private readonly onChoose: (episode: number) => void) {}

  show(cards: EpisodeCard[]): void {
    if (!this.cards) this.element.open = cards.length <= MOST_SHOWN;
    this.cards = cards;
    this.grid.replaceChildren();
    this.fill();
  }

  /** They make way for the results of a search. */
  set isWanted(isWanted: boolean) {
    this.element.hidden = !isWanted || !this.cards?.length;
  }

  /** Gives the keyboard to an episode's button, and says whether there is one. */
  focus(episode: number): boolean {
    const place = this.cards?.findIndex(({ number }) => number === episode) ?? -1;
    if (place < 0 || this.element.hidden) return false;
    this.element.open = true;
    this.fill();
    this.grid.querySelectorAll("button")[place]?.focus();
    return true;
  }

  /** A closed grid has no buttons yet, so that a large gallery opens no later for it. */
  private fill(): void {
    if (!this.element.open || this.grid.hasChildNodes()) return;
    this.grid.append(...(this.cards ?? []).map((card) => this.button(card)));
  }

  private button({ number, cell, best, isAssisted, marks }: EpisodeCard): HTMLElement {
    const name = String(number).padStart(2, "0");
    const words = best === null ? "" : `, best ${best}${isAssisted ? ", assisted" : ""}`;
    const button = el(
      "button",
      { "aria-label": `Episode ${name}${words}`, onclick: () => this.onChoose(number) },
      el("b", {}, name),
      el("span", { class: "dots" }, ...marks.map((mark) => el("i", { class: `is-${mark}` }))),
      el("span", { class: isAssisted ? "best is-assisted" : "best" }, best ?? ""),
    );
    button.style.gridArea = `${cell[1] + 1} / ${cell[0] + 1}`;
    return button;
  }
}
