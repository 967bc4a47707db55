// The editor's marks over the level's picture: the grid, outlines, handles and the cursor.

import type { Grid, Point, Shape, Thing } from "../../types.ts";
import type { Camera } from "./camera.ts";
import { gridArea } from "./geometry.ts";

// These lie on the games' own colours, so they are the same in both themes.
const SELECTED = "#2f9bff";
const POINTED = "#ffb020";
const MIRROR = "#e0409a";
const GRID = "#80808038";

export interface Marks {
  grid: Grid | null;
  /** The lines about which drawing is symmetric. */
  mirrors: [Point, Point][];
  /** What the text under the pointer or the cursor made. */
  pointed: Shape[];
  /** What a press would take or paint. */
  hovered: Shape[];
  selected: Thing | undefined;
  /** Where a press would land. */
  cross: Point | undefined;
  thread: [Point, Point] | undefined;
}

export function drawOverlay(canvas: HTMLCanvasElement, camera: Camera, marks: Marks): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const [width, height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);

  const stroke = (path: Path2D, colour: string, width: number) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.stroke(path);
  };
  const fill = (path: Path2D, colour: string) => {
    pen.fillStyle = colour;
    pen.fill(path);
  };
  const lines = (pairs: [Point, Point][]) => {
    const path = new Path2D();
    for (const [from, to] of pairs) {
      path.moveTo(...camera.toPixel(from));
      path.lineTo(...camera.toPixel(to));
    }
    return path;
  };
  const edged = (path: Path2D, colour: string) => {
    stroke(path, "#0008", 3.5);
    stroke(path, colour, 1.75);
  };

  if (marks.grid) stroke(lines(gridLines(marks.grid)), GRID, 1);
  stroke(lines(marks.mirrors), MIRROR, 1.5);
  const pointed = outline(marks.pointed, camera);
  fill(pointed, `${POINTED}48`);
  stroke(pointed, POINTED, 1.5);
  edged(outline(marks.hovered, camera), "#fff");
  edged(outline(marks.selected?.shapes ?? [], camera), SELECTED);
  for (const { at } of marks.selected?.handles ?? []) {
    const handle = new Path2D();
    handle.arc(...camera.toPixel(at), 3.5, 0, 2 * Math.PI);
    fill(handle, "#fff");
    stroke(handle, SELECTED, 1.5);
  }
  if (marks.thread) edged(lines([marks.thread]), SELECTED);
  if (marks.cross) {
    const [x, y] = camera.toPixel(marks.cross);
    edged(new Path2D(`M${x - 7} ${y}h14M${x} ${y - 7}v14`), "#fff");
  }
}

function gridLines(grid: Grid): [Point, Point][] {
  const [[left, top], [right, bottom]] = gridArea(grid);
  const steps = (from: number, count: number) =>
    Array.from({ length: count + 1 }, (_, step) => from + step * grid.side);
  const line = (from: Point, to: Point): [Point, Point] => [from, to];
  return [
    ...steps(left, grid.columns).map((x) => line([x, top], [x, bottom])),
    ...steps(top, grid.rows).map((y) => line([left, y], [right, y])),
  ];
}

function outline(shapes: Shape[], camera: Camera): Path2D {
  const path = new Path2D();
  for (const shape of shapes) {
    if (shape.kind === "circle") {
      const [[x, y], radius] = [
        camera.toPixel(shape.at),
        Math.abs(shape.radius) * camera.scale + 2,
      ];
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, 2 * Math.PI);
    } else {
      const [from, to] = [camera.toPixel(shape.area[0]), camera.toPixel(shape.area[1])];
      path.rect(...from, to[0] - from[0], to[1] - from[1]);
    }
  }
  return path;
}
