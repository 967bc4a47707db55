// The recorded runs of the corpus, and the results that `maprun batch` gives for them.

import { join } from "node:path";
import { corpus, exportPage, lines, maprun, partOf, scratch, table } from "./support.ts";

export interface CorpusRun {
  level: number;
  input: string;
}

/** Some runs of the levels in some files. */
export interface RunSet {
  files: string[];
  runs: CorpusRun[];
}

/** For runs that each name a file of one level. */
function ofFiles(runs: { file: string; input: string }[]): RunSet {
  const files = [...new Set(runs.map(({ file }) => file))];
  return { files, runs: runs.map(({ file, input }) => ({ level: files.indexOf(file), input })) };
}

function demo(run: (column: string) => string): CorpusRun {
  return { level: Number(run("level")), input: run("demo") };
}

/** The corpus is read only when one of these is called, so that a test can skip without it. */
export const RUN_SETS: Record<string, () => RunSet[]> = {
  caves: () => {
    const rows = table(corpus("cave/runs.tsv"));
    return [
      ofFiles(rows.map((run) => ({ file: corpus(`cave/${run("map")}`), input: run("input") }))),
    ];
  },
  dungeons: () => {
    const runs = lines(corpus("dungeon/runs.jsonl")).map((line) => {
      const { dungeon, commands } = JSON.parse(line);
      return { file: join(corpus("dungeon/dungeons"), dungeon), input: commands.join("\n") };
    });
    return [ofFiles(runs)];
  },
  "N levels": () => [
    { files: [corpus("n/levels.txt")], runs: table(corpus("n/runs.tsv")).map(demo) },
  ],
  "untidy N levels": () => {
    const rows = table(corpus("nreality/found/runs.tsv"));
    return [...new Set(rows.map((run) => run("file")))].map((file) => ({
      files: [join(corpus("nreality/found"), file)],
      runs: rows.filter((run) => run("file") === file).map(demo),
    }));
  },
};

/**
 * The address of a page with the levels, and the lines that its `mapc.replay` must give. They are
 * compared as text, in which two numbers are the same only if their bits are.
 */
export function pageAndResults({ files, runs }: RunSet): [url: string, results: string[]] {
  const url = exportPage(...files);
  const requests = runs.map((run, id) => JSON.stringify({ id, ...run })).join("\n");
  const pack = scratch("levels.bin", partOf(url, "pack"));
  const results = maprun(["batch", pack, scratch("runs.jsonl", requests)])
    .trimEnd()
    .split("\n");
  return [url, results.map((line, id) => line.replace(`{"id":${id},`, "{"))];
}
