// "Can it be finished?" and "Improve this run".

import { type Job, startJob } from "./jobs.ts";

export interface Solving {
  /** The bytes of a `.bin`. */
  pack: Uint8Array;
  /** The level's index in it. */
  level: number;
  /** The most ticks to simulate. By default, as many as `maprun` takes. */
  budget?: number;
  seed?: number;
}

export interface Improving extends Solving {
  /** The text of a winning input. */
  input: string;
  objective?: "time" | "score";
}

export interface Answer {
  verdict: "solved" | "impossible" | "unknown" | "improved" | "unchanged" | "stopped";
  /** One sentence for the user. */
  summary: string;
  /** The text of the winning input, if there is one. */
  input?: string;
  searched: number;
}

export interface Progress {
  /** The ticks simulated so far. */
  searched: number;
  /** The answer that stopping now would give, once there is a win. */
  best?: Answer;
}

export type Search = Job<Answer>;

export function solve(level: Solving, onProgress: (progress: Progress) => void): Search {
  return search("solve", level, onProgress);
}

export function improve(run: Improving, onProgress: (progress: Progress) => void): Search {
  return search("improve", run, onProgress);
}

/** A search that is stopped answers with the best that it had found. */
function search(
  task: "solve" | "improve",
  given: Solving | Improving,
  onProgress: (progress: Progress) => void,
): Search {
  let last: Progress = { searched: 0 };
  const { answer, stop } = startJob(task, given, (progress) => {
    last = progress;
    onProgress(progress);
  });
  const soFar = (): Answer => ({
    verdict: "stopped",
    summary: "Stopped before anything was found.",
    ...last.best,
    searched: last.searched,
  });
  return { answer: answer.then((whole) => whole ?? soFar()), stop };
}
