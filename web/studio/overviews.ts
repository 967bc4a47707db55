// Many levels at once: a collection as a gallery, and a class's files as a table of marks.

import { el } from "../player/dom.ts";
import { Gallery } from "../player/gallery.ts";
import { download, playablePage } from "../services/downloads.ts";
import { type NamedFile, runsOf } from "../services/files.ts";
import { Marks } from "../services/marks.ts";
import type { Listing } from "../types.ts";
import { compileAll, countLevels } from "./compiler.ts";
import { labelledButton } from "./controls.ts";
import { guarded, tell } from "./notices.ts";
import type { Collection } from "./opened.ts";
import type { Opening, Screen } from "./screen.ts";

function overview(name: string, ...actions: (HTMLElement | false)[]) {
  return {
    element: el("main", { class: "overview" }),
    heading: el("div", { class: "heading" }, el("h1", { dir: "auto" }, name)),
    actions: el("div", {}, ...actions),
  };
}

/** `open` is given what to edit, which part of the collection that is, and any run to play on it. */
export function galleryOf(
  collection: Collection,
  open: (opening: Opening, part: string, run?: NamedFile) => void,
  onMarks?: () => void,
): Screen {
  const { name, texts, images } = collection;
  const { texts: parts, ...levels } = compileAll(texts, images);
  const { pack, listings } = levels;
  /** Runs know levels by their own names, and not by those on the cards. */
  const compiled = { pack, listings: structuredClone(listings) };
  if (texts.length > 1) nameByFiles(listings, collection);
  const savePage = async () => {
    const stem = name.replace(/\.\w+$/, "");
    download(`${stem}.html`, await playablePage({ ...levels, title: stem }));
  };
  const editAll = () => open({ text: texts.join(""), file: name, images }, "all");
  const screen = overview(
    name,
    onMarks !== undefined && labelledButton("back", "Marks", onMarks),
    texts.length === 1 && labelledButton("text", "Edit the whole file", editAll),
    labelledButton("download", "Playable page", guarded(savePage)),
  );
  let last: number | undefined;
  /** A run whose level is not known, until one is chosen. */
  let stray: NamedFile | undefined;
  const choose = (start: Opening["start"]) => (level: number) => {
    const input = listings[level]?.demo ?? undefined;
    open({ text: parts[level] ?? "", images, input, start }, String(level), stray);
    [last, stray] = [level, undefined];
  };
  const gallery = new Gallery(screen.element, {
    onChoose: choose("play"),
    onWatch: choose("watch"),
  });
  gallery.show(levels);

  /** Gives a file's runs to the cards of their levels, and tells which those are. */
  const attach = (file: NamedFile): number[] => {
    const runs = runsOf(compiled, file);
    if (runs.length === 0) stray = file;
    return runs.map(({ level, input, warning }) => {
      Object.assign(listings[level] ?? {}, { demo: input });
      if (warning && runs.length === 1) tell(warning);
      return level;
    });
  };
  return {
    ...screen,
    enter() {
      document.title = `${name} · mapc studio`;
      gallery.focus(last);
    },
    useRuns(files) {
      const given = [...new Set(files.flatMap(attach))];
      gallery.show(levels);
      if (stray) tell(`Choose a level, and ${stray.name} is played on it.`);
      else if (given.length === 1) given.forEach(choose("watch"));
      else tell(`${given.length} of these levels have a run there. Press Watch on one.`);
    },
    destroy: () => gallery.destroy(),
  };
}

/** Among several files, a level is known by its file: that tells whose it is. */
function nameByFiles(listings: Listing[], { texts, files }: Collection): void {
  const owners = texts.flatMap((text, at) =>
    Array<string>(countLevels(text)).fill(files[at] ?? ""),
  );
  listings.forEach((listing, level) => {
    listing.name = [owners[level], listing.name].filter(Boolean).join(": ");
  });
}

export function marksOf(
  files: NamedFile[],
  onOpen: (file: NamedFile) => void,
  onGallery: () => void,
): Screen {
  const screen = overview("Marks", labelledButton("fit", "Show as a gallery", onGallery));
  const marks = new Marks(screen.element, { onOpen });
  marks.show(files);
  return {
    ...screen,
    enter() {
      document.title = "Marks · mapc studio";
    },
    destroy: () => marks.destroy(),
  };
}
