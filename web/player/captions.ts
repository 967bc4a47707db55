// The words over a level, as the page's own text, which stays legible on any screen.

import type { State } from "../types.ts";
import { el, setText } from "./dom.ts";

/** A screen reader is told the status instead, so these are hidden from it. */
export class Captions {
  private readonly lines = {
    title: el("strong"),
    detail: el("span"),
    progress: el("span", { class: "progress" }),
    remark: el("span", { class: "remark" }),
    hint: el("span", { class: "hint" }),
  };
  private readonly caption = el("p", { dir: "auto" }, ...Object.values(this.lines));
  private readonly notice = el("p", { class: "caption-line is-paused", dir: "auto" });
  readonly element = el(
    "div",
    { class: "captions", "aria-hidden": "true" },
    this.caption,
    this.notice,
  );

  show({ caption, notice }: State): void {
    for (const name of ["title", "detail", "progress", "remark", "hint"] as const) {
      setText(this.lines[name], caption?.[name] ?? "");
    }
    this.caption.className = `${caption?.title ? "caption-box" : "caption-line"} is-${caption?.mood}`;
    this.caption.hidden = !caption;
    this.caption.dataset.medal = caption?.medal ?? "";
    this.caption.dataset.place = caption?.depth ? (caption.depth < 0.5 ? "high" : "low") : "";
    setText(this.notice, notice ?? "");
    this.notice.hidden = !notice;
  }
}
