// A file, or one level's part of it, beside the level. Every change, typed or drawn, goes through the text.

import { Draft, withoutSavedGame } from "#wasm";
import { el, setText } from "../player/dom.ts";
import { type NamedFile, readFile } from "../services/files.ts";
import type { Change, Checked, Edited, LevelAt, Span } from "../types.ts";
import { VisualEditor } from "./board/editor.ts";
import { OpenText } from "./compiler.ts";
import {
  iconButton,
  labelledButton,
  setPressed,
  shortcutKey,
  type Travel,
  travelKey,
} from "./controls.ts";
import { levelDownloads } from "./downloads.ts";
import { FileText } from "./file-text.ts";
import type { OpenLevel } from "./level.ts";
import { linkMenu } from "./links.ts";
import { dismissAll, guarded, mayDropWork, tell } from "./notices.ts";
import { Playing } from "./playing.ts";
import { Problems } from "./problems.ts";
import { Reviewing } from "./reviewing.ts";
import type { Screen, Setting } from "./screen.ts";
import { splitter } from "./splitter.ts";
import { chooseNText, wantsNText } from "./stored/choices.ts";
import { TextPane } from "./text.ts";
import "./workbench.css";

/** A text that takes more milliseconds than this to check is checked when typing pauses. */
const QUICK_CHECK = 100;
const PAUSE = 300;

/** Below this width the text and the level take turns. workbench.css has the same number. */
const narrow = matchMedia("(width < 900px)");

/** The index of a level that its file no longer has. */
const NO_LEVEL = 2 ** 32 - 1;

type Mode = "draw" | "play";

export class Workbench implements Screen {
  readonly element: HTMLElement;
  readonly heading: HTMLElement;
  readonly actions: HTMLElement;
  private readonly compiler: OpenText;
  private readonly text: TextPane;
  private readonly problems: Problems;
  private readonly editor: VisualEditor;
  private readonly playing: Playing;
  private readonly reviewing = new Reviewing({
    level: () => {
      this.switchTo("draw");
      const hasSavedGame = withoutSavedGame(this.file.text) !== undefined;
      return { pack: this.openLevel().pack, hasSavedGame };
    },
    annotate: (pack, findings, chosen) => {
      this.compiler.annotate(pack, findings, chosen);
      this.editor.board.repaint();
    },
    onWatch: (input) => this.watch(input),
  });
  private readonly file: FileText;
  /** Whether only one level's part of the file is on show. */
  private readonly isCard: boolean;
  private readonly title = el("h1", { dir: "auto" });
  private readonly levels = el("select", {
    "aria-label": "Level",
    onchange: () => this.chooseLevel(this.levels.selectedIndex),
  });
  private readonly stale = el("div", { class: "banner stale", hidden: true });
  private readonly undo = iconButton("undo", "Undo (Ctrl+Z)", () => this.travel("undo"));
  private readonly redo = iconButton("redo", "Redo (Ctrl+Y)", () => this.travel("redo"));
  private readonly tabs = {
    text: labelledButton("text", "Text", () => this.toggleText()),
    draw: labelledButton("draw", "Draw", () => this.switchTo("draw")),
    play: labelledButton("play", "Play", () => this.switchTo("play")),
  };
  private readonly listening = new AbortController();
  private checked!: Checked;
  /** The index of the level among those of the text on show. */
  private index = 0;
  private mode: Mode = "draw";
  private isTextShown = !narrow.matches;
  /** Set from a change of the text until it has been compiled, and all has caught up. */
  private due: { cancel(): void } | undefined;
  private checkTime = 0;
  /** Under Play, the visual editor is out of sight and does not follow the text. */
  private isEditorBehind = false;

