// Episodes, medals and settings on a page, and the campaign in the studio.

import type { Page } from "@playwright/test";
import { button, corridor, expectOutcome, expectTicks, open } from "./page-support.ts";
import { expect, exportPage, maprun, resultOn, scratch, studioUrl, test } from "./support.ts";

const RIGHTWARDS = `90:${"35791394|".repeat(12)}35791394`;

/** Holding right wins each of its levels, and holding left runs into a mine. */
function episode(): string {
  const objects = (place: number) => `5^${60 + place},566!11^200,564,120,564!12^34,570!0^90,564`;
  const record = (place: number) =>
    `$04-${place} part#a##${"0".repeat(713)}|${objects(place)}#${RIGHTWARDS}#\n`;
  return scratch("episode.txt", [0, 1, 2, 3, 4].map(record).join(""));
}

async function hold(page: Page, key: string, outcome: string): Promise<void> {
  await expectTicks(page, 0);
  await page.keyboard.down(key);
  await expectOutcome(page, outcome);
  await page.keyboard.up(key);
  await expect(page.locator(".caption-box")).toBeVisible();
}

async function winAndGoOn(page: Page): Promise<void> {
  await hold(page, "ArrowRight", "won");
  await page.keyboard.press("z");
}

test("an episode with a death in it has the headless score, and its best outlasts the page", async ({
  page,
}) => {
  const levels = episode();
  const headless = maprun([levels, "--episode", "04", "--input", levels, "--json"]);
  const scores: number[] = headless
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).score);
  await page.goto(exportPage(levels));
  await button(page, "Episode 04").click();
  for (const [place, score] of scores.entries()) {
    if (place === 2) {
      await hold(page, "ArrowLeft", "dead");
      await page.keyboard.press("z");
    }
    await hold(page, "ArrowRight", "won");
    expect((await resultOn(page))?.score).toBe(score);
    await page.keyboard.press("z");
  }
  const best = button(page, `Episode 04, best ${((scores[4] ?? 0) / 40).toFixed(3)}`);
  await expect(best).toBeFocused();
  await page.reload();
  await expect(best).toBeVisible();
  const card = page.getByRole("listitem").nth(2);
  await expect(card).toContainText("gold medal · all gold · par 3 s · 2 tries · 1 death");
});

test("going back in the middle of an episode asks first", async ({ page }) => {
  await page.goto(exportPage(episode()));
  await button(page, "Episode 04").click();
  await winAndGoOn(page);
  await expect(page).toHaveTitle(/^04-1/);
  const clock = (await resultOn(page))?.score;

  const refused = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.evaluate(() => history.back());
  await refused;
  await expect(page).toHaveURL(/#episode=4$/);
  expect((await resultOn(page))?.score).toBe(clock);

  const agreed = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await page.evaluate(() => history.back());
  await agreed;
  await page.getByRole("button", { name: /^04-1 part/ }).click();
  await expect.poll(async () => (await resultOn(page))?.score).toBe(3600);
});

test("a key that is changed in the settings still steers after a reload", async ({ page }) => {
  await open(page, exportPage(corridor("Keys")));
  await button(page, "Settings").click();
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "d", "Escape"]) {
    await page.keyboard.press(key);
  }
  await page.reload();
  await expectTicks(page, 0);
  await page.keyboard.down("d");
  await expectOutcome(page, "won");
});

test("the studio plays the campaign, follows Back and Reload, and makes no draft of it", async ({
  page,
}) => {
  await page.goto(studioUrl());
  const campaign = page.getByRole("group", { name: "Campaign" });
  await campaign.getByRole("link", { name: "N episodes" }).click();
  await expect(page.getByRole("button", { name: /^Episode \d\d$/ })).toHaveCount(20);
  await button(page, "Episode 01").click();
  await expect(page).toHaveTitle(/^01-0/);
  await page.reload();
  await expect(page).toHaveTitle(/^01-0/);
  await page.goBack();
  await expect(button(page, "Episode 01")).toBeFocused();
  await page.goBack();
  await campaign.getByRole("link", { name: "Caves" }).click();
  await expect(page.getByText("30 levels")).toBeVisible();
  await button(page, "mapc studio: start page").click();
  await expect(campaign).toBeVisible();
  await expect(page.getByRole("region", { name: "Your drafts" })).toBeHidden();
});
