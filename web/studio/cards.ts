// A draft's levels as a gallery.

import { el } from "../player/dom.ts";
import { Gallery, type GalleryView } from "../player/gallery.ts";
import { levelsOf } from "../services/files.ts";
import { placeOf } from "./address.ts";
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
  /** The card of the level that was open last. */
  private readonly last: number;

  constructor(private readonly setting: Setting) {
    const { keeper, place, go } = setting;
    const { draft } = keeper;
    const { places, ...levels } = levelsOf(draft.cards());
    this.last = places.findIndex(({ file, level }) => file === place.file && level === place.level);
    this.heading = el("h1", { dir: "auto" }, draft.title());
    this.actions = el(
      "div",
      {},
      draft.isClass() && labelledButton("back", "Marks", () => go(placeOf("marks"))),
      draft.fileCount() === 1 &&
        labelledButton("text", "Edit the whole file", () =>
          go(placeOf("file", { level: place.level })),
        ),
      collectionDownloads(draft),
    );
    const open = (card: number) => placeOf("level", { ...places[card], plays: true });
    const watch = (card: number) => {
      const level = open(card);
      go(level, draft.runs(level.file, level.level)[0]?.input);
    };
    this.gallery = new Gallery(this.element, {
      store: keeper.store,
      onChoose: (card) => go(open(card)),
      onWatch: guarded(watch),
    });
    this.gallery.show(levels);
  }

  enter(): void {
    document.title = `${this.heading.textContent} · mapc studio`;
    const view = recall<GalleryView>(this.key);
    if (view) this.gallery.view = view;
    this.gallery.focus(view && this.last, { preventScroll: true });
  }

  settle(): void {
    remember(this.key, this.gallery.view);
  }

  destroy(): void {
    this.gallery.destroy();
    this.element.remove();
  }

  private get key(): string {
    return `cards.${this.setting.keeper.id}`;
  }
}
