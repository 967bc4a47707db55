// On a phone, all text can be read and every button hit.

import type { Page } from "@playwright/test";
import {
  button,
  CAVE,
  corridor,
  DUNGEON,
  expectOutcome,
  frames,
  N_LEVELS,
  open,
  say,
} from "./page-support.ts";
import { expect, exportPage, test } from "./support.ts";

/** Runs in the page. Gives each control that a finger would miss, and each text that is hard to read. */
function findFaults(): string[] {
  const faults: string[] = [];
  const top = document.querySelector("dialog[open]") ?? document.body;
  const menu = document.querySelector("[aria-expanded=true] + *");
  for (const element of top.querySelectorAll<HTMLElement>("*")) {
    const { x, y, width, height, right, bottom } = element.getBoundingClientRect();
    if (width < 2 || !element.checkVisibility()) continue;
    const note = (fault: string) => faults.push(`${element.outerHTML.slice(0, 90)} ${fault}`);
    const scrolls = element.closest(".story-log, .gallery-cards, dialog > div");
    if (x < 0 || right > innerWidth + 1 || (!scrolls && (y < 0 || bottom > innerHeight + 1))) {
      note("is off the screen");
    }
    if (element.matches("button, input")) {
      if (Math.min(width, height) < 44) note(`is ${width} by ${height}`);
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      if (!scrolls && !element.contains(hit) && !menu?.contains(hit)) note("is covered");
    }
    if ([...element.childNodes].some((node) => node instanceof Text && node.data.trim())) {
      if (Number.parseFloat(getComputedStyle(element).fontSize) < 13) note("is small");
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}

/** With `SCREENSHOTS` naming a folder, it also leaves a picture there. */
async function check(page: Page, name: string): Promise<void> {
  await frames(page);
  const folder = process.env.SCREENSHOTS;
  if (folder)
    await page.screenshot({ path: `${folder}/${page.viewportSize()?.width}-${name}.png` });
  expect.soft(await page.evaluate(findFaults), name).toEqual([]);
}

async function chooseFromMore(page: Page, name: string): Promise<void> {
  await button(page, "More").tap();
  await button(page, name).tap();
}

for (const [width, height] of [
  [320, 568],
  [375, 667],
  [667, 331],
] as const) {
  test.describe(`at ${width} × ${height}`, () => {
    test.use({ viewport: { width, height }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

    test("each game can be read and played", async ({ page, context }) => {
      const url = exportPage(corridor("Walk"), CAVE, DUNGEON, N_LEVELS);
      const captions = page.locator(".captions");
      await page.goto(url);
      await expect(page.locator(".card").first()).toBeVisible();
      await check(page, "gallery");

      await open(page, `${url}#level=0`);
      await expect(captions).toContainText("A touch on an arrow starts");
      const box = await button(page, "Right").boundingBox();
      const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
      const session = await context.newCDPSession(page);
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await expectOutcome(page, "won");
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await expect(captions).toContainText("to spare");
      await check(page, "won");
      await chooseFromMore(page, "Runs");
      await check(page, "runs");
      await button(page, "Close").tap();

      await open(page, `${url}#level=1`);
      await expect(page.locator(".player-gauges")).toContainText("points");
      await check(page, "cave");
      await button(page, "More").tap();
      await check(page, "more");
      await button(page, "Keys").tap();
      await expect(page.getByRole("dialog")).toContainText("The diamond");
      await check(page, "help");
      await button(page, "Close").tap();

      await open(page, `${url}#level=3&tick=40`);
      await chooseFromMore(page, "Inspector");
      await check(page, "n");

      await open(page, `${url}#level=2`);
      await page.reload();
      const field = page.getByRole("textbox", { name: "Command" });
      await field.tap();
      await say(page, "h", "f");
      await button(page, "Enter").tap();
      await expect(field).toBeFocused();
      await check(page, "dungeon");
      // The keyboard comes up.
      await page.setViewportSize({ width, height: Math.max(height - 280, 180) });
      await expect(page.locator(".story-log p").last()).toBeInViewport({ ratio: 0.9 });
      await check(page, "typing");
    });
  });
}
