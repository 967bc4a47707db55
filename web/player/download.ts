// Handing a file to the user.

import { el } from "./dom.ts";

/** Long enough for any browser to have begun the download. */
const URL_LIFETIME = 60_000;

export function download(name: string, content: Uint8Array | string): void {
  // With this type, no browser adds an extension of its own to the name.
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME);
}
