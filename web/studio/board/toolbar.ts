// The buttons above the level, and what is chosen with them.

import { el, setText } from "../../player/dom.ts";
import type { Design, Flips, Snap, Tool } from "../../types.ts";
import { iconButton, setPressed } from "../controls.ts";
import { BRUSHES, type Brush } from "./gestures.ts";
import { PICKERS, type Picker } from "./picking.ts";

const NAMES: Record<Picker | Brush, [label: string, key: string]> = {
  select: ["Select", "v"],
  area: ["Select an area", "a"],
  several: ["Select several things", "s"],
  pencil: ["Pencil", "p"],
  line: ["Line", "l"],
  rectangle: ["Rectangle", "r"],
  fill: ["Fill", "f"],
};

const ZOOM_STEP = 1.4;

export interface ToolbarListener {
  onPicker(): void;
  onBrush(): void;
  onSymmetry(): void;
  /** A factor of 0 fits the level. */
  onZoom(factor: number): void;
}

export class Toolbar {
  readonly element: HTMLElement;
  picker: Picker = "select";
  brush: Brush = "pencil";
  readonly symmetry: Flips = [false, false];
  /** What each key does that stands for one of its buttons. */
  readonly keys: Record<string, () => void> = {
    "+": () => this.listener.onZoom(ZOOM_STEP),
    "=": () => this.listener.onZoom(ZOOM_STEP),
    "-": () => this.listener.onZoom(1 / ZOOM_STEP),
    "0": () => this.listener.onZoom(0),
  };
  private readonly pickers = PICKERS.map((picker) => this.button(picker, () => this.pick(picker)));
  private readonly brushes = BRUSHES.map((brush) =>
    this.button(brush, () => {
      this.brush = brush;
      this.listener.onBrush();
    }),
  );
  private readonly snapList = el("select", { "aria-label": "Snap to", title: "Snap to" });
  private readonly place = el("span", { class: "place muted", "aria-live": "polite" });
  private snaps: Snap[] = [];

  constructor(
    commands: HTMLElement,
    private readonly listener: ToolbarListener,
  ) {
    const mirrors = [
      iconButton("symmetryAcross", "Draw with symmetry: left and right", () => toggle(0)),
      iconButton("symmetryDown", "Draw with symmetry: top and bottom", () => toggle(1)),
    ] as const;
    const toggle = (axis: 0 | 1) => {
      this.symmetry[axis] = !this.symmetry[axis];
      setPressed(mirrors[axis], this.symmetry[axis]);
      listener.onSymmetry();
    };
    for (const button of mirrors) setPressed(button, false);
    this.element = el(
      "div",
      { class: "toolbar" },
      el("div", {}, ...this.pickers, ...this.brushes),
      commands,
      el(
        "div",
        { class: "view" },
        ...mirrors,
        this.snapList,
        this.place,
        iconButton("minus", "Zoom out (-)", () => listener.onZoom(1 / ZOOM_STEP)),
        iconButton("plus", "Zoom in (+)", () => listener.onZoom(ZOOM_STEP)),
        iconButton("fit", "Fit the level (0)", () => listener.onZoom(0)),
      ),
    );
  }

  get snap(): Snap | undefined {
    return this.snaps[this.snapList.selectedIndex];
  }

  pick(picker: Picker): void {
    this.picker = picker;
    this.listener.onPicker();
  }

  showSnaps(design: Design | null): void {
    this.snaps = design?.snaps ?? [];
    if (design && this.snaps.length !== this.snapList.length) {
      this.snapList.replaceChildren(...this.snaps.map(({ label }) => el("option", {}, label)));
    }
    this.snapList.hidden = this.snapList.length === 0;
  }

  showTool(tool: Tool | undefined, canPaint: boolean): void {
    this.pickers.forEach((button, at) => {
      setPressed(button, !tool && PICKERS[at] === this.picker);
    });
    this.brushes.forEach((button, at) => {
      setPressed(button, tool?.gesture === "paint" && BRUSHES[at] === this.brush);
      button.hidden = !canPaint;
    });
  }

  /** Says where the cursor is. */
  showPlace(words: string): void {
    setText(this.place, words);
  }

  private button(name: Picker | Brush, act: () => void): HTMLButtonElement {
    const [label, key] = NAMES[name];
    this.keys[key] = act;
    return iconButton(name, `${label} (${key.toUpperCase()})`, act);
  }
}
