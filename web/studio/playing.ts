// The level in play, and the buttons that watch, list, find and improve its runs.

import { el } from "../player/dom.ts";
import { type Loading, Player } from "../player/player.ts";
import { areSameBytes } from "../services/files.ts";
import type { Checked, ListedRun, Question } from "../types.ts";
import { labelledButton } from "./controls.ts";
import { GoalDialog, type GoalSetting } from "./goal.ts";
import type { OpenLevel } from "./level.ts";
import { guarded } from "./notices.ts";
import { showRuns } from "./runs.ts";
import { Searching } from "./searching.ts";
import type { Keeper } from "./stored/keeper.ts";

const NO_WIN = "There is no win yet. Win the level, open a run, or ask whether it can be finished.";

export interface PlayingListener {
  level(): OpenLevel;
  picture(): Pick<GoalSetting, "bounds" | "draw"> | undefined;
  /** The player is to be brought into sight. */
  onWatch(): void;
  /** A dungeon's saved game is to be deleted. */
  onReset(): void;
}

export class Playing {
  readonly element = el("div", { class: "playing" });
  private readonly player: Player;
  private readonly searching = new Searching(() => this.setGoal());
  private readonly goal = new GoalDialog();
  readonly report = this.searching.element;
  private readonly replay = labelledButton(
    "play",
    "Watch the run",
    guarded(() => this.watchBest()),
  );
  private readonly list = labelledButton(
    "runs",
    "Runs",
    guarded(() => this.listRuns()),
  );
  private readonly solver = labelledButton(
    "solve",
    "Can it be finished?",
    guarded(() => this.solve()),
  );
  private readonly improver = labelledButton(
    "improve",
    "Improve this run",
    guarded(() => this.improve()),
  );
  private readonly aimer = labelledButton(
    "goal",
    "Set a goal",
    guarded(() => this.setGoal()),
  );
  readonly buttons = el(
    "div",
    { class: "questions" },
    this.replay,
    this.list,
    this.solver,
    this.improver,
    this.aimer,
  );
  private checked: Checked | undefined;
  private pack: Uint8Array | undefined;
  /** The pack that the player has. It gets a new one only while it is on show. */
  private loaded: Uint8Array | undefined;

  constructor(
    private readonly keeper: Keeper,
    private readonly listener: PlayingListener,
  ) {
    this.player = new Player(this.element, {
      store: keeper.store,
      isTesting: true,
      onReset: listener.onReset,
    });
  }

  /** A change of the text that leaves the level as it was leaves the game alone. */
  setLevel(pack: Uint8Array | undefined, checked: Checked): void {
    if (!this.pack || !pack || !areSameBytes(pack, this.pack)) {
      this.settle();
      this.pack = pack;
    }
    // A search goes on through a change that does not affect play, such as a new name.
    if (checked.identity !== this.checked?.identity) this.searching.dismiss();
    this.checked = checked;
    this.player.element.hidden = !pack;
    for (const button of [this.replay, this.solver, this.improver, this.aimer]) {
      button.disabled = !checked.isSound;
    }
    this.improver.hidden = this.aimer.hidden = checked.format === "dungeon";
  }

  /** Tells whether the draft has a run of the level. */
  setHasRuns(hasRuns: boolean): void {
    this.replay.hidden = !hasRuns && !this.checked?.demo;
  }

  /** Gives the player the level, if it does not have it yet. */
  load(): void {
    if (this.pack !== this.loaded) this.give();
  }

  /** It throws if the run is none of this game's. */
  watch(input: string): void {
    this.give({ input });
    this.listener.onWatch();
  }

  /** The run in the player, if that has the level as it is now. */
  run(): string | undefined {
    return this.loaded && this.loaded === this.pack ? this.player.run() : undefined;
  }

  /** Hands what has been won or edited to the draft. */
  settle(): void {
    this.player.settle();
  }

  announce(notice: string): void {
    this.player.announce(notice);
  }

  focus(): void {
    this.player.focus();
  }

  destroy(): void {
    this.searching.dismiss();
    this.player.destroy();
  }

  private give(runs: Pick<Loading, "input" | "ghosts"> = {}): void {
    const [{ pack }, demo] = [this, this.checked?.demo];
    if (!pack) return;
    const rivals = demo ? [{ name: "the level's demo", input: demo }] : [];
    this.player.load({ pack, level: 0, runs: rivals, ...runs });
    this.loaded = pack;
  }

  private watchBest(): void {
    const [best] = this.listener.level().runs();
    if (best) this.watch(best.input);
    else this.searching.say(NO_WIN);
  }

  private listRuns(): void {
    showRuns(this.listener.level(), {
      onWatch: ({ input }) => this.watch(input),
      onRace: ({ name, input }) => {
        this.give({ ghosts: [{ name, input }] });
        this.listener.onWatch();
      },
      onImprove: (run) => this.improve(run),
    });
  }

  private solve(): void {
    this.ask("Found by the search", "Looking for a way to win…", {});
  }

  private improve(chosen?: ListedRun): void {
    const wins = this.listener
      .level()
      .runs()
      .filter(({ isWin }) => isWin);
    const run = chosen ?? wins.find(({ isChosen }) => isChosen) ?? wins[0];
    if (run) this.ask("Improved by the search", "Looking for a faster run…", { runs: [run.input] });
    else this.searching.say(NO_WIN);
  }

  private setGoal(): void {
    const [{ pack, format, runs }, picture] = [this.listener.level(), this.listener.picture()];
    if (!pack || !picture) return;
    const [input, ticks] = [this.run(), this.player.ticks];
    this.goal.show({
      ...picture,
      pack,
      isCave: format === "cave",
      wins: runs().flatMap(({ isWin, input }) => (isWin ? [input] : [])),
      opening: input !== undefined && ticks > 0 ? { input, ticks } : undefined,
      onAsk: (question, words) =>
        this.ask(words ? `Found for: ${words}` : "Found by the search", "Searching…", question),
    });
  }

  /** What is found is kept under `name`. */
  private ask(name: string, words: string, question: Question): void {
    const { draft, file, level, pack } = this.listener.level();
    if (!pack) return;
    void this.searching.start(words, pack, question, {
      onFound: (input) => {
        draft.keepFound(file, level, pack, name, input);
        this.keeper.change();
      },
      onAnswer: (input) => this.watch(input),
      onMissed: (points) => {
        this.goal.missed = points;
      },
    });
  }
}
