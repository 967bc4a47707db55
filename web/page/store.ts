// Where an exported page keeps its player's progress.

import type { Store } from "../player/levels.ts";

const PREFIX = "mapc/play/";

export const store: Store = {
  read: (name) => localStorage.getItem(PREFIX + name) ?? undefined,
  write: (name, text) => localStorage.setItem(PREFIX + name, text),
  remove: (name) => localStorage.removeItem(PREFIX + name),
};
