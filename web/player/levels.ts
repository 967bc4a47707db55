// The levels that a player or a gallery shows, and where their progress is kept.

import { Game } from "#wasm";
import type { Listing } from "../types.ts";
import { playerStore, type Store } from "./store.ts";

export interface Levels {
  /** The bytes of a `.bin`. */
  pack: Uint8Array;
  /** Needed only where levels have demos or errors. Without it, each level of the pack in turn. */
  listings?: Listing[] | undefined;
}

/** Whose progress a player or a gallery has. */
export interface Keeping {
  /** Without it, progress lasts only as long as they do. */
  store?: Store;
  /** The user is the levels' author, so tries and deaths are not counted. */
  isTesting?: boolean;
}

/** The player crate's `App`. It throws if the pack is damaged, and must be freed. */
export function newGame({ pack, listings }: Levels, { store, isTesting }: Keeping = {}): Game {
  return new Game(pack, listings && JSON.stringify(listings), store, playerStore, !!isTesting);
}
