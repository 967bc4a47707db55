// The levels that a player or a gallery shows, and where their progress is kept.

import { Game } from "#wasm";
import type { Listing } from "../types.ts";

export interface Levels {
  /** The bytes of a `.bin`. */
  pack: Uint8Array;
  /** Needed only where levels have demos or errors. Without it, each level of the pack in turn. */
  listings?: Listing[] | undefined;
}

/**
 * Texts by name, which hold the bests, slots, edited runs and saved games. What throws here, because
 * storage is full or off, the player shows as a notice.
 */
export interface Store {
  read(name: string): string | undefined;
  write(name: string, text: string): void;
  remove(name: string): void;
}

/** The player crate's `App`. It throws if the pack is damaged, and must be freed. */
export function newGame({ pack, listings }: Levels, store?: Store): Game {
  return new Game(pack, listings && JSON.stringify(listings), store);
}
