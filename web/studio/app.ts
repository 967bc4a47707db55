// The bar at the top, which screen is under it, and where whatever is opened goes.

import { el } from "../player/dom.ts";
import { embeddedFiles, levelFiles, type NamedFile } from "../services/files.ts";
import { listenForArrivals } from "./arrivals.ts";
import { countLevels } from "./compiler.ts";
import { chooseFiles, iconButton, iconOf, labelledButton } from "./controls.ts";
import { showHelp } from "./help.ts";
import { complain, dismissOld, guarded, tell } from "./notices.ts";
import { type Collection, collectionOf, readAll, type Sorted, sorted } from "./opened.ts";
import { galleryOf, marksOf } from "./overviews.ts";
import type { Opening, Screen } from "./screen.ts";
import { findDraft, listDrafts, newId } from "./stored/drafts.ts";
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

/** A class's table, and its gallery. */
const OVERVIEWS_KEPT = 2;

const AS_OPENED = "This shows the files as they were opened. A level opens with your changes.";

export class App {
  private screen: Screen | undefined;
  /** The galleries and tables that can be gone back to, the latest last. */
  private readonly overviews = new Map<string, Screen>();
  /** The one on show, or that the draft on show was opened from. */
  private overview: string | undefined;
  /** The draft that each of their parts has been opened as. */
  private readonly partDrafts = new Map<string, string>();
  private readonly back = labelledButton("back", "All levels", () =>
    this.go({ overview: this.overview }),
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
      onFiles: guarded(async (files, field) => this.open(sorted(await readAll(files)), field)),
      onLink: guarded(async (link) => this.edit(await openingOf(link))),
    });
    const files = isFirstVisit ? await embeddedFiles() : [];
    if (files.length > 0) await this.open(sorted(files)).catch(complain);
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
    // If they cannot be read, the compiler tells which images are missing.
    const images = id !== undefined && findDraft(id) ? await loadImages(id).catch(() => []) : [];
    // Read after that wait, in which another tab may have changed it.
    const draft = id === undefined ? undefined : findDraft(id);
    if (draft) {
      const [{ text, file }, start] = [draft, opening?.start];
      const input = (start === "watch" ? opening?.input : undefined) ?? draft.input;
      opening = { text, file, input, start, images };
    }
    const from = this.overviews.get(overview ?? "");
    this.overview = overview;
    const onKept = (draft: string) => {
      // A field that is set as its screen is left must not rewrite the next screen's entry.
      if (this.screen !== screen) return;
      // The address of a link no longer tells what is on show.
      if (history.state?.draft !== draft || history.state.opening || location.hash) {
        history.replaceState({ draft, overview } satisfies Place, "", bareAddress());
      }
    };
    const old = this.screen;
    this.screen = undefined;
    if (old && [...this.overviews.values()].includes(old)) old.element.remove();
    else old?.destroy();
    const screen: Screen =
      id && opening ? new Workbench(id, opening, onKept) : (from ?? this.welcome());
    this.screen = screen;
    this.back.hidden = !from || from === screen;
    this.heading.replaceChildren(screen.heading ?? "");
    this.actions.replaceChildren(screen.actions ?? "");
    this.parent.querySelector(".bar")?.after(screen.element);
    dismissOld();
    screen.enter();
    if (screen === from && this.hasChangedPartOf(overview)) tell(AS_OPENED);
  }

  private welcome(): Screen {
    return new Welcome({
      onOpen: (opening) => this.edit(opening),
      onDraft: (draft) => this.go({ draft }),
      onChooseFiles: (isFolder) => this.choose(isFolder),
    });
  }

  /** Always a new draft, so that nothing that is opened can replace one. */
  private edit(opening: Opening): Promise<void> {
    return this.go({ draft: newId(), opening });
  }

  /** A part of the overview on show goes on with the draft that it became before. */
  private editPart(opening: Opening, part: string): Promise<void> {
    const key = `${this.overview}/${part}`;
    const draft = this.partDrafts.get(key) ?? newId();
    this.partDrafts.set(key, draft);
    return this.go({ draft, opening, overview: this.overview });
  }

  private hasChangedPartOf(overview: string | undefined): boolean {
    const drafts = new Set(listDrafts().drafts.map(({ id }) => id));
    return [...this.partDrafts].some(
      ([key, id]) => key.startsWith(`${overview}/`) && drafts.has(id),
    );
  }

  private async survey(screen: Screen): Promise<void> {
    const overview = newId();
    this.overviews.set(overview, screen);
    await this.go({ overview });
    for (const [id, old] of [...this.overviews].slice(0, -OVERVIEWS_KEPT)) {
      this.overviews.delete(id);
      old.destroy();
    }
  }

  private async choose(isFolder: boolean): Promise<void> {
    const files = await chooseFiles({ multiple: true, webkitdirectory: isFolder });
    await readAll(files)
      .then(sorted)
      .then((all) => this.open(all))
      .catch(complain);
  }

  /** A level with runs and images opens as one. Several levels' files are a class's. */
  private async open(files: Sorted, field?: string): Promise<void> {
    const { levels, runs, images } = files;
    if (levels.length > 1) return this.mark(files);
    if (levels[0]) {
      const collection = collectionOf(levels[0].name, files);
      const { texts, name: file, images } = collection;
      const [text = ""] = texts;
      if (texts.length > 1 || countLevels(text) > 1) await this.browse(collection);
      else await this.edit({ text, file, images });
    }
    const { screen } = this;
    const refuse = ({ name }: NamedFile) => {
      throw new Error(`${name}: it is no level. Open its level first, and then this file.`);
    };
    for (const image of levels[0] ? [] : images) {
      screen?.useImage ? screen.useImage(image, field) : refuse(image);
    }
    if (runs[0]) screen?.useRuns ? screen.useRuns(runs) : refuse(runs[0]);
  }

  private mark(files: Sorted): Promise<void> {
    const marked = levelFiles([...files.levels, ...files.runs]);
    const onOpen = (file: NamedFile) => {
      const { texts, images } = collectionOf(file.name, { ...files, levels: [file] });
      return this.editPart({ text: texts[0] ?? "", file: file.name, images }, file.name);
    };
    const onGallery = () => {
      const { overview } = this;
      const collection = collectionOf("Levels", { ...files, levels: marked });
      return this.browse(collection, () => this.go({ overview }));
    };
    return this.survey(marksOf(marked, guarded(onOpen), guarded(onGallery)));
  }

  private browse(collection: Collection, onMarks?: () => void): Promise<void> {
    const open = async (opening: Opening, part: string, run?: NamedFile) => {
      await this.editPart(opening, part);
      if (run) this.screen?.useRuns?.([run]);
    };
    return this.survey(galleryOf(collection, guarded(open), onMarks));
  }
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
