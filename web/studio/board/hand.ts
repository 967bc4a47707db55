// What is in the author's hand, and what that makes of the cursor.

import type { Change, Design, Flips, Point, Selection, Shape, Snap, Tool } from "../../types.ts";
import type { Camera } from "./camera.ts";
import { cellAt, cellsArea, clamped, holds, snapped, thingAt } from "./geometry.ts";
import type { Brush, Gesture } from "./gestures.ts";
import type { Marks } from "./overlay.ts";
import type { Picker } from "./picking.ts";

/** What is chosen in the toolbar and the palette. With no tool, a press is for the picker. */
export interface Hand {
  tool: Tool | undefined;
  picker: Picker;
  eraser: Tool | undefined;
  brush: Brush;
  snap: Snap | undefined;
  symmetry: Flips;
  selection: Selection;
}

export function withSymmetry(change: Change, flips: Flips): Change {
  return flips.includes(true) ? { kind: "symmetric", flips, change } : change;
}

/** Where an arrow key takes the cursor: by cells, by the snap, or on a map by halves of a room. */
export function stepped(
  cursor: Point | undefined,
  [right, down]: Point,
  { grid, bounds }: Design,
  { tool, snap }: Hand,
  camera: Camera,
): Point {
  const side = grid?.side ?? 0.5;
  const cells = { label: "", step: side, offset: grid ? grid.origin[0] + side / 2 : 0 };
  const steps = (tool?.gesture !== "paint" && snap) || cells;
  const middle: Point = [camera.size[0] / 2, camera.size[1] / 2];
  const [[x, y], far] = [snapped(cursor ?? camera.toLevel(middle), steps), cursor ? steps.step : 0];
  const to: Point = [x + right * far, y + (camera.isMap ? -down : down) * far];
  if (!holds(camera.area, to)) camera.drag(to, middle);
  return clamped(to, bounds);
}

/** Where the cursor is, and what is there. */
export function wordsFor(design: Design, point: Point, { snap }: Hand, slack: number): string {
  const [x, y] = snapped(point, snap).map(Math.round);
  const [column, row] = design.grid ? cellAt(design.grid, point) : [];
  const place = design.grid && !snap ? `row ${row}, column ${column}` : `x ${x}, y ${y}`;
  const thing = thingAt(design, point, slack);
  return thing ? `${thing.label} · ${place}` : place;
}

/** The cursor, and what it is doing. */
export interface Pointing {
  cursor: Point | undefined;
  gesture: Gesture | undefined;
  byKeys: boolean;
  slack: number;
}

/** The marks that show what a press or a release would do. */
export function marksOf(
  design: Design | null,
  { tool, picker, snap, symmetry }: Hand,
  { cursor, gesture, byKeys, slack }: Pointing,
): Omit<Marks, "pointed" | "selected"> {
  const grid = design?.grid ?? null;
  const isPainting = tool?.gesture === "paint";
  const isTaking = !tool || tool.gesture === "connect" || (tool.gesture === "route" && !gesture);
  let hovered: Shape[] = [];
  if (grid && cursor && isPainting) {
    hovered = [{ kind: "box", area: cellsArea(grid, cellAt(grid, cursor)) }];
  } else if (cursor && gesture?.band) {
    hovered = [{ kind: "box", area: [gesture.band, cursor] }];
  } else if (design && cursor && isTaking && (tool || !gesture)) {
    hovered = thingAt(design, cursor, slack)?.shapes ?? [];
  }
  const hasCross = !isPainting && (byKeys || (!isTaking && snap !== undefined));
  return {
    grid: tool || picker === "area" ? grid : null,
    mirrors: design ? mirrorLines(design, symmetry) : [],
    hovered,
    cross: cursor && hasCross ? snapped(cursor, snap) : undefined,
    thread: cursor && gesture?.thread && [gesture.thread, cursor],
  };
}

function mirrorLines({ middle: [x, y], bounds: [least, most] }: Design, flips: Flips) {
  const line = (from: Point, to: Point): [Point, Point] => [from, to];
  const lines = [line([x, least[1]], [x, most[1]]), line([least[0], y], [most[0], y])];
  return lines.filter((_, axis) => flips[axis]);
}
