// What the studio's page calls on, tried through the page in `harness/`.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Page } from "@playwright/test";
import { csv } from "../services/csv.ts";
import {
  compiled,
  expect,
  exportPage,
  MAPRUN,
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
    const { input } = runFor(bytes(0), 0, { name: "demos.txt", bytes: bytes(1) });
    return improve({ pack: bytes(0), level: 0, input, budget: 300_000 }, () => {}).answer;
  });
  expect([answer.searched, answer.input?.trimEnd()]).toEqual([native.searched, native.input]);
});

test("a search tells its progress, and can be stopped", async ({ page }) => {
  await openWith(page, compiled(N_LEVELS), N_LEVELS);
  const { searched } = await page.evaluate(async () => {
    const { improve, runFor, bytes } = await window.services;
    const { input } = runFor(bytes(0), 0, { name: "demos.txt", bytes: bytes(1) });
    const search = improve({ pack: bytes(0), level: 0, input, budget: 1e15 }, ({ searched }) => {
      if (searched > 10_000) search.stop();
    });
    return search.answer;
  });
  expect(searched).toBeGreaterThan(10_000);
});

test("a file is known by its content", async ({ page }) => {
  const pack = compiled(CAVE);
  const files: [string, Uint8Array][] = [
    ["cave", readFileSync(join(root, CAVE))],
    ["cave.bin", readFileSync(pack)],
    ["cut.bin", readFileSync(pack).subarray(0, 20)],
    ["demo.txt", Buffer.from("9:107374190|34")],
    ["win", readFileSync(join(root, CAVE_WIN))],
    ["dot", readFileSync(join(root, "runner/tests/frozen/format-1/dot.png"))],
    ["noise.txt", new Uint8Array([0, 1, 2, 0, 255, 0, 0, 7])],
    ["page.html", readFileSync(join(root, "runner/tests/frozen/page-1/run.html"))],
  ];
  await openWith(page);
  const plain = files.map(([name, bytes]) => [name, [...bytes]] as const);
  const opened = await page.evaluate(async (files) => {
    const { openFile } = await window.services;
    return files.map(([name, bytes]) => openFile(name, new Uint8Array(bytes)));
  }, plain);
  expect(opened).toMatchObject([
    { kind: "source", text: readFileSync(join(root, CAVE), "utf8") },
    { kind: "pack", text: expect.stringContaining("First dig") },
    { kind: "refused", message: expect.stringContaining("cut.bin") },
    { kind: "run" },
    { kind: "run" },
    { kind: "image" },
    { kind: "refused" },
    { kind: "pack" },
  ]);
});

test("a folder has the levels, runs and marks that the command finds", async ({ page }) => {
  const record = (name: string, x: number) =>
    `$${name}#a##${"0".repeat(713)}|5^${x},566!11^200,564,120,564#\n`;
  const files = Object.entries({
    "a/quest.txt": "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n",
    "b.emdl": "put player (1,1); put exit (1,3);",
    "b.emdl~": "a backup",
    "b.input": ".RR",
    "essay.txt": "Dear teacher",
    "no-goal.txt": "<l,0,0>\n<d,0,0,0,0>\n<end>\n",
  });
  const folder = scratch("class");
  mkdirSync(join(folder, "a"), { recursive: true });
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  spawnSync(MAPRUN, [join(folder, "a/quest.txt"), "--terminal"], { input: "p lamp\nsave\n" });
  const saved = files.map(([name]) => [name, readFileSync(join(folder, name), "utf8")] as const);
  // One file is faulty, which fails the command.
  const native = String(spawnSync(MAPRUN, ["solve", folder, "--json"]).stdout)
    .trim()
    .split("\n");

  const levels = scratch("levels.txt", record("00-0 near", 60) + record("00-1 far", 30));
  const run = scratch("00-1_try.txt", "8:34|0");
  await openWith(page, compiled(levels));
  const found = await page.evaluate(async (saved) => {
    const { Marks, levelFiles, runsOf, bytes } = await window.services;
    const file = (name: string, text: string) => ({ name, bytes: new TextEncoder().encode(text) });
    const files = levelFiles(saved.map(([name, text]) => file(name, text)));
    await new Marks(document.body, { onOpen() {} }).show(files);
    const listings = ["00-0 near", "00-1 far"].map((name, slot) => ({ name, slot, demo: null }));
    return runsOf({ pack: bytes(0), listings }, file("00-1_try.txt", "8:34|0"));
  }, saved);

  const marks = native.map((line) => JSON.parse(line));
  const column = (name: string) => page.locator(`[data-column=${name}]`);
  await expect(page.getByRole("rowheader")).toHaveText(
    marks.map(({ file }) => relative(folder, file)),
  );
  await expect(column("verdict")).toHaveText(marks.map((it) => (it.error ? "faulty" : it.verdict)));
  await expect(column("steps")).toHaveText(marks.map(({ ticks }) => String(ticks ?? "")));
  await expect(column("remark").last()).toContainText(marks.at(-1).note);
  const { level } = JSON.parse(maprun(["batch", levels, run, "--json"]));
  expect([level, found]).toEqual([1, [{ level, input: "8:34|0", warning: null }]]);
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
  const folder = dirname(scratch("pupil10.txt", dungeon));
  writeFileSync(join(folder, "pupil2.txt"), "Sorry, I forgot my homework.");
  writeFileSync(join(folder, "=1+1.txt"), dungeon);
  await openWith(page, folder);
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
