// The surface that is drawn on: the level's picture, and what the pointer and the keys do there.

import { el, messageOf } from "../../player/dom.ts";
import type { Change, Design, Point, Shape, Span, Thing } from "../../types.ts";
import type { OpenText } from "../compiler.ts";
import { Camera } from "./camera.ts";
import { Canvases, type Scene } from "./canvases.ts";
import * as geometry from "./geometry.ts";
import { dragging, type Gesture, type Path, type Setting, using } from "./gestures.ts";
import { type Hand, marksOf, stepped, withSymmetry, wordsFor } from "./hand.ts";
import { framing, NOTHING, pasting, picking, type Stamp } from "./picking.ts";

/** How many pixels a press may miss by, and a click may slip. */
const SLACK = { mouse: 3, finger: 8 };

/** A handle is taken from this many pixels further away. */
const HANDLE_RADIUS = 5;

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface BoardListener {
  hand(): Hand;
  /** Whether a press may act now. */
  mayPress(): boolean;
  /** It throws the reason if the change is refused. */
  onChange(change: Change): void;
  onSelect(thing: string | undefined): void;
  /** The text of what is under the pointer, or was pressed. */
  onPoint(spans: Span[], isPressed: boolean): void;
  /** Where the cursor is and what is there, in words. */
  onCursor(words: string): void;
  /** With no words, the last advice no longer holds. */
  onAdvice(words?: string): void;
}

export class Board {
  readonly camera = new Camera();
  readonly element = el("div", {
    class: "board",
    tabindex: 0,
    role: "application",
    "aria-label":
      "The level. The arrows move a cursor or the selection, and Enter presses and releases.",
    onpointerdown: (event) => this.onPointerDown(event),
    onpointermove: (event) => this.onPointerMove(event),
    onmousedown: (event) => this.onMouseDown(event),
    onpointerup: () => this.release(),
    onpointercancel: () => this.hasPath || this.cancel(),
    onpointerleave: () => this.gesture || this.moveTo(undefined),
    oncontextmenu: (event) => event.preventDefault(),
    onwheel: (event) => this.onWheel(event),
    onkeydown: (event) => this.onKey(event),
  });
  private readonly canvases: Canvases;
  private design: Design | null = null;
  private selected: Thing | undefined;
  private pointed: Shape[] = [];
  private cursor: Point | undefined;
  private byKeys = false;
  private byFinger = false;
  private gesture: Gesture | undefined;
  /** What ending the gesture now would change. */
  private change: Change | undefined;
  /** The point of the level that is held while panning. */
  private held: Point | undefined;

  constructor(
    private readonly compiler: OpenText,
    private readonly listener: BoardListener,
  ) {
    this.canvases = new Canvases(this.element, compiler, this.camera, () => this.scene());
  }

  /** The text has been compiled again. Its picture is drawn now, if the view is known. */
  repaint(): void {
    if (this.stamp) this.cancel();
    if (!this.hasPath) this.gesture = undefined;
    this.change = undefined;
    this.canvases.forget();
    if (this.design) this.canvases.draw();
  }

  /** What there is to point at in that picture. */
  show(design: Design | null): void {
    this.design = design;
    if (design) this.camera.follow(design.bounds);
    // Something else may now lie under a pointer that has not moved.
    if (this.cursor && !this.gesture) this.markText();
    this.redraw();
  }

  /** A path that is being drawn is the selected thing's, whose id may change with the text. */
  select(thing: Thing | undefined): void {
    const path = this.gesture?.path;
    if (path && thing) {
      path.thing = thing.id;
      this.change = path.through(path.points);
    } else if (path) {
      this.cancel();
    }
    this.selected = thing;
    this.redraw();
  }

  /** Marks what the text at an offset made. */
  pointAt(at: number | null): void {
    this.pointed = this.design && at !== null ? geometry.shapesMadeAt(this.design, at) : [];
    this.element.dataset.pointed = String(this.pointed.length);
    this.redraw();
  }

  zoomBy(factor: number, pixel?: Point): void {
    if (factor === 0) this.camera.fit(this.design?.bounds);
    else this.camera.zoomBy(factor, pixel);
    this.redraw();
  }

  /** Whether a path is being drawn. */
  get hasPath(): boolean {
    return this.gesture?.path !== undefined;
  }

