// The controls that add, copy, delete and reorder the levels of a file, among its cards.

import { el, setText } from "../player/dom.ts";
import { difficultyOf } from "../player/report.ts";
import { levelsOf } from "../services/files.ts";
import { type Job, startJob } from "../services/jobs.ts";
import type { Arrangement } from "../types.ts";
import { iconButton, labelledButton, setPressed, type Travel, travelKey } from "./controls.ts";
import { FileText } from "./file-text.ts";
import { guarded, tell } from "./notices.ts";
import type { Keeper } from "./stored/keeper.ts";
import { recall, remember } from "./stored/session.ts";
import "./arranging.css";

/** What a dragged card holds. It is no text, so that it cannot be dropped into a field. */
const DRAGGED = "application/x-mapc-level";

export interface ArrangingListener {
  /** The cards are to be made afresh. The keyboard goes to a level's card, or to one of its buttons. */
  onChange(level?: number, button?: string): void;
}

export class Arranging {
  readonly toggle = labelledButton("arrange", "Arrange", () => this.open(!this.isOpen));
  private readonly undo = iconButton("undo", "Undo (Ctrl+Z)", () => this.travel("undo"));
  private readonly redo = iconButton("redo", "Redo (Ctrl+Y)", () => this.travel("redo"));
  private readonly sort = labelledButton(
    "sort",
    "Sort by difficulty",
    guarded(() => this.measure()),
  );
  private readonly progress = el("progress", { "aria-label": "Measuring" });
  private readonly words = el("span", { class: "muted" });
  private readonly stop = el("button", { onclick: () => this.job?.stop() }, "Stop");
  private readonly measuring = el("div", { hidden: true }, this.progress, this.words, this.stop);
  readonly bar = el(
    "div",
    { class: "arranging", role: "group", "aria-label": "Arrange the levels" },
    labelledButton("plus", "Add a level", () => this.arrange({ kind: "add" })),
    this.sort,
    this.undo,
    this.redo,
    this.measuring,
  );
  private readonly file: FileText;
  private readonly listening = new AbortController();
  private job: Job<unknown> | undefined;
  private isOpen = false;
  /** Each level's difficulty, while the levels stand as a sort left them. */
  private difficulties: number[] = [];

  constructor(
    private readonly keeper: Keeper,
    private readonly listener: ArrangingListener,
  ) {
    this.file = FileText.of(keeper, 0);
    // With one level, there is nothing else to come here for.
    this.show(recall<boolean>(this.key) ?? !keeper.draft.hasSeveralLevels());
    addEventListener("keydown", (event) => this.onKey(event), { signal: this.listening.signal });
  }

  /** Gives a level's card its buttons, and lets it be dragged onto another. */
  decorate(card: HTMLElement, level: number, count: number, name: string): void {
    const words = difficultyOf({ difficulty: this.difficulties[level] ?? null });
    if (words) card.querySelector(".card")?.append(el("span", { class: "muted" }, words));
    if (!this.isOpen) return;
    const buttons = [
      ["back", "Move earlier", { kind: "move", level, to: level - 1 }, level > 0],
      ["forward", "Move later", { kind: "move", level, to: level + 1 }, level < count - 1],
      ["copy", "Copy", { kind: "copy", level }, true],
      ["remove", "Delete", { kind: "delete", level }, count > 1],
    ] as const;
    const row = buttons.map(([icon, label, how, isPossible]) => {
      const button = iconButton(icon, `${label}: ${name}`, () => this.arrange(how, icon));
      return Object.assign(button, { name: icon, disabled: !isPossible });
    });
    card.append(el("div", { class: "card-tools" }, ...row));
    card.draggable = true;
    card.ondragstart = (event) => event.dataTransfer?.setData(DRAGGED, String(level));
    card.ondragover = (event) => {
      if (event.dataTransfer?.types.includes(DRAGGED)) event.preventDefault();
    };
    card.ondrop = (event) => {
      const from = event.dataTransfer?.getData(DRAGGED);
      if (from) this.arrange({ kind: "move", level: Number(from), to: level });
    };
  }

  settle(): void {
    this.file.rememberHistory();
  }

  destroy(): void {
    this.job?.stop();
    this.listening.abort();
  }

  private get key(): string {
    return `arranging.${this.keeper.id}`;
  }

  private open(isOpen: boolean): void {
    this.job?.stop();
    this.show(isOpen);
    this.listener.onChange();
  }

  private show(isOpen: boolean): void {
    this.isOpen = isOpen;
    remember(this.key, isOpen);
    this.bar.hidden = !isOpen;
    setPressed(this.toggle, isOpen);
    this.undo.disabled = !this.file.canUndo;
    this.redo.disabled = !this.file.canRedo;
  }

  private arrange = guarded((how: Arrangement, button?: string) => this.make(how, button));

  /** It throws the reason if that is refused. */
  private make(how: Arrangement, button?: string): void {
    const [edits, level] = this.keeper.draft.arrange(how);
    this.file.edit(edits);
    const keys = how.kind === "sort" ? how.keys : [];
    this.difficulties = keys.filter((key) => key !== null).sort((one, other) => one - other);
    this.onEdited(level, button);
  }

  private travel(way: Travel): void {
    this.file.travel(way);
    this.difficulties = [];
    this.onEdited();
  }

  private onEdited(level?: number, button?: string): void {
    // What is being measured is no longer what the file holds.
    this.job?.stop();
    this.show(true);
    this.listener.onChange(level, button);
  }

  private async measure(): Promise<void> {
    // It throws now if the file cannot be sorted, and not after the wait.
    this.keeper.draft.arrange({ kind: "sort", keys: [] });
    const { pack, listings } = levelsOf(this.keeper.draft.cards());
    const keys: (number | null)[] = [];
    const showProgress = () => {
      Object.assign(this.progress, { max: listings.length, value: keys.length });
      setText(this.words, `${keys.length} of ${listings.length} measured`);
    };
    showProgress();
    this.job = startJob(
      "difficulties",
      { pack, slots: listings.map(({ slot }) => slot) },
      (key) => {
        keys.push(key);
        showProgress();
      },
    );
    [this.measuring.hidden, this.sort.disabled] = [false, true];
    try {
      if (!(await this.job.answer)) return;
      this.make({ kind: "sort", keys });
      tell("The levels go from the easiest to the hardest.");
    } finally {
      [this.measuring.hidden, this.sort.disabled] = [true, false];
    }
  }

  private onKey(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLInputElement && event.target.value !== "";
    const way = travelKey(event);
    if (!this.isOpen || !way || isTyping) return;
    event.preventDefault();
    this.travel(way);
  }
}
