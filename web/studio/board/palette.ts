// The tools of a game, with pictures drawn by the game's own art.

import { el } from "../../player/dom.ts";
import type { Format, Tool } from "../../types.ts";
import { drawTool, tools } from "../compiler.ts";
import { inTurns, moveByArrows, setPressed } from "../controls.ts";

/** Twice the size at which a picture is shown. */
const PICTURE_SIDE = 56;

/** Tools are shown with their names, unless more than this are on show at once. */
const MOST_NAMED = 16;

/** With more tools than this, one group is on show at a time, to leave the level room. */
const MOST_TOGETHER = 40;

export class Palette {
  private readonly tabs = el("div", { class: "palette-tabs", role: "toolbar" });
  private readonly shelf = el("div", { class: "shelf", role: "toolbar", "aria-label": "Palette" });
  readonly element = el("div", { class: "palette" }, this.tabs, this.shelf);
  private buttons = new Map<Tool, HTMLElement>();
  private groups: { tab: HTMLElement; panel: HTMLElement }[] = [];

  constructor(private readonly onChoose: (tool: Tool) => void) {
    this.tabs.ariaLabel = "Groups of the palette";
    moveByArrows(this.tabs);
    moveByArrows(this.shelf);
  }

  /** The first tool that paints is the one that erases. */
  get eraser(): Tool | undefined {
    return this.paints[0];
  }

  /** The second is the one that a brush starts with. */
  get usualPaint(): Tool | undefined {
    return this.paints[1];
  }

  private get paints(): Tool[] {
    return [...this.buttons.keys()].filter(({ gesture }) => gesture === "paint");
  }

  show(format: Format): void {
    const all = tools(format);
    this.buttons = new Map(all.map((tool) => [tool, this.button(tool)]));
    this.tabs.hidden = all.length <= MOST_TOGETHER;
    this.groups = [...new Set(all.map(({ group }) => group))].map((name) => {
      const members = all.filter(({ group }) => group === name);
      const isNamed = (this.tabs.hidden ? all : members).length <= MOST_NAMED;
      const panel = el(
        "div",
        { class: isNamed ? "is-named" : "", role: "group", "aria-label": name },
        this.tabs.hidden && el("h3", {}, name),
        ...members.map((tool) => this.buttons.get(tool)),
      );
      return { tab: el("button", { class: "bare", onclick: () => this.open(panel) }, name), panel };
    });
    this.tabs.replaceChildren(...this.groups.map(({ tab }) => tab));
    this.shelf.replaceChildren(...this.groups.map(({ panel }) => panel));
    this.open(this.groups[0]?.panel);
    // A tool with no picture shows its name, so the palette may still grow.
    this.element.ariaBusy = "true";
    void inTurns(this.buttons, ([tool, button]) => {
      const canvas = button.querySelector("canvas");
      if (!canvas) return;
      drawTool(canvas, format, tool);
      if (tool.gesture !== "paint" && isBlank(canvas)) canvas.remove();
    }).finally(() => {
      this.element.ariaBusy = "false";
    });
  }

  press(chosen: Tool | undefined): void {
    for (const [tool, button] of this.buttons) setPressed(button, tool === chosen);
    const panel = chosen && this.buttons.get(chosen)?.parentElement;
    if (panel) this.open(panel);
  }

  /** Brings a group into sight. Tab stops at one of its tools, and the arrows reach the others. */
  private open(wanted: HTMLElement | undefined): void {
    for (const { tab, panel } of this.groups) {
      setPressed(tab, panel === wanted);
      tab.tabIndex = panel === wanted ? 0 : -1;
      panel.inert = !this.tabs.hidden && panel !== wanted;
    }
    const stop = wanted?.querySelector("[aria-pressed=true]") ?? wanted?.querySelector("button");
    for (const button of this.buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }

  private button(tool: Tool): HTMLElement {
    return el(
      "button",
      { title: tool.label, "aria-label": tool.label, onclick: () => this.onChoose(tool) },
      tool.is_pictured && el("canvas", { width: PICTURE_SIDE, height: PICTURE_SIDE }),
      el("span", {}, tool.label),
    );
  }
}

/** Whether the middle of a picture is all of one colour. */
function isBlank(canvas: HTMLCanvasElement): boolean {
  const [start, side] = [PICTURE_SIDE / 4, PICTURE_SIDE / 2];
  const image = canvas.getContext("2d")?.getImageData(start, start, side, side);
  return new Set(image && new Uint32Array(image.data.buffer)).size <= 1;
}
