// The menus that give a level or a collection away as a file.

import type { Compiled, Draft, Files } from "#wasm";
import { download } from "../player/download.ts";
import { gif, picture, playablePage } from "../services/downloads.ts";
import { fromModule, levelsOf } from "../services/files.ts";
import type { ListedRun } from "../types.ts";
import { type MenuItem, menu } from "./controls.ts";
import { HAS_ERRORS, NO_RUN, type OpenLevel, wordsFor } from "./level.ts";
import { complain, guarded, tell } from "./notices.ts";

const FOR_ANYONE = "One HTML file, for anyone to play";

export function levelDownloads(current: () => OpenLevel): HTMLElement {
  return menu("download", "Download", () => itemsFor(current()));
}

export function collectionDownloads(draft: Draft): HTMLElement {
  const page = async (hasRuns: boolean) => {
    const title = draft.isClass() ? draft.title() : draft.title().replace(/\.\w+$/, "");
    const html = await playablePage({ ...sound(draft.gallery(hasRuns)), title });
    download(`${draft.wholeStem()}.html`, html);
  };
  const compiled = () => download(`${draft.wholeStem()}.bin`, sound(draft.gallery(false)).pack);
  const sources =
    draft.fileCount() === 1
      ? [source(draft, 0, "All of the file, with your changes"), tidied(draft, 0)]
      : [
          item("Sources", "A zip of all the files, with your changes", () =>
            save(draft.allSources()),
          ),
        ];
  return menu("download", "Download", () => [
    item("Playable page", FOR_ANYONE, () => page(false)),
    item("Playable page with the runs", "Each level has its fastest run to watch", () =>
      page(true),
    ),
    ...sources,
    item("Compiled levels", "A .bin, for maprun", compiled),
  ]);
}

export function downloadRun({ draft, file, level }: OpenLevel, { input }: ListedRun): void {
  download(`${draft.stem(file, level)}.input`, input);
}

function itemsFor(open: OpenLevel): MenuItem[] {
  const { draft, file, level, isCard, title, pack } = open;
  const part = isCard ? level : undefined;
  const name = (extension: string, part?: number) => `${draft.stem(file, part)}.${extension}`;
  const run = open.runs().find(({ isChosen }) => isChosen);
  const ofLevel = (label: string, detail: string, act: (pack: Uint8Array) => unknown) => ({
    ...item(label, detail, () => pack && act(pack)),
    obstacle: pack ? undefined : HAS_ERRORS,
  });
  const ofRun = (label: string, act: (pack: Uint8Array, run: ListedRun) => unknown) => ({
    ...item(label, run ? wordsFor(run) : "", () => pack && run && act(pack, run)),
    obstacle: pack ? (run ? undefined : NO_RUN) : HAS_ERRORS,
  });
  const page = async (input?: string) => {
    const { pack, listings } = sound(draft.forPage(file, part, input));
    const chosen = listings.length === 1 ? 0 : input === undefined ? undefined : level;
    download(
      name("html", part),
      await playablePage({ pack, listings, title, level: chosen, input }),
    );
  };
  const alone = item("Source of this level", "Its part of the file", () =>
    save(draft.source(file, level)),
  );
  return [
    ofLevel("Playable page", FOR_ANYONE, () => page()),
    ofRun("Playable page with the run", (_, { input }) => page(input)),
    source(draft, file, isCard ? "All of the file, with your changes" : "The text as you see it"),
    ...(isCard ? [alone] : []),
    { ...tidied(draft, file, part), obstacle: pack ? undefined : HAS_ERRORS },
    ofLevel("Compiled level", "A .bin, for maprun", () =>
      download(name("bin", part), sound(draft.compiled(file, part)).pack),
    ),
    ofLevel("Picture", "A PNG of the whole level", (pack) =>
      download(name("png", level), picture(pack, 0)),
    ),
    ofRun("Animation", async (pack, { input }) => {
      const fileName = name("gif", level);
      tell("Making the GIF…");
      download(fileName, await gif(pack, 0, input));
    }),
    ofRun("Run", (_, run) => downloadRun(open, run)),
  ];
}

function source(draft: Draft, file: number, detail: string): MenuItem {
  return item("Source", detail, () => {
    save(draft.source(file));
    if (draft.hasNewEncoding(file))
      tell("The file is UTF-8 now, since its old encoding cannot hold your text.");
  });
}

function tidied(draft: Draft, file: number, level?: number): MenuItem {
  return item("Source for the original game", "Tidied into the form that it loads", () => {
    const { source, warnings } = draft.forOriginal(file, level);
    save(source);
    for (const warning of warnings) complain(warning);
  });
}

function item(label: string, detail: string, act: () => unknown): MenuItem {
  return { label, detail, act: guarded(act) };
}

function save(files: Files): void {
  for (const { name, bytes } of fromModule(files)) download(name, bytes);
}

/** Says how many of the levels are not in the pack. */
function sound(compiled: Compiled) {
  const { pack, listings } = levelsOf(compiled);
  const faulty = listings.filter(({ slot }) => slot === null).length;
  if (faulty === listings.length) throw new Error(`${HAS_ERRORS}.`);
  if (faulty > 0) complain(`Levels that have errors are left out: ${faulty}.`);
  return { pack, listings };
}
