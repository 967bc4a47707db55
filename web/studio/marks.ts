// A class's files as a table of marks, which fills while a worker solves them.

import { el, messageOf, setText } from "../player/dom.ts";
import { download } from "../player/download.ts";
import { csv } from "../services/csv.ts";
import { fromModule, type NamedFile } from "../services/files.ts";
import { type Job, startJob } from "../services/jobs.ts";
import type { Row } from "../types.ts";
import { placeOf } from "./address.ts";
import { labelledButton } from "./controls.ts";
import { collectionDownloads } from "./downloads.ts";
import { marked } from "./marked.ts";
import type { Screen, Setting } from "./screen.ts";
import { recall, remember } from "./stored/session.ts";
import "./marks.css";

const COLUMNS: [Exclude<keyof Row, "at">, string][] = [
  ["file", "File"],
  ["title", "Title"],
  ["author", "Author"],
  ["rooms", "Rooms"],
  ["errors", "Errors"],
  ["warnings", "Warnings"],
  ["verdict", "Verdict"],
  ["steps", "Steps"],
  ["remark", "Remark"],
];

/** The milliseconds between two updates of the table, while it fills. */
const UPDATE_EVERY = 250;

export class Marks implements Screen {
  readonly heading: HTMLElement;
  readonly actions: HTMLElement;
  private rows: Row[] = [];
  private job: Job<unknown> | undefined;
  private update: ReturnType<typeof setTimeout> | undefined;
  private readonly body = el("tbody");
  private readonly summary = el("span", { "aria-live": "polite" });
  private readonly progress = el("progress", { "aria-label": "Files marked" });
  private readonly stop = el("button", { onclick: () => this.job?.stop() }, "Stop");
  private readonly resume = el("button", { onclick: () => this.mark() }, "Mark the rest");
  private readonly save = el(
    "button",
    { class: "primary", onclick: () => download("marks.csv", this.csv()) },
    "Download CSV",
  );
  private readonly scroller = el(
    "div",
    { class: "marks-table" },
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...COLUMNS.map(([, head]) => el("th", { scope: "col" }, head)))),
      this.body,
    ),
  );
  readonly element = el(
    "main",
    { class: "marks", "aria-label": "Marks" },
    el(
      "div",
      { class: "marks-bar" },
      this.summary,
      this.progress,
      this.stop,
      this.resume,
      this.save,
    ),
    this.scroller,
  );

  constructor(private readonly setting: Setting) {
    const { draft } = setting.keeper;
    this.heading = el("h1", { dir: "auto" }, `Marks: ${draft.title()}`);
    const gallery = labelledButton("fit", "Show as a gallery", () => setting.go(placeOf("levels")));
    this.actions = el("div", {}, gallery, collectionDownloads(draft));
  }

  enter(): void {
    document.title = "Marks · mapc studio";
    void this.mark();
    this.scroller.scrollTo(...(recall<[number, number]>(this.key) ?? [0, 0]));
  }

  settle(): void {
    remember(this.key, [this.scroller.scrollLeft, this.scroller.scrollTop]);
  }

  destroy(): void {
    this.job?.stop();
    this.element.remove();
  }

  private get key(): string {
    return `marks.${this.setting.keeper.id}`;
  }

  /** Every file has a row from the start, so that no pupil goes missing whatever happens. */
  private async mark(): Promise<void> {
    const { keeper } = this.setting;
    const files = [...keeper.draft.unmarked()];
    this.fill();
    let fault: string | undefined;
    if (files.length > 0) {
      Object.assign(this.progress, { max: files.length, value: 0 });
      this.tell(`Marking ${files.length} files…`, true);
      const keep = () => {
        clearTimeout(this.update);
        this.update = undefined;
        this.fill();
        void keeper.save();
      };
      this.job = startJob("mark", this.handIns(files), (rows) => {
        keeper.draft.setMarks(files[this.progress.value++] ?? 0, rows);
        this.update ??= setTimeout(keep, UPDATE_EVERY);
      });
      fault = await this.job.answer.then(() => undefined, messageOf);
      keep();
    }
    this.tell(fault ?? this.totals(), false);
  }

  private handIns(files: number[]) {
    const { draft } = this.setting.keeper;
    const byFolder = new Map<string, NamedFile[]>();
    return files.map((file) => {
      const folder = draft.folder(file);
      const images = byFolder.get(folder) ?? fromModule(draft.images(file));
      byFolder.set(folder, images);
      return { source: draft.bytes(file), images };
    });
  }

  /** A row that has not changed stays, so that a click on it is not lost. */
  private fill(): void {
    const old = this.rows;
    this.rows = this.setting.keeper.draft.marks();
    this.rows.forEach((row, at) => {
      if (JSON.stringify(row) === JSON.stringify(old[at])) return;
      const shown = this.body.children[at];
      if (shown) shown.replaceWith(this.row(row));
      else this.body.append(this.row(row));
    });
  }

  private row(row: Row): HTMLElement {
    const { file, at, verdict } = row;
    const onclick = () => this.setting.go(placeOf("level", { ...at, isFromMarks: true }));
    const cell = ([key]: (typeof COLUMNS)[number]) => {
      const text = String(row[key] ?? "");
      const words = key === "remark" ? marked(text) : [text];
      return el("td", { "data-column": key }, el("bdi", {}, ...words));
    };
    return el(
      "tr",
      { "data-verdict": verdict },
      el("th", { scope: "row" }, at ? el("button", { onclick }, file) : file),
      ...COLUMNS.slice(1).map(cell),
    );
  }

  private csv(): string {
    const rows = this.rows.map((row) => COLUMNS.map(([key]) => row[key]));
    return csv([COLUMNS.map(([, head]) => head), ...rows]);
  }

  private totals(): string {
    const counts = new Map<string, number>();
    for (const verdict of ["solved", ...this.rows.map(({ verdict }) => verdict).sort()]) {
      counts.set(verdict, this.rows.filter((row) => row.verdict === verdict).length);
    }
    const words = [...counts].map(([verdict, count]) => `${count} ${verdict}`);
    return `${new Set(this.rows.map(({ file }) => file)).size} files: ${words.join(", ")}`;
  }

  private tell(summary: string, isBusy: boolean): void {
    setText(this.summary, summary);
    this.progress.hidden = this.stop.hidden = !isBusy;
    this.resume.hidden = isBusy || this.setting.keeper.draft.unmarked().length === 0;
    this.save.disabled = isBusy;
  }
}
