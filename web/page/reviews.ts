// What `maprun review` found: each level's picture beside its findings.

import type { Game } from "#wasm";
import { el } from "../player/dom.ts";
import { type Levels, newGame } from "../player/levels.ts";
import { difficultyOf, findingsList } from "../player/report.ts";
import { surfaceOf } from "../player/surface.ts";
import type { Report } from "../types.ts";
import "./reviews.css";

const LEGEND =
  "What is proved has a run or an argument behind it. What was not found, a person may yet do. " +
  "What is sampled comes from random play. Point at a finding to see it alone.";

/** The longer side of a picture, in pixels. */
const SIDE = 1056;

export class Reviews {
  private game: Game | undefined;
  private readonly sections: HTMLElement[];
  private readonly list = el("div");
  private readonly scroller: HTMLElement;
  /** What each picture does when it comes into sight or leaves it. */
  private readonly onSight = new Map<Element, (isSeen: boolean) => void>();
  private readonly sight: IntersectionObserver;

  constructor(
    parent: Element,
    private readonly levels: Levels,
    private readonly reports: Report[],
    private readonly onWatch: (level: number, finding: number) => void,
  ) {
    const isSorted = el("input", {
      type: "checkbox",
      onchange: () => this.order(isSorted.checked),
    });
    this.scroller = el(
      "div",
      { class: "reviews" },
      el("p", { class: "muted" }, LEGEND),
      reports.length > 1 && el("label", {}, isSorted, "Easiest first"),
      this.list,
    );
    const tell = (entry: IntersectionObserverEntry) =>
      this.onSight.get(entry.target)?.(entry.isIntersecting);
    this.sight = new IntersectionObserver((entries) => entries.forEach(tell), {
      root: this.scroller,
      rootMargin: "600px",
    });
    this.sections = reports.map((report, level) => this.section(report, level));
    this.order(false);
    parent.append(this.scroller);
  }

  show(): void {
    this.game ??= newGame(this.levels);
  }

  focus(level?: number): void {
    this.sections[level ?? -1]?.focus();
  }

  private order(isSorted: boolean): void {
    const rank = (level: number) => (isSorted ? (this.reports[level]?.difficulty ?? 11) : level);
    const order = [...this.sections.entries()].sort(([one], [other]) => rank(one) - rank(other));
    this.list.replaceChildren(...order.map(([, section]) => section));
  }

  private section(report: Report, level: number): HTMLElement {
    const { name = "", slot = null } = this.levels.listings?.[level] ?? {};
    const canvas = el("canvas", { role: "img", "aria-label": `${name}, with what was found` });
    const draw = (chosen?: number) => {
      if (slot === null) return;
      this.game?.drawReview(
        level,
        JSON.stringify(report.findings),
        chosen,
        SIDE,
        surfaceOf(canvas),
      );
    };
    // The pictures of a whole pack would not fit in memory.
    this.onSight.set(canvas, (isSeen) => (isSeen ? draw() : Object.assign(canvas, { width: 0 })));
    this.sight.observe(canvas);
    const onWatch = (_: string, finding: number) => this.onWatch(level, finding);
    return el(
      "section",
      { tabindex: -1 },
      el(
        "header",
        {},
        el("h2", { dir: "auto" }, name || `Level ${level}`),
        el("span", { class: "muted" }, difficultyOf(report)),
        slot !== null && el("a", { href: `#level=${level}` }, "Play"),
      ),
      slot !== null && el("div", { class: "review-picture" }, canvas),
      findingsList(report.findings, { onPoint: draw, onWatch }),
    );
  }
}
