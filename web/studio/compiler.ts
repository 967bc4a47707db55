// The module's compiler, with types for its JSON.

import * as wasm from "#wasm";
import { surfaceOf } from "../player/surface.ts";
import type { NamedFile } from "../services/files.ts";
import type {
  Area,
  Change,
  Checked,
  Coloured,
  Completions,
  Design,
  Edited,
  Format,
  Hover,
  Listing,
  Sample,
  Section,
  Thing,
  Tool,
} from "../types.ts";

/** Beyond this many characters a text would take seconds to compile, and the page would freeze. */
export const LONGEST_TEXT = 8_000_000;

/** A text that is being edited. Its questions are about the level that was last checked. */
export class OpenText {
  private readonly inner: wasm.OpenText;

  constructor(text: string) {
    this.inner = new wasm.OpenText(text);
  }

  setText(text: string): void {
    this.inner.setText(text);
  }

  addImage({ name, bytes }: NamedFile): void {
    this.inner.addImage(name, bytes);
  }

  check(level: number): Checked {
    return JSON.parse(this.inner.check(level));
  }

  /** The last good state of the level, as a `.bin` of its own. */
  pack(): Uint8Array | undefined {
    return this.inner.pack();
  }

  complete(at: number): Completions | null {
    return JSON.parse(this.inner.complete(at));
  }

  hover(at: number): Hover | null {
    return JSON.parse(this.inner.hover(at));
  }

  colours(from: number, to: number): Coloured[] {
    return JSON.parse(this.inner.colours(from, to));
  }

  describe(): Design | null {
    return JSON.parse(this.inner.describe());
  }

  form(thing: string | null): Section[] {
    return JSON.parse(this.inner.form(thing));
  }

  /** It throws the reason if the change cannot be made. */
  apply(change: Change): Edited {
    return JSON.parse(this.inner.apply(JSON.stringify(change)));
  }

  /** Makes `draw` show the level as it would be after the change, and gives the changed thing. */
  preview(change: Change | undefined): Thing | null {
    return JSON.parse(this.inner.preview(change && JSON.stringify(change)));
  }

  /** Says whether there was anything to draw. */
  draw(canvas: HTMLCanvasElement, area: Area, width: number, height: number): boolean {
    return this.inner.draw(new Float32Array(area.flat()), width, height, surfaceOf(canvas));
  }

  free(): void {
    this.inner.free();
  }
}

export interface Compiled {
  pack: Uint8Array;
  listings: Listing[];
  /** Each level's part of the texts. */
  texts: string[];
}

/** Compiles every level of the texts into one pack. */
export function compileAll(texts: string[], images: NamedFile[]): Compiled {
  const collection = new wasm.Collection();
  try {
    for (const { name, bytes } of images) collection.addImage(name, bytes);
    const found = JSON.parse(collection.compile(texts));
    return { ...found, pack: collection.pack() };
  } finally {
    collection.free();
  }
}

export const countLevels = wasm.countLevels;

/** A pack of one game's levels, in the narrow form that the original game reads. */
export function forOriginal(pack: Uint8Array): { text: string; warnings: string[] } {
  return JSON.parse(wasm.forOriginal(pack));
}

export function samples(): Sample[] {
  return JSON.parse(wasm.samples());
}

export function tools(format: Format): Tool[] {
  return JSON.parse(wasm.tools(format));
}

/** Draws what a tool makes, at the canvas's size. Says whether it makes anything by itself. */
export function drawTool(canvas: HTMLCanvasElement, format: Format, tool: Tool): boolean {
  return wasm.drawTool(format, tool.id, canvas.width, surfaceOf(canvas));
}

/** Draws the first level of a text, at the canvas's size, unless it has errors. */
export function drawThumbnail(canvas: HTMLCanvasElement, text: string): void {
  wasm.drawThumbnail(text, canvas.width, canvas.height, surfaceOf(canvas));
}
