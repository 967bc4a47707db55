// A class's files as a table of marks.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Studio } from "./studio-support.ts";
import { expect, MAPRUN, scratch, studioUrl, test } from "./support.ts";

const QUEST = "<l,0,0>\n<u,0,0,lamp>\n<d,0,0,0,0>\n<w,0,1,lamp>\n<end>\n";

function folderOf(files: Record<string, string>): string {
  const folder = scratch("class");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function openFolder(studio: Studio, folder: string): Promise<void> {
  const [chooser] = await Promise.all([
    studio.page.waitForEvent("filechooser"),
    studio.press("Open a folder"),
  ]);
  await chooser.setFiles(folder);
  await expect(studio.button("Download CSV")).toBeEnabled();
}

test("a folder has the marks that the command finds, and a row for every other file", async ({
  page,
}) => {
  const folder = folderOf({
    "=1+1.txt": "<l,0,zero>\n<d,0,0,0,0>\n",
    "a/quest.txt": QUEST,
    "b.emdl": "put player (1,1); put exit (1,3);",
    "b.emdl~": "a backup",
    "b.input": ".RR",
    "essay.txt": "Dear teacher",
    "no-goal.txt": "<l,0,0>\n<d,0,0,0,0>\n<end>\n",
  });
  spawnSync(MAPRUN, [join(folder, "a/quest.txt"), "--terminal"], { input: "p lamp\nsave\n" });
  // Some files are faulty, which fails the command.
  const lines = String(spawnSync(MAPRUN, ["solve", folder, "--json"]).stdout)
    .trim()
    .split("\n");
  const native = lines.map((line) => JSON.parse(line));

  const studio = await Studio.open(page);
  await openFolder(studio, folder);
  await expect(page.locator(".marks")).toContainText(
    "7 files: 2 solved, 2 faulty, 1 no goal, 2 passed over",
  );
  const marked = page.locator("tbody tr:not([data-verdict='passed over'])");
  await expect(marked.getByRole("rowheader")).toHaveText(
    native.map((it) => relative(folder, it.file)),
  );
  await expect(marked.locator("[data-column=steps]")).toHaveText(
    native.map((it) => String(it.ticks ?? "")),
  );
  const csv = readFileSync(await studio.downloaded(() => studio.press("Download CSV")), "utf8");
  expect(csv.split("\r\n")[1]).toMatch(/^"'=1\+1.txt",.*"faulty"/);

  await Studio.open(page, studioUrl(folder));
  await expect(page.locator(".marks")).toContainText("2 solved, 2 faulty, 1 no goal");
});

test("the table is a view of the files, and stays where it was", async ({ page }) => {
  const pupils = Array.from({ length: 40 }, (_, at) => [
    `pupil${at}/game.txt`,
    `${QUEST}mine: ${at}`,
  ]);
  const studio = await Studio.open(page);
  await openFolder(studio, folderOf(Object.fromEntries(pupils)));
  await studio.press("pupil39/game.txt");
  expect(await studio.text()).toContain("mine: 39");
  await studio.type("Home", "<l,0,zero>\n");
  await studio.press("All levels");
  await expect(page.locator(".marks")).toContainText("39 solved, 1 faulty");
  for (const _ of ["once", "again"]) {
    await studio.press("Show as a gallery");
    await expect(page.locator(".card strong").first()).toContainText("pupil0/game.txt");
    await studio.press("Marks");
  }
  await page.reload();
  await expect(page.locator("tr[data-verdict=faulty]")).toBeInViewport();
});
