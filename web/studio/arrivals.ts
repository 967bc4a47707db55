// Files and text that are dropped on the page or pasted into it.

import { isClip, isLink, mostFiles } from "#wasm";
import { type NamedFile, readFile } from "../services/files.ts";
import { complain } from "./notices.ts";

/** A file, and its path from the folder that was chosen or dropped. */
type Found = [file: File, path: string];

/** `field` is the image field that they were dropped on, if any. */
export type ArrivalListener = (files: NamedFile[], field?: string) => Promise<void>;

/** Reads the files that the browser's chooser gave. */
export function readChosen(files: File[]): Promise<NamedFile[]> {
  return readAll(files.map((file) => [file, file.webkitRelativePath || file.name]));
}

/** A text as a file with no name. */
export function pasted(text: string): NamedFile[] {
  return [{ name: "", bytes: new TextEncoder().encode(text) }];
}

/** `onClip` is for a copy of a part of a level. */
export function listenForArrivals(onFiles: ArrivalListener, onClip: (clip: string) => void): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const highlight = (isOn: boolean) => document.body.classList.toggle("is-dropping", isOn);
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
    highlight(hasFiles(event));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));

  // These come before the text editor's own, which would put a file into the open text.
  const onDrop = (event: DragEvent) => {
    highlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    const field = (event.target as Element).closest<HTMLElement>("[data-image]")?.dataset.image;
    droppedFiles([...(event.dataTransfer?.items ?? [])])
      .then(readAll)
      .then((all) => onFiles(all, field))
      .catch(complain);
  };
  const onPaste = (event: ClipboardEvent) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTyping = (event.target as Element).closest(".cm-editor, input, textarea") !== null;
    if (isTyping && text && !isLink(text) && !isClip(text)) return;
    if (isClip(text)) onClip(text);
    else if (files.length > 0) readChosen(files).then(onFiles).catch(complain);
    else if (text) onFiles(pasted(text)).catch(complain);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("paste", onPaste, { capture: true });
}

async function readAll(found: Found[]): Promise<NamedFile[]> {
  const files = found.filter(([, path]) => !/\/\.[^/]*\//.test(path));
  if (files.length > mostFiles()) throw new Error(`Open up to ${mostFiles()} files at a time.`);
  const read = ([file, name]: Found) =>
    readFile(file, name).catch((error) => {
      if (files.length === 1) throw error;
      // The pupil keeps a row in the table.
      complain(error);
      return { name, bytes: new Uint8Array() };
    });
  return Promise.all(files.map(read));
}

async function droppedFiles(items: DataTransferItem[]): Promise<Found[]> {
  // The items can be read only until the first `await`.
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: Found[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory)
      await addFolder(entry as FileSystemDirectoryEntry, files).catch(refuseFolder);
    else if (file) files.push([file, file.name]);
  }
  return files;
}

/** Chromium lets no page that was opened from disk read a dropped folder. */
function refuseFolder(): never {
  throw new Error(
    "This browser cannot read a dropped folder here. Use “Open a folder” on the start page.",
  );
}

async function addFolder(folder: FileSystemDirectoryEntry, files: Found[]): Promise<void> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const entry of batch) {
      if (files.length > mostFiles()) return;
      if (entry.isFile) {
        const file = new Promise<File>((give, fail) =>
          (entry as FileSystemFileEntry).file(give, fail),
        );
        files.push([await file, entry.fullPath.slice("/".length)]);
      } else if (!entry.name.startsWith(".")) {
        await addFolder(entry as FileSystemDirectoryEntry, files);
      }
    }
  }
}
