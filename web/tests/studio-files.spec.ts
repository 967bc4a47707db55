// What is opened, dropped and pasted, sound or not.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { Studio, winOn } from "./studio-support.ts";
import { expect, root, scratch, studioUrl, test } from "./support.ts";

const example = (path: string) => join(root, "examples", path);
const CAVE = example("caves/first-dig.emdl");
const TINY = 'set name "Tiny ñ";\nput player (1,1);\nput exit (1,3);\n';

test("a source opens however it was saved, and comes back from its .bin", async ({ page }) => {
  const studio = await Studio.open(page);
  const asNotepad = Buffer.from(`\ufeff${TINY.replaceAll("\n", "\r\n")}`, "utf16le");
  await studio.drop(".welcome", scratch("tiny.txt", asNotepad));
  expect(await studio.text()).toBe(TINY);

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

test("a collection is a gallery, whose levels open alone or together", async ({ page }) => {
  const studio = await Studio.open(page);
  const file = example("n/first-steps.txt");
  await studio.openFiles(file);
  await page.locator(".card", { hasText: "The chimney" }).click();
  expect((await studio.text()).match(/\$[^#]*/g)).toEqual(["$The chimney"]);
  await studio.press("Watch the run");
  await winOn(page);

  await studio.press("All levels");
  await studio.press("Edit the whole file");
  await page.getByLabel("Level", { exact: true }).selectOption({ label: "Night shift" });
  await studio.set("Name", "Day shift");
  const changed = readFileSync(file, "utf8").replace("$Night", "$Day");
  expect(await studio.text()).toBe(changed);

  await studio.press("All levels");
  await expect(page.locator(".notice")).toContainText("opens with your changes");
  await studio.press("Edit the whole file");
  expect(await studio.text()).toBe(changed);
});

test("a class's files are a table of marks", async ({ page }) => {
  const studio = await Studio.open(page);
  const faulty = scratch("=1+1.txt", "<l,0,zero>\n<d,0,0,0,0>\n");
  await studio.openFiles(example("dungeons/dragon-egg.txt"), faulty, scratch("empty.txt", ""));
  await expect(page.locator(".marks")).toContainText("3 files: 1 solved, 2 faulty");
  const csv = readFileSync(await studio.downloaded(() => studio.press("Download CSV")), "utf8");
  expect(csv).toContain("1+1.txt");
  expect(csv).not.toMatch(/^"?=/m);

  await studio.press("=1+1.txt");
  await expect(studio.problems).toContainText("1 error");
  await studio.press("All levels");
  await studio.press("Show as a gallery");
  await expect(page.locator(".card strong")).toContainText(["dragon-egg.txt: The", "=1+1.txt"]);
  await studio.press("Marks");
  await expect(page.locator(".marks")).toContainText("1 solved");
  await studio.press("mapc studio: start page");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    studio.press("Open a folder"),
  ]);
  await chooser.setFiles(dirname(CAVE));
  await expect(page.locator(".marks")).toContainText("powder-room.emdl");
});

test("images with like names are all kept", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.press(/^N level/);
  const dot = readFileSync(join(root, "runner/tests/frozen/format-1/dot.png"));
  await studio.drop("[data-image]", scratch("фон#.png", dot));
  await expect(studio.field("Background")).toHaveValue("фон-.png");
  const other = readFileSync(await studio.download("Picture"));
  await studio.drop("[data-image] >> nth=1", scratch("фон!.png", other));
  await expect(studio.field("Foreground")).toHaveValue("2-фон-.png");
  await expect(studio.problems).toHaveText("No problems");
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
    [`2.${sound}`, "newer"],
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
