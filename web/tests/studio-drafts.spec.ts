// Nothing is lost: not by a reload, a crash, a second tab, a link, full storage or a later release.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { Studio, winOn } from "./studio-support.ts";
import { expect, root, studioUrl, test } from "./support.ts";

/** What a release stored. These files never change; a new version gets new ones. */
const frozen = (name: string) => readFileSync(join(root, "web/tests/studio-frozen", name), "utf8");

const draftsOn = (page: Page) => page.getByRole("region", { name: "Your drafts" }).locator(".tile");

async function newDraft(page: Page, name: string): Promise<Studio> {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Cave");
  await studio.set("Name", name);
  return studio;
}

test("the last keystroke survives a reload and a crash", async ({ context }) => {
  const page = await context.newPage();
  const studio = await newDraft(page, "Kept");
  await studio.type("End", "# one");
  await page.reload();
  await studio.type("End", " two");
  const session = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);

  const again = await Studio.open(await context.newPage());
  await expect(draftsOn(again.page)).toHaveCount(1);
  await again.press(/^Kept/);
  expect(await again.text()).toMatch(/# one two$/);
});

test("two tabs that change one draft keep both", async ({ page, context }) => {
  const first = await newDraft(page, "Both");
  const second = await Studio.open(await context.newPage());
  await second.press(/^Both/);
  await expect(second.field("Name")).toHaveValue("Both");
  await first.set("Name", "First");
  await second.set("Name", "Second");
  await expect(second.page.locator(".notice")).toContainText("both are kept");
  await first.set("Author", "still me");
  await second.page.reload();
  await expect(second.field("Name")).toHaveValue("Second");
  await first.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveText([/^First/, /^Second/]);
});

test("a link never replaces a draft, and a deleted one can be had back", async ({ page }) => {
  const studio = await newDraft(page, "Mine");
  await page.goto(await studio.link());
  await studio.press("Draw");
  await studio.set("Name", "Changed copy");
  expect(page.url()).toBe(studioUrl());
  await studio.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveText([/^Changed copy/, /^Mine/]);
  await studio.press("Delete Mine");
  await expect(draftsOn(page)).toHaveCount(1);
  await studio.press("Undo");
  await expect(draftsOn(page)).toHaveCount(2);
});

test("full storage is told, and the work is kept once there is room", async ({ page }) => {
  const studio = await Studio.open(page);
  await page.evaluate(() => {
    let filler = "";
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {}
    }
  });
  await studio.press("Start empty: Cave");
  await studio.set("Name", "No room");
  await expect(studio.alert).toContainText("storage is full");
  await studio.press("mapc studio: start page");
  await studio.press(/^No room/);
  await expect(studio.alert).toContainText("storage is full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await studio.set("Name", "Room");
  await expect(studio.alert).toBeHidden();
  await page.reload();
  await expect(studio.field("Name")).toHaveValue("Room");
});

test("with storage off the studio works, and says so", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  const studio = await newDraft(page, "Fleeting");
  await expect(studio.alert).toContainText("storage is turned off");
  expect(await studio.text()).toContain("Fleeting");
});

test("version 1's drafts and links open, and a later version's draft is left alone", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  const later = '{"version":2,"anything":true}';
  await page.evaluate(
    ([draft = "", later = ""]) => {
      localStorage.setItem("mapc.draft.old", draft);
      localStorage.setItem("mapc.draft.later", later);
    },
    [frozen("draft-1.txt"), later],
  );
  await page.reload();
  expect(readFileSync(await studio.downloaded(() => studio.press(/^Newer/)), "utf8")).toBe(later);
  await studio.press(/^Frozen ñ/);
  expect(await studio.text()).toBe(JSON.parse(frozen("draft-1.txt")).text);

  await page.goto(studioUrl() + frozen("link-1.txt").trim());
  await winOn(page);
  await expect(studio.problems).toHaveText("No problems");
  await expect(page.locator(".cm-content")).toContainText("dot.png");
});
