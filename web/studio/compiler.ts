// The module's compiler, drawing on canvases.

import * as wasm from "#wasm";
import { surfaceOf } from "../player/surface.ts";
import type { Area, Format, Tool } from "../types.ts";

export { samples, tools } from "#wasm";

/** A text that is being edited. Its questions are about the level that was last checked. */
export class OpenText extends wasm.OpenText {
  /** Says whether there was anything to draw. */
  draw(canvas: HTMLCanvasElement, area: Area, width: number, height: number): boolean {
    return this.drawArea(new Float32Array(area.flat()), width, height, surfaceOf(canvas));
  }
}

/** Draws what a tool makes, at the canvas's size. */
export function drawTool(canvas: HTMLCanvasElement, format: Format, tool: Tool): void {
  wasm.drawTool(format, tool.id, canvas.width, surfaceOf(canvas));
}

/** Draws the first level of a text, at the canvas's size, unless it has errors. */
export function drawThumbnail(canvas: HTMLCanvasElement, text: string): void {
  wasm.drawThumbnail(text, canvas.width, canvas.height, surfaceOf(canvas));
}
