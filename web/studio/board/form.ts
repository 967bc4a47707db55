// The named fields of the selected thing, or of the level.

import { el, messageOf, setText } from "../../player/dom.ts";
import type { Field, Section } from "../../types.ts";
import { chooseFiles, iconButton } from "../controls.ts";
import { marked, setMarked, unmarked } from "../marked.ts";

export interface FormListener {
  /** It throws the reason if the value is refused. */
  onSet(field: string, value: string): void;
  onImage(field: string, files: File[]): void;
  onRemove(): void;
  onDeselect(): void;
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A value that is in its field, but not in the level. */
interface Typed {
  value: string;
  /** Why it was refused, if it was. */
  cause?: string | undefined;
}

export class Form {
  private readonly title = el("h2");
  private readonly back = iconButton("back", "Back to the level's own fields", () =>
    this.listener.onDeselect(),
  );
  private readonly remove = iconButton("remove", "Remove (Delete)", () => this.listener.onRemove());
  private readonly sections = el("div");
  readonly element = el(
    "section",
    { class: "form", "aria-label": "Fields" },
    el("header", {}, this.back, this.title, this.remove),
    this.sections,
  );
  /** What the user has folded and unfolded, by title. */
  private readonly folds = new Map<string, boolean>();
  /** The fields on show, how to update the row of each, and what is typed there, all by id. */
  private fields = new Map<string, Field>();
  private readonly updates = new Map<string, (field: Field) => void>();
  private readonly typed = new Map<string, Typed>();
  private layout = "";

  constructor(private readonly listener: FormListener) {}

  /** The controls stay while only their values change, so that the keyboard keeps its place. */
  show(thing: string | undefined, sections: Section[]): void {
    const title = thing ?? "Level";
    if (title !== this.title.textContent) this.element.scrollTop = 0;
    setText(this.title, title);
    this.back.hidden = this.remove.hidden = thing === undefined;
    const layout = JSON.stringify(sections, (key, value) =>
      key === "value" || key === "values" || key === "is_open" ? undefined : value,
    );
    if (layout !== this.layout) {
      const focused = this.sections.querySelector<Control>(":focus")?.name;
      this.layout = layout;
      this.updates.clear();
      this.sections.replaceChildren(...sections.map((section) => this.section(section)));
      if (focused) this.sections.querySelector<Control>(`[name="${CSS.escape(focused)}"]`)?.focus();
    }
    this.fields = new Map(sections.flatMap(({ fields }) => fields).map((it) => [it.id, it]));
    for (const id of this.typed.keys()) if (!this.fields.has(id)) this.typed.delete(id);
    for (const id of this.fields.keys()) this.update(id);
  }

  get hasRefusedValue(): boolean {
    return [...this.typed.values()].some(({ cause }) => cause !== undefined);
  }

  /** Sets all that has been typed. What was refused is tried again, as the text may be mended. */
  finish(): void {
    for (const id of [...this.typed.keys()]) this.commit(id);
  }

  /** Forgets all that has been typed and not set. */
  discard(): void {
    this.typed.clear();
  }

  /** Brings the first refused value into sight. */
  revealRefused(): void {
    const row = this.sections.querySelector(".field:has([aria-invalid=true])");
    row?.closest("details")?.setAttribute("open", "");
    row?.scrollIntoView({ block: "nearest" });
  }

  private update(id: string): void {
    const field = this.fields.get(id);
    if (field) this.updates.get(id)?.(field);
  }

  /** A value that is the level's own again needs no setting. */
  private type(id: string, value: string): void {
    if (value === this.fields.get(id)?.value) this.typed.delete(id);
    else this.typed.set(id, { value, cause: this.typed.get(id)?.cause });
    this.update(id);
  }

  private commit(id: string): void {
    const value = this.typed.get(id)?.value;
    if (value === undefined) return;
    this.typed.delete(id);
    try {
      this.listener.onSet(id, value);
    } catch (error) {
      this.typed.set(id, { value, cause: messageOf(error) });
    }
    this.update(id);
  }

