// The text and the level as one: history, pointing, help while typing, the keys, and the searches.

import { readFileSync } from "node:fs";
import { Studio, winOn } from "./studio-support.ts";
import { expect, maprun, scratch, test } from "./support.ts";

test("typing and drawing share one history", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Cave");
  const texts = [await studio.text()];
  await studio.take("Steel");
  await studio.drag([5.5, 5.5], [9.5, 5.5], [9.5, 7.5]);
  texts.push(await studio.text());
  await studio.type("Home", "#");
  texts.push(await studio.text());
  await studio.click([9.5, 7.5], "right");
  const last = await studio.text();
  expect(new Set([...texts, last]).size).toBe(4);

  for (const text of texts.toReversed()) {
    await page.keyboard.press("Control+z");
    expect(await studio.text()).toBe(text);
  }
  await expect(studio.button("Undo (Ctrl+Z)")).toBeDisabled();
  for (const _ of texts) await studio.press("Redo (Ctrl+Y)");
  expect(await studio.text()).toBe(last);
});

test("pointing at one side marks the other, and the compiler explains and completes", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Cave");
  await studio.type("End", "# 🙂 ñ\nrect sapph");
  await expect(page.locator(".cm-tooltip-autocomplete")).toContainText("sapphire");
  await page.locator(".cm-tooltip-autocomplete li").first().click();
  await page.keyboard.type(" (20,20)(2,3);\n");

  await studio.point([21.5, 20.5]);
  const marked = async () => (await page.locator(".pointed").allTextContents()).join("");
  await expect.poll(marked).toBe("rect sapphire (20,20)(2,3)");
  await studio.problems.hover();
  await page.locator(".is-kind", { hasText: "sapphire" }).hover();
  await expect(page.locator(".board")).toHaveAttribute("data-pointed", "6");
  await expect(page.locator(".explanation")).toContainText("3");

  await studio.point([21.5, 20.5]);
  await studio.type("End", "rect steel (20,20)(2,3);");
  await expect.poll(marked).toBe("rect steel (20,20)(2,3)");
});

test("a level is changed and played by the keys alone", async ({ page }) => {
  const studio = await Studio.open(page);
  const tabTo = async (name: string, key = "Tab") => {
    for (let presses = 0; presses < 40; presses++) {
      if (await page.locator(`:focus[aria-label^="${name}"]`).count()) return;
      await page.keyboard.press(key);
    }
    throw new Error(`${key} does not reach ${name}`);
  };
  const keys = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo("Start empty: Cave");
  await keys("Enter");
  await tabTo("Empty");
  await tabTo("Steel", "ArrowRight");
  await keys(
    "Enter",
    "r",
    "Shift+Tab",
    "ArrowUp",
    "Enter",
    "Shift+ArrowRight",
    "ArrowDown",
    "Enter",
  );
  await expect(page.locator(".cm-content")).toContainText(/rect steel \(\d+,\d+\)\(2,5\);/);
  await keys("Control+Enter");
  await expect(page.locator(".player :focus")).toBeVisible();
  await expect(studio.button("Play")).toHaveAttribute("aria-pressed", "true");
});

test("an N level gets a path, an area, a trigger, a mod and an image by hand", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: N level");
  await studio.take("Ninja");
  await studio.click([60, 564]);
  await studio.take("Exit");
  await studio.click([600, 564]);
  await studio.take("Mine");
  await studio.click([240, 240]);
  await studio.take(/^Path/);
  for (const x of [240, 360, 480, 480]) await studio.click([x, 240]);
  await studio.take("Area");
  await studio.drag([96, 360], [192, 480]);
  await studio.take("Stop");
  await studio.drag([144, 420], [240, 240]);
  await page
    .locator(".form summary", { hasText: /^Every/ })
    .first()
    .click();
  await studio.set(/^Radius/, "9");
  await expect(studio.problems).toHaveText("No problems");

  const image = scratch("my sky.png");
  maprun(["examples/caves/first-dig.emdl", "--headless", "--screenshot", image]);
  const plain = await studio.picture();
  const text = await studio.text();
  await studio.drop(".board", image);
  await expect(studio.field("Background")).toHaveValue("my sky.png");
  for (const part of ["360.240:480.240", "96.360:192.480", "15,r,9"]) {
    expect(text).toContain(part);
  }
  const dressed = await studio.picture();
  expect(dressed).not.toBe(plain);

  await page.reload();
  await expect(studio.problems).toHaveText("No problems");
  expect(await studio.picture()).toBe(dressed);
  await page.goto(await studio.link());
  await studio.press("Draw");
  expect(await studio.picture()).toBe(dressed);
});

test("a refused value stays in its field until it is mended or discarded", async ({ page }) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Dungeon");
  await studio.take("Item");
  await studio.click([0, 0]);
  const [name, refusal] = [studio.field("Name"), page.locator(".refusal").first()];
  await name.fill("salt, pepper");
  for (const _ of ["sets it", "tries again"]) await studio.click([0, 1]);
  await expect(name).toHaveValue("salt, pepper");
  await expect(refusal).toContainText("a name cannot hold a comma or >");
  await expect(refusal.locator("code")).toHaveText(">");
  expect(await studio.text()).toContain("<u,0,0,key>");

  await studio.press("Discard");
  await expect(name).toHaveValue("key");
  await name.fill("salt");
  await page.keyboard.press("Control+Enter");
  expect(await studio.text()).toContain("<u,0,0,salt>");
});

