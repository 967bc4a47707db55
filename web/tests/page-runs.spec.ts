// What a page keeps of its player's work, and how the player takes it away.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  button,
  CAVE,
  cellar,
  corridor,
  expectOutcome,
  expectTicks,
  frames,
  open,
  say,
  winCorridor,
} from "./page-support.ts";
import { expect, exportPage, maprun, scratch, test } from "./support.ts";

const runOn = (page: Page) => page.evaluate(() => window.mapc.run());

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** The name and the ending of each run that the page lists. */
async function runsOf(page: Page): Promise<string[]> {
  await button(page, "Runs").click();
  const rows = await page.locator(".sheet-runs p").allInnerTexts();
  await button(page, "Close").click();
  return rows.map((row) => row.replace(/\n+/, ", "));
}

test("a run is downloaded, copied and given to scripts", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const level = corridor("Walk");
  await open(page, exportPage(level));
  expect(await runOn(page)).toBe("");
  await winCorridor(page);
  expect(await runOn(page)).toBe("RRR\n");
  await page.reload();
  expect(await runsOf(page)).toEqual(["Best run, won: 0 pts · 3 ticks"]);

  await button(page, "Runs").click();
  await button(page, "Copy: Best run").click();
  await expect(page.getByRole("dialog")).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("RRR\n");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download: Best run").click(),
  ]);
  expect(file.suggestedFilename()).toBe("Walk - Best run.input");
  const run = scratch("run.input", readFileSync(await file.path()));
  expect(maprun([level, "--input", run, "--json"])).toContain('"outcome":"won"');
  await button(page, "Watch: Best run").click();
  await expectOutcome(page, "won");
});

test("a slot and an edited run last over a reload", async ({ page }) => {
  await open(page, `${exportPage(corridor("Walk"), "--input", scratch("run", "..RRR"))}#tick=0`);
  await press(page, "t", "x", "F6", "x");
  expect(await runOn(page)).toBe("RRR\n");
  await page.reload();
  await expectTicks(page, 0);
  expect(await runsOf(page)).toEqual([
    "The run on show, won: 0 pts · 5 ticks",
    "Best assisted run, won: 0 pts · 3 ticks",
    "Slot 1, won: 0 pts · 4 ticks",
    "Edited run 1, won: 0 pts · 3 ticks",
    "The run of this page, won: 0 pts · 5 ticks",
  ]);
  await press(page, "F7");
  expect(await runOn(page)).toBe(".RRR\n");
});

test("a page has a title and ghosts, and G offers each of its runs", async ({ page }) => {
  const [ana, ben] = [scratch("ana.input", ".RRR"), scratch("ben.input", "..RRR")];
  const runs = ["--input", scratch("run", "RRR"), "--ghost", ana, "--ghost", ben];
  await open(page, `${exportPage(corridor("Walk"), "--title", "Class <3", ...runs)}#tick=0`);
  await expect(page).toHaveTitle("Class <3");
  for (const name of [
    "ana.input",
    "ben.input",
    "The run of this page",
    "No ghost",
    "ana.input, ben.input",
  ]) {
    await press(page, "g");
    await expect(page.getByRole("status")).toContainText(name);
  }
});

test("the end of a demo, finished by hand, is marked as assisted", async ({ page }) => {
  const level = corridor("Walk");
  await open(page, `${exportPage(level, "--input", scratch("run", "RRR"))}#tick=1`);
  await button(page, "Play from here").click();
  await winCorridor(page);
  await page.goto(exportPage(level, CAVE));
  await expect(page.locator(".card-won")).toContainText("assisted");
});

test("a dungeon's game outlasts Back and a reload, and quit asks first", async ({ page }) => {
  await page.goto(exportPage(cellar(), CAVE));
  const card = page.locator(".card").first();
  await card.click();
  await expectTicks(page, 0);
  await say(page, "p lamp");
  await page.goBack();
  await card.click();
  await expectTicks(page, 1);
  await page.reload();
  await expectTicks(page, 1);

  for (const answer of ["dismiss", "accept"] as const) {
    const asked = page.waitForEvent("dialog").then((dialog) => dialog[answer]());
    await say(page, "quit");
    await asked;
    await frames(page);
    await expect(card).toBeVisible({ visible: answer === "accept" });
  }
  await card.click();
  await expectTicks(page, 0);
});

test("with storage full, a dungeon's page asks before it is left", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await open(page, exportPage(cellar()));
  await say(page, "p lamp");
  await expect(page.getByRole("status")).toContainText("The game is not kept");
  // It leaves by a reload, since Chromium can crash if a test ends just after a tab has refused to close.
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  const dialog = await asked;
  expect(dialog.type()).toBe("beforeunload");
  await dialog.dismiss();
  await say(page, "r");
  await expectTicks(page, 2);
});

test("a won dungeon says so, and remembers a rewind from before its save", async ({ page }) => {
  await open(page, exportPage(cellar()));
  await say(page, "p lamp", "r");
  await button(page, "Rewind").click();
  await say(page, "save");
  await page.reload();
  await expectTicks(page, 1);
  await say(page, "f");
  await expect(page.locator(".captions")).toContainText("You have won");
  expect(await runsOf(page)).toContain("Best assisted run, won: 2 commands");
});
