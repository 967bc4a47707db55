// The surface that is drawn on: the level's picture, and what the pointer and the keys do there.

import { el, messageOf } from "../../player/dom.ts";
import type { Change, Design, Point, Shape, Snap, Span, Thing, Tool } from "../../types.ts";
import type { OpenText } from "../compiler.ts";
import { Camera } from "./camera.ts";
import * as geometry from "./geometry.ts";
import { type Brush, dragging, type Gesture, type Path, using } from "./gestures.ts";
import { drawOverlay } from "./overlay.ts";

/** How many pixels a press may miss by, and a click may slip. */
const SLACK = { mouse: 3, finger: 8 };

/** A handle is taken from this many pixels further away. */
const HANDLE_RADIUS = 5;

/** More pixels than this take longer to draw than a keystroke may. */
const MOST_PIXELS = 1_500_000;

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What is chosen in the toolbar and the palette. With no tool, a press selects. */
export interface Hand {
  tool: Tool | undefined;
  eraser: Tool | undefined;
  brush: Brush;
  snap: Snap | undefined;
}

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
  private readonly picture = el("canvas", { class: "picture" });
  private readonly overlay = el("canvas");
  readonly element = el(
    "div",
    {
      class: "board",
      tabindex: 0,
      role: "application",
      "aria-label": "The level. The arrows move a cursor, and Enter presses and releases it.",
      onpointerdown: (event) => this.onPointerDown(event),
      onpointermove: (event) => this.onPointerMove(event),
      onmousedown: (event) => this.onMouseDown(event),
      onpointerup: () => this.release(),
      onpointercancel: () => this.hasPath || this.cancel(),
      onpointerleave: () => this.gesture || this.moveTo(undefined),
      oncontextmenu: (event) => event.preventDefault(),
      onwheel: (event) => this.onWheel(event),
      onkeydown: (event) => this.onKey(event),
    },
    this.picture,
    this.overlay,
  );
  private readonly resizes = new ResizeObserver(() => this.redraw());
  private design: Design | null = null;
  private selected: Thing | undefined;
  private pointed: Shape[] = [];
  private cursor: Point | undefined;
  private byKeys = false;
  private byFinger = false;
  private gesture: Gesture | undefined;
  /** What ending the gesture now would change, and the thing that it would change. */
  private change: Change | undefined;
  private previewed: Thing | undefined;
  /** The point of the level that is held while panning. */
  private held: Point | undefined;
  /** What the picture shows, so that it is drawn again only when that differs. */
  private drawn = { change: "", view: "" };
  private frame = 0;

  constructor(
    private readonly compiler: OpenText,
    private readonly listener: BoardListener,
  ) {
    this.resizes.observe(this.element);
  }

  /** The text has been compiled again. Its picture is drawn now, if the view is known. */
  repaint(): void {
    if (!this.hasPath) this.gesture = undefined;
    this.change = this.previewed = undefined;
    this.drawn = { change: "", view: "" };
    if (this.design) this.draw();
  }

  /** What there is to point at in that picture. */
  show(design: Design | null): void {
    this.design = design;
    if (design) this.camera.follow(design.bounds);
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
    if (this.hasPath) this.listener.onAdvice();
    this.gesture = this.change = this.held = undefined;
    this.redraw();
  }

  destroy(): void {
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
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
    else this.press(event.button === 2);
  }

  /** The second half of a double click must not place a second thing. */
  private onMouseDown({ detail }: MouseEvent): void {
    if (detail > 1 && this.listener.hand().tool?.gesture === "click") this.cancel();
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
    if (arrow) this.step(arrow, event.shiftKey ? 4 : 1);
    else if (event.key === "Enter" || event.key === " ") this.pressByKey();
    else if (event.key === "Escape" && this.gesture) this.cancel();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** Moves the cursor by cells, by the snap, or on a map by halves of a room. */
  private step([right, down]: Point, count: number): void {
    if (!this.design) return;
    const [{ grid, bounds }, { tool, snap }] = [this.design, this.listener.hand()];
    const side = grid?.side ?? 0.5;
    const cells = { label: "", step: side, offset: grid ? grid.origin[0] + side / 2 : 0 };
    const steps = (tool?.gesture !== "paint" && snap) || cells;
    const { size } = this.camera;
    const from = this.cursor ?? this.camera.toLevel([size[0] / 2, size[1] / 2]);
    const [[x, y], far] = [geometry.snapped(from, steps), this.cursor ? steps.step * count : 0];
    const to: Point = [x + right * far, y + (this.camera.isMap ? -down : down) * far];
    if (!geometry.holds(this.camera.area, to)) this.camera.drag(to, [size[0] / 2, size[1] / 2]);
    this.byKeys = true;
    this.moveTo(geometry.clamped(to, bounds));
  }

  /** What needs no drag is done at once. Otherwise one press starts, and the next one ends. */
  private pressByKey(): void {
    const { tool, brush } = this.listener.hand();
    const isDab = tool?.gesture === "paint" && (brush === "pencil" || brush === "fill");
    if (!this.cursor) this.step([0, 0], 0);
    else if (this.gesture && !this.gesture.path) this.release();
    else {
      this.press(false);
      this.held = undefined;
      if (isDab || tool?.gesture === "click") this.release();
    }
  }

  private moveTo(point: Point | undefined): void {
    this.cursor = point;
    const { design, gesture, slack } = this;
    if (point && gesture) this.change = gesture.reach(point);
    else
      this.listener.onPoint(design && point ? geometry.spansAt(design, point, slack) : [], false);
    this.listener.onCursor(design && point ? this.wordsFor(design, point) : "");
    this.redraw();
  }

  private wordsFor(design: Design, point: Point): string {
    const { snap } = this.listener.hand();
    const [x, y] = geometry.snapped(point, snap).map(Math.round);
    const [column, row] = design.grid ? geometry.cellAt(design.grid, point) : [];
    const place = design.grid && !snap ? `row ${row}, column ${column}` : `x ${x}, y ${y}`;
    const thing = geometry.thingAt(design, point, this.slack);
    return thing ? `${thing.label} · ${place}` : place;
  }

  private press(isErasing: boolean): void {
    if (!this.listener.mayPress()) return;
    const { design, cursor, slack } = this;
    if (!design || !cursor) return;
    if (this.gesture?.path) {
      this.extend(this.gesture.path, cursor, isErasing);
      return;
    }
    const { tool, eraser, brush, snap } = this.listener.hand();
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
        const taken = this.isOnHandle(cursor) ? this.selected : thing;
        this.listener.onSelect(taken?.id);
        this.listener.onPoint(taken?.spans ?? geometry.spansAt(design, cursor, slack), true);
        if (taken) this.gesture = dragging(taken, cursor, setting);
        else this.held = cursor;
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
    this.held = undefined;
    if (!this.hasPath) this.commit();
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

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  /** Draws now, in place of the frame that is due. */
  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    this.camera.size = [width, height];
    const { area } = this.camera;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const wanted = {
      change: JSON.stringify(this.change) ?? "",
      view: `${area} ${width} ${density}`,
    };
    if (wanted.change !== this.drawn.change) {
      this.previewed = this.compiler.preview(this.change) ?? undefined;
    }
    if (wanted.change !== this.drawn.change || wanted.view !== this.drawn.view) {
      const [across, down] = [Math.ceil(width * density), Math.ceil(height * density)];
      this.picture.hidden = !this.compiler.draw(this.picture, area, across, down);
      this.element.dataset.area = JSON.stringify(area);
    }
    this.drawn = wanted;
    this.drawMarks();
  }

  private drawMarks(): void {
    const { design, cursor, gesture } = this;
    const { tool, snap } = this.listener.hand();
    const grid = design?.grid ?? null;
    const isPainting = tool?.gesture === "paint";
    const isTaking = !tool || tool.gesture === "connect" || (tool.gesture === "route" && !gesture);
    let hovered: Shape[] = [];
    if (grid && cursor && isPainting) {
      hovered = [{ kind: "box", area: geometry.cellsArea(grid, geometry.cellAt(grid, cursor)) }];
    } else if (design && cursor && isTaking && (tool || !gesture)) {
      hovered = geometry.thingAt(design, cursor, this.slack)?.shapes ?? [];
    }
    const hasCross = !isPainting && (this.byKeys || (!isTaking && snap !== undefined));
    this.element.style.cursor = tool ? "crosshair" : hovered.length > 0 ? "grab" : "default";
    drawOverlay(this.overlay, this.camera, {
      grid: tool ? grid : null,
      pointed: cursor ? [] : this.pointed,
      hovered,
      selected: this.previewed ?? this.selected,
      cross: cursor && hasCross ? geometry.snapped(cursor, snap) : undefined,
      thread: cursor && gesture?.thread && [gesture.thread, cursor],
    });
  }
}
