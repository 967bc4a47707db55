// A level of each game, from nothing to a friend's browser.

import type { Page } from "@playwright/test";
import { type Point, Studio, winAndShare, winOn } from "./studio-support.ts";
import { expect, maprun, test } from "./support.ts";

/** The middle of a cave's cell. */
const cell = (row: number, column: number): Point => [column + 0.5, row + 0.5];

async function holdRight(page: Page): Promise<void> {
  await page.keyboard.down("ArrowRight");
  await winOn(page);
  await page.keyboard.up("ArrowRight");
}

test("a cave is drawn, broken, mended, won and shared", async ({ page, browser }) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Cave");
  await studio.type("Home", "# Mine: ñ 🙂\n");
  await studio.set("Name", "Gems & </script>");
  await studio.set("Time in seconds", "99");

  await studio.take("Brick");
  await studio.press("Rectangle (R)");
  await studio.drag(cell(4, 3), cell(6, 9));
  await studio.take("Wood");
  await studio.press("Fill (F)");
  await studio.click(cell(5, 5));
  await studio.take("Emerald");
  await studio.press("Line (L)");
  await studio.drag(cell(2, 4), cell(2, 6));
  await studio.take("Exit");
  await studio.press("Pencil (P)");
  await studio.click(cell(2, 8));
  const drawn = await studio.text();
  expect(drawn).toContain("# Mine: ñ 🙂\n");
  expect(drawn).toContain("rect wood (4,3)(3,7);");
  expect(drawn).not.toContain("brick");
  expect(drawn.match(/exit.*/g)).toEqual(["exit (2,8);"]);

  const good = await studio.picture();
  await studio.type("End", "put bouldr (9,9);");
  await expect(studio.problems).toHaveText("1 error");
  await expect(page.locator(".stale")).toBeVisible();
  expect(await studio.picture()).toBe(good);
  await page.locator(".fix").click();
  await expect(studio.problems).toHaveText("No problems");
  expect(await studio.picture()).not.toBe(good);

  await winAndShare(studio, browser, holdRight);
  const [source, run] = [await studio.download("Source"), await studio.download("Run")];
  const native = JSON.parse(maprun([source, "--input", run, "--headless", "--json"]));
  expect(native).toEqual(await winOn(page));
  expect(native.score).toBe(3);
});

test("an N level is drawn, broken, mended, won and shared", async ({ page, browser }) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: N level");
  await studio.set("Name", "Straight on");
  await studio.take("Solid");
  await studio.press("Line (L)");
  await studio.drag([60, 324], [420, 324]);
  await studio.take("Ninja");
  await studio.click([84, 300]);
  await studio.take("Gold");
  await studio.click([121, 299]);
  await studio.take("Locked door");
  await studio.drag([216, 300], [156, 300]);
  await studio.take("Exit");
  await studio.drag([360, 300], [264, 300]);
  await studio.take("Mine");
  await studio.click([300, 300]);
  await studio.press("Select (V)");
  await studio.drag([300, 300], [300, 120]);
  const drawn = await studio.text();
  for (const object of ["5^84,300", "0^120,300", "9^156,300", "11^360,300,264,300", "12^300,120"]) {
    expect(drawn).toContain(object);
  }

  const good = await studio.picture();
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("|||||r,0");
  await expect(studio.problems).toContainText("1 error");
  expect(await studio.picture()).toBe(good);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("9");
  await expect(studio.problems).toHaveText("No problems");

  await winAndShare(studio, browser, holdRight);
});

test("a dungeon is drawn, broken, mended, won and shared", async ({ page, browser }) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Dungeon");
  await studio.set("Title", "La cueva <b>");
  await studio.take("Rooms");
  await studio.drag([0, 0], [0, 1], [0, 2]);
  await studio.take("Item");
  await studio.click([0, 1]);
  await studio.set("Name", "llave ñ");
  await studio.take("Riddle");
  await studio.click([0, 1.5]);
  await expect(studio.field("Key")).toHaveValue("llave ñ");
  await studio.set("While closed", "What has teeth, but never bites?");
  await studio.take("Goal");
  await studio.click([0, 2]);
  await expect(studio.problems).toHaveText("No problems");

  const good = await studio.picture();
  await studio.type("Home", "<l,0,zero>\n");
  await expect(studio.problems).toContainText("1 error");
  expect(await studio.picture()).toBe(good);
  await page.keyboard.press("Control+Shift+Home");
  await page.keyboard.press("Delete");
  await expect(studio.problems).toHaveText("No problems");

  await winAndShare(studio, browser, async (page) => {
    for (const line of ["f", "take llave ñ", "use llave ñ", "f"]) {
      await page.keyboard.type(`${line}\n`);
    }
    await expect(page.locator(".player")).toContainText("What has teeth, but never bites?");
  });
});
