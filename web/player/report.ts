// The findings of a review as a list, which a page and the studio each put beside the level's picture.

import type { Finding, Report } from "../types.ts";
import { el } from "./dom.ts";
import "./report.css";

export interface FindingsListener {
  /** The picture is to show only this finding, or all of them again. */
  onPoint(index: number | undefined): void;
  onWatch(run: string, index: number): void;
}

export function difficultyOf({ difficulty }: Pick<Report, "difficulty">): string {
  return difficulty === null ? "" : `Difficulty ${difficulty.toFixed(1)} of 10`;
}

export function findingsList(findings: Finding[], listener: FindingsListener): HTMLElement {
  const row = ({ topic, evidence, words, run }: Finding, index: number) => {
    const point = () => listener.onPoint(index);
    const watch = {
      "aria-label": `Watch ${index + 1}`,
      onclick: () => listener.onWatch(run ?? "", index),
    };
    const item = el(
      "li",
      { class: `is-${topic}`, tabindex: run === null ? 0 : -1, onpointerenter: point },
      el("b", {}, String(index + 1)),
      el("p", { dir: "auto" }, words, " ", el("span", { class: "evidence" }, evidence)),
      run !== null && el("button", watch, "Watch"),
    );
    item.addEventListener("focusin", point);
    return item;
  };
  const list = el("ol", { class: "findings" }, ...findings.map(row));
  list.addEventListener("focusout", () => listener.onPoint(undefined));
  // A finger leaves as soon as it is lifted, so its finding stays until the focus moves.
  list.onpointerleave = ({ pointerType }) => {
    if (pointerType === "mouse") listener.onPoint(undefined);
  };
  return list;
}
