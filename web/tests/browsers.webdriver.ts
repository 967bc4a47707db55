// Firefox and WebKit, which Playwright can drive only in builds of its own. These are the system's,
// driven by WebDriver. `.ci/browsers` runs this with their drivers and a display.

import { createRequire } from "node:module";
import { expect, test } from "@playwright/test";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import type * as Remote from "selenium-webdriver/remote.js";
import { type CorpusRun, pageAndResults, RUN_SETS } from "./corpus-runs.ts";
import { scratch, studioUrl, urlOf } from "./support.ts";

// Its types are at another path than its code, so no `import` finds both.
const remote: typeof Remote = createRequire(import.meta.url)("selenium-webdriver/remote");

/** Of each set of runs, about so many are played. */
const SAMPLE = 100;

const CAVE = "put player (2,2); put emerald (2,3); put exit (2,5); set minscore 1;";

/** In milliseconds. */
const PATIENCE = 30_000;

/** Each starts its browser with a profile that has seen nothing, and ends it after `use`. */
const BROWSERS: Record<string, (use: (driver: WebDriver) => Promise<void>) => Promise<void>> = {
  async Firefox(use) {
    const options = new firefox.Options();
    options.setBinary("/usr/bin/firefox-esr");
    // The driver turns this off, which would hide that each file has storage of its own.
    options.setPreference("security.fileuri.strict_origin_policy", true);
    const service = new firefox.ServiceBuilder("geckodriver").build();
    await drive(firefox.Driver.createSession(options, service), use);
  },
  async WebKit(use) {
    const service = new remote.DriverService.Builder("WebKitWebDriver").setLoopback(true).build();
    try {
      const builder = new Builder().usingServer(await service.start());
      await drive(builder.withCapabilities({ browserName: "MiniBrowser" }).build(), use);
    } finally {
      await service.kill();
    }
  },
};

async function drive(driver: WebDriver, use: (driver: WebDriver) => Promise<void>): Promise<void> {
  try {
    await driver.manage().window().setRect({ width: 1366, height: 900 });
    await use(driver);
  } finally {
    await driver.quit();
  }
}

/** Waits for the visible element that has these words as its label or its text. */
async function find(driver: WebDriver, label: string) {
  const path = By.xpath(`//body//*[@aria-label="${label}" or text()="${label}"]`);
  const visible = async () => {
    for (const element of await driver.findElements(path)) {
      if (await element.isDisplayed().catch(() => false)) return element;
    }
  };
  const element = await driver.wait(visible, PATIENCE, `nothing is labelled ${label}`);
  if (!element) throw new Error(label);
  return element;
}

async function press(driver: WebDriver, label: string): Promise<void> {
  await (await find(driver, label)).click();
}

function withCtrl(driver: WebDriver, key: string): Promise<void> {
  return driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
}

/** Walks right until the cave is won, and gives the `--json` line of the win. */
async function win(driver: WebDriver): Promise<unknown> {
  await driver.wait(until.elementLocated(By.css(".player :focus")), PATIENCE);
  await driver.actions().keyDown(Key.ARROW_RIGHT).perform();
  const won = until.elementLocated(By.css(`[data-result*='"outcome":"won"']`));
  const line = await (await driver.wait(won, PATIENCE)).getAttribute("data-result");
  await driver.actions().keyUp(Key.ARROW_RIGHT).perform();
  return JSON.parse(line ?? "");
}

/** What the clipboard holds, found as a person would: by pasting it into a field of another page. */
async function pasted(driver: WebDriver): Promise<string> {
  await driver.get(urlOf(scratch("chat.html", "<textarea></textarea>")));
  const field = await driver.findElement(By.css("textarea"));
  await field.click();
  await withCtrl(driver, "v");
  return (
    (await driver.wait(() => field.getAttribute("value"), PATIENCE, "nothing was copied")) ?? ""
  );
}

let sample: { url: string; runs: CorpusRun[]; native: string[] }[] | undefined;

/** They are exported once, for both browsers. */
function samplePages() {
  sample ??= Object.values(RUN_SETS).flatMap((read) =>
    read()
      .slice(0, 1)
      .map(({ files, runs: all }) => {
        const runs = all.filter((_, index) => index % Math.ceil(all.length / SAMPLE) === 0);
        const [url, native] = pageAndResults({ files, runs });
        return { url, runs, native };
      }),
  );
  return sample;
}

for (const [name, inBrowser] of Object.entries(BROWSERS)) {
  test(`${name} replays a sample of the corpus exactly`, async () => {
    const pages = samplePages();
    await inBrowser(async (driver) => {
      for (const { url, runs, native } of pages) {
        await driver.get(url);
        await driver.wait(() => driver.executeScript("return 'mapc' in window"), PATIENCE);
        expect(await driver.executeScript("return mapc.replay(arguments[0])", runs)).toEqual(
          native,
        );
      }
    });
  });

  test(`${name} makes, wins, reloads and shares a cave`, async () => {
    let link = "";
    let result: unknown;
    await inBrowser(async (driver) => {
      await driver.get(studioUrl());
      await press(driver, "Start empty: Cave");
      await (
        await driver.wait(until.elementLocated(By.css("[contenteditable=true]")), PATIENCE)
      ).click();
      await withCtrl(driver, "a");
      await driver.actions().sendKeys(CAVE).perform();
      await press(driver, "Play");
      result = await win(driver);
      expect(result).toMatchObject({ score: 1 });

      await find(driver, "Saved in this browser");
      await driver.navigate().refresh();
      await press(driver, "Copy link");
      await press(driver, "The level");
      await driver.sleep(1000);
      link = await pasted(driver);
    });
    await inBrowser(async (driver) => {
      await driver.get(link);
      expect(await win(driver)).toEqual(result);
    });
  });
}
