// Runs in the studio: movies and saves, wins that are played, and runs that are edited.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { record, SLOW_DEMO, Studio, winOn } from "./studio-support.ts";
import { corpus, expect, inFreshProfile, MAPRUN, maprun, scratch, test } from "./support.ts";

const CORRIDOR = "put player (1,1);\nput exit (1,3);\n";

test("a movie finds its level, and a save gives its runs to the cards", async ({ page }) => {
  const levels = corpus("n/levels.txt");
  const movie = join(corpus("n/containers"), "12-3.ltm");
  const save = join(corpus("n/containers"), "three-episodes.sol");
  const native = (...args: string[]) => JSON.parse(maprun([levels, "--json", ...args]));
  const studio = await Studio.open(page);
  await studio.openFiles(levels, movie);
  await expect(page.locator("h1")).toContainText("12-3");
  await page.keyboard.press("End");
  expect(await winOn(page)).toEqual(native("--input", movie));

  await studio.press("All levels");
  await studio.drop(".gallery", save);
  await expect(page.locator(".notice").last()).toContainText("14 levels have a run");
  await studio.press(/^Watch 00-4/);
  expect(await winOn(page)).toEqual(native("--input", save, "--level", "00-4"));
});

test("a win outlasts a change of the level, and a reload", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.paste(CORRIDOR);
  await studio.press("Play");
  await studio.runRight();
  await studio.press("Draw");
  await studio.type("End", "put boulder (9,9);");
  await page.reload();
  await studio.press("Watch the run");
  await winOn(page);
});

test("a run that has been edited is the one that is downloaded", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.openFiles(scratch("corridor.emdl", CORRIDOR), scratch("moves.input", "..RR"));
  await winOn(page);
  await studio.press("Edit the run");
  await page.locator(".player canvas").focus();
  for (const key of ["Home", "Delete"]) await page.keyboard.press(key);
  expect(readFileSync(await studio.download("Run"), "utf8").trim()).toBe(".RR");
});

test("each level keeps every run, and an improvement as soon as it is found", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.openFiles(scratch("two.txt", record("one", 30) + record("two", 60)));
  await studio.press("Edit the whole file");
  await studio.openFiles(scratch("slow.txt", SLOW_DEMO));
  await winOn(page);
  await studio.press("Improve this run");
  await expect(page.locator(".search")).toContainText("Improved from");
  await studio.press("Close the answer");
  const level = page.getByLabel("Level", { exact: true });
  await level.selectOption({ label: "two" });
  await studio.runRight();
  await page.reload();
  expect(await studio.runs()).toEqual([expect.stringMatching(/^Your best.* won after/)]);

  await level.selectOption({ label: "one" });
  await studio.press("Runs");
  await studio.press("Race: slow.txt");
  await studio.runRight();
  expect((await studio.runs()).sort()).toEqual(
    [/^Improved by the search/, /^Your best/, /^slow.txt/].map(expect.stringMatching),
  );
});

test("a stray try is not the run that is shared", async ({ page, browser }) => {
  const studio = await Studio.open(page);
  await studio.paste(record("one", 30));
  await studio.press("Play");
  const win = await studio.runRight();
  await studio.press("Start again");
  await page.locator(".player canvas").focus();
  await page.keyboard.press("ArrowLeft", { delay: 200 });
  await studio.press("Copy link");
  await expect(page.locator(".menu:popover-open")).toContainText(
    /Your best: won.*player: still running/,
  );
  await page.keyboard.press("Escape");
  await inFreshProfile(browser, await studio.link("The level and the run"), async (page) => {
    expect(await winOn(page)).toEqual(win);
  });
});

test("a dungeon's saved game lasts in its draft, and reset takes one out of the text", async ({
  page,
}) => {
  const quest = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";
  const path = scratch("quest.txt", quest);
  spawnSync(MAPRUN, [path, "--terminal"], { input: "p lamp\nsave\n" });
  const studio = await Studio.open(page);
  await studio.openFiles(path);
  expect(await studio.text()).not.toBe(quest);
  await studio.press("Play");
  page.on("dialog", (dialog) => dialog.accept());
  await page.keyboard.type("reset\n");
  await expect.poll(() => studio.text()).toBe(quest);

  await page.getByLabel("Command").fill("p lamp");
  await page.keyboard.type("\nsave\n");
  await page.reload();
  await page.getByLabel("Command").fill("f");
  await page.keyboard.press("Enter");
  await winOn(page);
});

test("a longer level that is added after one does not take its runs", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.paste(record("one", 90));
  await studio.press("Play");
  await studio.runRight();
  await studio.type("End", "");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.insertText(`\n${record("a much longer name", 30).trim()}`);
  await studio.press("All levels");
  await studio.openCard("one");
  await studio.press("Draw");
  await studio.take("Gold");
  await studio.click([300, 300]);
  expect(await studio.runs()).toEqual([
    expect.stringMatching(/^Your best.*before the level was changed/),
  ]);
});
