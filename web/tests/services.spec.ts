// What the studio's page calls on, tried through the page in `harness/`.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { csv } from "../services/csv.ts";
import {
  compiled,
  expect,
  exportPage,
  maprun,
  partOf,
  root,
  scratch,
  test,
  urlOf,
} from "./support.ts";

const CAVE = "examples/caves/first-dig.emdl";
const DUNGEON = "examples/dungeons/dragon-egg.txt";
const N_LEVELS = "examples/n/first-steps.txt";

let bundle: string;

test.beforeAll(() => {
  const build = ["vite", "build", "--mode", "tests/harness", "--logLevel", "warn"];
  execFileSync("npx", build, { cwd: join(root, "web") });
  bundle = scratch("bundle");
  cpSync(join(root, "target/web/bundle"), bundle, { recursive: true });
  cpSync(join(root, "target/web/vite/tests/harness/index.html"), join(bundle, "studio.html"));
});

async function openWith(page: Page, ...files: string[]): Promise<void> {
  const path = scratch("harness.html");
  maprun(["studio", ...files, "-o", path], { MAPRUN_BUNDLE: bundle });
  await page.goto(urlOf(path));
}

for (const file of [CAVE, N_LEVELS, DUNGEON]) {
  test(`a search of ${file} gives the native answer`, async ({ page }) => {
    const pack = compiled(file);
    const native = JSON.parse(maprun(["solve", pack, "--level", "0", "--budget", "1M", "--json"]));
    await openWith(page, pack);
    const answer = await page.evaluate(async () => {
      const { search, bytes } = await window.services;
      return search(bytes(0), { budget: 1e6 }, () => {}).answer;
    });
    expect(native.verdict).toBe("solved");
    expect([answer.searched, answer.input?.trimEnd()]).toEqual([native.searched, native.input]);
  });
}

/** The demo in the first record. */
const DEMO = /#(\d+:[\d|]+)#/.exec(readFileSync(join(root, N_LEVELS), "utf8"))?.[1] ?? "";

test("a record's demo is improved as it is natively", async ({ page }) => {
  const limits = ["--level", "0", "--budget", "300000", "--json"];
  const native = JSON.parse(maprun(["improve", N_LEVELS, ...limits]));
  await openWith(page, compiled(N_LEVELS));
  const answer = await page.evaluate(async (input) => {
    const { search, bytes } = await window.services;
    return search(bytes(0), { runs: [input], budget: 300_000 }, () => {}).answer;
  }, DEMO);
  const input = (answer.input ?? DEMO).trimEnd();
  expect([answer.searched, input]).toEqual([native.searched, native.input]);
});

test("a search tells its progress, and can be stopped", async ({ page }) => {
  await openWith(page, compiled(N_LEVELS));
  const { searched } = await page.evaluate(async (input) => {
    const { search, bytes } = await window.services;
    const job = search(bytes(0), { runs: [input], budget: 1e15 }, ({ searched }) => {
      if (searched > 10_000) job.stop();
    });
    return job.answer;
  }, DEMO);
  expect(searched).toBeGreaterThan(10_000);
});

test("the downloads are those that maprun writes", async ({ page }) => {
  const input = scratch("moves.txt", "RRDR");
  await openWith(page, compiled(CAVE));
  const made = await page.evaluate(async () => {
    const { picture, gif, playablePage, bytes } = await window.services;
    const pack = bytes(0);
    return {
      png: [...picture(pack, 0, "RRDR")],
      gif: [...(await gif(pack, 0, "RRDR"))],
      html: await playablePage({ pack, title: "First dig" }),
    };
  });
  const [png, gif] = [scratch("a.png"), scratch("a.gif")];
  maprun([CAVE, "--input", input, "--gif", gif]);
  maprun([CAVE, "--input", input, "--screenshot", png, "--whole"]);
  // The kind of file and its size in pixels. Smoothed edges may differ with the processor.
  expect(made.png.slice(0, 24)).toEqual([...readFileSync(png).subarray(0, 24)]);
  expect(made.gif.slice(0, 10)).toEqual([...readFileSync(gif).subarray(0, 10)]);
  const [ours, native] = [urlOf(scratch("page.html", made.html)), exportPage(CAVE)];
  for (const name of ["pack", "glyphs", "contents"]) {
    expect(partOf(ours, name)).toEqual(partOf(native, name));
  }
});

test("text in a CSV file is never a formula", () => {
  const cells = ["=1+1", " @a", '"a",\nb', -1, null];
  expect(csv([cells])).toBe(`\ufeff"'=1+1","' @a","""a"",\nb",-1,\r\n`);
});
