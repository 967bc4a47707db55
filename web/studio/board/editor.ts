// The visual editor: a toolbar, the board, the palette and the form. It is the same for every game.

import { el, messageOf } from "../../player/dom.ts";
import type {
  Change,
  Design,
  Edited,
  Flips,
  Format,
  Selection,
  Span,
  Thing,
  Tool,
} from "../../types.ts";
import type { OpenText } from "../compiler.ts";
import { shortcutKey } from "../controls.ts";
import { setMarked, unmarked } from "../marked.ts";
import { complain } from "../notices.ts";
import { Board } from "./board.ts";
import { ACROSS, Commands, DOWN } from "./commands.ts";
import { Form } from "./form.ts";
import { successor } from "./geometry.ts";
import { withSymmetry } from "./hand.ts";
import { Palette } from "./palette.ts";
import { isSeveral, NOTHING, type Picker, UNFLIPPED } from "./picking.ts";
import { Toolbar } from "./toolbar.ts";
import "./editor.css";

const PICKING: Record<Picker, string> = {
  select: "Choose something to draw with. Or click a thing to change it, and drag it.",
  area: "Drag round an area to select its tiles and things.",
  several:
    "Click things to select or deselect them, or drag round them. Drag one to move them all.",
};

const SELECTED =
  "Drag the selection or nudge it with the arrows. Mirror, copy or delete it. Esc lets go of it.";

const PASTING = "Click where the copy is to go. It can be mirrored first, and Esc drops it.";

const REFUSED = "A field has a value that the level cannot take. Mend it, or discard it.";

export interface EditorListener {
  /** Makes the change in the text, and gives what to select. It throws if it is refused. */
  onChange(change: Change): Edited;
  onPoint(spans: Span[], isPressed: boolean): void;
  onImage(files: File[], field: string): void;
}

export class VisualEditor {
  readonly element: HTMLElement;
  readonly board: Board;
  private readonly palette = new Palette((tool) => this.choose(tool));
  private readonly form = new Form({
    onSet: (field, value) => this.set(field, value),
    onImage: (field, files) => this.listener.onImage(files, field),
    onRemove: () => this.remove(),
    onDeselect: () => this.deselect(),
  });
  private readonly commands = new Commands({
    hasKeyboard: () => this.easel.contains(document.activeElement),
    copy: () => this.compiler.copy(this.selection),
    onSelectAll: () => this.selectAll(),
    onPaste: (clip) => this.paste(clip),
    onDelete: () => this.remove(),
    onCut: () => this.command(() => this.change({ kind: "delete", selection: this.selection })),
    onMirror: (flips) => this.mirror(flips),
  });
  private readonly toolbar: Toolbar = new Toolbar(this.commands.element, {
    onPicker: () => this.choose(undefined),
    onBrush: () => this.choose(this.paint ?? this.palette.usualPaint),
    onSymmetry: () => this.board.redraw(),
    onZoom: (factor) => this.board.zoomBy(factor),
  });
  private readonly easel: HTMLElement;
  private readonly advice = el("p", { class: "advice", "aria-live": "polite" });
  private format: Format | null = null;
  private design: Design | null = null;
  /** The one thing whose fields are on show. */
  private selected: Thing | undefined;
  /** That thing, or several, or an area. */
  private selection = NOTHING;
  /** Set while the text takes one of the editor's own changes, which says what to select. */
  private isChanging = false;
  private tool: Tool | undefined;
  private paint: Tool | undefined;

  constructor(
    private readonly compiler: OpenText,
    private readonly listener: EditorListener,
  ) {
    this.board = new Board(compiler, {
      hand: () => ({
        tool: this.tool,
        eraser: this.palette.eraser,
        picker: this.toolbar.picker,
        brush: this.toolbar.brush,
        snap: this.toolbar.snap,
        symmetry: this.toolbar.symmetry,
        selection: this.selection,
      }),
      mayPress: () => this.leaveForm(),
      onChange: (change) => this.change(change),
      onSelect: (thing) => this.showThing(thing),
      onPoint: (spans, isPressed) => listener.onPoint(spans, isPressed),
      onCursor: (words) => this.toolbar.showPlace(words),
      onAdvice: (words) => this.advise(words),
    });
    this.easel = el(
      "div",
      { class: "easel", onkeydown: (event) => this.onKey(event) },
      this.toolbar.element,
      this.board.element,
      this.advice,
      this.palette.element,
    );
    const whole = el("div", { class: "visual" }, this.easel, this.form.element);
    this.element = el("div", { class: "visual-frame" }, whole);
  }

