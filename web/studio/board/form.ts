// The named fields of the selected thing, or of the level.

import { el, messageOf, setText } from "../../player/dom.ts";
import type { Field, Section } from "../../types.ts";
import { chooseFiles, iconButton } from "../controls.ts";

export interface FormListener {
  /** It throws the reason if the value is refused. */
  onSet(field: string, value: string): void;
  onImage(field: string, files: File[]): void;
  onRemove(): void;
  onDeselect(): void;
}

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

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
  private readonly updates = new Map<string, (field: Field) => void>();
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
    for (const field of sections.flatMap(({ fields }) => fields)) {
      this.updates.get(field.id)?.(field);
    }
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
    const refusal = el("p", { class: "refusal", "aria-live": "polite" });
    const suggestions = el("datalist", { id: `values of ${id}` });
    const set = (value: string) => {
      try {
        setText(refusal, "");
        this.listener.onSet(id, value);
      } catch (error) {
        setText(refusal, messageOf(error));
      }
    };
    const box = input.kind === "flag" ? (control as HTMLInputElement) : undefined;
    control.name = id;
    control.ariaLabel = label;
    control.onchange = () => set(box ? String(Number(box.checked)) : control.value);
    if (input.kind === "suggest") control.setAttribute("list", suggestions.id);

    let extra: HTMLElement | undefined;
    if (input.kind === "image") {
      extra = iconButton("open", `Choose an image for ${label}`, async () =>
        this.listener.onImage(id, await chooseFiles({ accept: ".png,.jpg,.jpeg,.gif" })),
      );
    } else if (input.kind === "colour") {
      const picker = el("input", { type: "color", "aria-label": `Pick ${label}` });
      picker.onchange = () => set(picker.value.slice("#".length));
      extra = picker;
    }

    this.updates.set(id, ({ value, default: usual, input }) => {
      setText(refusal, "");
      if (box) box.checked = Number(value || usual) !== 0;
      else control.value = input.kind === "choice" ? chosen(input.choices, value, usual) : value;
      if (extra instanceof HTMLInputElement) extra.value = `#${(value || usual).padStart(6, "0")}`;
      if (input.kind === "suggest") {
        suggestions.replaceChildren(...input.values.map((value) => el("option", { value })));
      }
    });
    const image = input.kind === "image" ? id : undefined;
    return el(
      "div",
      { class: `field is-${input.kind}`, title: help || undefined, "data-image": image },
      el("label", {}, el("span", {}, label), control),
      extra,
      suggestions,
      help && el("p", { class: "help" }, help),
      refusal,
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
