// The first screen: starters, the author's drafts, and the examples.

import { campaignParts } from "#wasm";
import { type Child, el } from "../player/dom.ts";
import { download } from "../player/download.ts";
import type { Format, Generated, Sample } from "../types.ts";
import { addressOfCampaign } from "./campaign.ts";
import { drawThumbnail, samples } from "./compiler.ts";
import { iconButton, iconOf, inTurns } from "./controls.ts";
import { Generating } from "./generating.ts";
import { complain, guarded } from "./notices.ts";
import type { Screen } from "./screen.ts";
import { backUp, deleteDraft, type Listed, listDrafts, undeleteDraft } from "./stored/drafts.ts";
import { Keeper } from "./stored/keeper.ts";
import { unreadable } from "./stored/rescue.ts";
import "./welcome.css";

const THUMBNAIL = { width: 440, height: 275 };

const WHERE =
  "Drafts live in this browser, and some browsers keep them only for this copy of the studio, or " +
  "only for a week after your last visit. A saved file opens again anywhere.";

const GAMES: Record<Format, string> = { cave: "Cave", n: "N level", dungeon: "Dungeon" };

const PITCHES: Record<Format, string> = {
  cave: "Dig for gems under falling boulders.",
  n: "Run and jump a ninja past mines and drones.",
  dungeon: "Write rooms, keys and riddles.",
};

export interface WelcomeListener {
  onSample(sample: Sample): void;
  onGenerated(level: Generated): void;
  onDraft(keeper: Keeper): void;
  onChooseFiles(isFolder: boolean): void;
}

export class Welcome implements Screen {
  readonly element: HTMLElement;
  private readonly drafts = el("section", { "aria-label": "Your drafts", hidden: true });
  private readonly opened = el("section", { "aria-label": "Opened lately", hidden: true });
  private readonly generating = new Generating(GAMES, (level) => this.listener.onGenerated(level));
  /** The list as it is shown. */
  private listed = "";
  /** The pictures that are still to be drawn, each with its level's text. */
  private readonly undrawn = new Map<HTMLCanvasElement, string>();
  /** Another tab may have changed the drafts meanwhile. */
  private readonly onFocus = () => this.listDrafts();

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
    const play = (name: string, part: number) =>
      el("a", { class: "button", href: addressOfCampaign(part) }, iconOf("play"), name);
    this.element = el(
      "main",
      { class: "welcome" },
      el("h1", {}, "Make a level. Play it. Share it."),
      el("p", { class: "muted" }, "Choose a game to start from. Your work stays on this computer."),
      el("ul", { class: "starters" }, ...group("starter").map((s) => this.starter(s, blankOf(s)))),
      el(
        "div",
        { class: "opener", role: "group", "aria-label": "Campaign" },
        el("span", {}, "Or play the campaign. Most of its levels are generated."),
        ...campaignParts().map(play),
      ),
      this.generating.element,
      el(
        "div",
        { class: "opener" },
        el("span", {}, "Or drop or paste a level, a collection, or a whole class's files."),
        choose("Open files", false),
        choose("Open a folder", true),
      ),
      this.drafts,
      this.opened,
      el(
        "section",
        { "aria-label": "Examples" },
        el("h2", {}, "Examples"),
        el("ul", {}, ...group("example").map((sample) => this.example(sample))),
      ),
    );
    addEventListener("focus", this.onFocus);
  }

  enter(): void {
    document.title = "mapc studio";
    void this.listDrafts();
  }

  destroy(): void {
    removeEventListener("focus", this.onFocus);
    this.generating.stop();
    this.undrawn.clear();
    this.element.remove();
  }

  private card(text: string, name: string, detail: string, onclick: () => void, extra?: Child) {
    const canvas = el("canvas", THUMBNAIL);
    if (text) this.undrawn.set(canvas, text);
    const words = [el("b", { dir: "auto" }, name), el("span", { class: "muted" }, detail)];
    return el("li", {}, el("button", { class: "tile", onclick }, canvas, ...words), extra);
  }

  private starter(starter: Sample, blank: Sample | undefined): HTMLElement {
    const { format, text } = starter;
    const open = (sample: Sample) => () => this.listener.onSample(sample);
    const label = `Start empty: ${GAMES[format]}`;
    const empty =
      blank && el("button", { "aria-label": label, onclick: open(blank) }, "Start empty");
    return this.card(text, GAMES[format], PITCHES[format], open(starter), empty);
  }

  private example(sample: Sample): HTMLElement {
    const { format, name, text } = sample;
    return this.card(text, name || "Untitled", GAMES[format], () => this.listener.onSample(sample));
  }

  private async listDrafts(): Promise<void> {
    const { drafts, fault } = await listDrafts();
    const listed = JSON.stringify([drafts, fault]);
    if (listed === this.listed || !this.element.isConnected) return;
    this.listed = listed;
    const kept = drafts.filter(({ isKept }) => isKept);
    const opened = drafts.filter(({ isKept, summary }) => !isKept && summary.isFromFile);
    const cards = kept.map((draft) => this.draft(draft));
    for (const [key, stored] of unreadable) {
      const save = () => download(`${key}.json`, stored);
      cards.push(this.card("", "Newer or damaged draft", "Click to download it", save));
    }
    const ids = kept.map(({ id }) => id);
    const saveAll = guarded(async () => download("mapc-drafts.zip", await backUp(ids)));
    this.drafts.hidden = cards.length === 0 && !fault;
    this.drafts.replaceChildren(
      el("h2", {}, "Your drafts"),
      el("ul", {}, ...cards),
      el(
        "div",
        { class: "opener" },
        fault
          ? el("span", { role: "alert" }, `${fault}, so drafts are not kept.`)
          : el("span", {}, WHERE),
        el("button", { onclick: saveAll }, iconOf("download"), "Save all drafts as a file"),
      ),
    );
    this.opened.hidden = opened.length === 0;
    this.opened.replaceChildren(
      el("h2", {}, "Opened lately"),
      el("ul", {}, ...opened.map((draft) => this.draft(draft))),
    );
    void inTurns(this.undrawn, ([canvas, text]) => {
      if (this.undrawn.delete(canvas)) drawThumbnail(canvas, text);
    });
  }

  /** A deleted draft keeps its place, so that a second click cannot hit its neighbour's bin. */
  private draft(draft: Listed): HTMLElement {
    const {
      id,
      changed,
      state,
      summary: { title, pictured },
    } = draft;
    const changing = (change: () => Promise<void>) =>
      guarded(() => change().then(() => this.listDrafts()));
    if (state === "deleted") {
      const restore = changing(() => undeleteDraft(id));
      const undo = el(
        "button",
        { "aria-label": `Undo deleting ${title}`, onclick: restore },
        "Undo",
      );
      return el("li", { class: "deleted" }, el("p", { dir: "auto" }, `Deleted “${title}”`), undo);
    }
    const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = iconButton(
      "remove",
      `Delete ${title}`,
      changing(() => deleteDraft(draft)),
    );
    const detail = `${draft.isCopy ? "A copy. " : ""}${state === "unsaved" ? "Not saved" : when}`;
    return this.card(
      pictured,
      title,
      detail,
      guarded(() => this.open(id)),
      remove,
    );
  }

  /** One that cannot be opened is handed over as it is. */
  private async open(id: string): Promise<void> {
    try {
      const keeper = await Keeper.open(id);
      if (keeper && this.element.isConnected) this.listener.onDraft(keeper);
      else await this.listDrafts();
    } catch (error) {
      complain(error);
      download(`draft-${id}.zip`, await backUp([id]));
    }
  }
}
