// A long seeded walk through the studio, in two tabs. After each step no text and no best run may have
// been lost, unless the page asked first, and where it says "saved" the database must agree.

import type { Dialog } from "@playwright/test";
import { record, SLOW_DEMO, Studio, storedParts } from "./studio-support.ts";
import { expect, resultOn, scratch, test } from "./support.ts";

const SEED = Number(process.env.MAPC_SEED ?? 1);
const STEPS = 200;
const STARTS = [90, 96, 102];

/** What has been done in a tab: the texts that it has added, and each level's fewest frames. */
interface Work {
  texts: string[];
  frames: number[];
}

interface Tab {
  studio: Studio;
  work: Work;
  /** As it was when the page last said that it was saved. */
  saved: Work;
}

function generator(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

const asked = ({ studio }: Tab) => new URLSearchParams(new URL(studio.page.url()).hash.slice(1));
const levelOf = (tab: Tab) => Number(asked(tab).get("level") ?? 0);
const framesIn = (words: string) => Number(/(\d+) frames(?!.*frames)/.exec(words)?.[1]);

/** Reads a draft from the database, as the manual describes it. */
async function storedWork({ page }: Studio, id: string) {
  const parts = await page.evaluate(storedParts, id);
  const { files, versions, records } = JSON.parse(parts["draft.json"] ?? "");
  const frames = STARTS.map(() => Infinity);
  for (const { at, identity, runs } of versions) {
    const { clean, assisted } = JSON.parse(records[`${identity}.json`] ?? "{}").progress ?? {};
    const wins = [...runs, clean?.time, assisted?.time].filter(Boolean);
    // A demo starts with its length.
    frames[at.level] = Math.min(
      frames[at.level] ?? 0,
      ...wins.map((it) => parseInt(it.input, 10) - 1),
    );
  }
  return { text: parts[files[0].edited ?? files[0].original] ?? "", frames };
}

async function checkStored(studio: Studio, id: string, { texts, frames }: Work): Promise<void> {
  const stored = await storedWork(studio, id);
  expect(texts.filter((text) => !stored.text.includes(text))).toEqual([]);
  expect(frames.filter((best, level) => (stored.frames[level] ?? 0) > best)).toEqual([]);
}

/** In the page: what Source downloads, and the first of the level's runs. Real clicks would take too long. */
async function look(): Promise<{ text: string; best: string }> {
  const click = (selector: string, words = "") =>
    [...document.querySelectorAll<HTMLElement>(selector)]
      .find((it) => it.textContent?.startsWith(words))
      ?.click();
  const { createObjectURL } = URL;
  const { click: follow } = HTMLAnchorElement.prototype;
  let file = new Blob();
  URL.createObjectURL = (blob) => {
    file = blob as Blob;
    return "";
  };
  HTMLAnchorElement.prototype.click = () => {};
  click("button[aria-label=Download]");
  click(".menu:popover-open button", "Source");
  URL.createObjectURL = createObjectURL;
  HTMLAnchorElement.prototype.click = follow;
  click("button[aria-label=Runs]");
  const best = document.querySelector(".runs li p")?.textContent ?? "";
  click(".runs button", "Close");
  return { text: await file.text(), best };
}

async function check(tab: Tab): Promise<void> {
  const { studio, work } = tab;
  const { text, best } = await studio.page.evaluate(look);
  expect(work.texts.filter((added) => !text.includes(added))).toEqual([]);
  expect(framesIn(best) || Infinity).toBeLessThanOrEqual(work.frames[levelOf(tab)] ?? 0);
  await expect(studio.saving).not.toHaveText("Saving…");
  if ((await studio.saving.textContent()) === "Saved in this browser") {
    await checkStored(studio, asked(tab).get("draft") ?? "", work);
    tab.saved = structuredClone(work);
  }
}

test("no step of a long walk loses work", async ({ page, context }) => {
  test.setTimeout(1_200_000);
  const random = generator(SEED);
  const first = await Studio.open(page);
  await first.openFiles(scratch("pack.txt", STARTS.map((x, at) => record(`L${at}`, x)).join("")));
  await first.openCard("L0");
  await page.keyboard.press("Control+s");
  const none = (): Work => ({ texts: [], frames: STARTS.map(() => Infinity) });
  const tabs: Tab[] = [{ studio: first, work: none(), saved: none() }];
  const left: [id: string, work: Work][] = [];
  let [tab, count, isFull] = [tabs[0] as Tab, 0, false];

  const add = (text: string) => void tab.work.texts.push(text);
  const note = (frames: number) => {
    tab.work.frames[levelOf(tab)] = Math.min(tab.work.frames[levelOf(tab)] ?? 0, frames);
  };
  const steps: Record<string, (studio: Studio) => Promise<void>> = {
    async type(studio) {
      await studio.type("Home", "");
      await studio.page.keyboard.press("ArrowRight");
      await studio.page.keyboard.type(`t${count}x`);
      add(`t${count}x`);
    },
    async setField(studio) {
      await studio.press("Draw");
      await studio.page.keyboard.type("v");
      await studio.page.keyboard.press("Escape");
      await studio.set("Author", `${await studio.field("Author").inputValue()}f${count}x`);
      add(`f${count}x`);
    },
    async draw(studio) {
      const [x, y] = [60 + 48 * (count % 14), 60 + 24 * Math.floor(count / 14)];
      await studio.press("Draw");
      await studio.take("Gold");
      await studio.click([x, y]);
      add(`0^${x},${y}`);
    },
    async undoAndRedo(studio) {
      if (await studio.button("Undo (Ctrl+Z)").isDisabled()) return;
      await studio.press("Undo (Ctrl+Z)");
      await studio.press("Redo (Ctrl+Y)");
    },
    async win(studio) {
      await studio.press("Play");
      await studio.press("Start again");
      // The last win stays on show until the next frame, and must not be taken for this one.
      await expect.poll(async () => (await resultOn(studio.page))?.outcome).not.toBe("won");
      note(Number((await studio.runRight())?.ticks) - 1);
    },
    async improve(studio) {
      await studio.openFiles(scratch("slow.txt", SLOW_DEMO));
      await expect(studio.button("Play")).toHaveAttribute("aria-pressed", "true");
      await studio.press("Runs");
      await studio.button("Improve: slow.txt").first().click();
      const words = studio.page.locator(".search [aria-live]");
      await expect(words).toContainText("Improved from");
      note(framesIn(await words.innerText()));
      await studio.press("Close the answer");
    },
    async changeLevel(studio) {
      await studio.press("All levels");
      if (random(3) === 0) await studio.press("Edit the whole file");
      else await studio.page.locator(".card").nth(random(STARTS.length)).click();
    },
    async goBack({ page }) {
      await page.getByRole("button", { name: "All levels" }).click();
      await page.goBack();
      await expect(page.locator(".workbench")).toBeVisible();
    },
    async reload({ page }) {
      const [isLeft, loaded] = [random(2) === 0, page.waitForEvent("load").catch(() => {})];
      const answered = new Promise<void>((resolve) => {
        const answer = async (dialog: Dialog) => {
          if (isLeft) tab.work = structuredClone(tab.saved);
          await (isLeft ? dialog.accept() : dialog.dismiss().then(resolve));
        };
        page.removeAllListeners("dialog").once("dialog", answer);
      });
      await page.evaluate(() => void setTimeout(() => location.reload()));
      await Promise.race([loaded, answered]);
      await expect(page.locator(".workbench")).toBeVisible();
    },
    async otherTab(studio) {
      const other = tabs.find((other) => other !== tab);
      if (other && random(4) > 0) {
        tab = other;
      } else {
        if (other) {
          left.push([asked(other).get("draft") ?? "", other.saved]);
          await other.studio.page.close();
        }
        const opened = await Studio.open(await context.newPage(), studio.page.url());
        const { saved } = tab;
        tabs.splice(0, 2, tab, { studio: opened, work: structuredClone(saved), saved });
        tab = tabs[1] as Tab;
      }
      await tab.studio.page.bringToFront();
    },
    async fillStorage(studio) {
      isFull = !isFull && random(2) === 0;
      await studio.fillStorage(isFull);
    },
  };

  const all = Object.entries(steps);
  for (count = 0; count < STEPS; count++) {
    const [name, step] = all[random(all.length)] ?? [];
    await test.step(`${count}: ${name}`, async () => {
      await step?.(tab.studio);
      await check(tab);
    });
  }
  for (const [id, work] of left) await checkStored(tab.studio, id, work);
});
