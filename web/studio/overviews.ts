// Many levels at once: a collection as a gallery, and a class's files as a table of marks.

import { el } from "../player/dom.ts";
import { Gallery } from "../player/gallery.ts";
import { download, playablePage } from "../services/downloads.ts";
import type { NamedFile } from "../services/files.ts";
import { Marks } from "../services/marks.ts";
import { compileAll } from "./compiler.ts";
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

export function galleryOf(
  collection: Collection,
  open: (opening: Opening, run?: NamedFile) => void,
): Screen {
  const { name, texts, images } = collection;
  const { texts: parts, ...levels } = compileAll(texts, images);
  const savePage = async () => {
    const stem = name.replace(/\.\w+$/, "");
    download(`${stem}.html`, await playablePage({ ...levels, title: stem }));
  };
  const editAll = () => open({ text: texts.join(""), file: name, images });
  const screen = overview(
    name,
    texts.length === 1 && labelledButton("text", "Edit the whole file", editAll),
    labelledButton("download", "Playable page", guarded(savePage)),
  );
  let last: number | undefined;
  let run: NamedFile | undefined;
  const choose = (start: Opening["start"]) => (level: number) => {
    last = level;
    const input = levels.listings[level]?.demo ?? undefined;
    open({ text: parts[level] ?? "", images, input, start }, run);
  };
  const gallery = new Gallery(screen.element, {
    onChoose: choose("play"),
    onWatch: choose("watch"),
  });
  gallery.show(levels);
  return {
    ...screen,
    enter() {
      document.title = `${name} · mapc studio`;
      gallery.focus(last);
    },
    useRun(file) {
      run = file;
      tell(`Choose a level, and ${file.name} is played on it.`);
    },
    destroy: () => gallery.destroy(),
  };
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
