// The bar at the top, which screen is under it, and where whatever is opened goes.

import { el } from "../player/dom.ts";
import { embeddedFiles, type NamedFile, openFile, readFile } from "../services/files.ts";
import { listenForArrivals, MOST_FILES } from "./arrivals.ts";
import { countLevels, LONGEST_TEXT } from "./compiler.ts";
import { chooseFiles, iconButton, iconOf, labelledButton } from "./controls.ts";
import { showHelp } from "./help.ts";
import { complain } from "./notices.ts";
import { type Collection, galleryOf, marksOf } from "./overviews.ts";
import type { Opening, Screen } from "./screen.ts";
import { findDraft, newId } from "./stored/drafts.ts";
import { loadImages } from "./stored/images.ts";
import { isLink, unpackLink } from "./stored/links.ts";
import { restoreTheme, switchTheme } from "./stored/theme.ts";
import { Welcome } from "./welcome.ts";
import { Workbench } from "./workbench.ts";

/** What an entry of the browser's history holds, so that Back and Reload come to the same work. */
interface Place {
  /** The draft that is open. Until its first change there is none stored, but only `opening`. */
  draft?: string;
  opening?: Opening;
  /** The gallery or table on show, or that the draft was opened from. It is not stored. */
  overview?: string | undefined;
}

/** Browsers refuse a larger entry in their history. The file is still there to be opened again. */
const LONGEST_REMEMBERED = 1_000_000;

export class App {
  private screen: Screen | undefined;
  private overview: { id: string; screen: Screen } | undefined;
  private readonly back = labelledButton("back", "All levels", () =>
    this.go({ overview: this.overview?.id }),
  );
  private readonly heading = el("div", { class: "bar-heading" });
  private readonly actions = el("div", { class: "bar-actions" });

  constructor(private readonly parent: HTMLElement) {
    const home = el(
      "button",
      { class: "bare home", "aria-label": "mapc studio: start page", onclick: () => this.go({}) },
      iconOf("gem"),
      el("span", { class: "label" }, "mapc studio"),
    );
    parent.prepend(
      el(
        "header",
        { class: "bar" },
        home,
        this.back,
        this.heading,
        this.actions,
        labelledButton("open", "Open", () => this.choose(false)),
        iconButton("theme", "Light or dark", switchTheme),
        iconButton("help", "Keys of the studio", showHelp),
      ),
    );
  }

  async begin(): Promise<void> {
    restoreTheme();
    const isFirstVisit = history.state === null && !isLink(location.hash);
    await this.arrive();
    addEventListener("popstate", () => this.arrive());
    listenForArrivals({
      onFiles: (files, field) => this.read(files, field),
      onLink: async (link) => this.edit(await openingOf(link)),
    });
    const files = isFirstVisit ? await embeddedFiles() : [];
    if (files.length > 0) await this.open(files).catch(complain);
  }

  private async go(place: Place): Promise<void> {
    history.pushState(remembered(place), "", bareAddress());
    await this.show(place);
  }

  /** The page has been loaded, or its address or its place in the history has changed. */
  private async arrive(): Promise<void> {
    let place: Place = history.state ?? {};
    if (isLink(location.hash)) {
      try {
        place = { draft: place.draft ?? newId(), opening: await openingOf(location.hash) };
      } catch (error) {
        complain(error);
      }
    }
    await this.show(place);
  }

  private async show({ draft: id, opening, overview }: Place): Promise<void> {
    const draft = id === undefined ? undefined : findDraft(id);
    if (draft) {
      const { text, file } = draft;
      // If they cannot be read, the compiler tells which images are missing.
      opening = { text, file, images: await loadImages(draft.id).catch(() => []) };
    }
    const from = this.overview?.id === overview ? this.overview?.screen : undefined;
    const onKept = (draft: string) => {
      // The address of a link no longer tells what is on show.
      if (history.state?.draft !== draft || history.state.opening || location.hash) {
        history.replaceState({ draft, overview } satisfies Place, "", bareAddress());
      }
    };
    if (this.screen === this.overview?.screen) this.screen?.element.remove();
    else this.screen?.destroy();
    const screen = id && opening ? new Workbench(id, opening, onKept) : (from ?? this.welcome());
    this.screen = screen;
    this.back.hidden = !from || from === screen;
    this.heading.replaceChildren(screen.heading ?? "");
    this.actions.replaceChildren(screen.actions ?? "");
    this.parent.querySelector(".bar")?.after(screen.element);
    screen.enter();
  }

