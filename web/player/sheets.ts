// The dialogs that open over a player: its keys, and the runs of its level.

import type { KeyList, PlayerRun } from "../types.ts";
import { type Child, el, setText } from "./dom.ts";
import { download } from "./download.ts";

const KEYS = "Keys";

/** These move about in a dialog, or press its button. */
const DIALOG_KEYS = /^(Tab|Shift|Enter| |Arrow(Up|Down)|Page(Up|Down))$/;

/** Opens a dialog in `parent`, which removes itself when it is closed. */
function openSheet(parent: Element, label: string, ...content: Child[]): HTMLDialogElement {
  const close = el("button", { onclick: () => sheet.close(), autofocus: true }, "Close");
  const sheet: HTMLDialogElement = el(
    "dialog",
    {
      class: "player-sheet",
      "aria-label": label,
      onclose: () => sheet.remove(),
      // Its children cover all of it, so this is a click beside it.
      onclick: ({ target }) => target === sheet && sheet.close(),
    },
    el("header", {}, el("h2", {}, label), close),
    el("div", {}, ...content),
  );
  parent.append(sheet);
  sheet.showModal();
  return sheet;
}

export function showHelp(parent: Element, { groups, closing }: KeyList): HTMLDialogElement {
  const sections = groups.map(([title, rows]) =>
    el(
      "section",
      {},
      title && title !== KEYS && el("h3", {}, title),
      el("dl", {}, ...rows.flatMap(([keys, what]) => [el("dt", {}, keys), el("dd", {}, what)])),
    ),
  );
  const sheet = openSheet(
    parent,
    KEYS,
    el("div", { class: "sheet-keys" }, ...sections),
    closing && el("p", { class: "muted" }, closing),
  );
  sheet.onkeydown = (event) => {
    if (event.key === "F1") event.preventDefault();
    if (event.repeat || DIALOG_KEYS.test(event.key)) return;
    if (!event.ctrlKey && !event.metaKey) event.preventDefault();
    sheet.close();
  };
  return sheet;
}

export function showRuns(
  parent: Element,
  level: string,
  runs: PlayerRun[],
  watch: (input: string) => void,
): HTMLDialogElement {
  const told = el("p", { class: "muted", "aria-live": "polite" });
  const copy = async ({ name, input }: PlayerRun) => {
    try {
      await navigator.clipboard.writeText(input);
      setText(told, `Copied: ${name}`);
    } catch {
      setText(told, "This browser does not let the page copy. Download the run instead.");
    }
  };
  const row = (run: PlayerRun) => {
    const button = (verb: string, onclick: () => void) =>
      el("button", { "aria-label": `${verb}: ${run.name}`, onclick }, verb);
    return el(
      "li",
      {},
      el("p", {}, el("strong", { dir: "auto" }, run.name), el("span", {}, run.ending)),
      el(
        "div",
        {},
        button("Watch", () => {
          sheet.close();
          watch(run.input);
        }),
        button("Download", () => download(`${level} - ${run.name}.input`, run.input)),
        button("Copy", () => void copy(run)),
      ),
    );
  };
  const list = el("ul", { class: "sheet-runs" }, ...runs.map(row));
  const none = el("p", {}, "There is no run yet. Play the level, and yours will be here.");
  const sheet = openSheet(parent, "Runs", runs.length > 0 ? list : none);
  sheet.append(told);
  return sheet;
}
