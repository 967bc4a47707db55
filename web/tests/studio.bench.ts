// How long a keystroke takes to show in the level: from its event to the end of the drawing.
// It also gives the processor time of the page's thread, with what follows that drawing.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Studio } from "./studio-support.ts";
import { expect, root, test } from "./support.ts";

const KEYSTROKES = 20;
const TARGET = 50;

const example = (path: string) => readFileSync(join(root, "examples", path), "utf8");

const record = (path: string, name: string) =>
  example(path).match(new RegExp(`^\\$${name}.*`, "m"))?.[0] ?? "";

const crossfire = record("n/first-steps.txt", "Crossfire");
const clockwork = record("n/showcase.txt", "Clockwork");

const median = (all: number[]) => all.toSorted((a, b) => a - b)[all.length >> 1] ?? NaN;

/**
 * Each level with a text whose last digit the keystrokes change, and two digits for it. The first
 * must be another than the text's, since a level in play that stays the same is not drawn again.
 */
const LEVELS = [
  ["cave", example("caves/tomato-harvest.emdl"), /put player \(\d+,\d/, "32"],
  ["plain N level", crossfire, /[|!]5\^\d+/, "07"],
  ["card of 800 N levels", `${crossfire}\n`.repeat(800), /[|!]5\^\d+/, "07"],
  ["modded N level", clockwork, /[|!]5\^\d+/, "08"],
  ["modded N level's tiles", clockwork, /#paths#1/, "23"],
  ["dungeon", example("dungeons/dragon-egg.txt"), /^<l,\d/m, "01"],
] as const;

for (const [name, text, place, digits] of LEVELS) {
  for (const mode of ["Draw", "Play"]) {
    test(`a keystroke in a ${name}, under ${mode}`, async ({ page }) => {
      const studio = await Studio.open(page);
      await studio.paste(text);
      if (name.startsWith("card")) await studio.openCard("Crossfire");
      await expect(studio.problems).toBeVisible();
      // The palette's icons are drawn in turns, and must not be counted.
      await page.evaluate(
        () => new Promise((done) => requestIdleCallback(done, { timeout: 1000 })),
      );
      await studio.press(mode);
      await page.locator(".cm-content").focus();
      await page.keyboard.press("Control+f");
      await page.keyboard.type(text.match(place)?.[0] ?? "");
      for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);

      const times = await page.evaluateHandle(() => {
        const times: number[] = [];
        let pressed: number | undefined;
        addEventListener("keydown", ({ key, timeStamp }) => {
          if (/^\d$/.test(key)) pressed = timeStamp;
        });
        const { prototype } = CanvasRenderingContext2D;
        const put = prototype.putImageData;
        prototype.putImageData = function (this: CanvasRenderingContext2D, image: ImageData) {
          Reflect.apply(put, this, [image, 0, 0]);
          const start = pressed;
          pressed = undefined;
          // This runs once the frame's callbacks, layout and painting are done.
          if (start !== undefined) setTimeout(() => times.push(performance.now() - start));
        };
        return times;
      });
      const session = await page.context().newCDPSession(page);
      await session.send("Performance.enable", { timeDomain: "threadTicks" });
      const busy = async () => {
        const { metrics } = await session.send("Performance.getMetrics");
        return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
      };
      const costs: number[] = [];
      for (let count = 0; count < KEYSTROKES; count++) {
        await page.keyboard.press("Shift+ArrowLeft");
        await studio.frame();
        const before = await busy();
        await page.keyboard.press(digits.charAt(count % 2));
        await times.evaluate(async (times, count) => {
          while (times.length <= count) await new Promise((resume) => setTimeout(resume, 5));
        }, count);
        costs.push((await busy()) - before);
      }
      await expect(page.locator(".stale")).toBeHidden();
      const [wall, cost] = [median(await times.jsonValue()), median(costs)];
      console.log(
        `${name}, ${mode}: ${wall.toFixed(1)} ms, of the processor ${cost.toFixed(1)} ms`,
      );
      expect(wall).toBeLessThan(TARGET);
    });
  }
}
