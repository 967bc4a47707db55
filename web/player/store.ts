// Where a player's progress and settings are kept.

/**
 * Texts by name, which hold the bests, slots, edited runs and saved games. What throws here, because
 * storage is full or off, the player shows as a notice.
 */
export interface Store {
  read(name: string): string | undefined;
  write(name: string, text: string): void;
  remove(name: string): void;
}

const PREFIX = "mapc/play/";

/** It has the settings, and the progress on all levels but those of a draft. */
export const playerStore: Store = {
  read: (name) => localStorage.getItem(PREFIX + name) ?? undefined,
  write: (name, text) => localStorage.setItem(PREFIX + name, text),
  remove: (name) => localStorage.removeItem(PREFIX + name),
};
