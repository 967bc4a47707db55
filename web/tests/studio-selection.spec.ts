// Selecting, moving, mirroring and pasting; symmetry; and arranging the levels of a file.

import { record, SLOW_DEMO, Studio } from "./studio-support.ts";
import { expect, test } from "./support.ts";

const ROOM = `$Room###${"0".repeat(713)}|5^400,566!0^60,60!8^84,60,0#\n`;

/** The objects of the first N level in the draft. */
async function objects(studio: Studio): Promise<string | undefined> {
  return /\|(.*?)#/.exec(await studio.text())?.[1];
}

async function opened(studio: Studio, text: string): Promise<Studio> {
  await studio.paste(text);
  await expect(studio.page.locator(".board, .card").first()).toBeVisible();
  return studio;
}

test("an area is moved, mirrored and deleted, each as one step", async ({ page }) => {
  const studio = await opened(await Studio.open(page), ROOM);
  await studio.drag([30, 30], [110, 90]);
  await expect(page.locator(".form h2")).toHaveText("An area and 2 things");
  await studio.drag([36, 36], [136, 40]);
  const steps = ["5^400,566!0^156,60!8^180,60,0", "5^400,566!0^180,60!8^156,60,2", "5^400,566"];
  expect(await objects(studio)).toBe(steps[0]);
  await studio.press("Mirror left and right (X)");
  expect(await objects(studio)).toBe(steps[1]);
  await studio.press("Delete the selection (Delete)");
  for (const step of steps.toReversed()) {
    expect(await objects(studio)).toBe(step);
    await studio.press("Undo (Ctrl+Z)");
  }
  expect(await studio.text()).toBe(ROOM);
});

test("a selection floats over a wall while it is dragged and nudged", async ({ page }) => {
  const walled = ROOM.replace(/0{713}/, `${"0".repeat(6 * 23)}111`.padEnd(713, "0"));
  const studio = await opened(await Studio.open(page), walled);
  await studio.drag([30, 30], [110, 90]);
  await studio.drag([36, 36], [132, 36]);
  expect(await studio.text()).not.toContain("111");
  await page.locator(".board").press("Shift+ArrowRight");
  expect(await studio.text()).toBe(walled.replace("0^60,60!8^84", "0^252,60!8^276"));
  await studio.drag([228, 36], [36, 36]);
  expect(await studio.text()).toBe(walled);
});

test("a paste says what it left out", async ({ page }) => {
  const gated = ROOM.replace("#\n", "||||||3^48.48:72.72#\n");
  const studio = await opened(await Studio.open(page), gated);
  await studio.drag([100, 100], [30, 30]);
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+v");
  await expect(page.locator(".advice")).toContainText("Click where the copy is to go");
  await studio.click([300, 300]);
  await expect(page.locator(".advice")).toContainText("the gate of each gold");
});

test("a copy goes to another tab, stops at the edge, and is refused by another game", async ({
  page,
  context,
}) => {
  const studio = await opened(await Studio.open(page), ROOM);
  await studio.click([60, 60]);
  await page.keyboard.down("Shift");
  await studio.click([84, 60]);
  await page.keyboard.up("Shift");
  await page.keyboard.press("Control+x");
  expect(await objects(studio)).toBe("5^400,566");

  const other = await Studio.open(await context.newPage());
  await other.page.keyboard.press("Control+v");
  await expect(other.alert).toContainText("part of a level");
  await other.press("Start empty: Cave");
  await other.page.keyboard.press("Control+v");
  const advice = other.page.locator(".advice");
  await expect(advice).toHaveText("a part of an N level cannot be pasted into a cave");

  await other.press("mapc studio: start page");
  await other.press(/^Start empty: N/);
  await other.press("Paste (Ctrl+V)");
  await expect(advice).toContainText("Click where the copy is to go");
  await other.page.keyboard.press("x");
  await other.click([790, 300]);
  await other.page.keyboard.press("Control+v");
  await expect(advice).toContainText("Click where the copy is to go");
  await other.click([312, 300]);
  const pasted = (await other.text()).replaceAll("\n", "");
  expect(pasted).toContain("|0^756,300!8^732,300,2!0^300,300!8^324,300,0#");
});