test("an undo reaches a field that has been set, and never selects another thing", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  const title = page.locator(".form h2");
  await studio.press("Start empty: N level");
  await studio.field("Name").pressSequentially("New ");
  await page.keyboard.press("Enter");
  await expect(page.locator(".cm-content")).toContainText("New");
  await page.keyboard.press("Control+z");
  await expect(studio.field("Name")).toHaveValue("My level");
  await expect(page.locator(".cm-content")).not.toContainText("New");

  await studio.take("Gold");
  await page.mouse.dblclick(...(await studio.pixel([120, 120])));
  await studio.take("Mine");
  await studio.click([240, 240]);
  await studio.click([120, 120], "right");
  await studio.press("Select (V)");
  await studio.click([240, 240]);
  expect(await studio.text()).not.toContain("0^120,120");
  await studio.press("Undo (Ctrl+Z)");
  await expect(page.locator(".cm-content")).toContainText("0^120,120");
  await studio.frame();
  await expect(title).toHaveText("Mine");
  for (const _ of ["the mine", "the gold"]) await studio.press("Undo (Ctrl+Z)");
  await expect(title).toHaveText("Level");
});

test("a path loses one point to an undo or a right click, and Play finishes it", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: N level");
  await studio.press("Pencil (P)");
  await expect(page.locator(".advice")).toHaveText("Solid. The tile 1.");
  await studio.take(/guard/i);
  await studio.click([120, 120]);
  await studio.take("Mine");
  await studio.click([240, 240]);
  await studio.take(/^Path/);
  await studio.click([120, 120]);
  await expect(page.locator(".advice")).toHaveText("a guard cannot follow a path");

  for (const x of [240, 360, 480, 600]) await studio.click([x, 240]);
  await page.keyboard.press("Control+z");
  await studio.type("Home", "A note\n");
  await studio.press("Play");
  expect(await studio.text()).toContain("12^240,240^^^360.240:480.240:240.240,8");
  await studio.press("Draw");
  await studio.click([360, 240], "right");
  expect(await studio.text()).toContain("12^240,240^^^480.240:240.240,8");
  await expect(page.locator('.palette [title="Trap door"] canvas')).toHaveCount(1);
});

test("a dungeon's map recovers from a wrong number, and its problems are in its language", async ({
  page,
}) => {
  const studio = await Studio.open(page);
  await studio.press("Start empty: Dungeon");
  const before = await studio.pixel([1, 1]);
  await studio.type("Home", "<m,language,es>\n<u,0,900,sal>\n");
  await expect(studio.problems).toHaveText(/^\d avisos?/);
  await expect(page.locator(".problem b").first()).toHaveText(/^Línea \d/);
  expect(await studio.pixel([1, 1])).not.toEqual(before);
  await page.keyboard.press("Control+Shift+Home");
  await page.keyboard.press("Delete");
  await expect.poll(() => studio.pixel([1, 1])).toEqual(before);

  await studio.take("Item");
  await page.mouse.dblclick(...(await studio.pixel([0, 0])));
  expect(await studio.text()).toContain("<u,0,0,key>");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true });
  const screens = [
    { width: 320, height: 568 },
    { width: 375, height: 667 },
    { width: 667, height: 331 },
  ];
  const games = [
    { game: "Cave", tool: "Boulder", at: [9.5, 9.5], made: "put boulder (9,9)" },
    { game: "N level", tool: "Mine", at: [240, 240], made: "12^240,240" },
    { game: "Dungeon", tool: "Riddle", at: [0.4, 0], made: "<r,0,0,1,key" },
  ] as const;
  for (const { game, tool, at, made } of games) {
    test(`every control of the editor can be read and hit: ${game}`, async ({ page }, info) => {
      const studio = await Studio.open(page);
      await studio.press(`Start empty: ${game}`);
      await page.setViewportSize({ width: 320, height: 568 });
      await studio.press("Draw");
      await studio.take(tool);
      await page.touchscreen.tap(...(await studio.pixel([...at])));
      expect(await studio.text()).toContain(made);

      for (const screen of screens) {
        await page.setViewportSize(screen);
        for (const end of ["toolbar", "form header"]) {
          await page.locator(`.${end}`).evaluate((part) => part.scrollIntoView());
          await studio.frame();
          await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
          await page.screenshot({ path: info.outputPath(`${screen.width} ${end}.png`) });
        }
        const faults = await page.locator(".visual").evaluate((editor) => {
          const all = [...editor.querySelectorAll("*")].filter((it) => it.checkVisibility());
          const isFaulty = (it: Element) => {
            const { width, height, right } = it.getBoundingClientRect();
            const isControl = it.matches("button, select, textarea, summary, input[type=text]");
            const isTiny = Number.parseFloat(getComputedStyle(it).fontSize) < 12;
            return (
              isTiny || right > innerWidth + 0.5 || (isControl && Math.min(width, height) < 44)
            );
          };
          return all.filter(isFaulty).map((it) => it.outerHTML.slice(0, 100));
        });
        expect(faults).toEqual([]);
      }
    });
  }
});

test("a search plays its answer, says why there is none, and can be stopped", async ({ page }) => {
  const studio = await Studio.open(page);
  const report = page.locator(".search");
  await studio.press("Start empty: Cave");
  await studio.press("Can it be finished?");
  await expect(report).toHaveAttribute("data-verdict", "solved");
  await winOn(page);
  expect(readFileSync(await studio.download("Animation"), "latin1")).toMatch(/^GIF89a/);
  expect(readFileSync(await studio.download("Picture"), "latin1")).toMatch(/^.PNG/);

  await studio.type("End", "line steel (5,1)(5,30);");
  await expect(report).toBeHidden();
  await studio.press("Can it be finished?");
  await expect(report).toHaveAttribute("data-verdict", "impossible");

  await studio.press("mapc studio: start page");
  await studio.press(/^Rolling start/);
  await studio.press("Improve this run");
  await expect(report).toContainText("ticks tried");
  await studio.press("Stop");
  await expect(report).toHaveAttribute("data-verdict", /stopped|improved/);
});
