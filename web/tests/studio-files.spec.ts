// What is opened, dropped and pasted, sound or not.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deflateSync } from "node:zlib";
import { record, Studio, winOn } from "./studio-support.ts";
import { expect, root, scratch, studioUrl, test } from "./support.ts";

const example = (path: string) => join(root, "examples", path);
const CAVE = example("caves/first-dig.emdl");
const TINY = 'set name "Tiny ñ";\nput player (1,1);\nput exit (1,3);\n';

test("a source opens however it was saved, and comes back from its .bin", async ({ page }) => {
  const studio = await Studio.open(page);
  const asNotepad = Buffer.from(`\ufeff${TINY.replaceAll("\n", "\r\n")}`, "utf16le");
  await studio.drop(".welcome", scratch("tiny.txt", asNotepad));
  expect(readFileSync(await studio.download("Source"))).toEqual(asNotepad);

  const compiled = await studio.download("Compiled level");
  const original = readFileSync(await studio.download("Source for the original game"), "utf8");
  await studio.openFiles(compiled);
  await expect.poll(() => studio.text()).toBe(original);
  await studio.drop(".cm-content", scratch("moves.input", "RR"));
  await winOn(page);
  expect(await studio.text()).toBe(original);
});

test("pasted text and the command's files open", async ({ page }) => {
  const studio = await Studio.open(page, studioUrl(CAVE));
  await expect(page.locator("h1")).toHaveText("First dig");
  await studio.paste(TINY);
  await expect(page.locator("h1")).toHaveText("Tiny ñ");
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("First dig");
});

test("a card and the whole file are views of one text, with one history", async ({ page }) => {
  const studio = await Studio.open(page);
  const saved = readFileSync(example("n/first-steps.txt"), "utf8").replaceAll("\n", "\r\n");
  await studio.openFiles(scratch("My pack.txt", saved));
  await page.getByLabel("Search the levels").fill("chimney");
  await studio.openCard("The chimney");
  await studio.press("Watch the run");
  await winOn(page);
  await studio.press("Draw");
  await studio.set("Name", "The flue");
  const alone = readFileSync(await studio.download("Source of this level"), "utf8");
  expect(alone.match(/\$[^#]*/g)).toEqual(["$The flue"]);

  await studio.press("All levels");
  await expect(page.getByLabel("Search the levels")).toHaveValue("chimney");
  await studio.press("Edit the whole file");
  await page.getByLabel("Level", { exact: true }).selectOption({ label: "Night shift" });
  await studio.set("Name", "Day shift");
  await page.reload();
  await expect(studio.field("Name")).toHaveValue("Day shift");
  const path = await studio.download("Source");
  expect([basename(path), readFileSync(path, "utf8")]).toEqual([
    "My pack.txt",
    saved.replace("$Night", "$Day").replace("$The chimney", "$The flue"),
  ]);

  await studio.press("All levels");
  await page.getByLabel("Search the levels").fill("");
  await studio.openCard("Day shift");
  await studio.press("Undo (Ctrl+Z)");
  await expect(page.locator("h1")).toHaveText("Night shift");
  await studio.press("Undo (Ctrl+Z)");
  await expect(page.locator("h1")).toHaveText("The chimney");
  expect(await studio.text()).toBe(saved);
});

test("a card's change is written as what surrounds its level needs", async ({ page }) => {
  const studio = await Studio.open(page);
  const levels = [record("one", 30).trim(), record("two", 60).trim()];
  await studio.openFiles(scratch("levels.json", JSON.stringify({ levels })));
  await studio.openCard("two");
  await studio.press("Draw");
  await studio.set("Author", "me");
  await studio.set("Name", 'a "quote"');
  expect(JSON.parse(await studio.text()).levels[1]).toContain("#me#");
});

test("a dropped image is used under its own name, and can be undone", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.press(/^N level/);
  const dot = readFileSync(join(root, "runner/tests/frozen/format-1/dot.png"));
  for (const name of ["bluesky.png", "sky.png", "montaña (1)#.png"]) {
    await studio.drop(".board", scratch(name, dot));
    await expect(studio.field("Background")).toHaveValue(name);
  }
  await expect(studio.problems).toHaveText("No problems");
  const before = await studio.picture();
  const other = readFileSync(await studio.download("Picture"));
  await studio.drop(".board", scratch("montaña (1)#.png", other));
  await expect.poll(() => studio.picture()).not.toBe(before);
  await studio.press("Undo (Ctrl+Z)");
  expect(await studio.picture()).toBe(before);
  await studio.drop(".board", scratch("sky.webp", "RIFF\0\0\0\0WEBP"));
  await expect(studio.alert).toContainText("sky.webp is not a PNG, JPEG or GIF");

  await studio.openFiles(await studio.download("Source"));
  await expect(studio.saving).toHaveText("");
  await expect(studio.problems).toHaveText("No problems");
  expect(await studio.picture()).toBe(before);
});

test("a damaged or oversized file gets a message, and the work stays", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.paste(TINY);
  const compiled = readFileSync(await studio.download("Compiled level"));
  const files = {
    "cut.bin": compiled.subarray(0, -3),
    "essay.docx": Buffer.from("PK\x03\x04\x14\x00\x00\x00word/document.xml"),
    "long.emdl": TINY + "# more\n".repeat(1_200_000),
  };
  for (const [name, content] of Object.entries(files)) {
    await studio.openFiles(scratch(name, content));
    await expect(studio.alert).toContainText(name);
  }
  expect(await studio.text()).toBe(TINY);
});

test("a damaged, oversized or newer link gets a message", async ({ page }) => {
  const packed = (content: string) => deflateSync(content).toString("base64url");
  const sound = packed(JSON.stringify({ text: TINY, images: {} }));
  const links = [
    [`1.${sound.slice(0, -8)}`, "damaged"],
    [`1.${packed(JSON.stringify({ text: "#".repeat(5e6), images: {} }))}`, "too large"],
    [`1.${packed('{"text":7}')}`, "damaged"],
    [`3.${sound}`, "newer"],
    ["", "damaged"],
  ];
  const studio = await Studio.open(page, `${studioUrl()}#level=%`);
  for (const [link, words = ""] of links) {
    await studio.press("Close this message");
    await page.goto(`${studioUrl()}#level=${link}`);
    await expect(studio.alert).toContainText(words);
    await expect(studio.button("Start empty: Cave")).toBeVisible();
  }
  await page.goto("about:blank");
  const misfit = packed(JSON.stringify({ text: TINY, input: "9:0|0", images: {} }));
  await Studio.open(page, `${studioUrl()}#level=1.${misfit}`);
  await expect(studio.alert).toContainText("line 1");
  await studio.press("mapc studio: start page");
  await studio.paste(`${studioUrl()}#level=1.${sound.slice(0, 20)}\n${sound.slice(20)}.`);
  await expect(page.locator("h1")).toHaveText("Tiny ñ");
});
