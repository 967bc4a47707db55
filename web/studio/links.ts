// Giving a level away as a link.

import { el } from "../player/dom.ts";
import type { ListedRun } from "../types.ts";
import { addressOf } from "./address.ts";
import { type MenuItem, menu } from "./controls.ts";
import { NO_RUN, type OpenLevel, wordsFor } from "./level.ts";
import { guarded, tell } from "./notices.ts";

/** The list of runs has the rest. */
const MOST_RUNS = 5;

export function linkMenu(current: () => OpenLevel): HTMLElement {
  return menu("link", "Copy link", () => {
    const level = current();
    const runs = level.runs();
    const chosen = runs.find(({ isChosen }) => isChosen);
    const withRun = (label: string, run: ListedRun | undefined, detail = ""): MenuItem => ({
      label,
      detail,
      obstacle: run ? undefined : NO_RUN,
      act: guarded(() => copyLink(level, run)),
    });
    return [
      {
        label: "The level",
        detail: "All of it is in the address",
        act: guarded(() => copyLink(level)),
      },
      ...asTyped(level),
      withRun("The level and the run", chosen, chosen && wordsFor(chosen)),
      ...runs
        .filter((run) => run !== chosen)
        .slice(0, MOST_RUNS - 1)
        .map((run) => withRun("With another run", run, wordsFor(run))),
    ];
  });
}

/** WebKit lets a page copy only while it is still answering the click, so nothing here waits first. */
export function copyLink({ draft, file, level }: OpenLevel, run?: ListedRun): Promise<void> {
  const { link, withText } = draft.link(file, level, run?.input, addressOf());
  return copy(
    link,
    withText ? " To fit a chat message, it leaves out your comments and layout." : "",
  );
}

/** Where the short link holds the level compiled, the longer one with its text is offered too. */
function asTyped({ draft, file, level }: OpenLevel): MenuItem[] {
  let link: string | null;
  try {
    link = draft.link(file, level, undefined, addressOf()).withText;
  } catch {
    // The first item says why, if it is chosen.
    return [];
  }
  const detail = "With your comments, but too long for a chat message";
  return link === null ? [] : [{ label: "The level as typed", detail, act: () => copy(link, "") }];
}

async function copy(link: string, remark: string): Promise<void> {
  const advice = " It names a file on this computer. A friend can paste it into their own studio.";
  try {
    await navigator.clipboard.writeText(link);
    tell(`Link copied.${remark}${location.protocol === "file:" ? advice : ""}`);
  } catch {
    showLink(link);
  }
}

/** A page that is served without TLS may not use the clipboard. */
function showLink(link: string): void {
  const field = el("input", { readonly: true, value: link, "aria-label": "The link" });
  const dialog: HTMLDialogElement = el(
    "dialog",
    { "aria-label": "Copy this link", onclose: () => dialog.remove() },
    el("h2", {}, "Copy this link"),
    el("form", { method: "dialog" }, field, el("button", { class: "primary" }, "Done")),
  );
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}
