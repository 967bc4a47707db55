// A collection as cards that can be searched. What they say and show comes from the player crate.

import type { Game } from "#wasm";
import type { Card, Rules } from "../types.ts";
import { el, setText } from "./dom.ts";
import { Episodes } from "./episodes.ts";
import { type Keeping, type Levels, newGame } from "./levels.ts";
import { surfaceOf } from "./surface.ts";
import "./gallery.css";

/** Cards are added so many at a time, as the end of the list comes into sight. */
const BATCH = 48;

const THUMBNAIL = { width: 264, height: 200 };

const GAMES: Record<Rules, string> = { cave: "Cave", platform: "N", dungeon: "Dungeon" };

export interface GalleryOptions extends Keeping {
  onChoose(level: number): void;
  /** Offers the episodes that the levels form, above the cards. */
  onEpisode?(episode: number): void;
  /** Adds a button to the card of each level that has a demo. */
  onWatch?(level: number): void;
  /** Lets the host add to a card that has just been made. */
  decorate?(card: HTMLElement, level: number, name: string): void;
}

/** Where the user is in the list. */
export interface GalleryView {
  query: string;
  scroll: number;
}

export class Gallery {
  private game: Game | undefined;
  /** The levels that fit the search. */
  private found: number[] = [];
  private readonly search = el("input", {
    type: "search",
    placeholder: "Search by name, author or category",
    "aria-label": "Search the levels",
    oninput: () => this.refresh(),
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.list.querySelector("button")?.click();
    },
  });
  private readonly count = el("span", { class: "muted", "aria-live": "polite" });
  private readonly list = el("ul", { onkeydown: (event) => this.move(event) });
  private readonly end = el("div", { class: "gallery-end" });
  private readonly episodes = new Episodes((episode) => this.options.onEpisode?.(episode));
  private readonly scroller = el(
    "div",
    { class: "gallery-cards" },
    this.episodes.element,
    this.list,
    this.end,
  );
  readonly element = el(
    "section",
    { class: "gallery", "aria-label": "Levels" },
    el("div", { class: "gallery-search" }, this.search, this.count),
    this.scroller,
  );
  private readonly sight = new IntersectionObserver((entries) => this.reveal(entries), {
    root: this.scroller,
    rootMargin: "200px",
  });

  constructor(
    parent: Element,
    private readonly options: GalleryOptions,
  ) {
    parent.append(this.element);
  }

  /** Takes the bytes of a `.bin`, or those with a listing. */
  show(levels: Uint8Array | Levels): void {
    const game = newGame(levels instanceof Uint8Array ? { pack: levels } : levels, this.options);
    this.game?.free();
    this.game = game;
    if (this.options.onEpisode) this.episodes.show(JSON.parse(game.episodes()));
    this.refresh();
  }

  get view(): GalleryView {
    return { query: this.search.value, scroll: this.scroller.scrollTop };
  }

  /** It must be on the page, and have its levels. */
  set view({ query, scroll }: GalleryView) {
    this.search.value = query;
    this.refresh();
    const { list, scroller, found } = this;
    while (
      scroller.scrollHeight < scroll + scroller.clientHeight &&
      list.children.length < found.length
    ) {
      this.extend(list.children.length + BATCH);
    }
    scroller.scrollTop = scroll;
  }

  /** Gives the keyboard to a level's card, or to the search field if that level is not listed. */
  focus(level?: number, options?: FocusOptions): void {
    const place = this.found.indexOf(level ?? -1);
    this.extend(place + 1);
    (this.list.children[place]?.querySelector("button") ?? this.search).focus(options);
  }

  /** The same for an episode's button. */
  focusEpisode(episode: number): void {
    if (!this.episodes.focus(episode)) this.focus();
  }

  destroy(): void {
    this.sight.disconnect();
    this.game?.free();
    this.game = undefined;
    this.element.remove();
  }

  private refresh(): void {
    if (!this.game) return;
    this.found = [...this.game.search(this.search.value)];
    this.episodes.isWanted = !this.search.value;
    const all = this.game.summary();
    setText(this.count, this.search.value ? `${this.found.length} found` : all);
    this.sight.disconnect();
    this.list.replaceChildren();
    this.scroller.scrollTop = 0;
    this.extend(BATCH);
  }

  private extend(length: number): void {
    for (const level of this.found.slice(this.list.children.length, length)) {
      this.list.append(this.card(level));
    }
    // Observing afresh gives another report if the end is still in sight.
    this.sight.unobserve(this.end);
    if (this.list.children.length < this.found.length) this.sight.observe(this.end);
  }

  private card(level: number): HTMLElement {
    const card: Card = JSON.parse(this.game?.card(level) ?? "{}");
    const { onChoose, onWatch } = this.options;
    const canvas = el("canvas", { ...THUMBNAIL, "data-level": level, "aria-hidden": "true" });
    if (card.rules) this.sight.observe(canvas);
    const about = card.rules ? [GAMES[card.rules], card.author] : ["Has errors"];
    const earned = [card.medal && `${card.medal} medal`, card.hasAllGold && "all gold"];
    const aims = [...earned, card.par, card.tries];
    const element = el(
      "li",
      {},
      el(
        "button",
        { class: "card", onclick: () => onChoose(level) },
        canvas,
        el("strong", { dir: "auto", title: card.name }, card.name),
        el("span", { class: "muted" }, about.filter(Boolean).join(" · ")),
        el("span", { class: "muted" }, aims.filter(Boolean).join(" · ") || "\u00a0"),
        card.isWon &&
          el(
            "span",
            { class: `card-won is-${card.isAssisted ? "assisted" : (card.medal ?? "won")}` },
            `✓ ${card.bests || "Won"}${card.isAssisted ? " · assisted" : ""}`,
          ),
      ),
      card.hasDemo &&
        onWatch &&
        el(
          "button",
          { class: "card-demo", "aria-label": `Watch ${card.name}`, onclick: () => onWatch(level) },
          "Watch",
        ),
    );
    this.options.decorate?.(element, level, card.name);
    return element;
  }

  private reveal(entries: IntersectionObserverEntry[]): void {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      if (target instanceof HTMLCanvasElement) {
        this.sight.unobserve(target);
        const { width, height } = THUMBNAIL;
        const scale = Math.min(devicePixelRatio, 2);
        const level = Number(target.dataset.level);
        this.game?.thumbnail(level, width * scale, height * scale, surfaceOf(target));
      } else {
        this.extend(this.list.children.length + BATCH);
      }
    }
  }

  /** The arrow keys go from card to card. */
  private move(event: KeyboardEvent): void {
    const columns = getComputedStyle(this.list).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const place = [...this.list.children].findIndex((card) => card.matches(":focus-within"));
    this.focus(this.found[Math.min(place + step, this.found.length - 1)]);
  }
}
