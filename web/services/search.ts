// "Can it be finished?" and "Improve this run".

import type { Answer, Question } from "../types.ts";
import { type Job, startJob } from "./jobs.ts";

export interface Progress {
  /** The ticks simulated so far. */
  searched: number;
  /** A better answer than any before, when one has just been found. */
  found?: Answer;
}

/** Searches the first level of a pack. If it is stopped, it answers with the best that it had. */
export function search(
  pack: Uint8Array,
  question: Question,
  onProgress: (progress: Progress) => void,
): Job<Answer> {
  const summary = "Stopped before anything was found.";
  let soFar: Answer = { verdict: "stopped", summary, input: null, searched: 0, missed: [] };
  const { answer, stop } = startJob("search", { pack, question }, (progress) => {
    soFar = { ...(progress.found ?? soFar), searched: progress.searched };
    onProgress(progress);
  });
  return { answer: answer.then((whole) => whole ?? soFar), stop };
}
