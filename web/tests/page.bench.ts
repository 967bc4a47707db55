// How large the pages are, how soon they are ready, and how fast they draw. It only prints.

import { statSync } from "node:fs";
import type { Browser, Page } from "@playwright/test";
import { corpus, exportPage, inFreshProfile, scratch, studioUrl, table, test } from "./support.ts";

const TRIES = 5;

/** How long each run is watched, in milliseconds. */
const WATCH = 3000;

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

/** Seconds of processor time: `TaskDuration` for the page's own thread, `ProcessTime` for all. */
async function processorClock(page: Page, metric: string): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === metric)?.value ?? Number.NaN;
  };
}

/** Prints a page's size, and how long a fresh profile takes to show an element of it. */
async function open(browser: Browser, url: string, selector: string): Promise<void> {
  const [times, costs]: [number[], number[]] = [[], []];
  while (times.length < TRIES) {
    await inFreshProfile(browser, url, async (page) => {
      const isReady = (selector: string) => document.querySelector(selector) && performance.now();
      times.push(Number(await (await page.waitForFunction(isReady, selector)).jsonValue()));
      const clock = await processorClock(page, "ProcessTime");
      costs.push((await clock()) * 1000);
    });
  }
  const size = statSync(new URL(url)).size / 1e6;
  const [time, cost] = [median(times).toFixed(0), median(costs).toFixed(0)];
  console.log(`${size.toFixed(2)} MB, ready in ${time} ms, with ${cost} ms of processor`);
}

test("a cave's page", async ({ browser }) => {
  await open(browser, exportPage("examples/caves/first-dig.emdl"), "[data-result]");
});

test("a gallery of 800 N levels", async ({ browser }) => {
  await open(browser, exportPage(corpus("n/levels.txt")), ".card");
});

test("the studio", async ({ browser }) => {
  await open(browser, studioUrl(), ".tile");
});

/** Watches each run, and prints the frames shown in a second and the work that one takes. */
async function watch(page: Page, runs: { level: string[]; input: string }[]): Promise<void> {
  const [rates, costs]: [number[], number[]] = [[], []];
  for (const { level, input } of runs) {
    await page.goto(exportPage(...level, "--input", scratch("run.txt", input)));
    await page.getByRole("status").getByText("Playing").waitFor();
    const clock = await processorClock(page, "TaskDuration");
    const before = await clock();
    const frames = await page.evaluate(async (duration) => {
      let count = 0;
      const end = performance.now() + duration;
      while ((await new Promise<number>(requestAnimationFrame)) < end) count++;
      return count;
    }, WATCH);
    rates.push((frames * 1000) / WATCH);
    costs.push((((await clock()) - before) * 1000) / frames);
  }
  const [rate, cost, worst] = [median(rates), median(costs), Math.max(...costs)];
  console.log(
    `${runs.length} levels: ${rate.toFixed(0)} frames a second, ` +
      `${cost.toFixed(1)} ms of processor a frame (worst level ${worst.toFixed(1)})`,
  );
}

test("real caves", async ({ page }) => {
  const long = table(corpus("cave/runs.tsv")).filter(
    (run) => run("map").startsWith("maps/") && Number(run("ticks")) > 100,
  );
  const byMap = new Map(long.map((run) => [corpus(`cave/${run("map")}`), run("input")]));
  const runs = [...byMap].map(([map, input]) => ({ level: [map], input }));
  await watch(page, runs.slice(0, 6));
});

test("real N levels", async ({ page }) => {
  const records = table(corpus("n/runs.tsv")).filter(
    (run) => run("kind") === "highscore" && Number(run("ticks")) > 400,
  );
  const runs = records
    .filter((_, index) => index % 60 === 0)
    .map((run) => ({
      level: [corpus("n/levels.txt"), "--level", run("level")],
      input: run("demo"),
    }));
  await watch(page, runs);
});
