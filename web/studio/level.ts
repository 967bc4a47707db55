// The level on show, as the menus and the searches need it.

import type { Draft } from "#wasm";
import type { Format, LevelAt, ListedRun } from "../types.ts";

export interface OpenLevel extends LevelAt {
  draft: Draft;
  title: string;
  format: Format | null;
  /** Whether only this level's part of its file is on show. */
  isCard: boolean;
  /** The level as a `.bin` of its own, unless it has errors. */
  pack: Uint8Array | undefined;
  /** Its runs, with the one in the player. While it has errors there are none. */
  runs(): ListedRun[];
}

export const HAS_ERRORS = "Mend the errors first";
export const NO_RUN = "Play the level first, or find a win";

/** A run's name, and how it ends. */
export function wordsFor({ name, ending }: ListedRun): string {
  return `${name}: ${ending}`;
}
