// Runs in the studio: movies and saves, wins that are played, and runs that are edited.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Studio, winOn } from "./studio-support.ts";
import { corpus, expect, maprun, scratch, test } from "./support.ts";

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
  await expect(page.locator(".notice").last()).toContainText("14 of these levels");
  await studio.press(/^Watch 00-4/);
  expect(await winOn(page)).toEqual(native("--input", save, "--level", "00-4"));
});

test("a win outlasts a change of the level, and a reload", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.paste(CORRIDOR);
  await studio.press("Play");
  await page.keyboard.down("ArrowRight");
  await winOn(page);
  await page.keyboard.up("ArrowRight");
  await studio.press("Draw");
  await studio.set("Author", "Another");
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
