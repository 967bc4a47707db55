// One text beside its level. Every change, typed or drawn, goes through the text.

import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { el, setText } from "../player/dom.ts";
import { type NamedFile, openFile, readFile, runFor, runsOf } from "../services/files.ts";
import type { Change, Checked, Span } from "../types.ts";
import { VisualEditor } from "./board/editor.ts";
import { compileAll, OpenText } from "./compiler.ts";
import { iconButton, labelledButton, setPressed } from "./controls.ts";
import { guarded, tell } from "./notices.ts";
import { Playing } from "./playing.ts";
import { Problems } from "./problems.ts";
import { Saving } from "./saving.ts";
import type { Opening, Screen } from "./screen.ts";
import { downloadMenu, linkMenu, type Work } from "./sharing.ts";
import { splitter } from "./splitter.ts";
import { freeName } from "./stored/images.ts";
import { TextPane } from "./text.ts";
import "./workbench.css";

/** A text that takes more milliseconds than this to check is checked when typing pauses. */
const QUICK_CHECK = 100;
const PAUSE = 300;

/** Below this width the text and the level take turns. workbench.css has the same number. */
const narrow = matchMedia("(width < 900px)");

const KEPT = "The text and the last win are saved in this browser. Download gives you a file.";

type Mode = "draw" | "play";

export class Workbench implements Screen {
  readonly element: HTMLElement;
  readonly heading: HTMLElement;
  readonly actions: HTMLElement;
  private readonly compiler: OpenText;
  private readonly text: TextPane;
  private readonly problems: Problems;
  private readonly editor: VisualEditor;
  private readonly playing = new Playing({
    onWatch: () => this.switchTo("play"),
    onWin: () => this.keep(),
  });
  private readonly saving: Saving;
  private readonly title = el("h1", { dir: "auto" });
  private readonly levels = el("select", {
    "aria-label": "Level",
    onchange: () => this.chooseLevel(this.levels.selectedIndex),
  });
  private readonly stale = el("div", { class: "banner stale", hidden: true });
  private readonly undo = iconButton(
    "undo",
    "Undo (Ctrl+Z)",
    () => this.editor.undoPoint() || undo(this.text.view),
  );
  private readonly redo = iconButton("redo", "Redo (Ctrl+Y)", () => redo(this.text.view));
  private readonly tabs = {
    text: labelledButton("text", "Text", () => this.showText(!this.isTextShown)),
    draw: labelledButton("draw", "Draw", () => this.switchTo("draw")),
    play: labelledButton("play", "Play", () => this.switchTo("play")),
  };
  private readonly listening = new AbortController();
  private images: NamedFile[];
  private checked!: Checked;
  private level = 0;
  private mode: Mode = "draw";
  private isTextShown = !narrow.matches;
  /** Set from a change of the text until it has been compiled, and all has caught up. */
  private due: { cancel(): void } | undefined;
  private checkTime = 0;
  /** Under Play, the visual editor is out of sight and does not follow the text. */
  private isEditorBehind = false;

  constructor(
    id: string,
    private readonly opening: Opening,
    onKept: (id: string) => void,
  ) {
    // The editor has one kind of line end, and the compiler must count as it does.
    const text = opening.text.replace(/\r\n?/g, "\n");
    this.saving = new Saving(id, onKept);
    this.images = opening.images ?? [];
    this.compiler = new OpenText(text);
    for (const image of this.images) this.compiler.addImage(image);
    this.text = new TextPane(text, this.compiler, {
      onChange: () => this.onChange(),
      onCursor: (at) => this.onCursor(at),
      onPoint: (at) => this.pointAt(at),
    });
    this.problems = new Problems(this.text);
    this.editor = new VisualEditor(this.compiler, {
      onChange: (change) => this.apply(change),
      onPoint: (spans, isPressed) => this.markText(spans, isPressed),
      onImage: guarded(async (files, field) => {
        for (const file of files) this.useImage(await readFile(file), field);
      }),
    });

    const work = () => this.work();
    this.heading = el("div", { class: "heading" }, this.title, this.levels, this.saving.status);
    this.actions = el("div", {}, this.undo, this.redo, linkMenu(work), downloadMenu(work));
    const textSide = el("div", { class: "text-side" }, this.text.view.dom, this.problems.element);
    const tabs = el("div", { class: "tabs" }, ...Object.values(this.tabs));
    this.element = el(
      "main",
      { class: "workbench" },
      this.saving.warning,
      textSide,
      splitter(textSide),
      el("div", { class: "level-bar" }, tabs, this.playing.buttons),
      el(
        "div",
        { class: "level-side" },
        this.playing.report,
        el("div", { class: "stage" }, this.editor.element, this.playing.element, this.stale),
      ),
    );
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
    // What is typed in a field of the form is set when the field is left.
    addEventListener("beforeunload", () => this.editor.finish(), { signal });
    narrow.addEventListener("change", () => this.showText(!narrow.matches), { signal });
  }

  enter(): void {
    const { input, start } = this.opening;
    this.check();
    this.playing.know(input ?? this.checked.demo ?? undefined);
    this.switchTo(start && this.checked.isSound ? "play" : "draw");
    if (!this.checked.isSound) this.showText(true);
    if (this.saving.isBehind) this.keep();
    if (start === "watch") void guarded(() => this.playing.watch(input))();
  }

