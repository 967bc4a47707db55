// Making pictures and pages to download.

import { page, screenshot } from "#wasm";
import type { Levels } from "../player/levels.ts";
import { packedPart, textPart } from "../player/parts.ts";
import { startJob } from "./jobs.ts";

/** A PNG of the whole level: as it starts, or as the input leaves it. */
export function picture(pack: Uint8Array, level: number, input?: string): Uint8Array {
  return screenshot(pack, level, input);
}

export async function gif(pack: Uint8Array, level: number, input: string): Promise<Uint8Array> {
  // Nothing stops this job, so it has an answer.
  return (await startJob("gif", { pack, level, input }, () => {}).answer) as Uint8Array;
}

export interface Playable extends Levels {
  title: string;
  /** The level to open at. Without it, a pack of several opens as a gallery. */
  level?: number | undefined;
  /** The text of a run of that level, which the page then plays. */
  input?: string | undefined;
}

/** The page that `maprun export` writes. */
export async function playablePage({ pack, ...contents }: Playable): Promise<string> {
  return page(await textPart("page"), packedPart("player"), pack, JSON.stringify(contents));
}
