// A draft's levels as a gallery.

import { el } from "../player/dom.ts";
import { Gallery, type GalleryView } from "../player/gallery.ts";
import { levelsOf } from "../services/files.ts";
import type { LevelAt } from "../types.ts";
import { placeOf } from "./address.ts";
import { Arranging } from "./arranging.ts";
import { labelledButton } from "./controls.ts";
import { collectionDownloads } from "./downloads.ts";
import { guarded } from "./notices.ts";
import type { Screen, Setting } from "./screen.ts";
import { recall, remember } from "./stored/session.ts";

export class Cards implements Screen {
  readonly element = el("main", { class: "overview" });
  readonly heading: HTMLElement;
  readonly actions: HTMLElement;
  private readonly gallery: Gallery;
  private readonly arranging: Arranging | undefined;
  /** Where the level of each card is. */
  private places: LevelAt[] = [];
  /** The card of the level that was open last. */
  private readonly last: number;

  constructor(private readonly setting: Setting) {
    const { keeper, place, go } = setting;
    const { draft } = keeper;
    if (draft.canBeArranged()) {
      this.arranging = new Arranging(keeper, { onChange: (...focus) => this.update(...focus) });
      this.element.append(this.arranging.bar);
    }
    this.heading = el("h1", { dir: "auto" }, draft.title());
    this.actions = el(
      "div",
      {},
      draft.isClass() && labelledButton("back", "Marks", () => go(placeOf("marks"))),
      this.arranging?.toggle,
      draft.fileCount() === 1 &&
        labelledButton("text", "Edit the whole file", () =>
          go(placeOf("file", { level: place.level })),
        ),
      collectionDownloads(draft),
    );
    const open = (card: number) => placeOf("level", { ...this.places[card], plays: true });
    const watch = (card: number) => {
      const level = open(card);
      go(level, draft.runs(level.file, level.level)[0]?.input);
    };
    this.gallery = new Gallery(this.element, {
      store: keeper.store,
      isTesting: true,
      onChoose: (card) => go(open(card)),
      onWatch: guarded(watch),
      decorate: (card, level, name) =>
        this.arranging?.decorate(card, level, this.places.length, name),
    });
    this.fill();
    this.last = this.places.findIndex(
      ({ file, level }) => file === place.file && level === place.level,
    );
  }

  enter(): void {
    document.title = `${this.heading.textContent} · mapc studio`;
    const view = recall<GalleryView>(this.key);
    if (view) this.gallery.view = view;
    this.gallery.focus(view && this.last, { preventScroll: true });
  }

  settle(): void {
    remember(this.key, this.gallery.view);
    this.arranging?.settle();
  }

  destroy(): void {
    this.arranging?.destroy();
    this.gallery.destroy();
    this.element.remove();
  }

  private fill(): void {
    const { places, ...levels } = levelsOf(this.setting.keeper.draft.cards());
    this.places = places;
    this.gallery.show(levels);
  }

  /** The list keeps its search and its place. */
  private update(level?: number, button?: string): void {
    const { view } = this.gallery;
    this.fill();
    this.gallery.view = view;
    if (level === undefined) return;
    this.gallery.focus(level);
    const card = document.activeElement?.closest("li");
    card?.querySelector<HTMLElement>(`[name="${button}"]:enabled`)?.focus();
  }

  private get key(): string {
    return `cards.${this.setting.keeper.id}`;
  }
}
