// Reading whatever is opened, dropped or pasted. The module tells what a file is, by its content.

import { examine, fileBytes, levelNumber, readRun, savedDemos } from "#wasm";
import { messageOf } from "../player/dom.ts";
import { part, textPart } from "../player/parts.ts";

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

export function areSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

export type Opened =
  /** Text to edit, which may have errors. */
  | { kind: "source"; text: string }
  /** A `.bin`, decompiled: N levels share one source, and other levels have one each. */
  | { kind: "pack"; pack: Uint8Array; text: string; sources: string[]; images: NamedFile[] }
  /** A demo, a movie, a save or a list of moves, for `runFor`. */
  | { kind: "run"; bytes: Uint8Array }
  | { kind: "image" }
  | { kind: "refused"; message: string };

export function openFile(name: string, bytes: Uint8Array): Opened {
  try {
    const found = JSON.parse(examine(name, bytes));
    if (found.kind !== "pack") return { ...found, bytes };
    const images = Object.entries<number[]>(found.images).map(([name, bytes]) => ({
      name,
      bytes: new Uint8Array(bytes),
    }));
    return { ...found, pack: bytes, text: found.sources[0], images };
  } catch (error) {
    return { kind: "refused", message: `${name}: ${messageOf(error)}` };
  }
}

/** The bytes of a file that the user chose. One that is too large is refused before it is read. */
export async function readFile(file: File): Promise<NamedFile> {
  if (file.size > fileBytes()) {
    throw new Error(`${file.name}: it is larger than ${fileBytes() >> 20} MB`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** The text of the input that a file holds for a level. It throws if the file has none. */
export function runFor(pack: Uint8Array, level: number, name: string, bytes: Uint8Array): string {
  try {
    return readRun(pack, level, bytes);
  } catch (error) {
    throw new Error(`${name}: ${messageOf(error)}`);
  }
}

/** The level whose number a run's file is named after, as movies are by custom. */
export function levelOfRun(file: string, levels: { name: string }[]): number | undefined {
  const number = levelNumber(file.replace(/.*\//, ""));
  const level = number ? levels.findIndex(({ name }) => levelNumber(name) === number) : -1;
  return level < 0 ? undefined : level;
}

/** If the file is N's save, its demo for each of the levels. */
export function demosInSave(bytes: Uint8Array, levels: { name: string }[]) {
  const demos: Record<string, string> | null = JSON.parse(savedDemos(bytes) ?? "null");
  return demos && levels.map(({ name }) => demos[levelNumber(name) ?? ""]);
}

/** The files that were named to `maprun studio`, and then the images that their levels use. */
export async function embeddedFiles(): Promise<NamedFile[]> {
  const names: string[] = JSON.parse(await textPart("files"));
  return Promise.all(names.map(async (name, at) => ({ name, bytes: await part(`file-${at}`) })));
}
