// Every recorded run, played by an exported page, against the same run played by `maprun batch`.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  corpus,
  expect,
  exportPage,
  lines,
  maprun,
  partOf,
  scratch,
  table,
  test,
} from "./support.ts";

interface Run {
  level: number;
  input: string;
}

declare global {
  interface Window {
    mapc: { replay(runs: Run[]): string[] };
  }
}

/** The lines are compared as text, in which two numbers are the same only if their bits are. */
async function check(page: Page, files: string[], runs: Run[]): Promise<void> {
  const url = exportPage(...files);
  const requests = runs.map((run, id) => JSON.stringify({ id, ...run })).join("\n");
  const pack = scratch("levels.bin", partOf(url, "pack"));
  const native = maprun(["batch", pack, scratch("runs.jsonl", requests)]);
  await page.goto(url);
  await page.waitForFunction(() => window.mapc);
  const results = await page.evaluate((runs) => window.mapc.replay(runs), runs);
  expect(results.length).toBeGreaterThan(0);
  const numbered = results.map((line, id) => `{"id":${id},${line.slice(1)}`);
  expect(numbered).toEqual(native.trimEnd().split("\n"));
}

/** For runs that each name a file of one level. */
async function checkFiles(page: Page, runs: { file: string; input: string }[]): Promise<void> {
  const files = [...new Set(runs.map(({ file }) => file))];
  const numbered = runs.map(({ file, input }) => ({ level: files.indexOf(file), input }));
  await check(page, files, numbered);
}

test("every cave run gives the native result", async ({ page }) => {
  const runs = table(corpus("cave/runs.tsv")).map((run) => ({
    file: join(corpus("cave"), run("map")),
    input: run("input"),
  }));
  await checkFiles(page, runs);
});

test("every dungeon run gives the native result", async ({ page }) => {
  const runs = lines(corpus("dungeon/runs.jsonl")).map((line) => {
    const { dungeon, commands } = JSON.parse(line);
    return { file: join(corpus("dungeon/dungeons"), dungeon), input: commands.join("\n") };
  });
  await checkFiles(page, runs);
});

const demo = (run: (column: string) => string) => ({
  level: Number(run("level")),
  input: run("demo"),
});

test("every N run gives the native result", async ({ page }) => {
  await check(page, [corpus("n/levels.txt")], table(corpus("n/runs.tsv")).map(demo));
});

test("every run of an untidy N level gives the native result", async ({ page }) => {
  const runs = table(corpus("nreality/found/runs.tsv"));
  for (const file of new Set(runs.map((run) => run("file")))) {
    const own = runs.filter((run) => run("file") === file);
    await check(page, [join(corpus("nreality/found"), file)], own.map(demo));
  }
});
