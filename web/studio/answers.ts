// What the module answers, as `mapc::assist` and `mapc::edit` define it. Offsets count UTF-16 units.

export type Format = "cave" | "n" | "dungeon";

export const GAMES: Record<Format, string> = { cave: "Cave", n: "N level", dungeon: "Dungeon" };

export interface Span {
  start: number;
  end: number;
}

export interface TextEdit {
  span: Span;
  text: string;
}

export interface Problem {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  hint: string | null;
  span: Span;
  fix: { title: string; edits: TextEdit[] } | null;
}

export interface Completions {
  span: Span;
  items: { label: string; text: string; detail: string }[];
}

export interface Hover {
  span: Span;
  text: string;
}

export interface Coloured {
  span: Span;
  colour: string;
}

/** What came of compiling one level of the text. */
export interface Checked {
  format: Format | null;
  /** Every level of the text. */
  levels: { name: string; span: Span }[];
  /** The one that was compiled. */
  level: number;
  problems: Problem[];
  /** Whether it had no error. If it had, the picture and the pack are the last good ones. */
  isSound: boolean;
  /** The demo in its record. */
  demo: string | null;
}

export interface Sample {
  group: "blank" | "starter" | "example";
  format: Format;
  name: string;
  text: string;
  /** An input that wins it. */
  win: string | null;
}

export type Point = [x: number, y: number];
export type Area = [least: Point, most: Point];
export type Cell = [column: number, row: number];

export interface Tool {
  id: string;
  label: string;
  group: string;
  gesture: "paint" | "click" | "drag" | "trail" | "route" | "connect";
  help: string;
}

export interface Design {
  bounds: Area;
  grid: Grid | null;
  snaps: Snap[];
  things: Thing[];
}

export interface Grid {
  origin: Point;
  side: number;
  columns: number;
  rows: number;
  spans: (Span | null)[];
}

export interface Snap {
  label: string;
  step: number;
  offset: number;
}

export interface Thing {
  id: string;
  label: string;
  spans: Span[];
  shapes: Shape[];
  handles: { at: Point; label: string }[];
}

export type Shape = { kind: "circle"; at: Point; radius: number } | { kind: "box"; area: Area };

export interface Section {
  title: string;
  is_open: boolean;
  fields: Field[];
}

export interface Field {
  id: string;
  label: string;
  input:
    | { kind: "text" | "lines" | "number" | "flag" | "colour" | "image" }
    | { kind: "choice"; choices: { value: string; label: string }[] }
    | { kind: "suggest"; values: string[] };
  value: string;
  default: string;
  help: string;
}

export type Stroke =
  { pencil: Cell[] } | { line: [Cell, Cell] } | { rectangle: [Cell, Cell] } | { fill: Cell };

export type Change =
  | { kind: "paint"; tool: string; stroke: Stroke }
  | { kind: "place"; tool: string; points: Point[] }
  | { kind: "route"; tool: string; thing: string; points: Point[] }
  | { kind: "connect"; tool: string; from: string; to: string }
  | { kind: "move"; thing: string; handle: number; to: Point }
  | { kind: "remove"; thing: string }
  | { kind: "set"; thing: string | null; field: string; value: string };

export interface Edited {
  edits: TextEdit[];
  select: string | null;
}
