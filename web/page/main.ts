// An exported page: one level, a run, a gallery of levels, or their review.

import { el, messageOf } from "../player/dom.ts";
import { Gallery } from "../player/gallery.ts";
import { type Levels, newGame } from "../player/levels.ts";
import { start } from "../player/module.ts";
import { part, textPart } from "../player/parts.ts";
import { Player } from "../player/player.ts";
import type { Contents } from "../types.ts";
import { Reviews } from "./reviews.ts";
import { store } from "./store.ts";
import "../player/theme.css";
import "./page.css";

const OWN_RUN = "The run of this page";

class Page {
  private readonly stage = el("div", { class: "page-view" });
  private readonly list = el("div", { class: "page-view page-list" });
  /** Why the level that the address names is not on show. */
  private readonly trouble = el("p", { class: "trouble", role: "alert", hidden: true });
  readonly player: Player;
  private readonly gallery: Gallery | Reviews | undefined;
  /** The level that was last on show. */
  private level: number | undefined;

  constructor(
    main: Element,
    private readonly levels: Levels,
    private readonly contents: Contents,
  ) {
    const { title, listings, reports } = contents;
    const hasList = listings.length > 1 || reports.length > 0;
    this.player = new Player(this.stage, {
      store,
      listsRuns: true,
      onList: hasList ? () => this.go("#levels") : undefined,
      onChange: ({ level, name }) => {
        // The player goes from level to level by itself, and a reload should stay with it.
        if (level !== this.level) history.replaceState(null, "", `#level=${level}`);
        this.level = level;
        if (hasList) document.title = `${name} · ${title}`;
      },
    });
    this.list.append(el("h1", { dir: "auto" }, title), this.trouble);
    if (reports.length > 0) {
      const onWatch = (level: number, finding: number) =>
        this.go(`#level=${level}&finding=${finding}`);
      this.gallery = new Reviews(this.list, levels, reports, onWatch);
    } else if (hasList) {
      this.gallery = new Gallery(this.list, {
        store,
        onChoose: (level) => this.go(`#level=${level}`),
        onWatch: (level) => this.go(`#level=${level}&demo`),
      });
    }
    main.replaceChildren(this.stage, this.list);
  }

  /** Shows what the address asks for, so that links and the browser's Back button work. */
  follow(): void {
    const { listings, input, ghosts, reports } = this.contents;
    const asked = new URLSearchParams(location.hash.slice(1));
    const number = (name: string) => {
      const text = asked.get(name) ?? "";
      return /^\d+$/.test(text) ? Number(text) : undefined;
    };
    const tick = number("tick");
    const named = listings[number("level") ?? -1] && number("level");
    const missing = asked.has("level") && named === undefined && noSuchLevel(listings.length);
    const level = named ?? this.contents.level ?? (tick === undefined ? undefined : 0);
    if (this.gallery && (level === undefined || missing || asked.has("levels"))) {
      this.showList(this.gallery, missing || "");
      return;
    }
    const isGiven = level === this.contents.level;
    const demo = tick !== undefined || asked.has("demo") ? listings[level ?? 0]?.demo : null;
    const finding = reports[level ?? 0]?.findings[number("finding") ?? -1];
    const run = finding?.run ?? (isGiven ? input : null) ?? demo ?? undefined;
    [this.level, this.list.hidden, this.stage.hidden] = [level ?? 0, true, false];
    try {
      const runs =
        input === null ? [] : [{ level: this.contents.level ?? 0, name: OWN_RUN, input }];
      this.player.load({ ...this.levels, level: this.level, input: run, ghosts, runs, tick });
      if (missing) this.player.announce(missing);
      this.player.focus();
    } catch (error) {
      if (!this.gallery) throw error;
      const name = listings[this.level]?.name;
      this.showList(this.gallery, `${name} cannot be played: ${messageOf(error)}.`);
    }
  }

  private showList(gallery: Gallery | Reviews, trouble = ""): void {
    [this.list.hidden, this.stage.hidden, this.trouble.hidden] = [false, true, !trouble];
    this.trouble.textContent = trouble;
    document.title = this.contents.title;
    void this.player.retire().then(() => gallery.focus(this.level));
    gallery.show(this.levels);
  }

  private go(hash: string): void {
    location.hash = hash;
  }
}

function noSuchLevel(count: number): string {
  const levels = count === 1 ? "only one" : `levels 0 to ${count - 1}`;
  return `The address names a level that is not here. This page has ${levels}.`;
}

/** Safari lays its keyboard over the page, where other browsers make the page shorter. */
function keepClearOfKeyboard(main: HTMLElement): void {
  const view = visualViewport;
  view?.addEventListener("resize", () => {
    const isCovered = view.scale === 1 && view.height < document.documentElement.clientHeight - 1;
    main.style.height = isCovered ? `${view.height}px` : "";
    if (isCovered) scrollTo(0, 0);
  });
}

async function open(main: HTMLElement): Promise<void> {
  const [pack, text] = await Promise.all([part("pack"), textPart("contents"), start()]);
  const contents: Contents = JSON.parse(text);
  const levels = { pack, listings: contents.listings };
  const page = new Page(main, levels, contents);
  const follow = () => {
    try {
      page.follow();
    } catch (error) {
      fail(main, error);
    }
  };
  addEventListener("hashchange", follow);
  follow();
  keepClearOfKeyboard(main);

  // For scripts: the `--json` line of each run, with nothing drawn.
  const replay = (runs: { level: number; input: string }[]) => {
    const game = newGame(levels);
    try {
      return runs.map(({ level, input }) => game.replay(level, input));
    } finally {
      game.free();
    }
  };
  Object.assign(window, { mapc: { replay, run: () => page.player.run() ?? "" } });
}

function fail(main: Element, error: unknown): void {
  const message = `This cannot be played: ${messageOf(error)}.`;
  main.replaceChildren(el("p", { class: "message", role: "alert" }, message));
}

const main = document.querySelector("main");
if (main) open(main).catch((error) => fail(main, error));
