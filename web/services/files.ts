// Files as plain lists, and their way into and out of the module.

import { type Compiled, Files, fileBytes } from "#wasm";
import { part, textPart } from "../player/parts.ts";
import type { LevelList } from "../types.ts";

export interface NamedFile {
  /** With the folders that it was opened in. */
  name: string;
  bytes: Uint8Array;
}

export function toModule(files: NamedFile[]): Files {
  const list = new Files();
  for (const { name, bytes } of files) list.add(name, bytes);
  return list;
}

export function fromModule(list: Files): NamedFile[] {
  const files = list.names().map((name, at) => ({ name, bytes: list.take(at) }));
  list.free();
  return files;
}

export function levelsOf(compiled: Compiled): LevelList & { pack: Uint8Array } {
  return { ...compiled.list(), pack: compiled.pack() };
}

export function areSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

/** The bytes of a file that the user chose. One that is too large is refused before it is read. */
export async function readFile(file: File, name = file.name): Promise<NamedFile> {
  if (file.size > fileBytes())
    throw new Error(`${name}: it is larger than ${fileBytes() >> 20} MB`);
  return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** The files that were named to `maprun studio`, and then the images that their levels use. */
export async function embeddedFiles(): Promise<NamedFile[]> {
  const names: string[] = JSON.parse(await textPart("files"));
  return Promise.all(names.map(async (name, at) => ({ name, bytes: await part(`file-${at}`) })));
}