  private welcome(): Screen {
    return new Welcome({
      onOpen: (opening) => this.edit(opening),
      onDraft: (draft) => this.go({ draft }),
      onChooseFiles: (isFolder) => this.choose(isFolder),
    });
  }

  /** Always a new draft, so that nothing that is opened can replace one. */
  private edit(opening: Opening, overview?: string): Promise<void> {
    return this.go({ draft: newId(), opening, overview });
  }

  private survey(screen: Screen): Promise<void> {
    const old = this.overview?.screen;
    if (old !== this.screen) old?.destroy();
    else old?.element.remove();
    this.overview = { id: newId(), screen };
    return this.go({ overview: this.overview.id });
  }

  private async choose(isFolder: boolean): Promise<void> {
    const files = await chooseFiles({ multiple: true, webkitdirectory: isFolder });
    await this.read(files.filter((file) => !/(^|\/)\./.test(file.webkitRelativePath)));
  }

  private async read(files: File[], field?: string): Promise<void> {
    if (files.length > MOST_FILES) throw new Error(`Open up to ${MOST_FILES} files at a time.`);
    // A pupil's file that cannot be read keeps its row.
    const unread = (file: File) => (error: unknown) => {
      if (files.length === 1) throw error;
      complain(error);
      return { name: file.name, bytes: new Uint8Array() };
    };
    await this.open(
      await Promise.all(files.map((file) => readFile(file).catch(unread(file)))),
      field,
    );
  }

  /** A level with a run and images opens as one. More files than that are a class's. */
  private async open(files: NamedFile[], field?: string, overview?: string): Promise<void> {
    const all = files.map((file) => ({ file, opened: openFile(file.name, file.bytes) }));
    const ofKind = (kind: string) => all.filter((f) => f.opened.kind === kind).map((f) => f.file);
    const [images, runs] = [ofKind("image"), ofKind("run")];
    const rest = all.filter(({ opened }) => opened.kind !== "image" && opened.kind !== "run");
    const levels = rest.map(({ file }) => file);
    if (levels.length > 1 || runs.length > 1) {
      const onOpen = (file: NamedFile) =>
        this.open([file, ...images], undefined, this.overview?.id);
      const onGallery = () => this.browse(collectionOf(`${levels.length} files`, levels, images));
      const marked = files.filter((file) => !images.includes(file));
      return this.survey(marksOf(marked, onOpen, onGallery));
    }
    const [first] = rest;
    if (first?.opened.kind === "refused") throw new Error(first.opened.message);
    if (first) {
      const collection = collectionOf(first.file.name, levels, images);
      const [text = "", ...more] = collection.texts;
      const isMany = more.length > 0 || countLevels(text) > 1;
      if (isMany && runs.length === 0 && !overview) return this.browse(collection);
      await this.edit({ text, file: collection.name, images: collection.images }, overview);
    }
    for (const file of first ? runs : [...images, ...runs]) {
      if (!(this.screen instanceof Workbench)) {
        throw new Error(`${file.name}: it is no level. Open its level first, and then this file.`);
      }
      if (runs.includes(file)) this.screen.useRun(file);
      else this.screen.useImage(file, field);
    }
  }

  private browse(collection: Collection): Promise<void> {
    return this.survey(galleryOf(collection, (opening) => this.edit(opening, this.overview?.id)));
  }
}

/** The texts and images of those files that have any. It throws if they are too long in all. */
function collectionOf(name: string, files: NamedFile[], images: NamedFile[]): Collection {
  const opened = files.map((file) => openFile(file.name, file.bytes));
  const texts = opened.flatMap((o) => (o.kind === "pack" ? o.sources : "text" in o ? o.text : []));
  if (texts.reduce((sum, { length }) => sum + length, 0) > LONGEST_TEXT) {
    throw new Error(`${name}: the studio opens up to ${LONGEST_TEXT / 1e6} million characters`);
  }
  return {
    name,
    texts,
    images: [...opened.flatMap((o) => ("images" in o ? o.images : [])), ...images],
  };
}

async function openingOf(link: string): Promise<Opening> {
  const shared = await unpackLink(link);
  return { ...shared, start: shared.input === undefined ? "play" : "watch" };
}

function remembered({ opening, ...place }: Place): Place {
  const parts = opening ? [opening.text, ...(opening.images ?? []).map(({ bytes }) => bytes)] : [];
  const size = parts.reduce((sum, { length }) => sum + length, 0);
  return size <= LONGEST_REMEMBERED ? { ...place, opening } : place;
}

function bareAddress(): string {
  return location.href.replace(/#.*/, "");
}
