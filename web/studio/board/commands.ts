// The buttons and the clipboard's keys that act on a selection.

import { el } from "../../player/dom.ts";
import type { Flips } from "../../types.ts";
import { iconButton } from "../controls.ts";
import { guarded } from "../notices.ts";

export const ACROSS: Flips = [true, false];
export const DOWN: Flips = [false, true];

/** These throw the reason if they cannot be done. */
export interface CommandListener {
  /** Whether the clipboard's keys are meant for the level. */
  hasKeyboard(): boolean;
  /** The selection as a text for the clipboard. */
  copy(): string;
  onSelectAll(): void;
  onPaste(clip: string): void;
  onDelete(): void;
  onCut(): void;
  onMirror(flips: Flips): void;
}

export class Commands {
  readonly element: HTMLElement;
  private readonly needingSelection: HTMLButtonElement[];
  private readonly listening = new AbortController();

  constructor(private readonly listener: CommandListener) {
    const copy = () => navigator.clipboard.writeText(listener.copy());
    const paste = async () => listener.onPaste(await navigator.clipboard.readText());
    this.needingSelection = [
      // Nothing is deleted until the clipboard has it.
      iconButton(
        "cut",
        "Cut (Ctrl+X)",
        guarded(() => copy().then(listener.onCut)),
      ),
      iconButton("copy", "Copy (Ctrl+C)", guarded(copy)),
      iconButton("remove", "Delete the selection (Delete)", listener.onDelete),
    ];
    this.element = el(
      "div",
      { role: "group", "aria-label": "Selection" },
      iconButton("all", "Select all (Ctrl+A)", listener.onSelectAll),
      ...this.needingSelection.slice(0, 2),
      iconButton("paste", "Paste (Ctrl+V)", guarded(paste)),
      ...this.needingSelection.slice(2),
      iconButton("mirrorAcross", "Mirror left and right (X)", () => listener.onMirror(ACROSS)),
      iconButton("mirrorDown", "Mirror top and bottom (Y)", () => listener.onMirror(DOWN)),
    );
    // These go to where text was last selected, and so must be caught on their way there.
    const options = { capture: true, signal: this.listening.signal };
    addEventListener(
      "copy",
      guarded((event) => this.onClipboard(event)),
      options,
    );
    addEventListener(
      "cut",
      guarded((event) => this.onClipboard(event)),
      options,
    );
  }

  show(hasSelection: boolean): void {
    for (const button of this.needingSelection) button.disabled = !hasSelection;
  }

  destroy(): void {
    this.listening.abort();
  }

  private onClipboard(event: ClipboardEvent): void {
    if (!event.clipboardData || !this.listener.hasKeyboard() || this.needingSelection[0]?.disabled)
      return;
    event.clipboardData.setData("text/plain", this.listener.copy());
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "cut") this.listener.onCut();
  }
}
