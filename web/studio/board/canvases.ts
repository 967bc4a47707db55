// The level's picture and the marks over it. Each is drawn at most once in a frame.

import { el } from "../../player/dom.ts";
import type { Change, Thing } from "../../types.ts";
import type { OpenText } from "../compiler.ts";
import type { Camera } from "./camera.ts";
import { drawOverlay, type Marks } from "./overlay.ts";

/** More pixels than this take longer to draw than a keystroke may. */
const MOST_PIXELS = 1_500_000;

export interface Scene {
  /** The picture shows the level as this would leave it. */
  change: Change | undefined;
  marks: Marks;
}

export class Canvases {
  private readonly picture = el("canvas", { class: "picture" });
  private readonly overlay = el("canvas");
  private readonly resizes = new ResizeObserver(() => this.redraw());
  /** What the picture shows, so that it is drawn again only when that differs. */
  private drawn = { change: "", view: "" };
  /** What the change would make of the thing or the selection that it is about. */
  private previewed: Thing | undefined;
  private frame = 0;

  constructor(
    private readonly parent: HTMLElement,
    private readonly compiler: OpenText,
    private readonly camera: Camera,
    private readonly scene: () => Scene,
  ) {
    parent.append(this.picture, this.overlay);
    this.resizes.observe(parent);
  }

  /** The level has changed, so what was drawn no longer holds. */
  forget(): void {
    this.previewed = undefined;
    this.drawn = { change: "", view: "" };
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  /** Draws now, in place of the frame that is due. */
  draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { clientWidth: width, clientHeight: height } = this.parent;
    if (width === 0 || height === 0) return;
    this.camera.size = [width, height];
    const [{ area }, { change, marks }] = [this.camera, this.scene()];
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const wanted = { change: JSON.stringify(change) ?? "", view: `${area} ${width} ${density}` };
    if (wanted.change !== this.drawn.change) {
      this.previewed = this.compiler.preview(change) ?? undefined;
    }
    if (wanted.change !== this.drawn.change || wanted.view !== this.drawn.view) {
      const [across, down] = [Math.ceil(width * density), Math.ceil(height * density)];
      this.picture.hidden = !this.compiler.draw(this.picture, area, across, down);
      this.parent.dataset.area = JSON.stringify(area);
    }
    this.drawn = wanted;
    drawOverlay(this.overlay, this.camera, {
      ...marks,
      selected: this.previewed ?? marks.selected,
    });
  }

  destroy(): void {
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
  }
}
