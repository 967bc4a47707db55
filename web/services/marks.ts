// A class's files as a table of marks, which fills while a worker solves them.

import { el, messageOf, setText } from "../player/dom.ts";
import { csv } from "./csv.ts";
import { download } from "./downloads.ts";
import type { NamedFile } from "./files.ts";
import { type Job, startJob } from "./jobs.ts";
import "./marks.css";

/** One level of one file. What is not known of it is null. */
export interface Mark {
  title: string | null;
  author: string | null;
  rooms: number | null;
  errors: number | null;
  warnings: number | null;
  verdict: "solved" | "impossible" | "unknown" | "faulty" | "not marked";
  /** The length of the walkthrough. */
  steps: number | null;
  /** The first error, or why there is no win. */
  remark: string | null;
}

const COLUMNS: [keyof Mark, string][] = [
  ["title", "Title"],
  ["author", "Author"],
  ["rooms", "Rooms"],
  ["errors", "Errors"],
  ["warnings", "Warnings"],
  ["verdict", "Verdict"],
  ["steps", "Steps"],
  ["remark", "Remark"],
];

const UNMARKED: Mark = {
  title: null,
  author: null,
  rooms: null,
  errors: null,
  warnings: null,
  verdict: "not marked",
  steps: null,
  remark: null,
};

/** A file with its part of the table. */
interface Entry {
  file: NamedFile;
  marks: Mark[];
  body: HTMLElement;
}

export class Marks {
  private entries: Entry[] = [];
  private job: Job<unknown> | undefined;
  private readonly table = el("table");
  private readonly summary = el("span", { "aria-live": "polite" });
  private readonly progress = el("progress", { "aria-label": "Files marked" });
  private readonly stop = el("button", { onclick: () => this.job?.stop() }, "Stop");
  private readonly save = el(
    "button",
    { class: "primary", onclick: () => download("marks.csv", this.csv()) },
    "Download CSV",
  );
  readonly element = el(
    "section",
    { class: "marks", "aria-label": "Marks" },
    el("div", { class: "marks-bar" }, this.summary, this.progress, this.stop, this.save),
    el("div", { class: "marks-table" }, this.table),
  );

  constructor(
    parent: Element,
    private readonly options: { onOpen(file: NamedFile): void },
  ) {
    parent.append(this.element);
  }

  /** Every file has a row from the start, so that no pupil goes missing whatever happens. */
  async show(files: NamedFile[]): Promise<void> {
    this.job?.stop();
    const natural = new Intl.Collator("en", { numeric: true });
    const sorted = files.toSorted((a, b) => natural.compare(a.name, b.name));
    const entries = sorted.map((file) => ({ file, marks: [UNMARKED], body: el("tbody") }));
    this.entries = entries;
    for (const entry of entries) this.fill(entry);
    const heads = ["File", ...COLUMNS.map(([, head]) => head)];
    const head = el("tr", {}, ...heads.map((text) => el("th", { scope: "col" }, text)));
    this.table.replaceChildren(el("thead", {}, head), ...entries.map(({ body }) => body));

    let done = 0;
    const job = startJob("mark", sorted, (marks) => {
      const entry = entries[done++];
      if (entry) this.fill(Object.assign(entry, { marks }));
      if (this.job === job) this.progress.value = done;
    });
    this.job = job;
    Object.assign(this.progress, { max: files.length, value: 0 });
    this.tell(`Marking ${files.length} files…`, true);
    const outcome = await job.answer.then(() => this.totals(), messageOf);
    if (this.job === job) this.tell(outcome, false);
  }

  csv(): string {
    const rows = this.entries.flatMap(({ file, marks }) =>
      marks.map((mark) => [file.name, ...COLUMNS.map(([key]) => mark[key])]),
    );
    return csv([["File", ...COLUMNS.map(([, head]) => head)], ...rows]);
  }

  destroy(): void {
    this.job?.stop();
    this.element.remove();
  }

  private fill({ file, marks, body }: Entry): void {
    const open = () => this.options.onOpen(file);
    const row = (mark: Mark) =>
      el(
        "tr",
        { "data-verdict": mark.verdict },
        el("th", { scope: "row" }, el("button", { onclick: open }, file.name)),
        ...COLUMNS.map(([key]) =>
          el("td", { "data-column": key }, el("bdi", {}, String(mark[key] ?? ""))),
        ),
      );
    body.replaceChildren(...marks.map(row));
  }

  private totals(): string {
    const verdicts = this.entries.flatMap(({ marks }) => marks.map((mark) => mark.verdict));
    const order = ["solved", "impossible", "unknown", "faulty", "not marked"] as const;
    const counts = order
      .filter((verdict) => verdicts.includes(verdict))
      .map((verdict) => `${verdicts.filter((other) => other === verdict).length} ${verdict}`);
    return `${this.entries.length} files: ${counts.join(", ")}`;
  }

  private tell(summary: string, isBusy: boolean): void {
    setText(this.summary, summary);
    this.progress.hidden = !isBusy;
    this.stop.hidden = !isBusy;
    this.save.disabled = isBusy;
  }
}