  private section({ title, is_open, fields }: Section): HTMLElement {
    const onclick = () => this.folds.set(title, !details.open);
    const details: HTMLDetailsElement = el(
      "details",
      { open: this.folds.get(title) ?? is_open },
      el("summary", { onclick }, title),
      ...fields.map((field) => this.row(field)),
    );
    return details;
  }

  private row(field: Field): HTMLElement {
    const { id, label, input, help } = field;
    const control = controlFor(field);
    const cause = el("span", { "aria-live": "polite" });
    const giveUp = () => {
      this.typed.delete(id);
      this.update(id);
      control.focus();
    };
    const discard = el("button", { onclick: giveUp }, "Discard");
    const suggestions = el("datalist", { id: `values of ${id}` });
    const box = input.kind === "flag" ? (control as HTMLInputElement) : undefined;
    control.name = id;
    control.setAttribute("aria-label", label);
    control.oninput = () => this.type(id, box ? String(Number(box.checked)) : control.value);
    control.onchange = () => this.commit(id);
    control.onkeydown = ({ key }: KeyboardEvent) => {
      if (key === "Escape") giveUp();
    };
    if (input.kind === "suggest") control.setAttribute("list", suggestions.id);

    let extra: HTMLElement | undefined;
    if (input.kind === "image") {
      extra = iconButton("open", `Choose an image for ${label}`, async () =>
        this.listener.onImage(id, await chooseFiles({ accept: ".png,.jpg,.jpeg,.gif" })),
      );
    } else if (input.kind === "colour") {
      const picker = el("input", { type: "color", "aria-label": `Pick ${label}` });
      picker.onchange = () => {
        this.type(id, picker.value.slice("#".length));
        this.commit(id);
      };
      extra = picker;
    }

    this.updates.set(id, ({ value: own, default: usual, input }) => {
      const typed = this.typed.get(id);
      const value = typed?.value ?? own;
      const shown = input.kind === "choice" ? chosen(input.choices, value, usual) : value;
      setMarked(cause, typed?.cause ?? "");
      discard.hidden = typed?.cause === undefined;
      control.setAttribute("aria-invalid", String(!discard.hidden));
      // With nothing typed in it, Ctrl+Z in a field undoes a change of the level.
      control.classList.toggle("is-set", !typed);
      if (box) box.checked = Number(value || usual) !== 0;
      else if (control.value !== shown) control.value = shown;
      if (extra instanceof HTMLInputElement) extra.value = `#${(own || usual).padStart(6, "0")}`;
      if (input.kind === "suggest" && !typed) {
        suggestions.replaceChildren(...input.values.map((value) => el("option", { value })));
      }
    });
    const image = input.kind === "image" ? id : undefined;
    return el(
      "div",
      { class: `field is-${input.kind}`, title: unmarked(help) || undefined, "data-image": image },
      el("label", {}, el("span", {}, label), control),
      extra,
      suggestions,
      el("p", { class: "refusal" }, cause, discard),
      help && el("p", { class: "help" }, ...marked(help)),
    );
  }
}

function controlFor({ input, default: placeholder }: Field): Control {
  switch (input.kind) {
    case "lines":
      return el("textarea", { rows: 3, dir: "auto", placeholder });
    case "flag":
      return el("input", { type: "checkbox" });
    case "choice":
      return el(
        "select",
        {},
        ...input.choices.map((c) => el("option", { value: c.value }, c.label)),
      );
    default:
      // Numbers are text too, as the compiler decides what counts as one.
      return el("input", { type: "text", dir: "auto", autocomplete: "off", placeholder });
  }
}

function chosen(choices: { value: string }[], value: string, usual: string): string {
  return value === "" && !choices.some((choice) => choice.value === "") ? usual : value;
}
