// Long work, in a worker of its own. Without shared memory a worker cannot be asked to stop, so it
// is ended; that also gives back its memory, which a module never does.

import { start } from "../player/module.ts";
import type { Reply, Request, Tasks } from "./worker.ts";
import JobWorker from "./worker.ts?worker&inline";

export interface Job<Answer> {
  /** It rejects with a message for the user if the work cannot be done. */
  answer: Promise<Answer>;
  stop(): void;
}

type Report<Name extends keyof Tasks> = Parameters<Parameters<Tasks[Name]>[1]>[0];

/** Runs one of the worker's tasks. The answer of a job that was stopped is `undefined`. */
export function startJob<Name extends keyof Tasks>(
  task: Name,
  given: Parameters<Tasks[Name]>[0],
  onReport: (report: Report<Name>) => void,
): Job<ReturnType<Tasks[Name]> | undefined> {
  const worker = new JobWorker();
  let stop = () => {};
  const answer = new Promise<ReturnType<Tasks[Name]> | undefined>((resolve, reject) => {
    stop = () => resolve(undefined);
    worker.onerror = (event) => reject(new Error(event.message || "the browser ended the work"));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("report" in data) onReport(data.report as Report<Name>);
      else if ("answer" in data) resolve(data.answer as ReturnType<Tasks[Name]>);
      else reject(new Error(data.error));
    };
    start()
      .then((engine) => worker.postMessage({ engine, task, given } satisfies Request))
      .catch(reject);
  });
  return { answer: answer.finally(() => worker.terminate()), stop };
}
