// A level's runs, in a dialog.

import { el } from "../player/dom.ts";
import type { ListedRun } from "../types.ts";
import { downloadRun } from "./downloads.ts";
import { HAS_ERRORS, type OpenLevel } from "./level.ts";
import { copyLink } from "./links.ts";
import { guarded } from "./notices.ts";
import "./runs.css";

const NONE = "This level has no run yet. Win it, open a run, or ask whether it can be finished.";

export interface RunsListener {
  onWatch(run: ListedRun): void;
  onRace(run: ListedRun): void;
  onImprove(run: ListedRun): void;
}

export function showRuns(level: OpenLevel, listener: RunsListener): void {
  const isDungeon = level.format === "dungeon";
  const row = (run: ListedRun) => {
    const button = (label: string, act: (run: ListedRun) => unknown) => {
      const onclick = guarded(() => {
        dialog.close();
        return act(run);
      });
      return el("button", { "aria-label": `${label}: ${run.name}`, onclick }, label);
    };
    const badge = (words: string) => el("span", { class: "badge" }, words);
    return el(
      "li",
      {},
      el(
        "div",
        {},
        el("b", { dir: "auto" }, run.name),
        run.isBestTime && badge("best time"),
        run.isBestScore && !isDungeon && badge("best score"),
        el("p", { class: "muted" }, run.ending),
        run.warning && el("p", { class: "doubt" }, run.warning),
      ),
      el(
        "div",
        {},
        button("Watch", listener.onWatch),
        !isDungeon && button("Race", listener.onRace),
        !isDungeon && run.isWin && button("Improve", listener.onImprove),
        button("Copy link", (run) => copyLink(level, run)),
        button("Download", (run) => downloadRun(level, run)),
      ),
    );
  };
  const runs = level.runs();
  const dialog: HTMLDialogElement = el(
    "dialog",
    { class: "runs", "aria-label": "Runs", onclose: () => dialog.remove() },
    el("h2", { tabindex: -1, autofocus: true }, "Runs"),
    runs.length === 0 && el("p", {}, level.pack ? NONE : `${HAS_ERRORS}.`),
    el("ul", {}, ...runs.map(row)),
    el("form", { method: "dialog" }, el("button", { class: "primary" }, "Close")),
  );
  document.body.append(dialog);
  dialog.showModal();
}
