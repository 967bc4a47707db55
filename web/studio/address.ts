// Where in the studio one is, as the part of the address after `#`. So Back and Reload come to the
// same place.

import type { LevelAt } from "../types.ts";

const VIEWS = ["marks", "levels", "level", "file"] as const;

export interface Place extends LevelAt {
  /** The table of marks, the cards, one level's text, or all of its file's. */
  view: (typeof VIEWS)[number];
  /** Whether the level is being played, and not drawn. */
  plays: boolean;
  /** Whether it was opened from the table, to which "All levels" then goes back. */
  isFromMarks: boolean;
}

export function placeOf(view: Place["view"], rest: Partial<Place> = {}): Place {
  return { file: 0, level: 0, plays: false, isFromMarks: false, ...rest, view };
}

/** With no draft, it is the first screen's. */
export function addressOf(draft?: string, place?: Place): string {
  const bare = location.href.replace(/#.*/, "");
  if (draft === undefined || !place) return bare;
  const { view, file, level, plays, isFromMarks } = place;
  const parts = [
    `draft=${encodeURIComponent(draft)}&view=${view}`,
    file > 0 && `file=${file}`,
    level > 0 && `level=${level}`,
    plays && "play",
    isFromMarks && "marked",
  ];
  return `${bare}#${parts.filter(Boolean).join("&")}`;
}

/** The draft that the address names. Without a view, it opens as it did at first. */
export function readAddress(): { draft: string; place: Place | undefined } | undefined {
  const asked = new URLSearchParams(location.hash.slice(1));
  const number = (name: string) => Number(/^\d{1,9}$/.exec(asked.get(name) ?? "")?.[0] ?? 0);
  const [draft, view] = [asked.get("draft"), VIEWS.find((view) => view === asked.get("view"))];
  const [file, level] = [number("file"), number("level")];
  const rest = { file, level, plays: asked.has("play"), isFromMarks: asked.has("marked") };
  return draft === null ? undefined : { draft, place: view && placeOf(view, rest) };
}
