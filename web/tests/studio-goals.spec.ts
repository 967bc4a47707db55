// Asking the search for a goal, by pointing.

import { join } from "node:path";
import { record, SLOW_DEMO, Studio, winOn } from "./studio-support.ts";
import { expect, resultOn, root, scratch, test } from "./support.ts";

const CAVE =
  "put player (1,2);\nput exit (1,6);\nput emerald (1,1);\nput emerald (1,4);\nset minscore 0;\n";

/** Presses the picture where a ring is, or so many rings further right. */
async function pressAt(studio: Studio, ring: string, rings = 0): Promise<void> {
  const { x, y, width, height } = (await studio.button(ring).boundingBox()) ?? expect.anything();
  await studio.page.mouse.click(x + width * (0.5 + rings), y + height / 2);
}

test("in a cave, one gem is touched, another avoided, and a cell reached", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.paste(CAVE);
  await studio.press("Set a goal");
  await pressAt(studio, "the gem at 1,1");
  await pressAt(studio, "the gem at 1,4");
  await studio.button("Touch the gem at 1,4").press("Enter");
  await pressAt(studio, "Avoid the gem at 1,4", 4);
  await expect(page.locator(".goal-words")).toHaveText("Goal: touch 1,1; avoid 1,4; reach 1,8");
  await page.screenshot({ path: join(root, "target/web/screens/goal-cave.png") });
  await pressAt(studio, "Reach the end");
  await studio.press("Search");
  expect(await winOn(page)).toMatchObject({ score: 1 });
  expect(await studio.runs()).toEqual([expect.stringMatching(/^Found for: touch 1,1; avoid 1,4/)]);
});

test("in N, the search goes on from the run in the player, and takes all the gold", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  const level = record("one", 90).replace("564#", "564!0^36,564#");
  await studio.openFiles(scratch("one.txt", level), scratch("slow.txt", SLOW_DEMO));
  await winOn(page);
  await page.locator(".player canvas").focus();
  for (const key of ["Home", ".", ".", "."]) await page.keyboard.press(key);
  await expect.poll(async () => (await resultOn(page))?.ticks).toBe(3);
  await studio.press("Set a goal");
  await page.getByLabel("All the gold").check();
  await page.getByLabel("Go on from frame 3").check();
  await page.screenshot({ path: join(root, "target/web/screens/goal-n.png") });
  await studio.press("Search");
  await expect(page.locator(".search")).toContainText("It can be done");
  await page
    .getByRole("button", { name: /^(Stop|Close the answer)$/ })
    .first()
    .click();
  const found = (await studio.runs()).find((run) =>
    run.startsWith("Found for: all the gold; from frame 3"),
  );
  expect(found).toContain("1 gold");
});
