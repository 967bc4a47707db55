// The worker's side of a job: its own instance of the module, and the tasks that it can be given.

import { animation, difficulty, generate, mark, review, search } from "#wasm";
import { messageOf } from "../player/dom.ts";
import { type Engine, instantiate } from "../player/module.ts";
import type { Answer, Format, Question, Row } from "../types.ts";
import { type NamedFile, toModule } from "./files.ts";
import type { Progress } from "./search.ts";

/** The milliseconds between two reports of progress. */
const REPORT_EVERY = 100;

/** What the solver tells as it goes. */
function listener(report: (progress: Progress) => void) {
  let [searched, reported] = [0, 0];
  return {
    progress(soFar: number): void {
      searched = soFar;
      if (performance.now() - reported < REPORT_EVERY) return;
      reported = performance.now();
      report({ searched });
    },
    found: (found: Answer) => report({ searched, found }),
  };
}

const tasks = {
  search(given: { pack: Uint8Array; question: Question }, report: (progress: Progress) => void) {
    return search(given.pack, given.question, listener(report));
  },

  review(pack: Uint8Array, report: (progress: Progress) => void) {
    return review(pack, listener(report));
  },

  generate(
    given: { format: Format; difficulty: number; seed: number },
    _: (report: never) => void,
  ) {
    return generate(given.format, given.difficulty, given.seed);
  },

  gif(given: { pack: Uint8Array; level: number; input: string }, _: (report: never) => void) {
    return animation(given.pack, given.level, given.input);
  },

  /** Each level's difficulty is reported as soon as it is known. A level with errors has no slot. */
  difficulties(
    given: { pack: Uint8Array; slots: (number | null)[] },
    report: (value: number | null) => void,
  ): true {
    for (const slot of given.slots) report(slot === null ? null : difficulty(given.pack, slot));
    return true;
  },

  /** Each file's rows are reported as soon as they are known. */
  mark(files: { source: Uint8Array; images: NamedFile[] }[], report: (rows: Row[]) => void): true {
    for (const { source, images } of files) report(mark(source, toModule(images)));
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
