// The first screen: starters, the author's drafts, and the examples.

import { type Child, el } from "../player/dom.ts";
import { download } from "../services/downloads.ts";
import type { Format, Sample } from "../types.ts";
import { drawThumbnail, samples } from "./compiler.ts";
import { iconButton, iconOf, inTurns } from "./controls.ts";
import { tell } from "./notices.ts";
import type { Opening, Screen } from "./screen.ts";
import { type Draft, Keeper, listDrafts, removeDraft } from "./stored/drafts.ts";
import { loadImages, removeImages, saveImages } from "./stored/images.ts";
import "./welcome.css";

const THUMBNAIL = { width: 440, height: 275 };

/** A longer draft is a collection, which would take too long to compile for a picture. */
const LONGEST_PICTURED = 100_000;

const GAMES: Record<Format, string> = { cave: "Cave", n: "N level", dungeon: "Dungeon" };

const PITCHES: Record<Format, string> = {
  cave: "Dig for gems under falling boulders.",
  n: "Run and jump a ninja past mines and drones.",
  dungeon: "Write rooms, keys and riddles.",
};

export interface WelcomeListener {
  onOpen(opening: Opening): void;
  onDraft(id: string): void;
  onChooseFiles(isFolder: boolean): void;
}

export class Welcome implements Screen {
  readonly element: HTMLElement;
  private readonly drafts = el("section", { "aria-label": "Your drafts" });
  /** The pictures that are still to be drawn, each with its level's text. */
  private readonly undrawn = new Map<HTMLCanvasElement, string>();
  private readonly onStorage = () => this.listDrafts();

  constructor(private readonly listener: WelcomeListener) {
    const all = samples();
    const group = (wanted: Sample["group"]) => all.filter(({ group }) => group === wanted);
    const blankOf = ({ format }: Sample) => group("blank").find((blank) => blank.format === format);
    const choose = (label: string, isFolder: boolean) =>
      el(
        "button",
        { onclick: () => listener.onChooseFiles(isFolder) },
        iconOf(isFolder ? "folder" : "open"),
        label,
      );
    this.element = el(
      "main",
      { class: "welcome" },
      el("h1", {}, "Make a level. Play it. Share it."),
      el("p", { class: "muted" }, "Choose a game to start from. Your work stays on this computer."),
      el("ul", { class: "starters" }, ...group("starter").map((s) => this.starter(s, blankOf(s)))),
      el(
        "div",
        { class: "opener" },
        el("span", {}, "Or drop or paste a level, a collection, or a whole class's files."),
        choose("Open files", false),
        choose("Open a folder", true),
      ),
      this.drafts,
      el(
        "section",
        { "aria-label": "Examples" },
        el("h2", {}, "Examples"),
        el("ul", {}, ...group("example").map((sample) => this.example(sample))),
      ),
    );
    addEventListener("storage", this.onStorage);
  }

  enter(): void {
    document.title = "mapc studio";
    this.listDrafts();
  }

  destroy(): void {
    removeEventListener("storage", this.onStorage);
    this.undrawn.clear();
    this.element.remove();
  }

  private card(text: string, name: string, detail: string, onclick: () => void, extra?: Child) {
    const canvas = el("canvas", THUMBNAIL);
    if (text.length <= LONGEST_PICTURED) this.undrawn.set(canvas, text);
    const words = [el("b", { dir: "auto" }, name), el("span", { class: "muted" }, detail)];
    return el("li", {}, el("button", { class: "tile", onclick }, canvas, ...words), extra);
  }

  private starter({ format, text }: Sample, blank: Sample | undefined): HTMLElement {
    const open = (text: string) => () => this.listener.onOpen({ text });
    const label = `Start empty: ${GAMES[format]}`;
    const empty =
      blank && el("button", { "aria-label": label, onclick: open(blank.text) }, "Start empty");
    return this.card(text, GAMES[format], PITCHES[format], open(text), empty);
  }

  private example({ format, name, text, win }: Sample): HTMLElement {
    const open = () => this.listener.onOpen({ text, input: win ?? undefined, start: "play" });
    return this.card(text, name || "Untitled", GAMES[format], open);
  }

  private listDrafts(): void {
    const { drafts, unreadable, fault } = listDrafts();
    const cards = drafts.map((draft) => {
      const { id, title, text, changed } = draft;
      const when = new Date(changed).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const remove = iconButton("remove", `Delete ${title}`, () => this.remove(draft));
      return this.card(text, title, when, () => this.listener.onDraft(id), remove);
    });
    for (const { id, stored } of unreadable) {
      const save = () => download(`draft-${id}.json`, stored);
      cards.push(this.card("", "Newer or damaged draft", "Click to download it", save));
    }
    this.drafts.hidden = cards.length === 0 && !fault;
    this.drafts.replaceChildren(el("h2", {}, "Your drafts"), el("ul", {}, ...cards));
    if (fault) this.drafts.append(el("p", { role: "alert" }, `${fault}, so drafts are not kept.`));
    inTurns(this.undrawn, ([canvas, text]) => {
      if (this.undrawn.delete(canvas)) drawThumbnail(canvas, text);
    });
  }

  private async remove({ id, changed: _, ...content }: Draft): Promise<void> {
    const images = await loadImages(id).catch(() => []);
    removeDraft(id);
    if (images.length > 0) await removeImages(id);
    this.listDrafts();
    const restore = async () => {
      new Keeper(id).save(content);
      if (images.length > 0) await saveImages(id, images);
      this.listDrafts();
    };
    tell(`Deleted “${content.title}”.`, { label: "Undo", act: restore });
  }
}
