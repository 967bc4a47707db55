// A screenshot of every screen, in target/web/screens, and a check that each fits its window.

import { join } from "node:path";
import { Studio, winOn } from "./studio-support.ts";
import { expect, root, scratch, test } from "./support.ts";

const PHONE = { hasTouch: true, isMobile: true };

const WINDOWS = [
  { name: "light", colorScheme: "light", viewport: { width: 1366, height: 768 } },
  { name: "dark", colorScheme: "dark", viewport: { width: 1366, height: 768 } },
  { name: "phone", colorScheme: "light", viewport: { width: 320, height: 568 }, ...PHONE },
] as const;

for (const { name: window, ...options } of WINDOWS) {
  test.describe(window, () => {
    test.use(options);
    test("every screen fits", async ({ page }) => {
      const studio = await Studio.open(page);
      const home = () => studio.press("mapc studio: start page");
      const shoot = async (screen: string) => {
        // Thumbnails and icons are drawn in turns, after the screen has appeared.
        await page.evaluate(
          () => new Promise((done) => requestIdleCallback(done, { timeout: 1000 })),
        );
        await page.screenshot({ path: join(root, `target/web/screens/${window}-${screen}.png`) });
        const outside = await page
          .locator("button:visible:not(table *)")
          .evaluateAll((buttons) =>
            buttons
              .filter((b) => b.getBoundingClientRect().right > innerWidth)
              .map((b) => b.outerHTML),
          );
        expect.soft(outside, screen).toEqual([]);
        if (window !== "phone") return;
        const small = await page
          .locator("button:visible")
          .evaluateAll((buttons) =>
            buttons
              .filter(
                (b) => b instanceof HTMLElement && Math.min(b.offsetWidth, b.offsetHeight) < 44,
              )
              .map((b) => b.outerHTML),
          );
        expect.soft(small, screen).toEqual([]);
      };
      await shoot("welcome");

      await studio.press(/^Cave/);
      await studio.take("Boulder");
      await studio.drag([14.5, 7.5], [17.5, 7.5]);
      await shoot("cave");
      await studio.press("Can it be finished?");
      await expect(page.locator(".search")).toHaveAttribute("data-verdict", "solved");
      await winOn(page);
      await studio.press("Download");
      await shoot("solved");
      await page.keyboard.press("Escape");
      await studio.press("Runs");
      await shoot("runs");
      await studio.press("Close");
      await studio.press("Draw");
      if (window === "phone") await studio.press("Text");
      await studio.type("End", "put bouldr (3,3);\nput sa");
      await expect(page.locator(".cm-tooltip-autocomplete")).toBeVisible();
      await shoot("errors");

      await home();
      await studio.press(/^N level/);
      await studio.click([612, 540]);
      await shoot("n");
      await home();
      await studio.press(/^Clockwork/);
      await shoot("n-play");
      await studio.press("Draw");
      await shoot("n-mods");

      await home();
      await studio.press(/^Dungeon Write/);
      await studio.click([0.5, 1]);
      await shoot("dungeon");
      await studio.press("Play");
      await page.keyboard.type("f\ntake key\n");
      await shoot("dungeon-play");

      await studio.openFiles(join(root, "examples/n/showcase.txt"));
      await expect(page.locator(".card")).toHaveCount(5);
      await shoot("gallery");
      const [faulty, sound] = [
        scratch("Ana.txt", "<l,0,zero>"),
        "examples/dungeons/dragon-egg.txt",
      ];
      await studio.openFiles(faulty, join(root, sound));
      await expect(studio.button("Download CSV")).toBeEnabled();
      await shoot("marks");
      await home();
      await page.getByRole("region", { name: "Your drafts" }).scrollIntoViewIfNeeded();
      await shoot("drafts");
      await studio.press("Keys of the studio");
      await shoot("keys");
    });
  });
}