  /** The text has been compiled again. */
  show(format: Format | null): void {
    const [before, old] = [this.design, this.selected];
    this.design = this.compiler.describe();
    if (format && format !== this.format) {
      this.format = format;
      this.paint = undefined;
      this.palette.show(format);
      this.board.camera.isMap = format === "dungeon";
      this.board.element.dataset.format = format;
      this.board.camera.fit(undefined);
      this.choose(undefined);
    }
    this.toolbar.showSnaps(this.design);
    this.board.show(this.design);
    if (this.isChanging) return;
    const thing = old && before && this.design ? successor(old, before, this.design) : undefined;
    if (old && !thing) this.form.discard();
    this.showThing(thing?.id);
  }

  /** Selects a thing afresh, as for another level. A refused value is given up. */
  select(id: string | undefined): void {
    this.form.discard();
    this.showThing(id);
  }

  /** Selects the thing that the text at an offset made, if it made just one. */
  selectAt(at: number): void {
    const isMade = ({ start, end }: Span) => start <= at && at <= end;
    const made = this.design?.things.filter(({ spans }) => spans.some(isMade)) ?? [];
    const id = made.length === 1 ? made[0]?.id : undefined;
    const isHeld = this.hasRefusedValue || this.board.hasPath;
    if (id !== this.selected?.id && !isHeld) this.select(id);
  }

  /** Puts into the text what is still under way: a field that is being typed in, and a path. */
  finish(): void {
    this.board.finish();
    this.form.finish();
  }

  /** Takes back the last point of a path that is being drawn. Says whether there was such a path. */
  undoPoint(): boolean {
    return this.board.undoPoint();
  }

  /** Whether a field holds what the level could not take, and so exists nowhere else. */
  get hasRefusedValue(): boolean {
    return this.form.hasRefusedValue;
  }

  /** Puts an image in a field of the form on show, or else in the level's first field for one. */
  useImage(name: string, field?: string): void {
    this.finish();
    if (field === undefined && !this.hasRefusedValue) this.showThing(undefined);
    const fields = this.compiler.form(null).flatMap(({ fields }) => fields);
    const id = field ?? fields.find(({ input }) => input.kind === "image")?.id;
    if (id === undefined) throw new Error(`${name}: only N levels can show images`);
    const thing = field === undefined ? undefined : this.selected?.id;
    this.change({ kind: "set", thing: thing ?? null, field: id, value: name });
  }

  /** Lets a copy follow the pointer, to be put down with a click. */
  paste(clip: string): void {
    this.command(() => {
      this.board.hold({ clip, flips: UNFLIPPED });
      this.advise(PASTING);
    });
  }

  destroy(): void {
    this.board.destroy();
    this.commands.destroy();
  }

  private showSelection(selection: Selection): void {
    if (!isSeveral(selection)) {
      this.showThing(selection.things[0]);
      // One thing floats too.
      if (this.selected) this.selection = selection;
      return;
    }
    const outline = this.compiler.outline(selection) ?? undefined;
    [this.selected, this.selection] = [undefined, selection];
    this.board.select(outline);
    this.commands.show(true);
    this.form.show(outline?.label, []);
    // Only a picker can take hold of it.
    if (this.tool) this.choose(undefined);
  }

  private showThing(id: string | undefined): void {
    const hadSeveral = isSeveral(this.selection);
    this.selected = this.design?.things.find((thing) => thing.id === id);
    this.selection = this.selected ? { ...NOTHING, things: [this.selected.id] } : NOTHING;
    this.board.select(this.selected);
    this.commands.show(this.selected !== undefined);
    if (hadSeveral) this.advise();
    this.form.show(this.selected?.label, this.compiler.form(this.selected?.id ?? null));
  }

