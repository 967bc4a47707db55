// The list of problems under the text, each with its fix.

import { el, setText } from "../player/dom.ts";
import type { Headings, Problem } from "../types.ts";
import { marked } from "./marked.ts";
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

  show(problems: Problem[], { summary, line }: Headings): void {
    const groups = SEVERITIES.map((wanted) => problems.filter((p) => p.severity === wanted));
    const listed = groups.flat().slice(0, MOST_LISTED);
    setText(this.summary, summary);
    this.summary.dataset.severity = listed[0]?.severity ?? "none";
    const height = this.element.offsetHeight;
    this.list.replaceChildren(...listed.map((problem) => this.row(problem, line)));
    // A list that has grown must not cover the line that is being typed.
    const { view } = this.pane;
    if (view.hasFocus && this.element.offsetHeight > height)
      view.dispatch({ scrollIntoView: true });
  }

  private row({ severity, message, hint, span, fix }: Problem, line: string): HTMLElement {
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
      el("b", {}, `${line} ${doc.lineAt(span.start).number}`),
      el("span", {}, ...marked(message), hint && el("span", { class: "muted" }, ...marked(hint))),
    );
    const mend = onclick(() => this.pane.edit(fix?.edits ?? []));
    const title = fix && el("span", {}, ...marked(fix.title));
    return el("li", {}, place, title && el("button", { class: "fix", onclick: mend }, title));
  }
}
