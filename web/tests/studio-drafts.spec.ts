// Nothing is lost: not by a reload, a crash, a second tab, a link, full storage or a later release.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { record, Studio, storedParts, winOn } from "./studio-support.ts";
import { expect, inFreshProfile, root, studioUrl, test } from "./support.ts";

/** What a release stored. These files never change; a new version gets new ones. */
const frozen = (name: string) => readFileSync(join(root, "web/tests/studio-frozen", name), "utf8");

const SAVED = "Saved in this browser";

const draftsOn = (page: Page) => page.getByRole("region", { name: "Your drafts" }).locator(".tile");

async function newDraft(page: Page, name: string): Promise<Studio> {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Cave");
  await studio.set("Name", name);
  await expect(studio.saving).not.toHaveText("Saving…");
  return studio;
}

test("the last keystroke survives a reload and a crash", async ({ context }) => {
  const page = await context.newPage();
  const studio = await newDraft(page, "Kept");
  await studio.type("End", "# one");
  await page.reload();
  await studio.type("End", " two");
  await expect(studio.saving).toHaveText(SAVED);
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
  await expect(first.saving).toHaveText(SAVED);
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
  await expect(page).toHaveURL(/#draft=/);
  await studio.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveText([/^Changed copy/, /^Mine/]);
  await studio.button("Delete Changed copy").dblclick({ delay: 200 });
  await expect(draftsOn(page)).toHaveText([/^Mine/]);
  await studio.press("Delete Mine");
  await expect(draftsOn(page)).toHaveCount(0);
  for (const name of ["Changed copy", "Mine"]) await studio.press(`Undo deleting ${name}`);
  await expect(draftsOn(page)).toHaveCount(2);
  await page.reload();
  await expect(draftsOn(page)).toHaveText([/^Changed copy/, /^Mine/]);
});

test("what is typed in a field outlasts a reload, with no question", async ({ page }) => {
  const studio = await newDraft(page, "Old");
  const questions: string[] = [];
  page.on("dialog", (dialog) => void dialog.accept().then(() => questions.push(dialog.type())));
  await studio.field("Name").fill("Typed");
  await page.reload();
  await expect(studio.field("Name")).toHaveValue("Typed");
  await studio.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveText([/^Typed/]);
  expect(questions).toEqual([]);
});

test("full storage is told and asked about, and the work is kept once there is room", async ({
  page,
}) => {
  const studio = await newDraft(page, "Early");
  await studio.fillStorage(true);
  await studio.field("Name").fill("No room");
  const question = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await question).dismiss();
  await expect(studio.alert).toContainText("storage is full");
  await page.keyboard.press("Control+s");
  await expect(studio.notices).toContainText("not saved");
  await studio.press("mapc studio: start page");
  await studio.press(/^No room Not saved/);
  await studio.fillStorage(false);
  await studio.press("Try again");
  await expect(studio.saving).toHaveText(SAVED);
  await page.reload();
  await expect(studio.field("Name")).toHaveValue("No room");
});

test("a tab that could not save does not overwrite one that could", async ({ page, context }) => {
  const first = await newDraft(page, "Both");
  await first.fillStorage(true);
  await first.set("Name", "First");
  await expect(first.saving).toHaveText("Not saved");
  await first.fillStorage(false);
  const second = await Studio.open(await context.newPage(), page.url());
  await second.set("Name", "Second");
  await expect(second.saving).toHaveText(SAVED);
  await first.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveText([/^Second/, /^First/]);
});

test("all drafts go into one file, which opens in another browser", async ({ page, browser }) => {
  const studio = await newDraft(page, "One");
  await studio.press("mapc studio: start page");
  await studio.press("Start empty: Dungeon");
  await studio.set("Title", "Two");
  await studio.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveCount(2);
  const file = await studio.downloaded(() => studio.press("Save all drafts as a file"));
  await inFreshProfile(browser, studioUrl(), async (page) => {
    for (const _ of ["once", "again"]) {
      await new Studio(page).openFiles(file);
      await expect(page.locator(".notice")).toContainText("Drafts in that file: 2");
      await page.reload();
    }
    await expect(draftsOn(page)).toHaveCount(2);
  });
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
  const studio = await Studio.open(page, undefined, true);
  const later = '{"version":2,"anything":true}';
  await page.evaluate(
    async ([draft = "", later = ""]) => {
      const opening = indexedDB.open("mapc.images", 1);
      const images = [{ name: "dot.png", bytes: new Uint8Array(3) }];
      opening.onupgradeneeded = () => opening.result.createObjectStore("drafts").put(images, "old");
      await new Promise((opened) => opening.addEventListener("success", opened));
      localStorage.setItem("mapc.draft.old", draft);
      localStorage.setItem("mapc.draft.later", later);
    },
    [frozen("draft-1.txt"), later],
  );
  await page.reload();
  expect(readFileSync(await studio.downloaded(() => studio.press(/^Newer/)), "utf8")).toBe(later);
  await studio.press(/^Frozen ñ/);
  expect(await studio.text()).toBe(JSON.parse(frozen("draft-1.txt")).text);
  const stored = await page.evaluate(storedParts, "old");
  expect(JSON.parse(stored["draft.json"] ?? "").images).toHaveProperty(["dot.png"]);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["mapc.draft.later"]);

  await page.goto(studioUrl() + frozen("link-1.txt").trim());
  await winOn(page);
  await expect(studio.problems).toHaveText("No problems");
  await studio.press("Text");
  await expect(page.locator(".cm-content")).toContainText("dot.png");
});

test("Back stays with a tab's own copy, and asks about a refused value", async ({
  page,
  context,
}) => {
  const first = await Studio.open(page);
  await first.paste(record("one", 30) + record("two", 60));
  await first.openCard("two");
  await first.press("Draw");
  await first.set("Author", "early");
  await expect(first.saving).toHaveText(SAVED);
  const second = await Studio.open(await context.newPage(), page.url());
  await second.set("Name", "theirs");
  await expect(second.saving).toHaveText(SAVED);
  await first.set("Name", "mine");
  await expect(first.notices).toContainText("both are kept");

  await first.set("Author", "a#b");
  const question = page.waitForEvent("dialog");
  await page.evaluate(() => history.back());
  await (await question).dismiss();
  await first.field("Author").fill("ab");
  await page.evaluate(() => history.back());
  await expect(page.locator(".card strong")).toHaveText(["one", "mine"]);
  await first.press("mapc studio: start page");
  await expect(draftsOn(page)).toHaveText([/A copy/, /^(?!.*A copy)/]);
});

test("a draft that another tab deletes is no longer called saved", async ({ page, context }) => {
  const first = await newDraft(page, "Doomed");
  const second = await Studio.open(await context.newPage());
  await second.press("Delete Doomed");
  await expect(first.notices).toContainText("Another tab has deleted");
  await expect(first.saving).toHaveText("");
  await page.reload();
  await expect(first.field("Name")).toHaveValue("Doomed");
  await second.page.evaluate(() => dispatchEvent(new Event("focus")));
  await second.press("Undo deleting Doomed");
  await expect(draftsOn(second.page)).toHaveText([/^Doomed/]);
});
