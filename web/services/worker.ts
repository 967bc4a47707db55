// The worker's side of a job: its own instance of the module, and the tasks that it can be given.

import { animation, improve, mark, solve } from "#wasm";
import { messageOf } from "../player/dom.ts";
import { type Engine, instantiate } from "../player/module.ts";
import type { NamedFile } from "./files.ts";
import type { Mark } from "./marks.ts";
import type { Answer, Improving, Progress, Solving } from "./search.ts";

/** The milliseconds between two reports of progress. */
const REPORT_EVERY = 100;

/** What the solver tells as it goes. */
function listener(report: (progress: Progress) => void) {
  const progress: Progress = { searched: 0 };
  let reported = 0;
  return {
    progress(searched: number): void {
      progress.searched = searched;
      if (performance.now() - reported < REPORT_EVERY) return;
      reported = performance.now();
      report(progress);
    },
    found(answer: string): void {
      progress.best = JSON.parse(answer);
      report(progress);
    },
  };
}

const tasks = {
  solve({ pack, level, ...options }: Solving, report: (progress: Progress) => void): Answer {
    return JSON.parse(solve(pack, level, JSON.stringify(options), listener(report)));
  },

  improve(given: Improving, report: (progress: Progress) => void): Answer {
    const { pack, level, input, ...options } = given;
    return JSON.parse(improve(pack, level, input, JSON.stringify(options), listener(report)));
  },

  gif(given: { pack: Uint8Array; level: number; input: string }, _: (report: never) => void) {
    return animation(given.pack, given.level, given.input);
  },

  /** Each file's rows are reported as soon as they are known. */
  mark(files: NamedFile[], report: (rows: Mark[]) => void): true {
    for (const { name, bytes } of files) report(JSON.parse(mark(name, bytes)));
    return true;
  },
};

export type Tasks = typeof tasks;
export type Request = { engine: Engine; task: keyof Tasks; given: unknown };
export type Reply = { report: unknown } | { answer: unknown } | { error: string };

function reply(message: Reply): void {
  postMessage(message);
}

self.onmessage = async ({ data: { engine, task, given } }: MessageEvent<Request>) => {
  try {
    await instantiate(engine);
    reply({ answer: tasks[task](given as never, (report: unknown) => reply({ report })) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
};
