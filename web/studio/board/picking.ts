// The gestures that select several things, move them, and put down a copy.

import type { Change, Flips, Point, Selection } from "../../types.ts";
import { distance, holds, thingAt } from "./geometry.ts";
import type { Gesture, Setting } from "./gestures.ts";

/** The tools that select: one thing, an area with its tiles, or several things without them. */
export const PICKERS = ["select", "area", "several"] as const;
export type Picker = (typeof PICKERS)[number];

export const NOTHING: Selection = { area: null, things: [], floating: null };

export const UNFLIPPED: Flips = [false, false];

/** A copy that follows the pointer until it is put down. */
export interface Stamp {
  clip: string;
  flips: Flips;
}

export function isSeveral({ area, things }: Selection): boolean {
  return area !== null || things.length > 1;
}

/** There is none for a press of the arrow beside the selection, which is about one thing. */
export function picking(
  picker: Picker,
  selection: Selection,
  start: Point,
  setting: Setting,
): Gesture | undefined {
  const thing = thingAt(setting.design, start, setting.slack)?.id;
  const isOnThing = thing !== undefined && selection.things.includes(thing);
  const toggle = (selection: Selection): Change =>
    thing === undefined
      ? { kind: "select", corners: [start, start], onto: selection }
      : { kind: "toggle", selection, thing };
  const move = ([x, y]: Point): Change => ({
    kind: "transform",
    selection,
    flips: UNFLIPPED,
    by: [x - start[0], y - start[1]],
    step: setting.snap?.step ?? 0,
  });

  if (picker === "several") {
    const add = (point: Point): Change => ({
      kind: "select",
      corners: [start, point],
      onto: selection,
    });
    return clickOrDrag(start, setting, toggle(selection), isOnThing ? move : add);
  }
  if (isSeveral(selection) && (isOnThing || (selection.area && holds(selection.area, start)))) {
    return clickOrDrag(start, setting, toggle(NOTHING), move);
  }
  return picker === "area" ? framing(start, setting, toggle(NOTHING)) : undefined;
}

/** Dragging a rectangle round an area. */
export function framing(start: Point, setting: Setting, click?: Change): Gesture {
  const frame = (point: Point): Change => ({ kind: "select", corners: [start, point], onto: null });
  return clickOrDrag(start, setting, click, frame);
}

function clickOrDrag(
  start: Point,
  { slack }: Setting,
  click: Change | undefined,
  drag: (point: Point) => Change,
): Gesture {
  let hasMoved = false;
  const gesture: Gesture = {
    reach(point) {
      hasMoved ||= distance(start, point) > slack;
      const change = hasMoved ? drag(point) : click;
      // An area is outlined as a part of the selection, but a drag round things is not.
      if (hasMoved && change?.kind === "select" && change.onto) gesture.band = start;
      return change;
    },
  };
  return gesture;
}

/** With no point, the copy goes where it was taken from. */
export function pasting(stamp: Stamp, at: Point | undefined, step: number | undefined): Change {
  return { kind: "paste", ...stamp, at: at ?? null, step: step ?? 0 };
}
