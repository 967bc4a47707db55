// The visual editor: a toolbar, the board, the palette and the form. It is the same for every game.

import { el, setText } from "../../player/dom.ts";
import type { Change, Design, Format, Span, Thing, Tool } from "../../types.ts";
import type { OpenText } from "../compiler.ts";
import { iconButton, setPressed } from "../controls.ts";
import { setMarked, unmarked } from "../marked.ts";
import { complain } from "../notices.ts";
import { Board } from "./board.ts";
import { Form } from "./form.ts";
import { successor } from "./geometry.ts";
import { BRUSHES, type Brush } from "./gestures.ts";
import { Palette } from "./palette.ts";
import "./editor.css";

const BRUSH_NAMES: Record<Brush, [label: string, key: string]> = {
  pencil: ["Pencil", "p"],
  line: ["Line", "l"],
  rectangle: ["Rectangle", "r"],
  fill: ["Fill", "f"],
};

const ZOOM_STEP = 1.4;

const SELECTING = "Choose something to draw with. Or click a thing to change it, and drag it.";

const REFUSED = "A field has a value that the level cannot take. Mend it, or discard it.";

export interface EditorListener {
  /** Makes the change in the text, and gives the thing to select. It throws if it is refused. */
  onChange(change: Change): string | null;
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
  private readonly selector = iconButton("select", "Select (V)", () => this.choose(undefined));
  private readonly brushes = BRUSHES.map((brush) => {
    const [label, key] = BRUSH_NAMES[brush];
    return iconButton(brush, `${label} (${key.toUpperCase()})`, () => this.take(brush));
  });
  private readonly snaps = el("select", { "aria-label": "Snap to", title: "Snap to" });
  private readonly place = el("span", { class: "place muted", "aria-live": "polite" });
  private readonly advice = el("p", { class: "advice", "aria-live": "polite" });
  private format: Format | null = null;
  private design: Design | null = null;
  private selected: Thing | undefined;
  /** Set while the text takes one of the editor's own changes, which says what to select. */
  private isChanging = false;
  private tool: Tool | undefined;
  private paint: Tool | undefined;
  private brush: Brush = "pencil";

  constructor(
    private readonly compiler: OpenText,
    private readonly listener: EditorListener,
  ) {
    this.board = new Board(compiler, {
      hand: () => ({
        tool: this.tool,
        eraser: this.palette.eraser,
        brush: this.brush,
        snap: this.design?.snaps[this.snaps.selectedIndex],
      }),
      mayPress: () => this.leaveForm(),
      onChange: (change) => this.change(change),
      onSelect: (thing) => this.showThing(thing),
      onPoint: (spans, isPressed) => listener.onPoint(spans, isPressed),
      onCursor: (words) => setText(this.place, words),
      onAdvice: (words) => this.advise(words),
    });
    const toolbar = el(
      "div",
      { class: "toolbar" },
      this.selector,
      ...this.brushes,
      this.snaps,
      this.place,
      el(
        "div",
        { class: "zoom" },
        iconButton("minus", "Zoom out (-)", () => this.board.zoomBy(1 / ZOOM_STEP)),
        iconButton("plus", "Zoom in (+)", () => this.board.zoomBy(ZOOM_STEP)),
        iconButton("fit", "Fit the level (0)", () => this.board.zoomBy(0)),
      ),
    );
    const easel = el(
      "div",
      { class: "easel", onkeydown: (event) => this.onKey(event) },
      toolbar,
      this.board.element,
      this.advice,
      this.palette.element,
    );
    const whole = el("div", { class: "visual" }, easel, this.form.element);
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
    const labels = this.design?.snaps.map(({ label }) => label) ?? [];
    if (this.design && labels.length !== this.snaps.length) {
      this.snaps.replaceChildren(...labels.map((label) => el("option", {}, label)));
    }
    this.snaps.hidden = this.snaps.length === 0;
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

  private showThing(id: string | undefined): void {
    this.selected = this.design?.things.find((thing) => thing.id === id);
    this.board.select(this.selected);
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
      this.showThing(this.listener.onChange(change) ?? kept);
    } finally {
      this.isChanging = false;
    }
    this.advise();
  }

  private remove(): void {
    try {
      const thing = this.selected?.id;
      if (thing === undefined) return;
      this.change({ kind: "remove", thing, handle: null });
      this.select(undefined);
      this.board.element.focus();
    } catch (error) {
      complain(error);
    }
  }

  private deselect(): void {
    this.board.finish();
    if (!this.leaveForm()) return;
    this.showThing(undefined);
    this.board.element.focus();
  }

  private take(brush: Brush): void {
    this.brush = brush;
    this.choose(this.paint ?? this.palette.usualPaint);
  }

  private choose(tool: Tool | undefined): void {
    this.board.finish();
    this.tool = tool;
    const isPainting = tool?.gesture === "paint";
    if (isPainting) this.paint = tool;
    this.palette.press(tool);
    setPressed(this.selector, !tool);
    this.brushes.forEach((button, at) => {
      setPressed(button, isPainting && BRUSHES[at] === this.brush);
      button.hidden = !this.palette.eraser;
    });
    this.advise();
  }

  /** Says how to go on, or with no words what the tool does. */
  private advise(words?: string): void {
    const usual = this.tool ? `${this.tool.label}. ${this.tool.help}` : SELECTING;
    setMarked(this.advice, words ?? usual);
    this.advice.title = unmarked(words ?? usual);
    this.advice.classList.toggle("is-urgent", words !== undefined);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === this.snaps) return;
    const keys: Record<string, () => void> = {
      v: () => this.choose(undefined),
      escape: () => (this.tool ? this.choose(undefined) : this.deselect()),
      delete: () => this.undoPoint() || this.remove(),
      backspace: () => this.undoPoint() || this.remove(),
      "+": () => this.board.zoomBy(ZOOM_STEP),
      "=": () => this.board.zoomBy(ZOOM_STEP),
      "-": () => this.board.zoomBy(1 / ZOOM_STEP),
      "0": () => this.board.zoomBy(0),
    };
    for (const brush of BRUSHES) keys[BRUSH_NAMES[brush][1]] = () => this.take(brush);
    const act = keys[event.key.toLowerCase()];
    if (act) event.preventDefault();
    act?.();
  }
}
