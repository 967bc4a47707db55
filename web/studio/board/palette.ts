// The tools of a game, with pictures drawn by the game's own art.

import { el } from "../../player/dom.ts";
import type { Format, Tool } from "../answers.ts";
import { drawTool, tools } from "../compiler.ts";
import { inTurns, moveByArrows, setPressed } from "../controls.ts";

/** Twice the size at which a picture is shown. */
const PICTURE_SIDE = 56;

/** A palette with no more tools than this has room for their names. */
const MOST_NAMED = 12;

/** With more tools than this, a group may start in the middle of a row, to leave the level room. */
const MOST_GROUPED = 40;

export class Palette {
  readonly element = el("div", { class: "palette", role: "toolbar", "aria-label": "Palette" });
  private buttons = new Map<Tool, HTMLElement>();

  constructor(private readonly onChoose: (tool: Tool) => void) {
    moveByArrows(this.element);
  }

  /** The first tool that paints is the one that erases. */
  get eraser(): Tool | undefined {
    return [...this.buttons.keys()].find(({ gesture }) => gesture === "paint");
  }

  show(format: Format): void {
    const all = tools(format);
    this.buttons = new Map(all.map((tool) => [tool, this.button(tool)]));
    const group = (name: string) =>
      el(
        "div",
        { role: "group", "aria-label": name },
        el("h3", {}, name),
        ...all.filter(({ group }) => group === name).map((tool) => this.buttons.get(tool)),
      );
    this.element.replaceChildren(...[...new Set(all.map((tool) => tool.group))].map(group));
    this.element.classList.toggle("is-named", all.length <= MOST_NAMED);
    this.element.classList.toggle("is-crowded", all.length > MOST_GROUPED);
    this.press(undefined);
    // A tool with no picture shows its name, so the palette may still grow.
    this.element.ariaBusy = "true";
    void inTurns(this.buttons, ([tool, button]) => {
      const canvas = button.querySelector("canvas");
      if (!canvas) return;
      const isTelling =
        drawTool(canvas, format, tool) && (tool.gesture === "paint" || !isBlank(canvas));
      if (!isTelling) canvas.remove();
    }).finally(() => {
      this.element.ariaBusy = "false";
    });
  }

  /** Tab stops at one button only, and the arrows reach the others. */
  press(chosen: Tool | undefined): void {
    const stop = chosen ?? this.buttons.keys().next().value;
    for (const [tool, button] of this.buttons) {
      setPressed(button, tool === chosen);
      button.tabIndex = tool === stop ? 0 : -1;
    }
  }

  private button(tool: Tool): HTMLElement {
    const hasPicture = tool.gesture !== "route" && tool.gesture !== "connect";
    return el(
      "button",
      { title: tool.label, "aria-label": tool.label, onclick: () => this.onChoose(tool) },
      hasPicture && el("canvas", { width: PICTURE_SIDE, height: PICTURE_SIDE }),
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