  /** It throws if the file is no text. */
  constructor(private readonly setting: Setting) {
    const { keeper, place } = setting;
    this.file = FileText.of(keeper, place.file);
    const spans = place.view === "level" ? keeper.draft.spans(place.file) : [];
    const part = spans.length > 1 ? spans[place.level] : undefined;
    this.isCard = part !== undefined;
    this.index = part ? 0 : place.level;
    this.compiler = new OpenText(this.file.state.sliceDoc(part?.start, part?.end));
    this.compiler.setImages(keeper.draft.images(place.file));
    this.file.onImages = () => this.onImages();
    this.text = new TextPane(this.file, part, this.compiler, {
      onChange: () => this.onChange(),
      onTravel: (way) => this.travel(way),
      onUndone: (at) => this.onUndone(at),
      onElsewhere: (at) => queueMicrotask(() => this.goTo(at)),
      onCursor: (at) => this.onCursor(at),
      onPoint: (at) => this.pointAt(at),
    });
    this.playing = new Playing(keeper, {
      level: () => this.openLevel(),
      picture: () => {
        const bounds = this.compiler.describe()?.bounds;
        return (
          bounds && {
            bounds,
            draw: (canvas, ...size) => this.compiler.draw(canvas, bounds, ...size),
          }
        );
      },
      onWatch: () => this.switchTo("play"),
      onReset: () => this.resetDungeon(),
    });
    this.problems = new Problems(this.text);
    this.editor = new VisualEditor(this.compiler, {
      onChange: (change) => this.apply(change),
      onPoint: (spans, isPressed) => this.markText(spans, isPressed),
      onImage: guarded(async (files, field) => {
        for (const file of files) this.useImage(await readFile(file), field);
      }),
    });

    const level = () => this.openLevel();
    this.heading = el("div", { class: "heading" }, this.title, this.levels);
    this.actions = el("div", {}, this.undo, this.redo, linkMenu(level), levelDownloads(level));
    const textSide = el("div", { class: "text-side" }, this.text.view.dom, this.problems.element);
    const tabs = el("div", { class: "tabs" }, ...Object.values(this.tabs));
    this.playing.buttons.append(this.reviewing.button);
    this.element = el(
      "main",
      { class: "workbench" },
      textSide,
      splitter(textSide),
      el("div", { class: "level-bar" }, tabs, this.playing.buttons),
      el(
        "div",
        { class: "level-side" },
        this.playing.report,
        this.reviewing.element,
        el("div", { class: "stage" }, this.editor.element, this.playing.element, this.stale),
      ),
    );
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
    keeper.addEventListener("status", () => this.onStatus(), { signal });
    narrow.addEventListener("change", () => this.showText(this.hasTextAtFirst), { signal });
  }

  enter(): void {
    this.check();
    this.isTextShown = this.hasTextAtFirst;
    this.switchTo(this.setting.place.plays && this.checked.isSound ? "play" : "draw");
    if (!this.checked.isSound) this.showText(true);
    if (this.index > 0) this.revealLevel();
  }

  settle(): void {
    this.editor.finish();
    this.playing.settle();
    this.file.rememberHistory();
  }

  get wouldLoseWork(): boolean {
    return this.editor.hasRefusedValue;
  }

  destroy(): void {
    this.listening.abort();
    this.due?.cancel();
    this.file.onImages = undefined;
    this.reviewing.close();
    this.playing.destroy();
    this.editor.destroy();
    this.text.destroy();
    this.element.remove();
    this.compiler.free();
  }

  /** Typing may have added or broken levels, so in a card the file is asked which one this is now. */
  level(): LevelAt {
    if (this.due) this.check();
    const [{ keeper, place }, own] = [this.setting, this.spanInFile];
    if (!this.isCard) return { file: place.file, level: this.index };
    const overlaps = ({ start, end }: Span) => Math.max(start, own.start) < Math.min(end, own.end);
    const level = keeper.draft.spans(place.file).findIndex(overlaps);
    const isLevel = level >= 0 && this.checked.levels.length > 0;
    return { file: place.file, level: isLevel ? level : NO_LEVEL };
  }

  watch(input: string): void {
    this.playing.watch(input);
  }

  paste(clip: string): void {
    this.switchTo("draw");
    this.editor.paste(clip);
  }

  /** Adds an image to the level. If the level does not name it yet, it goes in a field. */
  useImage({ name, bytes }: NamedFile, field?: string): void {
    Draft.checkImage(name, bytes);
    if (this.checked.format !== "n") throw new Error(`${name}: only N levels show images`);
    const { file, level } = this.level();
    this.file.setImage(name, bytes);
    if (field !== undefined || !this.setting.keeper.draft.usesImage(file, level, name)) {
      this.editor.useImage(name, field);
    }
  }

  private openLevel(): OpenLevel {
    this.editor.finish();
    this.playing.settle();
    const [{ file, level }, { draft }] = [this.level(), this.setting.keeper];
    const pack = this.checked.isSound && level !== NO_LEVEL ? this.compiler.pack() : undefined;
    const runs = () => (pack ? draft.runs(file, level, this.playing.run()) : []);
    const [{ format }, { isCard, name: title }] = [this.checked, this];
    return { draft, file, level, title, format, isCard, pack, runs };
  }

  private get name(): string {
    const [{ levels }, { keeper, place }] = [this.checked, this.setting];
    const own = levels.length > 1 && !this.isCard ? "" : levels[this.index]?.name;
    return own || keeper.draft.path(place.file) || "Untitled";
  }

  /** Where it is in its file, as long as typing has broken no level. Unlike `level`, this is quick. */
  private get indexInFile(): number {
    return this.index + (this.isCard ? this.setting.place.level : 0);
  }

