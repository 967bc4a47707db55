// Which part of a level is on the board, and the way between its points and the board's pixels.

import type { Area, Point } from "../../types.ts";
import { clamped, holds } from "./geometry.ts";

/** How far one can zoom in, from a fitted level of a usual size. */
const CLOSEST = 5;

/** A level that is wider than this many of its units is not of a usual size, if it has no grid. */
const USUAL_WIDTH = 12;

/** A level that shrinks is fitted again once that would make it this many times larger. */
const WORTH_FITTING = 1.5;

export class Camera {
  /** The board's size in CSS pixels. */
  size: Point = [1, 1];
  /** A dungeon's y grows upwards, and its size has no fixed end. */
  isMap = false;
  private bounds: Area | undefined;
  private middle: Point = [0, 0];
  private zoom = 1;

  /** Pixels for each of the level's units. */
  get scale(): number {
    return this.zoom * this.fittingScale(this.bounds);
  }

  /** Whether a part of the level may be out of sight. */
  get isZoomed(): boolean {
    return this.zoom > 1;
  }

  private fittingScale(bounds: Area | undefined): number {
    const [width, height] = extentOf(bounds);
    return Math.min(this.size[0] / width, this.size[1] / height);
  }

  /** All that is on the board. */
  get area(): Area {
    const [a, b] = [this.toLevel([0, 0]), this.toLevel(this.size)];
    return [
      [a[0], Math.min(a[1], b[1])],
      [b[0], Math.max(a[1], b[1])],
    ];
  }

  /** Keeps still while the level is more or less in sight, so that nothing moves under a click. */
  follow(bounds: Area): void {
    const zoom = this.scale / this.fittingScale(bounds);
    if (this.zoom > 1 && zoom > 1 && holds(bounds, this.middle)) {
      [this.bounds, this.zoom] = [bounds, zoom];
      return;
    }
    const isInSight = bounds.every((corner) => holds(this.area, corner, 1));
    const isStill = this.bounds && this.zoom === 1 && isInSight && zoom * WORTH_FITTING > 1;
    if (!isStill) this.fit(bounds);
  }

  fit(bounds: Area | undefined): void {
    this.bounds = bounds;
    this.zoom = 1;
    if (bounds)
      this.middle = [(bounds[0][0] + bounds[1][0]) / 2, (bounds[0][1] + bounds[1][1]) / 2];
  }

  /** Zooms so that what is at a pixel stays there. */
  zoomBy(factor: number, pixel: Point = [this.size[0] / 2, this.size[1] / 2]): void {
    const held = this.toLevel(pixel);
    const closest = CLOSEST * (this.isMap ? Math.max(...extentOf(this.bounds)) / USUAL_WIDTH : 1);
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), closest);
    if (this.zoom === 1) this.fit(this.bounds);
    else this.drag(held, pixel);
  }

  /** Moves so that a point of the level comes to a pixel. A level that is fitted stays. */
  drag(point: Point, pixel: Point): void {
    if (!this.bounds || this.zoom === 1) return;
    const [[x, y], now] = [this.middle, this.toLevel(pixel)];
    this.middle = clamped([x + point[0] - now[0], y + point[1] - now[1]], this.bounds);
  }

  toLevel([x, y]: Point): Point {
    const { middle, size, scale } = this;
    const down = this.isMap ? -scale : scale;
    return [middle[0] + (x - size[0] / 2) / scale, middle[1] + (y - size[1] / 2) / down];
  }

  toPixel([x, y]: Point): Point {
    const { middle, size, scale } = this;
    const down = this.isMap ? -scale : scale;
    return [size[0] / 2 + (x - middle[0]) * scale, size[1] / 2 + (y - middle[1]) * down];
  }
}

function extentOf(bounds: Area | undefined): Point {
  if (!bounds) return [1, 1];
  const [least, most] = bounds;
  return [most[0] - least[0] || 1, most[1] - least[1] || 1];
}
