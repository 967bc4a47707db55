// Builds one HTML file from the folder that `--mode` names: `page`, `studio` or `tests/harness`.

import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { ageCheck, type Oldest, PAGE, STUDIO, targets } from "./oldest.ts";

/** With this, the browser itself sees to it that a page makes no request to anywhere. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "worker-src blob:",
].join("; ");

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>" +
  "<path d='M4 2h8l3 4-7 9-7-9z' fill='#1fae7a'/><path d='M5 6h6l-3 9z' fill='#8ff0c8'/></svg>";

const selfContained = (oldest: Oldest): Plugin => ({
  name: "self-contained",
  transformIndexHtml: (html) =>
    html.replace(
      "</title>",
      `</title>
    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}" />
    <script>${ageCheck(oldest)}</script>`,
    ),
});

export default defineConfig(({ mode }) => {
  const path = (relative: string) => resolve(import.meta.dirname, relative);
  const module = mode === "page" ? "player" : "studio";
  const oldest = mode === "page" ? PAGE : STUDIO;
  return {
    root: path(mode),
    plugins: [selfContained(oldest), viteSingleFile()],
    resolve: { alias: { "#wasm": path(`generated/${module}/mapc.js`) } },
    // A page that is opened from disk can start only a classic worker.
    worker: { format: "iife" },
    build: {
      outDir: path(`../target/web/vite/${mode}`),
      target: targets(oldest),
      emptyOutDir: true,
      modulePreload: false,
      reportCompressedSize: false,
    },
  };
});
