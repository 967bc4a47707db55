// From the files that arrive together to what they are: levels, runs and images.

import { type NamedFile, openFile, readFile } from "../services/files.ts";
import { LONGEST_TEXT } from "./compiler.ts";
import { complain } from "./notices.ts";

/** A folder with more files than this was probably not meant. */
export const MOST_FILES = 2_000;

export interface Sorted {
  /** Whatever is no run and no image, sound or not. */
  levels: NamedFile[];
  runs: NamedFile[];
  images: NamedFile[];
}

export interface Collection {
  name: string;
  texts: string[];
  /** The file that each text is from. */
  files: string[];
  images: NamedFile[];
}

/** A file from a folder is named by its path in there, since every pupil's may have one name. */
export async function readAll(files: File[]): Promise<NamedFile[]> {
  if (files.length > MOST_FILES) throw new Error(`Open up to ${MOST_FILES} files at a time.`);
  const read = async (file: File) => {
    const name = file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
    try {
      return { ...(await readFile(file)), name };
    } catch (error) {
      if (files.length === 1) throw error;
      // The pupil keeps a row in the table.
      complain(error);
      return { name, bytes: new Uint8Array() };
    }
  };
  return Promise.all(files.filter((file) => !file.webkitRelativePath.includes("/.")).map(read));
}

export function sorted(files: NamedFile[]): Sorted {
  const found: Sorted = { levels: [], runs: [], images: [] };
  for (const { name, bytes } of files) {
    const { kind } = openFile(name, bytes);
    if (kind === "image") found.images.push({ name: name.replace(/.*\//, ""), bytes });
    else found[kind === "run" ? "runs" : "levels"].push({ name, bytes });
  }
  return found;
}

/** The texts and images of the levels. It throws if they are too long, or if none can be read. */
export function collectionOf(name: string, { levels, images }: Sorted): Collection {
  const collection: Collection = { name, texts: [], files: [], images: [] };
  let refusal = `${name}: there is no level`;
  for (const file of levels) {
    const opened = openFile(file.name, file.bytes);
    if (opened.kind === "refused") refusal = opened.message;
    if (opened.kind === "source") collection.texts.push(opened.text);
    if (opened.kind === "pack") {
      collection.texts = collection.texts.concat(opened.sources);
      collection.images = collection.images.concat(opened.images);
    }
    while (collection.files.length < collection.texts.length) collection.files.push(file.name);
  }
  if (collection.texts.length === 0) throw new Error(refusal);
  if (collection.texts.reduce((sum, { length }) => sum + length, 0) > LONGEST_TEXT) {
    throw new Error(`${name}: the studio opens up to ${LONGEST_TEXT / 1e6} million characters`);
  }
  return { ...collection, images: [...collection.images, ...images] };
}