  /** The copy that waits to be put down, if any does. */
  get stamp(): Stamp | undefined {
    return this.gesture?.stamp;
  }

  /** Lets a copy follow the pointer until a click. It throws the reason if the level cannot take it. */
  hold(stamp: Stamp): void {
    const reach = (point?: Point) => pasting(stamp, point, this.listener.hand().snap?.step);
    this.compiler.tryChange(reach());
    this.gesture = { stamp, reach };
    this.change = reach(this.cursor);
    this.redraw();
  }

  redraw(): void {
    this.canvases.redraw();
  }

  /** Ends a path with the points that it has. Any other gesture is dropped. */
  finish(): void {
    if (!this.gesture) return;
    const { path } = this.gesture;
    this.change = path?.through(path.points);
    this.commit();
  }

  /** Takes back the last click of a path, and says whether one was being drawn. */
  undoPoint(): boolean {
    const path = this.gesture?.path;
    if (!path) return false;
    if (path.points.pop()) this.change = path.through(path.points);
    else this.cancel();
    this.redraw();
    return true;
  }

  cancel(): void {
    if (this.hasPath || this.stamp) this.listener.onAdvice();
    this.gesture = this.change = this.held = undefined;
    this.redraw();
  }

  destroy(): void {
    this.canvases.destroy();
  }

  private get slack(): number {
    return (this.byFinger ? SLACK.finger : SLACK.mouse) / this.camera.scale;
  }

  private pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private onPointerDown(event: PointerEvent): void {
    if (!event.isPrimary) return;
    this.element.focus({ preventScroll: true });
    this.element.setPointerCapture(event.pointerId);
    this.onPointerMove(event);
    if (event.button === 1) this.held = this.cursor;
    else this.press(event.button === 2, event.shiftKey);
  }

  /** The second half of a double click must not place a second thing. */
  private onMouseDown({ detail }: MouseEvent): void {
    if (detail > 1 && !this.stamp && this.listener.hand().tool?.gesture === "click") this.cancel();
  }

  private onPointerMove(event: PointerEvent): void {
    if (!event.isPrimary) return;
    this.byKeys = false;
    this.byFinger = event.pointerType === "touch";
    if (this.held) this.camera.drag(this.held, this.pixelOf(event));
    this.moveTo(this.camera.toLevel(this.pixelOf(event)));
  }

