// Keeping one draft and its images, and telling the author whether that works.

import { el, messageOf, setText } from "../player/dom.ts";
import type { NamedFile } from "../services/files.ts";
import { tell } from "./notices.ts";
import { type Content, isUnsaved, Keeper, reasonFor } from "./stored/drafts.ts";
import { saveImages } from "./stored/images.ts";

export class Saving {
  readonly status = el("span", { class: "kept muted" });
  readonly warning = el("div", { class: "banner loss", role: "alert", hidden: true });
  private readonly keeper: Keeper;
  /** The images that were last handed to storage, and for which draft. */
  private stored: { id: string; images: NamedFile[] } | undefined;
  private faults = { text: "", images: "" };

  /** `onKept` is told the draft's id after each save, since a second tab can make it differ. */
  constructor(
    id: string,
    private readonly onKept: (id: string) => void,
  ) {
    this.keeper = new Keeper(id);
  }

  /** Whether the draft's last change is only in this page's memory. */
  get isBehind(): boolean {
    return isUnsaved(this.keeper.id);
  }

  /** The images are written again only when they are another list. */
  save(content: Content, images: NamedFile[]): void {
    const before = this.keeper.id;
    try {
      this.keeper.save(content);
      this.faults.text = "";
    } catch (error) {
      this.faults.text = messageOf(error);
    }
    const { id } = this.keeper;
    if (id !== before) tell("Another tab has changed this draft, so both are kept.");
    if (images.length > 0 && (this.stored?.id !== id || this.stored.images !== images)) {
      this.stored = { id, images };
      void this.saveImages(id, images);
    }
    this.onKept(id);
    this.report();
  }

  private async saveImages(id: string, images: NamedFile[]): Promise<void> {
    this.faults.images = await saveImages(id, images).then(() => "", reasonFor);
    this.report();
  }

  private report(): void {
    const { text, images } = this.faults;
    const [fault, lost] = text ? [text, "your work is"] : [images, "the images are"];
    setText(this.status, fault ? "Not saved" : "Saved in this browser");
    setText(this.warning, fault && `${fault}, so ${lost} not being kept. Download the level.`);
    this.warning.hidden = !fault;
  }
}
