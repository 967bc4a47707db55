// Telling the author whether the open draft is saved.

import { el, setText } from "../player/dom.ts";
import { download } from "../player/download.ts";
import { complain, guarded, tell } from "./notices.ts";
import { backUp } from "./stored/drafts.ts";
import { type Keeper, unsaved } from "./stored/keeper.ts";

export class Saving {
  readonly status = el("span", { class: "kept muted" });
  private readonly words = el("span", { class: "count" });
  readonly warning = el(
    "div",
    { class: "banner loss", role: "alert", hidden: true },
    this.words,
    el("button", { onclick: () => this.saveNow() }, "Try again"),
    el("button", { onclick: guarded(() => this.download()) }, "Download the draft"),
  );
  private keeper: Keeper | undefined;

  /** Tells how a draft stands, or with none says nothing. */
  show(keeper: Keeper | undefined): void {
    this.keeper = keeper;
    const fault = keeper && unsaved.has(keeper) ? keeper.fault : "";
    const pending = fault ? "Not saved" : "Saving…";
    const state = keeper && unsaved.has(keeper) ? pending : "Saved in this browser";
    setText(this.status, keeper?.isKept ? state : "");
    setText(this.words, fault && `${fault}, so your work is not being kept.`);
    this.warning.hidden = !fault;
  }

  /** Makes it a draft even if it has no change, and says how that went. */
  async saveNow(hasRefusedValue = false): Promise<void> {
    const { keeper } = this;
    if (!keeper) return;
    keeper.change();
    await keeper.flush();
    if (keeper.fault) complain(`${keeper.fault}, so this is not saved.`);
    else if (hasRefusedValue)
      complain("A field holds what the level cannot take, so that is not saved.");
    else
      tell(
        "The text, its images and its runs are saved in this browser. Download gives you a file.",
      );
  }

  private async download(): Promise<void> {
    const { keeper } = this;
    if (keeper) download(`${keeper.draft.wholeStem()}-draft.zip`, await backUp([keeper.id]));
  }
}
