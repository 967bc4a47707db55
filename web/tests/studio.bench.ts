// How long a keystroke takes to show in the level: from its event to the end of the drawing.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Studio } from "./studio-support.ts";
import { expect, root, test } from "./support.ts";

const KEYSTROKES = 60;
const TARGET = 50;

const example = (path: string) => readFileSync(join(root, "examples", path), "utf8");

/** Each level with a text whose last digit the keystrokes change, and two digits for it. */
const LEVELS = [
  ["cave", example("caves/tomato-harvest.emdl"), /put player \(\d+,\d/, "23"],
  ["N level", example("n/showcase.txt").match(/^\$Clockwork.*/m)?.[0] ?? "", /[|!]5\^\d+/, "08"],
  ["dungeon", example("dungeons/dragon-egg.txt"), /^<l,\d/m, "01"],
] as const;

for (const [name, text, place, digits] of LEVELS) {
  for (const mode of ["Draw", "Play"]) {
    test(`a keystroke in a ${name}, under ${mode}`, async ({ page }) => {
      const studio = await Studio.open(page);
      await studio.paste(text);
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
      for (let count = 0; count < KEYSTROKES; count++) {
        await page.keyboard.press("Shift+ArrowLeft");
        await page.keyboard.press(digits.charAt(count % 2));
        await page.waitForFunction(([times, count]) => times.length > count, [
          times,
          count,
        ] as const);
      }
      await expect(page.locator(".stale")).toBeHidden();
      const sorted = (await times.jsonValue()).sort((a, b) => a - b);
      const [median = NaN, slow = NaN] = [0.5, 0.95].map(
        (at) => sorted[Math.floor(at * KEYSTROKES)],
      );
      console.log(`${name}, ${mode}: median ${median.toFixed(1)} ms, 95% ${slow.toFixed(1)} ms`);
      expect(median).toBeLessThan(TARGET);
    });
  }
}
