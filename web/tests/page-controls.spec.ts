// The buttons of a page, and the keyboard's way among them.

import {
  button,
  CAVE,
  cellar,
  corridor,
  expectTicks,
  frames,
  N_LEVELS,
  open,
  say,
  winCorridor,
} from "./page-support.ts";
import { expect, exportPage, resultOn, scratch, test } from "./support.ts";

const runPage = () => exportPage(corridor("Walk"), "--input", scratch("run", "..RRR"));

test("full screen ends when the player goes out of sight", async ({ page }) => {
  await page.goto(exportPage(corridor("Walk"), CAVE));
  for (const leave of [() => button(page, "Levels").click(), () => page.goBack()]) {
    await page.locator(".card").first().click();
    await button(page, "Full screen").click();
    await expect(page.locator(".player:fullscreen")).toBeVisible();
    await leave();
    await expect(page.locator(":fullscreen")).toHaveCount(0);
    await expect(page.locator(".card:focus")).toBeVisible();
  }
});

test("a button acts once where a click does not tell its pointer", async ({ page }) => {
  await page.addInitScript(() => {
    const hide = (event: Event) =>
      Object.defineProperty(event, "pointerType", { value: undefined });
    addEventListener("click", hide, true);
  });
  await open(page, exportPage(CAVE));
  await button(page, "Pause").click();
  await button(page, "Mute").click();
  await frames(page);
  await expect(page.locator(".captions")).toContainText("Paused");
  await expect(button(page, "Mute")).toHaveAttribute("aria-pressed", "true");
});

test("Play from here changes no frame, even with the editor open", async ({ page }) => {
  await open(page, `${runPage()}#tick=3`);
  await page.keyboard.press("t");
  await button(page, "Play from here").click();
  expect(await page.evaluate(() => window.mapc.run())).toBe("..R\n");
  await winCorridor(page);
});

test("Start again goes to the start, and not to a recording or a save", async ({ page }) => {
  await open(page, `${runPage()}#tick=3`);
  await button(page, "Start again").click();
  await expect(page.getByRole("status")).toHaveText("Ready");
  await open(page, exportPage(cellar()));
  await say(page, "p lamp", "save");
  await button(page, "Start again").click();
  await expectTicks(page, 0);
  await page.reload();
  await expectTicks(page, 1);
});

test("the keyboard goes to a button and back without playing", async ({ page }) => {
  await open(page, exportPage(N_LEVELS, "--level", "0"));
  for (const key of ["Tab", "Tab", "Shift+Tab", "Shift+Tab", "Shift+Tab"]) {
    await page.keyboard.press(key);
  }
  await frames(page);
  expect((await resultOn(page))?.ticks).toBe(0);

  await button(page, "Mute").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  await expect(page.locator(".player [role=status]")).not.toHaveAttribute("data-result");
  await expect(button(page, "Mute")).toHaveAttribute("aria-pressed", "true");
});

test("a dungeon's map takes no focus, and its list has only keys that work", async ({ page }) => {
  await open(page, exportPage(cellar()));
  const field = page.getByRole("textbox", { name: "Command" });
  await page.locator("canvas").click();
  await expect(field).toBeFocused();
  await page.keyboard.press("F1");
  const keys = page.getByRole("dialog", { name: "Keys" });
  await expect(keys).toContainText("F4");
  await expect(keys).not.toContainText(/Ctrl|Esc|F5/);
  await page.keyboard.press("x");
  await expect(field).toBeFocused();
  await say(page, "p lamp");
  await expectTicks(page, 1);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(button(page, "Start again")).toBeFocused();
});
