// What the tests of exported pages share.

import type { Page } from "@playwright/test";
import { expect, resultOn, scratch } from "./support.ts";

export const CAVE = "examples/caves/first-dig.emdl";
export const CAVE_WIN = "examples/caves/first-dig.input";
export const DUNGEON = "examples/dungeons/dragon-egg.txt";
export const N_LEVELS = "examples/n/first-steps.txt";

declare global {
  interface Window {
    mapc: { replay(runs: { level: number; input: string }[]): string[]; run(): string };
  }
}

/** A cave that is won by `RRR`. */
export function corridor(name: string): string {
  const source = `set name "${name}"; set minscore 0; put player (1,1); put exit (1,4);`;
  return scratch("corridor.emdl", source);
}

/** A dungeon that is won by `p lamp` and `f`. */
export function cellar(): string {
  return scratch("cellar.txt", "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n");
}

export async function open(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.getByRole("status")).toHaveAttribute("data-result");
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export async function expectOutcome(page: Page, outcome: string): Promise<void> {
  await expect.poll(async () => (await resultOn(page))?.outcome).toBe(outcome);
}

export async function expectTicks(page: Page, ticks: number): Promise<void> {
  await expect.poll(async () => (await resultOn(page))?.ticks).toBe(ticks);
}

export async function winCorridor(page: Page): Promise<void> {
  await expectOutcome(page, "running");
  await page.keyboard.down("ArrowRight");
  await expectOutcome(page, "won");
  await page.keyboard.up("ArrowRight");
}

/** Types lines into whatever has the focus. */
export async function say(page: Page, ...lines: string[]): Promise<void> {
  for (const line of lines) {
    await page.keyboard.insertText(line);
    await page.keyboard.press("Enter");
  }
}

/** Lets the player draw a few times, so that whatever was to happen has. */
export async function frames(page: Page): Promise<void> {
  for (let count = 0; count < 5; count++)
    await page.evaluate(() => new Promise(requestAnimationFrame));
}
