import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: "../target/web/test-results",
  workers: "100%",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: { viewport: { width: 1366, height: 768 }, launchOptions: { executablePath: chromium } },
  projects: [
    { name: "tests", testDir: "tests", testMatch: "*.spec.ts" },
    { name: "browsers", testDir: "tests", testMatch: "*.webdriver.ts", workers: 1 },
    { name: "benchmark", testDir: "tests", testMatch: "*.bench.ts", workers: 1 },
  ],
});
