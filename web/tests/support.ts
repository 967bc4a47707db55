// What the browser tests share. They test the pages that `maprun` writes: `MAPRUN` names the
// command, and `MAPRUN_BUNDLE` a bundle for it to use in place of the committed one.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { type Browser, test as base, expect, type Page } from "@playwright/test";

export { expect };

export const root = resolve(import.meta.dirname, "../..");

/** Playwright's `test`, which also fails if the page throws or asks for anything outside itself. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = watch(page);
    await use(page);
    expect(faults).toEqual([]);
  },
});

function watch(page: Page): string[] {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  page.on("request", (request) => {
    const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
    if (!isOwn) faults.push(`a request for ${request.url()}`);
  });
  return faults;
}

/** Opens an address in a profile that has seen nothing, as the friend who is sent it would. */
export async function inFreshProfile(
  browser: Browser,
  url: string,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const context = await browser.newContext();
  const page = await context.newPage();
  const faults = watch(page);
  await page.goto(url);
  await use(page);
  await context.close();
  expect(faults).toEqual([]);
}

export const MAPRUN = process.env.MAPRUN ?? join(root, "target/debug/maprun");

/** Runs the command at the top of the checkout, and gives what it prints. */
export function maprun(args: string[], env: Record<string, string> = {}): string {
  return execFileSync(MAPRUN, args, {
    cwd: root,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: "pipe",
  });
}

/** The path of a new file in a folder of its own, with the content if there is one. */
export function scratch(name: string, content?: string | Uint8Array): string {
  const folder = join(root, "target/web/test-results");
  mkdirSync(folder, { recursive: true });
  const path = join(mkdtempSync(join(folder, "file-")), name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

export function urlOf(path: string): string {
  return pathToFileURL(path).href;
}

/** The address of what `maprun export` writes for these arguments. */
export function exportPage(...args: string[]): string {
  const path = scratch("page.html");
  maprun(["export", ...args, "-o", path]);
  return urlOf(path);
}

const studios = new Map<string, string>();

/** The address of what `maprun studio` writes for these files. */
export function studioUrl(...files: string[]): string {
  let url = studios.get(files.join());
  if (url === undefined) {
    const path = scratch("studio.html");
    maprun(["studio", ...files, "-o", path]);
    url = urlOf(path);
    studios.set(files.join(), url);
  }
  return url;
}

/** The `--json` line of the state on show, or null while it is in play. */
export async function resultOn(page: Page): Promise<Record<string, unknown> | null> {
  const line = await page.locator(".player [role=status]").getAttribute("data-result");
  return line === null ? null : JSON.parse(line);
}

/** A part of the corpus of real levels. Without it the test is skipped, unless it is required. */
export function corpus(part: string): string {
  const folder = join(root, "../shared/corpus");
  test.skip(!existsSync(folder) && !process.env.MAPC_REQUIRE_CORPUS, "no corpus");
  return join(folder, part);
}

/** A part of a page that `maprun` wrote. */
export function partOf(url: string, name: string): Buffer {
  const html = readFileSync(new URL(url), "utf8");
  const start = html.lastIndexOf(`data-part="${name}">`) + `data-part="${name}">`.length;
  return gunzipSync(Buffer.from(html.slice(start, html.indexOf("<", start)), "base64"));
}

/** The path of a `.bin` with the levels of these files. */
export function compiled(...files: string[]): string {
  return scratch("levels.bin", partOf(exportPage(...files), "pack"));
}

/** The rows of a tab-separated file, each as a function from a column's name to its cell. */
export function table(path: string): ((column: string) => string)[] {
  const [header = [], ...rows] = lines(path).map((line) => line.split("\t"));
  return rows.map((cells) => (column) => cells[header.indexOf(column)] ?? "");
}

export function lines(path: string): string[] {
  return readFileSync(path, "utf8").split("\n").filter(Boolean);
}
