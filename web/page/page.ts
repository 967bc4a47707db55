// Some levels to play, and their gallery or their review, as the address asks for them.

import { el, messageOf } from "../player/dom.ts";
import { Gallery } from "../player/gallery.ts";
import type { Levels } from "../player/levels.ts";
import { Player } from "../player/player.ts";
import { playerStore as store } from "../player/store.ts";
import type { Contents, State } from "../types.ts";
import { Reviews } from "./reviews.ts";
import "./page.css";

const OWN_RUN = "The run of this page";

export class Page {
  private readonly stage = el("div", { class: "page-view" });
  private readonly list = el("div", { class: "page-view page-list" });
  /** Why the level that the address names is not on show. */
  private readonly trouble = el("p", { class: "trouble", role: "alert", hidden: true });
  readonly player: Player;
  private readonly gallery: Gallery | Reviews | undefined;
  private readonly levels: Levels;
  /** The level that was last on show, and its episode. */
  private level: number | undefined;
  private episode: number | undefined;
  /** What to ask before the level on show is left, if that would lose wins. */
  episodeQuestion: string | undefined;
  /** Whether the address names the list, and has not been followed yet. */
  private isBoundForList = false;

  /** Each address that it goes to starts with `address`. */
  constructor(
    main: Element,
    pack: Uint8Array,
    private readonly contents: Contents,
    private readonly address = "#",
  ) {
    const { title, listings, reports } = contents;
    this.levels = { pack, listings };
    const hasList = listings.length > 1 || reports.length > 0;
    this.player = new Player(this.stage, {
      store,
      listsRuns: true,
      onList: hasList ? () => this.goToList() : undefined,
      onChange: (state) => {
        this.note(state);
        if (hasList) document.title = `${state.name} · ${title}`;
      },
    });
    this.list.append(el("h1", { dir: "auto" }, title), this.trouble);
    if (reports.length > 0) {
      const onWatch = (level: number, finding: number) =>
        this.go(`level=${level}&finding=${finding}`);
      this.gallery = new Reviews(this.list, this.levels, reports, onWatch);
    } else if (hasList) {
      this.gallery = new Gallery(this.list, {
        store,
        onChoose: (level) => this.go(`level=${level}`),
        onEpisode: (episode) => this.go(`episode=${episode}`),
        onWatch: (level) => this.go(`level=${level}&demo`),
      });
    }
    main.replaceChildren(this.stage, this.list);
  }

  /** Shows what the address asks for, so that links and the browser's Back button work. */
  follow(): void {
    this.isBoundForList = false;
    const { listings, input, ghosts, reports } = this.contents;
    const asked = new URLSearchParams(location.hash.slice(1));
    const number = (name: string) => {
      const text = asked.get(name) ?? "";
      return /^\d+$/.test(text) ? Number(text) : undefined;
    };
    const [tick, episode] = [number("tick"), number("episode")];
    if (!this.mayLeaveFor(episode)) return;
    const named = listings[number("level") ?? -1] && number("level");
    const missing = asked.has("level") && named === undefined && noSuchLevel(listings.length);
    const first = listings.findIndex(({ slot }) => slot !== null);
    const implied =
      tick !== undefined ? 0 : episode !== undefined && first >= 0 ? first : undefined;
    const level = named ?? this.contents.level ?? implied;
    if (this.gallery && (level === undefined || missing || asked.has("levels"))) {
      this.showList(this.gallery, missing || "");
      return;
    }
    const isGiven = level === this.contents.level;
    const demo = tick !== undefined || asked.has("demo") ? listings[level ?? 0]?.demo : null;
    const finding = reports[level ?? 0]?.findings[number("finding") ?? -1];
    const run = finding?.run ?? (isGiven ? input : null) ?? demo ?? undefined;
    [this.level, this.episode] = [level ?? 0, episode];
    [this.list.hidden, this.stage.hidden] = [true, false];
    try {
      const runs =
        input === null ? [] : [{ level: this.contents.level ?? 0, name: OWN_RUN, input }];
      this.player.load({
        ...this.levels,
        level: this.level,
        episode,
        input: run,
        ghosts,
        runs,
        tick,
      });
      if (missing) this.player.announce(missing);
      this.player.focus();
    } catch (error) {
      if (!this.gallery) throw error;
      const name = listings[this.level]?.name;
      this.showList(this.gallery, `${name} cannot be played: ${messageOf(error)}.`);
    }
  }

  destroy(): void {
    this.player.destroy();
    if (this.gallery instanceof Gallery) this.gallery.destroy();
  }

  /** In the middle of an episode, the address leads elsewhere only if the user agrees. */
  private mayLeaveFor(episode: number | undefined): boolean {
    if (this.episodeQuestion === undefined) return true;
    if (episode === this.episode) return false;
    const { href } = location;
    if (!confirm(this.episodeQuestion)) {
      history.pushState(null, "", `${this.address}episode=${this.episode}`);
      return false;
    }
    this.player.leaveEpisode();
    history.replaceState(null, "", href);
    return true;
  }

  /** The player goes from level to level by itself, and a reload should stay with it. */
  private note({ level, episode, episodeQuestion }: State): void {
    if (this.isBoundForList) return;
    const isElsewhere = episode === null && (level !== this.level || this.episode !== undefined);
    if (isElsewhere) history.replaceState(null, "", `${this.address}level=${level}`);
    [this.level, this.episode] = [level, episode ?? undefined];
    this.episodeQuestion = episodeQuestion ?? undefined;
  }

  private showList(gallery: Gallery | Reviews, trouble = ""): void {
    [this.list.hidden, this.stage.hidden, this.trouble.hidden] = [false, true, !trouble];
    this.trouble.textContent = trouble;
    document.title = this.contents.title;
    void this.player.retire().then(() => {
      if (this.episode !== undefined && gallery instanceof Gallery)
        gallery.focusEpisode(this.episode);
      else gallery.focus(this.level);
    });
    gallery.show(this.levels);
  }

  /** The player has asked already, if leaving loses anything. */
  private goToList(): void {
    this.episodeQuestion = undefined;
    this.isBoundForList = true;
    this.go("levels");
  }

  private go(place: string): void {
    location.hash = this.address + place;
  }
}

function noSuchLevel(count: number): string {
  const levels = count === 1 ? "only one" : `levels 0 to ${count - 1}`;
  return `The address names a level that is not here. This page has ${levels}.`;
}
