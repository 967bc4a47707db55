// The steps of docs/teaching.md, by the names that it gives.

import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Studio } from "./studio-support.ts";
import { expect, studioUrl, test } from "./support.ts";

test("the teacher's page leads from a first dungeon to a table of marks", async ({ page }) => {
  const studio = await Studio.open(page, studioUrl(), true);
  await studio.press(/^Dungeon Write rooms/);
  await studio.press("Play");
  for (const command of ["f", "take the key"]) {
    await page.getByLabel("Command", { exact: true }).fill(command);
    await page.keyboard.press("Enter");
  }
  await expect(page.locator(".player")).toContainText("You pick up the key.");

  await studio.type("Home", "<t,The troll cave,Ada>\n");
  await expect(page.locator(".player")).toContainText("The troll cave");
  await studio.press("Can it be finished?");
  await expect(page.getByText("It can be finished, in 11 commands")).toBeVisible();
  const source = await studio.download("Source");
  expect(basename(source)).toBe("The-troll-cave.txt");
  await expect(studio.saving).toHaveText("Saved in this browser");

  writeFileSync(join(dirname(source), "bo.txt"), "<l,0,zero>\n");
  await page.goto("about:blank");
  await Studio.open(page, studioUrl(), true);
  await expect(page.getByRole("region", { name: "Your drafts" })).toContainText("The troll cave");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    studio.press("Open a folder"),
  ]);
  await chooser.setFiles(dirname(source));
  await expect(page.locator("tr[data-verdict=solved] [data-column=steps]")).toHaveText("11");
  await expect(page.locator("tr[data-verdict=faulty]")).toContainText("I need a whole number here");
  await studio.press("bo.txt");
  await studio.press("All levels");
  expect(basename(await studio.downloaded(() => studio.press("Download CSV")))).toBe("marks.csv");
  expect(await studio.download("Playable page")).toMatch(/\.html$/);
});
