// Exported pages, used as a player would use them.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  expect,
  exportPage,
  maprun,
  partOf,
  resultOn,
  root,
  scratch,
  test,
  urlOf,
} from "./support.ts";

const CAVE = "examples/caves/first-dig.emdl";
const CAVE_WIN = "examples/caves/first-dig.input";
const DUNGEON = "examples/dungeons/dragon-egg.txt";
const N_LEVELS = "examples/n/first-steps.txt";

/** A cave that is won by walking right. */
function corridor(name: string): string {
  const source = `set name "${name}"; set minscore 0; put player (1,1); put exit (1,4);`;
  return scratch("corridor.emdl", source);
}

async function open(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.getByRole("status")).toHaveAttribute("data-result");
}

async function expectOutcome(page: Page, outcome: string): Promise<void> {
  await expect.poll(async () => (await resultOn(page))?.outcome).toBe(outcome);
}

async function winCorridor(page: Page): Promise<void> {
  await expectOutcome(page, "running");
  await page.keyboard.down("ArrowRight");
  await expectOutcome(page, "won");
  await page.keyboard.up("ArrowRight");
}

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
  await open(page, `${exportPage(N_LEVELS, "--level", "0")}#tick=30`);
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

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a cave is won with a thumb", async ({ page, context }) => {
    await open(page, exportPage(corridor("Walk")));
    const box = await page.getByRole("button", { name: "Right" }).boundingBox();
    const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
    const session = await context.newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await expectOutcome(page, "won");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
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
  await page.reload();
  await expect(cards.filter({ hasText: "✓" })).toHaveCount(1);
  await expect(cards.filter({ hasText: "✓" })).toContainText("Short walk");
});

test("a dungeon is text with an input field, and its game can be saved", async ({ page }) => {
  await open(page, exportPage(DUNGEON));
  const say = async (line: string) => {
    await page.keyboard.insertText(line);
    await page.keyboard.press("Enter");
  };
  const win = readFileSync(join(root, "examples/dungeons/dragon-egg.input"), "utf8").split("\n");
  await expect(page.getByRole("textbox", { name: "Command" })).toBeFocused();
  await say("नमस्ते <b>");
  await expect(page.getByRole("log")).toContainText("नमस्ते <b>");
  for (const line of [...win.slice(0, 5), "save"]) await say(line);
  await page.reload();
  await expect.poll(async () => (await resultOn(page))?.ticks).toBe(6);
  for (const line of win.slice(5)) await say(line);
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
  expect(partOf(url, "glyphs").length).toBeLessThan(10_000);
  const module = partOf(url, "module");
  expect(module.includes("player/src")).toBe(true);
  for (const crate of ["compiler/src", "solver/src"]) expect(module.includes(crate)).toBe(false);
});