  private get spanInFile(): Span {
    const [{ levels }, { start, view }] = [this.checked, this.text];
    const own = levels.length > 1 ? levels[this.index]?.span : undefined;
    let end = own?.end ?? view.state.doc.length;
    // As in the draft's own spans, the line ends after a level are no part of it.
    while (end > 0 && view.state.sliceDoc(end - 1, end) === "\n") end--;
    return { start: start + Math.min(own?.start ?? 0, end), end: start + end };
  }

  private onImages(): void {
    this.compiler.setImages(this.setting.keeper.draft.images(this.setting.place.file));
    this.check();
    this.updateEditor();
  }

  private onChange(): void {
    this.due?.cancel();
    if (this.checkTime < QUICK_CHECK) {
      // The level is what the author looks at, so all else waits until that has been painted.
      const frame = requestAnimationFrame(() => {
        this.compile();
        this.later(() => this.catchUp(), 0);
      });
      this.due = { cancel: () => cancelAnimationFrame(frame) };
    } else {
      this.later(() => this.check(), PAUSE);
    }
  }

  private later(work: () => void, delay: number): void {
    const timer = setTimeout(work, delay);
    this.due = { cancel: () => clearTimeout(timer) };
  }

  /** Compiles the text, and brings everything up to date with it. */
  private check(): void {
    this.compile();
    this.catchUp();
  }

  /** Compiles the text, and shows the level. */
  private compile(): void {
    const began = performance.now();
    this.checked = this.compiler.check(this.index);
    this.index = this.checked.level;
    this.playing.setLevel(this.compiler.pack(), this.checked);
    this.reviewing.setLevel(this.checked);
    const { keeper, place } = this.setting;
    const at = { file: place.file, level: this.indexInFile };
    const isAlone = !this.isCard && this.checked.levels.length < 2;
    if (keeper.draft.show(this.compiler, at, this.spanInFile, isAlone)) void keeper.save();
    this.editor.board.repaint();
    if (this.mode === "play") this.playing.load();
    this.checkTime = performance.now() - began;
  }

  /** Brings all but the level's picture up to date with what has been compiled. */
  private catchUp(): void {
    const began = performance.now();
    const { levels, problems, isSound } = this.checked;
    this.due?.cancel();
    this.due = undefined;
    this.text.underline(problems);
    this.problems.show(problems, this.checked.headings);
    this.isEditorBehind = true;
    if (this.mode === "draw") this.updateEditor();
    this.pointAt(null);

    this.stale.hidden = isSound;
    const hasLevel = isSound || this.compiler.pack() !== undefined;
    setText(
      this.stale,
      hasLevel ? "Error: this is the last good level" : "Mend the error to see the level",
    );
    this.undo.disabled = !this.file.canUndo;
    this.redo.disabled = !this.file.canRedo;
    this.showHasRuns();
    setText(this.title, this.name);
    document.title = `${this.name} · mapc studio`;
    this.listLevels(levels.map(({ name }, at) => name || `Level ${at}`));
    this.tellPlace();
    this.checkTime += performance.now() - began;
  }

  private updateEditor(): void {
    if (this.isEditorBehind) this.editor.show(this.checked.format);
    this.isEditorBehind = false;
  }

  private listLevels(names: string[]): void {
    const { options } = this.levels;
    if (names.length !== options.length || names.some((name, at) => name !== options[at]?.label)) {
      this.levels.replaceChildren(...names.map((label) => el("option", { label })));
    }
    this.levels.selectedIndex = this.index;
    this.levels.hidden = names.length < 2;
  }

  private onStatus(): void {
    this.showHasRuns();
    // The player has no way to wait for storage, so it may just have said "saved".
    const { fault } = this.setting.keeper;
    if (fault && this.setting.keeper.isKept) this.playing.announce(`Not saved. ${fault}`);
  }

  private showHasRuns(): void {
    this.playing.setHasRuns(this.setting.keeper.draft.shownHasRuns());
  }

  private tellPlace(): void {
    const { place, onMove } = this.setting;
    onMove({ ...place, level: this.indexInFile, plays: this.mode === "play" });
  }

  private apply(change: Change): Edited {
    const { level } = this.level();
    const edited = this.compiler.apply(this.file.text, level, change);
    this.file.edit(edited.edits);
    this.check();
    return edited;
  }

  private resetDungeon(): void {
    const [old, text] = [this.file.text, withoutSavedGame(this.file.text)];
    if (text !== undefined) this.file.edit([{ span: { start: 0, end: old.length }, text }]);
  }

