// Every recorded run, played by an exported page, against the same run played by `maprun batch`.

import { pageAndResults, RUN_SETS } from "./corpus-runs.ts";
import "./page-support.ts";
import { expect, test } from "./support.ts";

for (const [name, read] of Object.entries(RUN_SETS)) {
  test(`every run of the ${name} gives the native result`, async ({ page }) => {
    for (const set of read()) {
      const [url, native] = pageAndResults(set);
      await page.goto(url);
      await page.waitForFunction(() => window.mapc);
      expect(await page.evaluate((runs) => window.mapc.replay(runs), set.runs)).toEqual(native);
    }
  });
}