test("with symmetry, a thing and its twin are placed and erased together", async ({ page }) => {
  const studio = await opened(await Studio.open(page), ROOM);
  await studio.press("Draw with symmetry: left and right");
  await studio.take("Mine");
  await studio.click([120, 300]);
  expect(await objects(studio)).toContain("!12^120,300!12^672,300");
  await studio.click([672, 300], "right");
  expect(await studio.text()).toBe(ROOM);
});

test("a newcomer's N text is folded away, and the choice outlasts a reload", async ({ page }) => {
  const studio = await opened(await Studio.open(page, undefined, true), ROOM);
  await expect(page.locator(".cm-content")).toBeHidden();
  await studio.press("Text");
  await studio.press("Mirror left and right (X)");
  await expect(studio.saving).toContainText("Saved");
  await page.reload();
  await expect(page.locator(".cm-content")).toBeVisible();
});

test("levels are arranged with their runs, and undo brings one back after a reload", async ({
  page,
}) => {
  const sealed = `$Sealed###${"0".repeat(713)}|5^60,566#\n`;
  const studio = await opened(await Studio.open(page), sealed + record("A", 30) + record("B", 60));
  const names = page.locator(".card strong");
  await studio.openCard(/^B/);
  await expect(page.locator(".player")).toBeVisible();
  await studio.paste(SLOW_DEMO);
  await expect(studio.saving).toContainText("Saved");
  const runs = await studio.runs();
  expect(runs.join()).toContain("A pasted run");

  await studio.press("All levels");
  await studio.press("Arrange");
  await studio.press("Move earlier: B");
  await page.keyboard.press("Enter");
  await expect(names).toHaveText(["B", "Sealed", "A"]);
  await studio.press("Copy: A");
  await studio.press("Delete: B");
  await expect(names).toHaveText(["Sealed", "A", "A (copy)"]);
  await expect(studio.saving).toContainText("Saved");
  await page.reload();
  await studio.press("Undo (Ctrl+Z)");
  await page
    .locator("li", { hasText: "A (copy)" })
    .dragTo(page.locator("li", { hasText: "Sealed" }));
  await expect(names).toHaveText(["B", "A (copy)", "Sealed", "A"]);

  await studio.press("Sort by difficulty");
  await expect(names.last()).toHaveText("Sealed", { timeout: 90_000 });
  await expect(page.locator(".card").first()).toContainText(/Difficulty \d/);
  await studio.openCard(/^B/);
  expect(await studio.runs()).toEqual(runs);
});

test("a sort can be stopped, and an arrangement is undone from inside a level", async ({
  page,
}) => {
  const pack = Array.from({ length: 40 }, (_, at) => record(`L${at}`, 400 - at)).join("");
  const studio = await opened(await Studio.open(page), pack);
  await studio.press("Arrange");
  await studio.press("Sort by difficulty");
  await studio.press("Stop");
  await expect(studio.button("Sort by difficulty")).toBeEnabled();
  await expect(studio.button("Undo (Ctrl+Z)")).toBeDisabled();

  await studio.press("Move later: L0");
  await studio.press("Add a level");
  await studio.openCard("New level");
  await expect(page.locator("h1")).toHaveText("New level");
  await studio.press("Undo (Ctrl+Z)");
  await expect(studio.notices).toContainText("Undone: “New level” is gone.");
  await studio.press("All levels");
  await studio.openCard(/^L1\D/);
  await studio.press("Undo (Ctrl+Z)");
  await expect(studio.notices).toContainText("Undone: the levels have changed places.");
  await expect(page.locator("h1")).toHaveText("L1");
  await expect(studio.button("Undo (Ctrl+Z)")).toBeDisabled();
  expect(await studio.text()).toBe(pack);
});
