// A dungeon's transcript and prompt as real text, for screen readers, input methods and every script.

import type { Transcript } from "../types.ts";
import { el } from "./dom.ts";

export class Story {
  private shown: Transcript["paragraphs"] = [];
  private readonly history: string[] = [];
  /** How many lines back in the history the field is. */
  private recalled = 0;
  private readonly log = el("div", { class: "story-log", role: "log", tabindex: 0 });
  readonly field = el("input", {
    type: "text",
    dir: "auto",
    "aria-label": "Command",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
    onkeydown: (event) => {
      this.recall(event);
      this.turnPage(event);
    },
  });
  readonly element = el(
    "div",
    { class: "story" },
    this.log,
    el(
      "form",
      { onsubmit: (event) => this.submit(event) },
      this.field,
      el(
        "button",
        // The field keeps the focus, and so a phone keeps its keyboard.
        { class: "primary", "aria-label": "Enter", onmousedown: (event) => event.preventDefault() },
        "↵",
      ),
    ),
  );

  constructor(private readonly onLine: (line: string) => void) {
    // A phone's keyboard takes its room from the transcript, whose newest lines must stay in sight.
    new ResizeObserver(() => this.showNewest()).observe(this.log);
  }

  /** Keeps the paragraphs that are there already, so that a screen reader tells only the new ones. */
  show({ language, paragraphs }: Transcript): void {
    this.element.lang = language;
    const dropped = this.droppedBefore(paragraphs);
    const kept = Math.min(this.shown.length - dropped, paragraphs.length);
    if (kept === this.shown.length && kept === paragraphs.length) return;
    [...this.log.children].forEach((paragraph, index) => {
      if (index < dropped || index >= dropped + kept) paragraph.remove();
    });
    for (const [tone, text] of paragraphs.slice(kept)) {
      this.log.append(el("p", { class: tone, dir: "auto" }, text));
    }
    this.shown = paragraphs;
    this.showNewest();
  }

  private showNewest(): void {
    this.log.scrollTop = this.log.scrollHeight;
  }

  private turnPage(event: KeyboardEvent): void {
    const pages = { PageUp: -1, PageDown: 1 }[event.key];
    if (pages === undefined) return;
    event.preventDefault();
    this.log.scrollTop += pages * this.log.clientHeight * 0.9;
  }

  /** How many of the first paragraphs on show are gone: a long transcript forgets its start. */
  private droppedBefore(paragraphs: Transcript["paragraphs"]): number {
    const startsAt = (start: number) =>
      this.shown
        .slice(start, start + paragraphs.length)
        .every(([tone, text], at) => paragraphs[at]?.[0] === tone && paragraphs[at][1] === text);
    let dropped = 0;
    while (!startsAt(dropped)) dropped++;
    return dropped;
  }

  private submit(event: Event): void {
    event.preventDefault();
    const line = this.field.value;
    if (line.trim() && line !== this.history.at(-1)) this.history.push(line);
    this.field.value = "";
    this.recalled = 0;
    this.field.focus();
    this.onLine(line);
  }

  private recall(event: KeyboardEvent): void {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    // An input method uses the arrows to choose among its candidates.
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    this.recalled = Math.max(0, Math.min(this.recalled + step, this.history.length));
    this.field.value = this.history[this.history.length - this.recalled] ?? "";
  }
}
