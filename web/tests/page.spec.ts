// Exported pages, used as a player would use them.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  CAVE,
  CAVE_WIN,
  corridor,
  DUNGEON,
  expectOutcome,
  expectTicks,
  N_LEVELS,
  open,
  say,
  winCorridor,
} from "./page-support.ts";
import {
  expect,
  exportPage,
  maprun,
  partOf,
  resultOn,
  root,
  scratch,
  studioUrl,
  test,
  urlOf,
} from "./support.ts";

const picture = (page: Page) =>
  page.locator(".player canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

const RUNS: [game: string, args: string[]][] = [
  ["cave", [CAVE, "--input", CAVE_WIN]],
  ["N", [N_LEVELS, "--level", "1", "--input", N_LEVELS]],
  ["dungeon", [DUNGEON, "--input", "examples/dungeons/dragon-egg.input"]],
];

for (const [game, args] of RUNS) {
  test(`#tick opens a ${game} run at that tick, or at its end`, async ({ page }) => {
    const url = exportPage(...args);
    const native = (...more: string[]) => maprun([...args, "--json", ...more]).trimEnd();
    const status = page.getByRole("status");
    await page.goto(`${url}#tick=20`);
    await expect(status).toHaveAttribute("data-result", native("--ticks", "20"));
    await page.goto(`${url}#tick=99999999999999999999`);
    await expect(status).toHaveAttribute("data-result", native());
    await page.goto(`${url}#tick=0`);
    await expect(status).toHaveAttribute("data-result", native("--ticks", "0"));
  });
}

test("a run plays by itself, and has a result only while paused", async ({ page }) => {
  await page.goto(exportPage(CAVE, "--input", CAVE_WIN));
  await expect(page.getByRole("status")).toContainText("Playing");
  expect(await resultOn(page)).toBeNull();
  await page.getByRole("button", { name: "Pause" }).click();
  await expectOutcome(page, "running");
});

test("a cave is won with the keyboard, and rewound with the button", async ({ page }) => {
  await open(page, exportPage(corridor("Walk")));
  await winCorridor(page);
  await page.getByRole("button", { name: "Rewind" }).hover();
  await page.mouse.down();
  await expect.poll(async () => (await resultOn(page))?.outcome).not.toBe("won");
  await page.mouse.up();
});

test("the buttons for the inspector and the ghost change the picture", async ({ page }) => {
  await open(
    page,
    `${exportPage(CAVE, "--input", CAVE_WIN, "--ghost", scratch("run", "DDD"))}#tick=30`,
  );
  for (const name of ["Inspector", "Ghost"]) {
    const before = await picture(page);
    await page.getByRole("button", { name }).click();
    await expect.poll(() => picture(page)).not.toBe(before);
  }
});

test("there is sound until it is muted", async ({ page }) => {
  await page.addInitScript(() => {
    AudioBufferSourceNode.prototype.start = function () {
      if (this.buffer?.getChannelData(0).some(Boolean)) document.body.dataset.heard = "";
    };
  });
  await open(page, exportPage(corridor("Walk")));
  await page.getByRole("button", { name: "Mute" }).click();
  await winCorridor(page);
  await expect(page.locator("body")).not.toHaveAttribute("data-heard");
  await page.getByRole("button", { name: "Mute" }).click();
  await page.getByRole("button", { name: "Start again" }).click();
  await winCorridor(page);
  await expect(page.locator("body")).toHaveAttribute("data-heard");
});

test("the game can fill the screen", async ({ page }) => {
  await open(page, exportPage(CAVE));
  await page.getByRole("button", { name: "Full screen" }).click();
  await expect(page.locator(".player:fullscreen")).toBeVisible();
});

test("a gamepad plays", async ({ page }) => {
  await open(page, exportPage(corridor("Walk")));
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { buttons: [], axes: [1, 0.2] } as unknown as Gamepad];
  });
  await expectOutcome(page, "won");
});

