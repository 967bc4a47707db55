// Using the studio as a person does: by its labels, with the pointer and the keys.

import { readFileSync } from "node:fs";
import type { Browser, Page } from "@playwright/test";
import { expect, inFreshProfile, resultOn, scratch, studioUrl, urlOf } from "./support.ts";

export type Point = [x: number, y: number];

export class Studio {
  constructor(readonly page: Page) {}

  static async open(page: Page, url = studioUrl(), isNewcomer = false): Promise<Studio> {
    if (!isNewcomer) await page.addInitScript(unfoldText);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.addInitScript(refuseWhenFull);
    await page.goto(url);
    await expect(page.locator("#starting")).toBeHidden();
    return new Studio(page);
  }

  get problems() {
    return this.page.locator(".problems h2");
  }

  get saving() {
    return this.page.locator(".kept");
  }

  get notices() {
    return this.page.locator(".notices");
  }

  /** Each of the level's runs as the list words it. */
  async runs(): Promise<string[]> {
    await this.press("Runs");
    const runs = await this.page.locator(".runs li > :first-child").allInnerTexts();
    await this.press("Close");
    return runs.map((run) => run.replace(/\s+/g, " "));
  }

  async openCard(name: string | RegExp): Promise<void> {
    await this.page.locator(".card", { hasText: name }).first().click();
  }

  /** Holds the right arrow until the level is won. */
  async runRight(): Promise<Record<string, unknown> | null> {
    await this.page.locator(".player canvas").focus();
    await this.page.keyboard.down("ArrowRight");
    const win = await winOn(this.page);
    await this.page.keyboard.up("ArrowRight");
    return win;
  }

  /** Makes every write fail, in every tab of the profile, as when the disk is full. */
  async fillStorage(isFull: boolean): Promise<void> {
    await this.page.evaluate((isFull) => {
      if (isFull) localStorage.full = "yes";
      else localStorage.removeItem("full");
    }, isFull);
  }

  get alert() {
    return this.page.locator("[role=alert]:visible").last();
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp): Promise<void> {
    await this.button(name).click();
  }

  async take(tool: string | RegExp): Promise<void> {
    const palette = this.page.locator(".palette");
    const button = palette.getByTitle(tool, { exact: true });
    const group = await button.locator("..").getAttribute("aria-label");
    const tab = palette.getByRole("button", { name: group ?? "", exact: true });
    if (!(await button.isVisible())) await tab.click();
    await button.click();
  }

  field(name: string | RegExp) {
    return this.page.locator(".form").getByLabel(name, { exact: true }).first();
  }

  async set(name: string | RegExp, value: string): Promise<void> {
    await this.field(name).fill(value);
    await this.field(name).press("Tab");
  }

  /** Where a point of the level is on the page. */
  async pixel([x, y]: Point): Promise<Point> {
    await this.frame();
    const { box, area, isMap } = await this.page.locator(".board").evaluate((board) => ({
      box: board.getBoundingClientRect().toJSON(),
      area: JSON.parse(board.dataset.area ?? ""),
      isMap: board.dataset.format === "dungeon",
    }));
    const [[left, least], [right, most]] = area;
    const down = (isMap ? most - y : y - least) / (most - least);
    return [box.x + (box.width * (x - left)) / (right - left), box.y + box.height * down];
  }

  async point(at: Point): Promise<void> {
    await this.page.mouse.move(...(await this.pixel(at)), { steps: 2 });
  }

