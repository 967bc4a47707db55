// What is where in a design: under a point, or made by a piece of text.

import type { Area, Cell, Design, Grid, Point, Shape, Snap, Span, Thing } from "../../types.ts";

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function snapped([x, y]: Point, snap: Snap | undefined): Point {
  if (!snap) return [x, y];
  const round = (value: number) => Math.round((value - snap.offset) / snap.step) * snap.step;
  return [round(x) + snap.offset, round(y) + snap.offset];
}

export function holds([least, most]: Area, [x, y]: Point, slack = 0): boolean {
  const isBetween = (low: number, value: number, high: number) =>
    low - slack <= value && value <= high + slack;
  return isBetween(least[0], x, most[0]) && isBetween(least[1], y, most[1]);
}

export function clamped([x, y]: Point, [least, most]: Area): Point {
  return [Math.min(Math.max(x, least[0]), most[0]), Math.min(Math.max(y, least[1]), most[1])];
}

/** The cell under a point, or the nearest one. */
export function cellAt({ origin, side, columns, rows }: Grid, [x, y]: Point): Cell {
  const cell: Cell = [Math.floor((x - origin[0]) / side), Math.floor((y - origin[1]) / side)];
  return clamped(cell, [
    [0, 0],
    [columns - 1, rows - 1],
  ]);
}

export function cellsArea({ origin, side }: Grid, from: Cell, to = from): Area {
  const corner = (column: number, row: number): Point => [
    origin[0] + column * side,
    origin[1] + row * side,
  ];
  return [corner(...from), corner(to[0] + 1, to[1] + 1)];
}

export function gridArea(grid: Grid): Area {
  return cellsArea(grid, [0, 0], [grid.columns - 1, grid.rows - 1]);
}

/** The smallest thing within `slack` of a point; of equals, the last. */
export function thingAt({ things }: Design, point: Point, slack: number): Thing | undefined {
  let [found, smallest] = [undefined as Thing | undefined, Infinity];
  for (const thing of things) {
    for (const shape of thing.shapes) {
      const isHit =
        shape.kind === "circle"
          ? distance(shape.at, point) <= shape.radius + slack
          : holds(shape.area, point, slack);
      if (isHit && sizeOf(shape) <= smallest) [found, smallest] = [thing, sizeOf(shape)];
    }
  }
  return found;
}

function sizeOf(shape: Shape): number {
  if (shape.kind === "circle") return Math.PI * shape.radius ** 2;
  const [least, most] = shape.area;
  return (most[0] - least[0]) * (most[1] - least[1]);
}

/** The index of a thing's handle that is nearest to a point, or -1 if it has none. */
export function nearestHandle({ handles }: Thing, point: Point): number {
  const distances = handles.map(({ at }) => distance(at, point));
  return distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity));
}

/** The text that made what is at a point. */
export function spansAt(design: Design, point: Point, slack: number): Span[] {
  const [{ grid }, thing] = [design, thingAt(design, point, slack)];
  if (thing) return thing.spans;
  if (!grid || !holds(gridArea(grid), point)) return [];
  const [column, row] = cellAt(grid, point);
  const span = grid.spans[row * grid.columns + column];
  return span ? [span] : [];
}

/** The outlines of what the text at an offset made. */
export function shapesMadeAt({ grid, things }: Design, at: number): Shape[] {
  const made = (holdsIt: (span: Span) => boolean) => {
    const shapes = things.flatMap((thing) => (thing.spans.some(holdsIt) ? thing.shapes : []));
    grid?.spans.forEach((span, index) => {
      const cell: Cell = [index % grid.columns, Math.floor(index / grid.columns)];
      if (span && holdsIt(span)) shapes.push({ kind: "box", area: cellsArea(grid, cell) });
    });
    return shapes;
  };
  const within = made(({ start, end }) => start <= at && at < end);
  return within.length > 0 ? within : made(({ end }) => end === at);
}

/** What has become of a thing after a change of the text. Ids count things, and so may have moved. */
export function successor(old: Thing, before: Design, { things }: Design): Thing | undefined {
  const looks = ({ label, shapes }: Thing) => JSON.stringify([label, shapes]);
  const namesake = things.find(({ id }) => id === old.id);
  if (namesake && looks(namesake) === looks(old)) return namesake;
  if (things.length === before.things.length) return namesake;
  return things.find((thing) => thing.label === old.label && looks(thing) === looks(old));
}
