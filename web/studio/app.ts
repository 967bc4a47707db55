// The bar at the top, which screen is under it, and where whatever is opened goes.

import { Arrival, Draft, isLink } from "#wasm";
import { el } from "../player/dom.ts";
import { embeddedFiles, fromModule, type NamedFile, toModule } from "../services/files.ts";
import type { Sample } from "../types.ts";
import { addressOf, type Place, placeOf, readAddress } from "./address.ts";
import { listenForArrivals, pasted, readChosen } from "./arrivals.ts";
import { Campaign, campaignInAddress } from "./campaign.ts";
import { Cards } from "./cards.ts";
import { chooseFiles, iconButton, iconOf, labelledButton } from "./controls.ts";
import { showHelp } from "./help.ts";
import { Marks } from "./marks.ts";
import { complain, dismissAll, guarded, mayDropWork, tell } from "./notices.ts";
import { Saving } from "./saving.ts";
import type { Screen, Setting } from "./screen.ts";
import { restoreTheme, switchTheme } from "./stored/choices.ts";
import { deletions, keepOpened, restoreAll } from "./stored/drafts.ts";
import { forgetCopyOf, Keeper, ownCopyOf } from "./stored/keeper.ts";
import { rescueUnsaved, takeUpRescued } from "./stored/rescue.ts";
import { Welcome } from "./welcome.ts";
import { Workbench } from "./workbench.ts";

const ELSEWHERE =
  "That address names a draft which this browser does not have. To share a level, use Copy link.";

const DELETED = "Another tab has deleted this draft. A change here, or Ctrl+S, keeps it again.";

const NEEDS_LEVEL = "That is a part of a level. Open the level that it is to go into first.";

export class App {
  private screen: Screen | undefined;
  /** The draft on show, and the view of it. */
  private open: { keeper: Keeper; place: Place } | undefined;
  /** The address of the link that it came from, which stays until it is changed. */
  private link: string | undefined;
  /** Files of runs that do not tell their level. They go to the one that is opened next. */
  private strays: NamedFile[] = [];
  /** Counts the moves, so that one which had to wait gives way to a later one. */
  private moves = 0;
  private readonly saving = new Saving();
  private readonly back = labelledButton("back", "All levels", () => this.goToList());
  private readonly heading = el("div", { class: "bar-heading" });
  private readonly actions = el("div", { class: "bar-actions" });
  private readonly onStatus = () => this.showStatus();

