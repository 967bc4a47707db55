// A review, on its own page and in the studio.

import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { expectOutcome } from "./page-support.ts";
import { Studio } from "./studio-support.ts";
import { expect, maprun, root, scratch, test, urlOf } from "./support.ts";

const CAVE = `set name "<b>Vault";
rect steel (1,1)(30,30); rect empty (1,1)(2,6); put player (1,2); put exit (1,6);
put red_key (2,1); put red_door (1,4); put emerald (9,8); set minscore 0;
`;

const pictureOf = (canvas: Locator) => canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL());

test("each finding of a page is drawn, and plays its run", async ({ page }) => {
  const path = scratch("review.html");
  const levels = ["examples/dungeons/dragon-egg.txt", scratch("vault.emdl", CAVE)];
  maprun(["review", ...levels, "--budget", "200k", "-o", path]);
  await page.goto(urlOf(path));
  await expect(page.locator("h2")).toHaveText([/egg/, "<b>Vault"]);
  await page.getByLabel("Easiest first").check();
  await expect(page.locator("h2")).toHaveText(["<b>Vault", /egg/]);

  const vault = page.locator(".reviews section", { hasText: "Vault" });
  await expect(vault.getByRole("listitem").nth(1)).toContainText(
    "Walls shut off 1 of 1 gem, at (9,8). proved",
  );
  await expect(vault.locator("canvas")).toHaveAttribute("width", "1056");
  const all = await pictureOf(vault.locator("canvas"));
  const skip = vault.getByRole("listitem").filter({ hasText: "can skip the key at 2,1" });
  await skip.hover();
  await expect.poll(() => pictureOf(vault.locator("canvas"))).not.toBe(all);

  await skip.getByRole("button").click();
  await expectOutcome(page, "won");
  await page.reload();
  await expectOutcome(page, "won");
  await page.goBack();
  await expect(vault).toBeInViewport();
});

test("the studio draws a review over the level, and keeps it while that is mended", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  await studio.paste(CAVE);
  const plain = await studio.picture();
  await studio.press("Review");
  const review = page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("Walls shut off 1 of 1 gem");
  await expect.poll(() => studio.picture()).not.toBe(plain);
  await page.screenshot({ path: join(root, "target/web/screens/review.png") });
  await studio.press("Watch 3");
  await expectOutcome(page, "won");

  await studio.press("Draw");
  await studio.type("End", "put steel (9,8);");
  await expect(review).toContainText("The level has changed since.");
  await expect(studio.button("Watch 3")).toBeDisabled();
  await studio.press("Review again");
  await expect(review.getByRole("listitem")).toHaveText([/fastest win/, /can skip/]);
  await studio.press("Close the review");
  await expect(review).toBeHidden();
});
