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
const CAVE_WIN = "examples/caves/first-dig.input";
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
      const { solve, bytes } = await window.services;
      return solve({ pack: bytes(0), level: 0, budget: 1e6 }, () => {}).answer;
    });
    expect(native.verdict).toBe("solved");
    expect([answer.searched, answer.input?.trimEnd()]).toEqual([native.searched, native.input]);
  });
}

test("a record's demo is improved as it is natively", async ({ page }) => {
  const limits = ["--level", "0", "--budget", "300000", "--json"];
  const native = JSON.parse(maprun(["improve", N_LEVELS, ...limits]));
  await openWith(page, compiled(N_LEVELS), N_LEVELS);
  const answer = await page.evaluate(async () => {
    const { improve, runFor, bytes } = await window.services;
    const input = runFor(bytes(0), 0, "demos.txt", bytes(1));
    return improve({ pack: bytes(0), level: 0, input, budget: 300_000 }, () => {}).answer;
  });
  expect([answer.searched, answer.input?.trimEnd()]).toEqual([native.searched, native.input]);
});

test("a search tells its progress, and can be stopped", async ({ page }) => {
  await openWith(page, compiled(N_LEVELS), N_LEVELS);
  const { searched } = await page.evaluate(async () => {
    const { improve, runFor, bytes } = await window.services;
    const input = runFor(bytes(0), 0, "demos.txt", bytes(1));
    const search = improve({ pack: bytes(0), level: 0, input, budget: 1e15 }, ({ searched }) => {
      if (searched > 10_000) search.stop();
    });
    return search.answer;
  });
  expect(searched).toBeGreaterThan(10_000);
});

test("a file is known by its content", async ({ page }) => {
  const pack = compiled(CAVE);
  const cut = scratch("cut.bin", readFileSync(pack).subarray(0, 20));
  const demo = scratch("demo.txt", "9:107374190|34");
  const image = "runner/tests/frozen/format-1/dot.png";
  const noise = scratch("noise.txt", new Uint8Array([0, 1, 2, 0, 255, 0, 0, 7]));
  await openWith(page, CAVE, pack, cut, demo, CAVE_WIN, image, noise);
  const opened = await page.evaluate(async () => {
    const { openFile, given } = await window.services;
    return given.map(({ name, bytes }) => openFile(name, bytes));
  });
  expect(opened).toMatchObject([
    { kind: "source", text: readFileSync(join(root, CAVE), "utf8") },
    { kind: "pack", text: expect.stringContaining("First dig") },
    { kind: "refused", message: expect.stringContaining("cut.bin") },
    { kind: "run" },
    { kind: "run" },
    { kind: "image" },
    { kind: "refused" },
  ]);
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

test("a class's files are marked, and none goes missing", async ({ page }) => {
  const dungeon = readFileSync(join(root, DUNGEON));
  const files = [
    scratch("pupil10.txt", dungeon),
    scratch("pupil2.txt", "Sorry, I forgot my homework."),
    scratch("=1+1.txt", dungeon),
  ];
  await openWith(page, ...files);
  await page.evaluate(async () => {
    const { Marks, given } = await window.services;
    await new Marks(document.body, { onOpen() {} }).show(given);
  });
  await expect(page.getByRole("rowheader")).toHaveText(["=1+1.txt", "pupil2.txt", "pupil10.txt"]);
  await expect(page.locator("[data-column=verdict]")).toHaveText(["solved", "faulty", "solved"]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download CSV" }).click(),
  ]);
  const { ticks } = JSON.parse(maprun(["solve", DUNGEON, "--json"]));
  const rows = readFileSync(await download.path(), "utf8").split("\r\n");
  expect(rows[1]).toMatch(new RegExp(`^"'=1\\+1.txt",.*,0,0,"solved",${ticks},$`));
});

test("text in a CSV file is never a formula", () => {
  const cells = ["=1+1", " @a", '"a",\nb', -1, null];
  expect(csv([cells])).toBe(`\ufeff"'=1+1","' @a","""a"",\nb",-1,\r\n`);
});