  constructor(parent: HTMLElement) {
    const home = el(
      "button",
      { class: "bare home", "aria-label": "mapc studio: start page", onclick: () => this.go() },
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
        el(
          "div",
          { class: "extra" },
          iconButton("theme", "Light or dark", switchTheme),
          iconButton("help", "Keys of the studio", showHelp),
        ),
      ),
      this.saving.warning,
    );
  }

  async begin(): Promise<void> {
    restoreTheme();
    const isFirstVisit = history.state === null && !location.hash;
    addEventListener("beforeunload", (event) => this.mayLeavePage() || event.preventDefault());
    // A phone closes a page with no `beforeunload`.
    addEventListener("pagehide", () => this.mayLeavePage());
    addEventListener("keydown", (event) => this.onKey(event), { capture: true });
    addEventListener("popstate", () => this.followAddress());
    deletions.onmessage = async () => {
      if (await this.open?.keeper.noticeDeletion()) tell(DELETED);
    };
    listenForArrivals(
      (files, field) => this.arrive(files, field),
      (clip) => (this.screen?.paste ? this.screen.paste(clip) : complain(NEEDS_LEVEL)),
    );
    await takeUpRescued();
    await this.followAddress();
    const files = isFirstVisit ? await embeddedFiles() : [];
    if (files.length === 0) return;
    history.replaceState("opened", "");
    await this.arrive(files).catch(complain);
  }

  /** The page has been loaded, or its address or its place in the history has changed. */
  private async followAddress(): Promise<void> {
    if (this.screen instanceof Campaign && this.screen.part === campaignInAddress()) {
      return this.screen.enter();
    }
    const [{ href }, { state }] = [location, history];
    const mayLeave = this.mayLeaveScreen();
    // Setting a field that was being typed in has written the old screen's address over this entry.
    if (href !== location.href) history.replaceState(state, "", href);
    if (!mayLeave) {
      const campaign = this.screen instanceof Campaign ? this.screen.address : undefined;
      history.pushState(null, "", campaign ?? addressOf(this.open?.keeper.id, this.open?.place));
      return;
    }
    const [move, asked, current] = [++this.moves, readAddress(), this.open?.keeper];
    if (asked) asked.draft = ownCopyOf(asked.draft);
    this.leave();
    try {
      if (location.hash.startsWith("#level=")) {
        const arrival = new Arrival(toModule(pasted(linkIn(location.hash))));
        return this.openArrival(arrival, location.href);
      }
      const isCurrent = asked && current?.id === asked.draft && !(await current.isStale());
      const keeper = isCurrent ? current : asked && (await Keeper.open(asked.draft));
      if (move !== this.moves) return;
      if (asked && !keeper) throw new Error(ELSEWHERE);
      this.show(keeper, keeper && (asked?.place ?? firstPlace(keeper.draft)));
    } catch (error) {
      if (move !== this.moves) return;
      this.show();
      complain(error);
    }
  }

  /** With no draft, goes to the first screen. It stays where it is if that cannot be shown. */
  private go(keeper?: Keeper, place?: Place, watched?: string): void {
    const before = this.open;
    if (!this.mayLeaveScreen()) return;
    if (keeper !== before?.keeper) this.strays = [];
    this.moves++;
    this.leave();
    try {
      this.show(keeper, place, true);
      if (watched !== undefined) this.screen?.watch?.(watched);
    } catch (error) {
      if (!this.screen) this.show(before?.keeper, before?.place);
      complain(error);
    }
  }

  private mayLeaveScreen(): boolean {
    this.screen?.settle?.();
    return !this.screen?.wouldLoseWork || mayDropWork(this.screen.leaving);
  }

  private goToList(): void {
    const { keeper, place } = this.open ?? {};
    if (place) this.go(keeper, placeOf(place.isFromMarks ? "marks" : "levels", listed(place)));
  }

  private leave(): void {
    const { screen } = this;
    screen?.settle?.();
    this.open?.keeper.removeEventListener("status", this.onStatus);
    [this.screen, this.open, this.link] = [undefined, undefined, undefined];
    screen?.destroy();
    if (screen) dismissAll();
  }

  private show(keeper?: Keeper, place?: Place, isNewEntry = false): void {
    const campaign = isNewEntry ? undefined : campaignInAddress();
    const start = () => (campaign === undefined ? this.welcome() : new Campaign(campaign));
    const screen: Screen = keeper && place ? this.viewOf(keeper, place) : start();
    if (isNewEntry) history.pushState(null, "", addressOf(keeper?.id, place));
    [this.screen, this.open] = [screen, keeper && place && { keeper, place }];
    keeper?.addEventListener("status", this.onStatus);
    this.back.hidden = !(screen instanceof Workbench && keeper && hasList(keeper.draft));
    this.heading.replaceChildren(screen.heading ?? "", this.saving.status);
    this.actions.replaceChildren(screen.actions ?? "");
    this.saving.warning.after(screen.element);
    screen.enter();
    this.showStatus();
  }

  private viewOf(keeper: Keeper, place: Place): Screen {
    const setting: Setting = {
      keeper,
      place,
      go: (place, watched) => {
        const { strays } = this;
        this.go(keeper, place, watched);
        if (strays.length > 0 && this.screen?.level) this.openRuns(strays);
      },
      onMove: (place) => {
        if (this.open?.keeper === keeper) this.open.place = place;
        // A second level may have been typed or pasted.
        this.back.hidden &&= !hasList(keeper.draft);
        this.showStatus();
      },
    };
    if (place.view === "marks") return new Marks(setting);
    return place.view === "levels" ? new Cards(setting) : new Workbench(setting);
  }

  private welcome(): Screen {
    return new Welcome({
      onSample: ({ group, text, win }: Sample) => {
        const place = placeOf("file", { plays: group === "example" });
        this.go(keepOpened(Draft.ofText(text, win)), place);
      },
      onGenerated: ({ text, win }) => {
        // Unlike a starter, it cannot be had again, so it is kept before it is changed.
        const keeper = new Keeper(Draft.ofGenerated(text, win));
        keeper.change();
        this.go(keeper, placeOf("file"));
      },
      onDraft: (keeper) => {
        forgetCopyOf(keeper.id);
        this.go(keeper, firstPlace(keeper.draft));
      },
      onChooseFiles: (isFolder) => this.choose(isFolder),
    });
  }

  /** A draft gets another id when another tab has changed it too, and the address must follow. */
  private showStatus(): void {
    const { keeper, place } = this.open ?? {};
    this.saving.show(keeper);
    if (!keeper) return;
    const address = (keeper.isKept ? undefined : this.link) ?? addressOf(keeper.id, place);
    if (address !== location.href) history.replaceState(null, "", address);
  }

  private choose = guarded(async (isFolder: boolean) => {
    const files = await chooseFiles({ multiple: true, webkitdirectory: isFolder });
    await this.arrive(await readChosen(files));
  });

  /** Levels are always a new draft, so that nothing that is opened can replace one. */
  private async arrive(files: NamedFile[], field?: string): Promise<void> {
    const arrival = new Arrival(toModule(files));
    if (arrival.restoredIds().length > 0) {
      const [{ length }, faults] = [arrival.restoredIds(), await restoreAll(arrival)];
      this.go();
      if (length > faults.length) tell(`Drafts in that file: ${length}. They are listed here.`);
      for (const fault of faults) complain(fault);
    } else {
      this.openArrival(arrival, undefined, field);
    }
  }

  /** `link` is the address on show, if that is what has arrived. */
  private openArrival(arrival: Arrival, link?: string, field?: string): void {
    const [draft, run] = [arrival.draft(), arrival.linkedRun()];
    const [runs, images] = [fromModule(arrival.runs()), fromModule(arrival.images())];
    if (draft) {
      const keeper = keepOpened(draft);
      const place = { ...firstPlace(draft), plays: arrival.isLink() };
      [this.link, this.strays] = [link, []];
      if (link) this.show(keeper, place);
      else this.go(keeper, place);
      if (this.open?.keeper !== keeper) return;
      if (run !== undefined) void guarded(() => this.screen?.watch?.(run))();
    }
    for (const fault of arrival.faults()) complain(fault);
    for (const image of images) {
      if (!this.screen?.useImage) throw needsLevel(image);
      this.screen.useImage(image, field);
    }
    if (runs.length > 0) this.openRuns(runs, draft !== undefined);
  }

  /** Gives runs to their levels, and plays the one if there is only one level to play it on. */
  private openRuns(files: NamedFile[], cameWithLevels = false): void {
    if (!this.open) throw needsLevel(files[0]);
    const { keeper, place } = this.open;
    const shown = this.screen?.level?.() ?? null;
    const { runs, strays, faults } = keeper.draft.openRuns(toModule(files), shown);
    if (runs.length > 0) cameWithLevels ? void keeper.save() : keeper.change();
    const own = runs.find(([at]) => at.file === shown?.file && at.level === shown.level);
    const [only] = runs.length === 1 && place.view !== "marks" ? runs : [];
    if (own) this.screen?.watch?.(own[1]);
    else if (only) this.go(keeper, placeOf(shown ? place.view : "level", only[0]), only[1]);
    else if (runs.length > 0 && place.view === "levels") this.redraw();

    if (runs.length > 1) tell(`${runs.length} levels have a run there. Each lists it under Runs.`);
    this.strays = files.filter(({ name }) => strays.includes(name) && place.view !== "marks");
    for (const { name } of this.strays)
      tell(`Choose a level, and ${name || "the run"} is played on it.`);
    for (const fault of faults) complain(fault);
  }

  private redraw(): void {
    const { keeper, place } = this.open ?? {};
    this.leave();
    this.show(keeper, place);
  }

  /** Keeps all that can be kept at once, and says whether that is all. */
  private mayLeavePage(): boolean {
    this.screen?.settle?.();
    return rescueUnsaved() && !this.screen?.wouldLoseWork;
  }

  private onKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s" || !this.open) return;
    event.preventDefault();
    event.stopPropagation();
    this.screen?.settle?.();
    void this.saving.saveNow(this.screen?.wouldLoseWork);
  }
}

function firstPlace(draft: Draft): Place {
  if (draft.isClass()) return placeOf("marks");
  return placeOf(draft.hasSeveralLevels() ? "levels" : "file");
}

/** A file of one N level has a list too, where another can be added. */
function hasList(draft: Draft): boolean {
  return draft.hasSeveralLevels() || draft.canBeArranged();
}

/** In a list, the level is the one that was open last. */
function listed({ file, level }: Place): Partial<Place> {
  return { file, level };
}

/** It throws if an address that should hold a level has lost even the start of it. */
function linkIn(hash: string): string {
  if (!isLink(hash)) throw new Error("This link is damaged. Ask for it again, and copy all of it.");
  return hash;
}

function needsLevel(file: NamedFile | undefined): Error {
  return new Error(
    `${file?.name || "This"} is no level. Open its level first, and then this file.`,
  );
}
