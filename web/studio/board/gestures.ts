// From a press, a drag and a release to the change that they ask for.

import type { Cell, Change, Design, Point, Snap, Stroke, Thing, Tool } from "../../types.ts";
import { cellAt, distance, nearestHandle, snapped, thingAt } from "./geometry.ts";
import type { Stamp } from "./picking.ts";

export const BRUSHES = ["pencil", "line", "rectangle", "fill"] as const;
export type Brush = (typeof BRUSHES)[number];

/** What a gesture begins with. */
export interface Setting {
  design: Design;
  brush: Brush;
  snap: Snap | undefined;
  /** How far a press may miss, in the level's units. */
  slack: number;
}

export interface Gesture {
  /** The pointer has come to a point. Gives the change that ending there would make. */
  reach(point: Point): Change | undefined;
  /** Only a gesture of many clicks has this. */
  path?: Path;
  /** The start of a thread to draw to the pointer. */
  thread?: Point;
  /** The far corner of a rectangle to draw to the pointer. */
  band?: Point;
  /** Only the gesture of a paste has this. It is under way before any press. */
  stamp?: Stamp;
}

/** A path that is being clicked together. */
export interface Path {
  /** What is to follow it. */
  thing: string;
  /** The points that have been clicked, before they are snapped. */
  points: Point[];
  /** The change that gives the thing such a path, unless there are no points. */
  through(points: Point[]): Change | undefined;
}

/** Dragging a thing by the handle that is nearest to the press. */
export function dragging(thing: Thing, start: Point, { snap, slack }: Setting): Gesture {
  const handle = nearestHandle(thing, start);
  const from = thing.handles[handle]?.at;
  let hasMoved = false;
  return {
    reach(point) {
      // A click that only selects must not snap what was placed freely.
      hasMoved ||= distance(start, point) > slack;
      if (!from || !hasMoved) return undefined;
      const to = snapped([from[0] + point[0] - start[0], from[1] + point[1] - start[1]], snap);
      return { kind: "move", thing: thing.id, handle, to };
    },
  };
}

/** Using a tool. It throws what to do instead if the tool cannot start there. */
export function using({ id: tool, gesture }: Tool, start: Point, setting: Setting): Gesture {
  const { design, snap, slack } = setting;
  const place = (...points: Point[]): Change => ({
    kind: "place",
    tool,
    points: points.map((point) => snapped(point, snap)),
  });
  const pressed = (advice: string) => {
    const thing = thingAt(design, start, slack);
    if (!thing) throw new Error(advice);
    return thing.id;
  };
  switch (gesture) {
    case "paint":
      return painting(tool, start, setting);
    case "click":
      return { reach: (point) => place(point) };
    case "drag":
      return { reach: (point) => place(start, distance(start, point) > slack ? point : start) };
    case "trail": {
      const passed = [start];
      return {
        reach(point) {
          if (distance(passed.at(-1) ?? start, point) > slack) passed.push(point);
          return place(...passed);
        },
      };
    }
    case "connect": {
      const from = pressed("Start the drag on the door or the area that sends the trigger.");
      return {
        thread: start,
        reach(point) {
          const to = thingAt(design, point, slack)?.id;
          return to === undefined || to === from ? undefined : { kind: "connect", tool, from, to };
        },
      };
    }
    case "route":
      return routing(tool, pressed("First click the object that is to follow the path."), snap);
  }
}

function painting(tool: string, start: Point, { design: { grid }, brush }: Setting): Gesture {
  if (!grid) return { reach: () => undefined };
  const first = cellAt(grid, start);
  const passed = [first];
  const strokeTo = (cell: Cell): Stroke => {
    if (String(cell) !== String(passed.at(-1))) passed.push(cell);
    const strokes = { pencil: passed, line: [first, cell], rectangle: [first, cell], fill: cell };
    return { [brush]: strokes[brush] } as Stroke;
  };
  return { reach: (point) => ({ kind: "paint", tool, stroke: strokeTo(cellAt(grid, point)) }) };
}

function routing(tool: string, thing: string, snap: Snap | undefined): Gesture {
  const through = (points: Point[]): Change | undefined =>
    points.length > 0
      ? {
          kind: "route",
          tool,
          thing: path.thing,
          points: points.map((point) => snapped(point, snap)),
        }
      : undefined;
  const path: Path = { thing, points: [], through };
  return { path, reach: (point) => through([...path.points, point]) };
}
