// Reading whatever is opened, dropped or pasted. The module tells what a file is, by its content.

import { examine, Folder, fileBytes, readRun, runsIn } from "#wasm";
import { messageOf } from "../player/dom.ts";
import { part, textPart } from "../player/parts.ts";
import type { Listing } from "../types.ts";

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
  /** A `.bin` or a page, decompiled: N levels share one source, and other levels have one each. */
  | { kind: "pack"; text: string; sources: string[]; images: NamedFile[] }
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
    return { ...found, text: found.sources[0], images };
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

/** Of the files that came together, those that `maprun` takes for levels in a folder. */
export function levelFiles(files: NamedFile[]): NamedFile[] {
  const folder = new Folder();
  for (const { name, bytes } of files) folder.add(name, bytes);
  const names = new Set(folder.levels());
  return files.filter(({ name }) => names.has(name));
}

/** A level's run out of a file. */
export interface Run {
  level: number;
  /** The text of its input. */
  input: string;
  /** Such as that it was made on another level. */
  warning: string | null;
}

/** The run that a file holds for a level. It throws if the file has none. */
export function runFor(pack: Uint8Array, level: number, { name, bytes }: NamedFile): Run {
  return JSON.parse(readRun(pack, level, name, bytes));
}

/** The run of each level that a file is known to hold one for. */
export function runsOf(levels: { pack: Uint8Array; listings: Listing[] }, file: NamedFile): Run[] {
  return JSON.parse(runsIn(levels.pack, JSON.stringify(levels.listings), file.name, file.bytes));
}

/** The files that were named to `maprun studio`, and then the images that their levels use. */
export async function embeddedFiles(): Promise<NamedFile[]> {
  const names: string[] = JSON.parse(await textPart("files"));
  return Promise.all(names.map(async (name, at) => ({ name, bytes: await part(`file-${at}`) })));
}