test("a pack is a gallery that can be searched, and keeps its marks", async ({ page }) => {
  await page.goto(exportPage(CAVE, corridor("Short walk"), N_LEVELS, DUNGEON));
  const cards = page.locator(".card");
  await expect(cards.first()).toContainText("First dig");
  await page.getByRole("searchbox").fill("short");
  await expect(cards).toHaveCount(1);
  await page.keyboard.press("Enter");
  await winCorridor(page);
  await page.getByRole("button", { name: "Levels" }).click();
  await expect(cards.filter({ hasText: "✓" })).toBeVisible();
  await page.reload();
  await expect(cards.filter({ hasText: "✓" })).toHaveCount(1);
  await expect(cards.filter({ hasText: "✓" })).toContainText("Short walk");
});

test("a dungeon is text with an input field, and its game can be saved", async ({ page }) => {
  await open(page, exportPage(DUNGEON));
  const win = readFileSync(join(root, "examples/dungeons/dragon-egg.input"), "utf8").split("\n");
  await expect(page.getByRole("textbox", { name: "Command" })).toBeFocused();
  await say(page, "नमस्ते <b>");
  await expect(page.getByRole("log")).toContainText("नमस्ते <b>");
  await say(page, ...win.slice(0, 5), "save");
  await page.reload();
  await expectTicks(page, 6);
  await say(page, ...win.slice(5));
  await expectOutcome(page, "won");
});

test("a level's text stays text", async ({ page }) => {
  const name = "</title></script><script>throw 1</script><img src=x>&amp;";
  await open(page, exportPage(corridor(name)));
  await expect(page).toHaveTitle(name);
  await page.goto(exportPage(corridor(name), CAVE));
  await expect(page.locator(".card strong").first()).toHaveText(name);
});

test("a damaged page says so", async ({ page }) => {
  const html = readFileSync(new URL(exportPage(CAVE)), "utf8");
  const pack = html.lastIndexOf('data-part="pack">');
  const garbled = `${html.slice(0, pack + 60)}AAAA${html.slice(pack + 64)}`;
  for (const damaged of [html.slice(0, pack - 50), garbled]) {
    await page.goto(urlOf(scratch("damaged.html", damaged)));
    await expect(page.getByRole("alert")).toContainText("This cannot be played");
  }
});

test("a browser that is too old is told which would do", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(HTMLElement.prototype, "popover"));
  await open(page, exportPage(CAVE));
  await page.goto(studioUrl());
  await expect(page.locator("body")).toHaveText(/^This browser is too old.*Safari 17\.4.*one\.$/);
  await page.addInitScript(() => Reflect.deleteProperty(window, "DecompressionStream"));
  await page.goto(exportPage(CAVE));
  await expect(page.locator("body")).toHaveText(/^This browser is too old.*Safari 16\.4.*one\.$/);
});

test("an address with a level that is not there says so", async ({ page }) => {
  await page.goto(`${exportPage(CAVE, DUNGEON)}#level=999`);
  await expect(page.getByRole("alert")).toContainText("not here. This page has levels 0 to 1");
  await page.goto(`${exportPage(CAVE)}#level=1`);
  await expect(page.getByRole("status")).toContainText("not here. This page has only one");
});

test("a level with errors leaves its gallery standing", async ({ page }) => {
  await page.goto(exportPage(scratch("slip.emdl", "put plyer (1,1);"), CAVE));
  await page.locator(".card", { hasText: "Has errors" }).click();
  await expect(page.getByRole("alert")).toContainText("cannot be played: this level has errors");
  await page.locator(".card", { hasText: "First dig" }).click();
  await expect(page.locator(".player :focus")).toBeVisible();
});

test("a page plays with storage off", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new Error("storage is off");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await open(page, exportPage(corridor("Walk")));
  await winCorridor(page);
  await expect(page.getByRole("status")).toContainText("storage is off");
});

// A quick build has one module for both pages, so `.ci/check` leaves this out.
test("a cave's page is small: no compiler, no solver, few glyphs", { tag: "@release" }, () => {
  const url = exportPage(CAVE);
  expect(statSync(new URL(url)).size).toBeLessThan(2_000_000);
  expect(partOf(url, "glyphs").length).toBeLessThan(25_000);
  const module = partOf(url, "module");
  expect(module.includes("player/src")).toBe(true);
  for (const crate of ["compiler/src", "solver/src"]) expect(module.includes(crate)).toBe(false);
});