  destroy(): void {
    this.editor.finish();
    this.listening.abort();
    this.due?.cancel();
    this.playing.destroy();
    this.editor.board.destroy();
    this.text.view.destroy();
    this.element.remove();
    this.compiler.free();
  }

  /** Plays a demo, a movie or a save on this level, or on the one that its name tells. */
  useRuns([file, ...others]: NamedFile[]): void {
    if (!file) return;
    const { name } = file;
    if (others.length > 0) tell(`A level plays one run at a time. This is ${name}.`);
    const runs =
      this.checked.levels.length > 1 ? runsOf(compileAll([this.text.text], []), file) : [];
    if (runs[0] && !runs.some(({ level }) => level === this.level)) this.chooseLevel(runs[0].level);
    const { pack } = this.work();
    if (!pack) throw new Error(`${name}: a run can be played once the level has no errors`);
    const { input, warning } =
      runs.find(({ level }) => level === this.level) ?? runFor(pack, 0, file);
    if (warning) tell(warning);
    this.playing.watch(input);
  }

  /** Adds an image to the level. If the text does not name it yet, it goes in a field. */
  useImage(image: NamedFile, field?: string): void {
    const opened = openFile(image.name, image.bytes);
    if (opened.kind !== "image") throw new Error(`${image.name}: it is not a PNG, JPEG or GIF`);
    if (this.checked.format !== "n") throw new Error(`${image.name}: only N levels show images`);
    const isNamed = this.text.text.includes(image.name);
    const name = isNamed && field === undefined ? image.name : freeName(image, this.images);
    this.images = [...this.images.filter((other) => other.name !== name), { ...image, name }];
    this.compiler.addImage({ ...image, name });
    this.keep();
    this.check();
    this.updateEditor();
    if (field !== undefined || !isNamed) this.editor.useImage(name, field);
  }

  private work(): Work {
    if (this.due) this.check();
    const [{ format, levels, isSound }, { level }, { text }] = [this.checked, this, this.text];
    const span = levels.length > 1 ? levels[level]?.span : undefined;
    const levelText = text.slice(span?.start, span?.end);
    const images = this.images.filter(({ name }) => text.includes(name));
    const pack = isSound ? this.compiler.pack() : undefined;
    return {
      title: this.name,
      format,
      text,
      images,
      level,
      levelText,
      pack,
      run: this.playing.run(),
    };
  }

  private get name(): string {
    const [{ levels }, { file }] = [this.checked, this.opening];
    const own = levels.length > 1 ? file : levels[0]?.name;
    return own || file || "Untitled";
  }

  private onChange(): void {
    // The text is safe before the compiler is asked about it.
    this.keep();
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
    this.checked = this.compiler.check(this.level);
    this.level = this.checked.level;
    this.playing.setLevel(this.compiler.pack(), this.checked);
    this.editor.board.repaint();
    if (this.mode === "play") this.playing.load();
    this.checkTime = performance.now() - began;
  }

  /** Brings all but the level's picture up to date with what has been compiled. */
  private catchUp(): void {
    const [began, wasChanged, oldName] = [performance.now(), this.due, this.title.textContent];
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
    this.undo.disabled = undoDepth(this.text.view.state) === 0;
    this.redo.disabled = redoDepth(this.text.view.state) === 0;
    setText(this.title, this.name);
    document.title = `${this.name} · mapc studio`;
    this.listLevels(levels.map(({ name }, at) => name || `Level ${at}`));
    if (wasChanged && this.name !== oldName) this.keep();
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
    this.levels.selectedIndex = this.level;
    this.levels.hidden = names.length < 2;
  }

  private keep(): void {
    // A draft opens at its first level, so only that one's run is kept.
    const input = this.level === 0 ? this.playing.known : undefined;
    const [title, file, { text }] = [this.name, this.opening.file ?? "", this.text];
    this.saving.save({ title, file, text, input }, this.images);
  }

  private apply(change: Change): string | null {
    if (this.due) this.check();
    const { edits, select } = this.compiler.apply(change);
    this.text.edit(edits);
    this.check();
    return select;
  }

  private chooseLevel(level: number): void {
    this.showLevel(level);
    const span = this.checked.levels[level]?.span;
    if (span) this.text.reveal(span);
  }

  private showLevel(level: number): void {
    this.level = level;
    this.check();
    this.editor.select(undefined);
    this.playing.know(this.checked.demo ?? undefined);
  }

  private onCursor(at: number): void {
    // Until the next check, what is known of the level is about another text.
    if (this.due) return;
    const level = this.checked.levels.findIndex(({ span }) => span.start <= at && at < span.end);
    if (level >= 0 && level !== this.level) this.showLevel(level);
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
      target.closest(".cm-editor, :is(input[type=text], textarea):not(.is-set), .player") !== null;
    const key = event.key.toLowerCase();
    if (key === "enter") this.switchTo(this.mode === "draw" ? "play" : "draw");
    else if (key === "s") tell(KEPT);
    else if (key === "z" && !hasOwn && event.shiftKey) redo(this.text.view);
    else if (key === "z" && !hasOwn) this.editor.undoPoint() || undo(this.text.view);
    else if (key === "y" && !hasOwn) redo(this.text.view);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