  /** Sets what is typed in the form, and says whether the form may now give way to another. */
  private leaveForm(): boolean {
    this.form.finish();
    this.form.revealRefused();
    if (this.hasRefusedValue) this.advise(REFUSED);
    else if (this.advice.textContent === REFUSED) this.advise();
    return !this.hasRefusedValue;
  }

  private set(field: string, value: string): void {
    this.board.finish();
    this.change({ kind: "set", thing: this.selected?.id ?? null, field, value });
  }

  private change(change: Change): void {
    const kept = change.kind === "remove" ? undefined : this.selected?.id;
    this.isChanging = true;
    try {
      const { select, selection, note } = this.listener.onChange(
        withSymmetry(change, this.toolbar.symmetry),
      );
      if (selection) this.showSelection(selection);
      else this.showThing(select ?? kept);
      this.advise(note ?? undefined);
    } finally {
      this.isChanging = false;
    }
  }

  private remove(): void {
    try {
      // What floats is deleted as a selection, which brings back what it covered.
      const thing = this.selection.floating ? undefined : this.selected?.id;
      if (thing !== undefined) this.change({ kind: "remove", thing, handle: null });
      else if (this.selection === NOTHING) return;
      else this.change({ kind: "delete", selection: this.selection });
      this.select(undefined);
      this.board.element.focus();
    } catch (error) {
      complain(error);
    }
  }

  private selectAll(): void {
    this.command(() => this.change({ kind: "select", corners: null, onto: null }));
  }

  /** Mirrors the copy that is held, or else the selection, or else the whole level. */
  private mirror(flips: Flips): void {
    const { stamp } = this.board;
    this.command(() => {
      if (stamp) {
        this.board.hold({
          ...stamp,
          flips: [stamp.flips[0] !== flips[0], stamp.flips[1] !== flips[1]],
        });
        this.advise(PASTING);
        return;
      }
      if (this.selection === NOTHING) this.change({ kind: "select", corners: null, onto: null });
      this.change({ kind: "transform", selection: this.selection, flips, by: [0, 0], step: 0 });
    });
  }

  /** Does something to the level as it stands once all that is under way is in it. */
  private command(act: () => void): void {
    this.board.finish();
    if (!this.leaveForm()) return;
    this.board.element.focus({ preventScroll: true });
    try {
      act();
    } catch (error) {
      this.advise(messageOf(error));
    }
  }

  private deselect(): void {
    this.board.finish();
    if (!this.leaveForm()) return;
    this.showThing(undefined);
    this.board.element.focus();
  }

  private choose(tool: Tool | undefined): void {
    this.board.finish();
    this.tool = tool;
    if (tool?.gesture === "paint") this.paint = tool;
    this.palette.press(tool);
    this.toolbar.showTool(tool, this.palette.eraser !== undefined);
    this.board.redraw();
    this.advise();
  }

  /** Says how to go on, or with no words what the tool does. */
  private advise(words?: string): void {
    const { picker } = this.toolbar;
    const picking = isSeveral(this.selection) && picker !== "several" ? SELECTED : PICKING[picker];
    const usual = this.tool ? `${this.tool.label}. ${this.tool.help}` : picking;
    setMarked(this.advice, words ?? usual);
    this.advice.title = unmarked(words ?? usual);
    this.advice.classList.toggle("is-urgent", words !== undefined);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.altKey || event.target instanceof HTMLSelectElement) return;
    const keys: Record<string, () => void> = {
      ...this.toolbar.keys,
      escape: () => this.escape(),
      delete: () => this.undoPoint() || this.remove(),
      backspace: () => this.undoPoint() || this.remove(),
      x: () => this.mirror(ACROSS),
      y: () => this.mirror(DOWN),
    };
    const withControl: Record<string, () => void> = { a: () => this.selectAll() };
    const act = (event.ctrlKey || event.metaKey ? withControl : keys)[shortcutKey(event)];
    if (act) event.preventDefault();
    act?.();
  }

  /** Lets go of one thing at a time: a copy, a tool, the selection, and then the picker. */
  private escape(): void {
    if (this.board.stamp) this.board.cancel();
    else if (this.tool || this.selection === NOTHING) this.toolbar.pick("select");
    else this.deselect();
  }
}
