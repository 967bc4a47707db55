// An exported page: one level, a run, a gallery of levels, or their review.

import { el, messageOf } from "../player/dom.ts";
import { newGame } from "../player/levels.ts";
import { start } from "../player/module.ts";
import { part, textPart } from "../player/parts.ts";
import type { Contents } from "../types.ts";
import "../player/theme.css";
import "./main.css";
import { Page } from "./page.ts";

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
  const page = new Page(main, pack, contents);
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
