// What the app shows, and what it is asked to open.

import type { NamedFile } from "../services/files.ts";

export interface Screen {
  element: HTMLElement;
  /** Its parts of the bar at the top. */
  heading?: HTMLElement;
  actions?: HTMLElement;
  /** Called each time that it has come on show. */
  enter(): void;
  /** A screen that can take demos, movies and saves has this. */
  useRuns?(files: NamedFile[]): void;
  /** Likewise for an image, with the field that it was dropped on. */
  useImage?(file: NamedFile, field?: string): void;
  destroy(): void;
}

/** A text to edit. It becomes a draft with its first change. */
export interface Opening {
  text: string;
  /** The name of its file, if it had one. */
  file?: string | undefined;
  images?: NamedFile[] | undefined;
  /** A run of it, for "Watch the run". */
  input?: string | undefined;
  /** What to start with. By default, drawing. */
  start?: "play" | "watch" | undefined;
}
