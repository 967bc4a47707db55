// Files and text that are dropped on the page or pasted into it.

import { complain } from "./notices.ts";
import { MOST_FILES } from "./opened.ts";
import { isLink } from "./stored/links.ts";

export interface ArrivalListener {
  /** `field` is the image field that they were dropped on, if any. */
  onFiles(files: File[], field?: string): void;
  onLink(link: string): void;
}

export function listenForArrivals({ onFiles, onLink }: ArrivalListener): void {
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
    droppedFiles([...(event.dataTransfer?.items ?? [])]).then(
      (all) => onFiles(all, field),
      complain,
    );
  };
  const onPaste = (event: ClipboardEvent) => {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTyping = (event.target as Element).closest(".cm-editor, input, textarea") !== null;
    if (isLink(text)) onLink(text);
    else if (isTyping && text) return;
    else if (files.length > 0) onFiles(files);
    else if (text) onFiles([new File([text], "Pasted text")]);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("drop", onDrop, { capture: true });
  addEventListener("paste", onPaste, { capture: true });
}

async function droppedFiles(items: DataTransferItem[]): Promise<File[]> {
  // The items can be read only until the first `await`.
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory)
      await addFolder(entry as FileSystemDirectoryEntry, files).catch(refuseFolder);
    else if (file) files.push(file);
  }
  return files;
}

/** Chromium lets no page that was opened from disk read a dropped folder. */
function refuseFolder(): never {
  throw new Error(
    "This browser cannot read a dropped folder here. Use “Open a folder” on the start page.",
  );
}

async function addFolder(folder: FileSystemDirectoryEntry, files: File[]): Promise<void> {
  const reader = folder.createReader();
  const next = () => new Promise<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      if (files.length > MOST_FILES) return;
      if (entry.isDirectory) await addFolder(entry as FileSystemDirectoryEntry, files);
      else
        files.push(
          await new Promise((give, fail) => (entry as FileSystemFileEntry).file(give, fail)),
        );
    }
  }
}
