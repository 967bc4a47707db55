// Starting from a level that the generator makes.

import { join } from "node:path";
import { Studio } from "./studio-support.ts";
import { expect, root, test } from "./support.ts";

const HOME = "mapc studio: start page";

async function generate(studio: Studio, game: string, difficulty: number): Promise<void> {
  await studio.page.getByLabel("Game", { exact: true }).selectOption({ label: game });
  await studio.page.getByLabel("Difficulty").selectOption({ index: difficulty - 1 });
  await studio.press("Generate");
}

for (const game of ["Cave", "N level", "Dungeon"]) {
  test(`a generated ${game} is a draft that is kept, with its win`, async ({ page }) => {
    test.slow();
    const studio = await Studio.open(page);
    await generate(studio, game, 1);
    await expect(studio.saving).toContainText("Saved", { timeout: 80_000 });
    await page.reload();
    await expect(studio.problems).toHaveText("No problems");
    expect(await studio.runs()).toEqual([expect.stringMatching(/^The generator's run ?best time/)]);
    await studio.press(HOME);
    await expect(page.getByRole("region", { name: "Your drafts" }).locator("li")).toHaveCount(1);
  });
}

test("each level is another, and the choices stay", async ({ page }) => {
  const studio = await Studio.open(page);
  await generate(studio, "Dungeon", 4);
  await expect(studio.saving).toContainText("Saved");
  const first = await studio.text();
  await studio.press(HOME);
  await page.screenshot({ path: join(root, "target/web/screens/generating.png") });
  await studio.press("Generate");
  await expect(studio.problems).toHaveText("No problems");
  expect(await studio.text()).toMatch(/^<t,/);
  expect(await studio.text()).not.toBe(first);
});

test("Stop ends the work, and so does opening something else", async ({ page }) => {
  // A worker that never hears of its task is busy for as long as the test needs.
  await page.addInitScript(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.setViewportSize({ width: 375, height: 667 });
  const studio = await Studio.open(page);
  for (const way of ["Stop", "Start empty: Cave"]) {
    const started = page.waitForEvent("worker");
    await generate(studio, "Cave", 10);
    const closed = (await started).waitForEvent("close");
    await expect(studio.button("Generate")).toBeDisabled();
    await expect(studio.button("Stop")).toBeFocused();
    await page.screenshot({ path: join(root, "target/web/screens/generating-phone.png") });
    await studio.press(way);
    await closed;
  }
  await studio.press(HOME);
  await expect(studio.button("Generate")).toBeEnabled();
  await expect(page.getByRole("region", { name: "Your drafts" })).toBeHidden();
});
