// What the app shows under its bar.

import type { NamedFile } from "../services/files.ts";
import type { LevelAt } from "../types.ts";
import type { Place } from "./address.ts";
import type { Keeper } from "./stored/keeper.ts";

export interface Screen {
  element: HTMLElement;
  /** Its parts of the bar at the top. */
  heading?: HTMLElement;
  actions?: HTMLElement;
  /** Called once it is on the page. */
  enter(): void;
  /** Puts into the draft all that is still only on the screen. The page may be about to go. */
  settle?(): void;
  /** Whether something on it would still be lost then. */
  readonly wouldLoseWork?: boolean;
  /** What to ask then, if that is not something typed. */
  readonly leaving?: string | undefined;
  /** The level that it shows, to which a run that names none belongs. */
  level?(): LevelAt;
  /** A screen that shows a level has these. `field` is the one that an image was dropped on. */
  watch?(input: string): void;
  useImage?(file: NamedFile, field?: string): void;
  /** Takes a copy of a part of a level. */
  paste?(clip: string): void;
  destroy(): void;
}

/** What a screen that shows a draft is given. */
export interface Setting {
  keeper: Keeper;
  place: Place;
  /** Goes to another view of the draft, and there plays a run if one is given. */
  go(place: Place, watched?: string): void;
  /** The screen has moved within its view. */
  onMove(place: Place): void;
}