  async click(at: Point, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.pixel(at)), { button });
  }

  async drag(from: Point, ...through: Point[]): Promise<void> {
    await this.point(from);
    await this.page.mouse.down();
    for (const point of through) await this.point(point);
    await this.page.mouse.up();
  }

  /** Waits until the palette has its size, and the level has been fitted and drawn beside it. */
  async frame(): Promise<void> {
    await expect(this.page.locator(".palette[aria-busy=true]")).toHaveCount(0);
    for (const _ of ["resize", "draw", "show"]) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  /** A number that differs when the level's picture does. */
  async picture(): Promise<number> {
    await this.frame();
    return this.page.locator(".board .picture").evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      return pixels?.data.reduce((hash, byte) => (hash * 31 + byte) | 0, 0) ?? 0;
    });
  }

  /** Puts the text's cursor at its start or its end, and types. */
  async type(where: "Home" | "End", text: string): Promise<void> {
    await this.page.locator(".cm-content").focus();
    await this.page.keyboard.press(`Control+${where}`);
    await this.page.keyboard.type(text);
  }

  /** Chooses from the Download menu, and gives the path of the file. */
  async download(item: string): Promise<string> {
    await this.press("Download");
    return this.downloaded(() => this.choose(item));
  }

  async downloaded(ask: () => Promise<void>): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    const path = scratch(file.suggestedFilename());
    await file.saveAs(path);
    return path;
  }

  async text(): Promise<string> {
    return readFileSync(await this.download("Source"), "utf8");
  }

  async link(item = "The level"): Promise<string> {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Copy link");
    await this.choose(item);
    const copied = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(copied).toContain("#level=");
    return copied();
  }

  async openFiles(...paths: string[]): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Open"),
    ]);
    await chooser.setFiles(paths);
  }

  /** Drags files in from outside the browser. */
  async drop(target: string, ...files: string[]): Promise<void> {
    const box = await this.page.locator(target).first().boundingBox();
    const at = { x: (box?.x ?? 0) + 20, y: (box?.y ?? 0) + 10 };
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, ...at, data });
    }
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("Control+v");
  }

  private async choose(item: string): Promise<void> {
    await this.page.locator(".menu:popover-open").getByText(item, { exact: true }).click();
  }
}

/** Most tests type, so their user has asked for the text of N levels before. */
function unfoldText(): void {
  try {
    localStorage["mapc.studio.n-text"] = "shown";
  } catch {}
}

/** A browser's real quota is far too large to fill in a test. */
function refuseWhenFull(): void {
  for (const [writer, name] of [
    [IDBObjectStore.prototype, "put"],
    [Storage.prototype, "setItem"],
  ] as unknown as [Record<string, unknown>, string][]) {
    const write = writer[name] as (...given: unknown[]) => unknown;
    writer[name] = function (this: unknown, ...given: unknown[]) {
      if (this !== sessionStorage && localStorage.full)
        throw new DOMException("", "QuotaExceededError");
      return write.apply(this, given);
    };
  }
}

/** In the page: the texts of the parts that the database has of a draft, by name. */
export async function storedParts(id: string): Promise<Record<string, string>> {
  const answer = <T>(request: IDBRequest<T>) =>
    new Promise<T>((give) => request.addEventListener("success", () => give(request.result)));
  const database = await answer(indexedDB.open("mapc.studio"));
  const range = IDBKeyRange.bound([id], [id, []]);
  const parts = await answer(database.transaction("parts").objectStore("parts").getAll(range));
  database.close();
  return Object.fromEntries(parts.map((it) => [it.name, new TextDecoder().decode(it.bytes)]));
}

/** An N level that is won by holding right, from `x`. */
export function record(name: string, x: number): string {
  return `$${name}#a##${"0".repeat(713)}|5^${x},566!11^200,564,120,564#\n`;
}

/** A win of such a level that starts with a second of standing still. */
export const SLOW_DEMO = `140:${"0|".repeat(8)}${"35791394|".repeat(11)}35791394`;

/** Waits for a win, and gives its `--json` line. */
export async function winOn(page: Page): Promise<Record<string, unknown> | null> {
  await expect.poll(async () => (await resultOn(page))?.outcome, { timeout: 60_000 }).toBe("won");
  return resultOn(page);
}

/** Wins the level by `play`, and then again from its links and its page, each in a fresh profile. */
export async function winAndShare(
  studio: Studio,
  browser: Browser,
  play: (page: Page) => Promise<void>,
): Promise<void> {
  await studio.press("Play");
  await play(studio.page);
  const win = await winOn(studio.page);
  const text = await studio.text();

  await inFreshProfile(browser, await studio.link("The level and the run"), async (page) => {
    expect(await winOn(page)).toEqual(win);
    expect(await new Studio(page).text()).toBe(text);
  });
  for (const url of [await studio.link(), urlOf(await studio.download("Playable page"))]) {
    await inFreshProfile(browser, url, async (page) => {
      await expect(page.locator(".player :focus")).toBeVisible();
      await play(page);
      await winOn(page);
    });
  }
}