  private onWheel(event: WheelEvent): void {
    event.preventDefault();
    this.zoomBy(1.002 ** -event.deltaY, this.pixelOf(event));
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    const far = event.shiftKey ? 4 : 1;
    if (arrow) this.step([arrow[0] * far, arrow[1] * far]);
    else if (event.key === "Enter" || event.key === " ") this.pressByKey();
    else if (event.key === "Escape" && this.gesture) this.cancel();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private step(by: Point): void {
    if (!this.design) return;
    const hand = this.listener.hand();
    // Whoever picks things by the keys still needs the cursor, to reach a handle or the next thing.
    const isHeld = this.byKeys ? hand.selection.area !== null : hand.selection !== NOTHING;
    if (isHeld && !hand.tool && !this.gesture) {
      this.nudge(by, hand);
      return;
    }
    this.byKeys = true;
    this.moveTo(stepped(this.cursor, by, this.design, hand, this.camera));
  }

  private nudge([right, down]: Point, { selection, snap }: Hand): void {
    if (!this.listener.mayPress()) return;
    const by: Point = [right, this.camera.isMap ? -down : down];
    this.change = { kind: "nudge", selection, by, step: snap?.step ?? 0 };
    this.commit();
  }

  /** What needs no drag is done at once. Otherwise one press starts, and the next one ends. */
  private pressByKey(): void {
    const { tool, brush } = this.listener.hand();
    const isDab = tool?.gesture === "paint" && (brush === "pencil" || brush === "fill");
    if (this.gesture && !this.gesture.path) this.release();
    else if (!this.cursor) this.step([0, 0]);
    else {
      this.press(false);
      this.held = undefined;
      if (isDab || tool?.gesture === "click") this.release();
    }
  }

  private markText(): void {
    const { design, cursor, slack } = this;
    this.listener.onPoint(design && cursor ? geometry.spansAt(design, cursor, slack) : [], false);
  }

  private moveTo(point: Point | undefined): void {
    this.cursor = point;
    const { design, gesture, slack } = this;
    if (point && gesture) this.change = gesture.reach(point);
    else this.markText();
    this.listener.onCursor(
      design && point ? wordsFor(design, point, this.listener.hand(), slack) : "",
    );
    this.redraw();
  }

  private press(isErasing: boolean, isAdding = false): void {
    if (this.stamp) {
      if (isErasing) this.cancel();
      return;
    }
    if (!this.listener.mayPress()) return;
    const { design, cursor, slack } = this;
    if (!design || !cursor) return;
    if (this.gesture?.path) {
      this.extend(this.gesture.path, cursor, isErasing);
      return;
    }
    const { tool, picker, selection, eraser, brush, snap } = this.listener.hand();
    const setting = { design, brush, snap, slack };
    const thing = geometry.thingAt(design, cursor, slack);
    try {
      if (isErasing && thing && tool?.gesture !== "paint") {
        const nearest = geometry.nearestHandle(thing, cursor);
        const handle = nearest < 0 ? null : nearest;
        this.listener.onChange({ kind: "remove", thing: thing.id, handle });
      } else if (isErasing) {
        this.gesture =
          eraser && tool?.gesture === "paint" ? using(eraser, cursor, setting) : undefined;
      } else if (tool) {
        const gesture = using(tool, cursor, setting);
        if (gesture.path) this.begin(gesture.path, cursor);
        this.gesture = gesture;
      } else {
        this.gesture = picking(isAdding ? "several" : picker, selection, cursor, setting);
        if (!this.gesture)
          this.take(this.isOnHandle(cursor) ? this.selected : thing, cursor, setting);
      }
    } catch (error) {
      this.listener.onAdvice(messageOf(error));
    }
    if (this.hasPath) {
      this.listener.onAdvice(`${tool?.help} Click the last point again to finish.`);
    } else if (this.gesture) {
      this.moveTo(cursor);
    }
  }

  /** A press of the arrow selects one thing. Beside any that can be dragged, it pans or frames an area. */
  private take(thing: Thing | undefined, start: Point, setting: Setting): void {
    this.listener.onSelect(thing?.id);
    this.listener.onPoint(
      thing?.spans ?? geometry.spansAt(setting.design, start, setting.slack),
      true,
    );
    if (thing?.handles.length) this.gesture = dragging(thing, start, setting);
    else if (this.camera.isZoomed) this.held = start;
    else this.gesture = framing(start, setting);
  }

  private isOnHandle(point: Point): boolean {
    const reach = this.slack + HANDLE_RADIUS / this.camera.scale;
    return this.selected?.handles.some(({ at }) => geometry.distance(at, point) <= reach) ?? false;
  }

  /** It throws the reason if the thing can have no path, before any point is clicked in vain. */
  private begin(path: Path, start: Point): void {
    const trial = path.through([start]);
    if (trial) this.compiler.tryChange(trial);
    this.listener.onSelect(path.thing);
  }

  private extend({ points }: Path, point: Point, isLast: boolean): void {
    const last = points.at(-1);
    if (isLast || (last && geometry.distance(last, point) <= 2 * this.slack)) this.finish();
    else points.push(point);
  }

  private release(): void {
    const wasPanning = this.held !== undefined;
    this.held = undefined;
    if (!this.hasPath && !(wasPanning && this.stamp)) this.commit();
  }

  private commit(): void {
    const { change } = this;
    this.cancel();
    try {
      if (change) this.listener.onChange(change);
    } catch (error) {
      this.listener.onAdvice(messageOf(error));
    }
    this.moveTo(this.cursor);
  }

  private scene(): Scene {
    const { design, cursor, gesture, byKeys, slack, selected } = this;
    const hand = this.listener.hand();
    const marks = marksOf(design, hand, { cursor, gesture, byKeys, slack });
    const isFraming = hand.tool !== undefined || hand.picker === "area";
    this.element.style.cursor = isFraming
      ? "crosshair"
      : marks.hovered.length > 0
        ? "grab"
        : "default";
    return {
      change: this.change && withSymmetry(this.change, hand.symmetry),
      marks: { ...marks, selected, pointed: cursor ? [] : this.pointed },
    };
  }
}
