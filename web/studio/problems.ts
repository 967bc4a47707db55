// The list of problems under the text, each with its fix.

import { el, setText } from "../player/dom.ts";
import type { Problem } from "../types.ts";
import type { TextPane } from "./text.ts";

/** The rest are still underlined in the text. */
const MOST_LISTED = 50;

const SEVERITIES = ["error", "warning", "note"] as const;

export class Problems {
  private readonly summary = el("h2", { "aria-live": "polite" });
  private readonly list = el("ul");
  readonly element = el(
    "section",
    { class: "problems", "aria-label": "Problems" },
    this.summary,
    this.list,
  );

  constructor(private readonly pane: TextPane) {}

  show(problems: Problem[]): void {
    const groups = SEVERITIES.map((wanted) => problems.filter((p) => p.severity === wanted));
    const counts = groups.flatMap(({ 0: first, length }) =>
      first ? `${length} ${first.severity}${length === 1 ? "" : "s"}` : [],
    );
    const listed = groups.flat().slice(0, MOST_LISTED);
    setText(this.summary, counts.join(", ") || "No problems");
    this.summary.dataset.severity = listed[0]?.severity ?? "none";
    const height = this.element.offsetHeight;
    this.list.replaceChildren(...listed.map((problem) => this.row(problem)));
    // A list that has grown must not cover the line that is being typed.
    const { view } = this.pane;
    if (view.hasFocus && this.element.offsetHeight > height)
      view.dispatch({ scrollIntoView: true });
  }

  private row({ severity, message, hint, span, fix }: Problem): HTMLElement {
    const { view } = this.pane;
    const { doc } = view.state;
    // The row is out of date from a change until the next check.
    const onclick = (act: () => void) => () => {
      if (view.state.doc === doc) act();
      view.focus();
    };
    const place = el(
      "button",
      { class: "problem", "data-severity": severity, onclick: onclick(() => this.pane.goTo(span)) },
      el("b", {}, `Line ${doc.lineAt(span.start).number}`),
      el("span", {}, message, hint && el("span", { class: "muted" }, hint)),
    );
    const mend = onclick(() => this.pane.edit(fix?.edits ?? []));
    return el("li", {}, place, fix && el("button", { class: "fix", onclick: mend }, fix.title));
  }
}