  /** Where undo or redo rearranges the file, it stays with the level on show, and says what happened. */
  private travel(way: Travel): void {
    if (way === "undo" && this.editor.undoPoint()) return;
    const [{ level }, { place, go }] = [this.level(), this.setting];
    const holdsMore = this.isCard && this.checked.levels.length > 1;
    const [words, places] = this.file.travel(way) ?? [];
    // Levels that were typed into a card, or out of it, are simply text there.
    if (places?.[level] === undefined || holdsMore) return;
    const shown = places[level] ?? Math.max(level - 1, 0);
    if (this.isCard) go({ ...place, level: shown, plays: this.mode === "play" });
    else this.showLevel(shown);
    tell(`${way === "undo" ? "Undone" : "Redone"}: ${words}.`);
  }

  /** Shows the level in which something has been undone. */
  private onUndone(at: number): void {
    if (this.checked.levels.length < 2) return;
    this.check();
    const index = this.checked.levels.findIndex(({ span }) => span.start <= at && at <= span.end);
    if (index >= 0 && index !== this.index) this.showLevel(index);
  }

  /** The same where that is in another part of the file. What is in no level needs all of it. */
  private goTo(at: number): void {
    // It has already followed its level to another card.
    if (this.listening.signal.aborted) return;
    const { keeper, place, go } = this.setting;
    const spans = keeper.draft.spans(place.file);
    const level = spans.findIndex(({ start, end }) => start <= at && at <= end);
    go({ ...place, plays: false, ...(level < 0 ? { view: "file" } : { level }) });
    if (level !== place.level) tell("That change was made here.");
  }

  private chooseLevel(index: number): void {
    this.showLevel(index);
    this.revealLevel();
  }

  private revealLevel(): void {
    const span = this.checked.levels[this.index]?.span;
    if (span) this.text.reveal(span);
  }

  private showLevel(index: number): void {
    this.editor.finish();
    if (this.wouldLoseWork && !mayDropWork()) {
      this.levels.selectedIndex = this.index;
      return;
    }
    dismissAll();
    this.index = index;
    this.check();
    this.editor.select(undefined);
  }

  private onCursor(at: number): void {
    // Until the next check, what is known of the level is about another text.
    if (this.due) return;
    const index = this.checked.levels.findIndex(({ span }) => span.start <= at && at < span.end);
    if (index >= 0 && index !== this.index) this.showLevel(index);
    if (this.isEditorBehind) return;
    this.editor.selectAt(at);
    this.pointAt(at);
  }

  /** With no offset, marks what is at the cursor while the text has the keyboard. */
  private pointAt(at: number | null): void {
    const { hasFocus, state } = this.text.view;
    this.editor.board.pointAt(at ?? (hasFocus ? state.selection.main.head : null));
  }

  private markText(spans: Span[], isPressed: boolean): void {
    if (this.due) return;
    this.text.mark(spans);
    if (!isPressed) return;
    this.pointAt(null);
    if (spans[0]) this.text.reveal(spans[0]);
  }

  private switchTo(mode: Mode): void {
    this.editor.finish();
    if (this.due) this.check();
    this.mode = mode;
    this.tellPlace();
    this.editor.element.hidden = mode !== "draw";
    this.playing.element.hidden = mode !== "play";
    this.showText(this.isTextShown && !narrow.matches);
    if (mode === "play") {
      this.playing.load();
      this.playing.focus();
    } else {
      this.updateEditor();
      this.editor.board.element.focus();
    }
  }

  /** Whoever asks for all of a file of several levels has come for its text. */
  private get hasTextAtFirst(): boolean {
    const { format, levels } = this.checked;
    return !narrow.matches && (format !== "n" || levels.length > 1 || wantsNText());
  }

  private toggleText(): void {
    this.showText(!this.isTextShown);
    // On a narrow screen the button only goes between the text and the level.
    if (this.checked.format === "n" && !narrow.matches) chooseNText(this.isTextShown);
  }

  private showText(isShown: boolean): void {
    this.isTextShown = isShown;
    this.element.classList.toggle("has-text", isShown);
    const isLevelShown = !(isShown && narrow.matches);
    setPressed(this.tabs.text, isShown);
    setPressed(this.tabs.draw, isLevelShown && this.mode === "draw");
    setPressed(this.tabs.play, isLevelShown && this.mode === "play");
  }

  private onKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const target = event.target as HTMLElement;
    // Text fields have their own undo, and in play Ctrl and Z are keys of the game.
    const hasOwn =
      target.closest(":is(input[type=text], textarea):not(.is-set), .cm-textfield, .player") !==
      null;
    const way = travelKey(event);
    if (shortcutKey(event) === "enter") this.switchTo(this.mode === "draw" ? "play" : "draw");
    else if (way && !hasOwn) this.travel(way);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
