// The oldest browsers that each page works in. Its code is built for them, and older ones are told so.

export interface Oldest {
  versions: { Chrome: string; Firefox: string; Safari: string };
  /** Expressions that are true in those browsers, and not all true in older ones. */
  needs: string[];
}

/** A module with one SIMD instruction. */
const SIMD = "0,97,115,109,1,0,0,0,1,5,1,96,0,1,123,3,2,1,0,10,10,1,8,0,65,0,253,15,253,98,11";

export const PAGE: Oldest = {
  versions: { Chrome: "108", Firefox: "113", Safari: "16.4" },
  needs: [
    `WebAssembly.validate(new Uint8Array([${SIMD}]))`,
    "window.DecompressionStream",
    "CSS.supports('height', '1dvh')",
  ],
};

export const STUDIO: Oldest = {
  versions: { Chrome: "119", Firefox: "125", Safari: "17.4" },
  needs: [
    ...PAGE.needs,
    "'popover' in HTMLElement.prototype",
    "'indexedDB' in window",
    "Map.groupBy",
    "Promise.withResolvers",
  ],
};

/** The names by which the bundler knows them. */
export function targets({ versions }: Oldest): string[] {
  return Object.entries(versions).map(([name, version]) => name.toLowerCase() + version);
}

/** A script that any browser can read, even one that cannot read the page's own. */
export function ageCheck({ versions: { Chrome, Firefox, Safari }, needs }: Oldest): string {
  const message =
    "This browser is too old for this page, or has WebAssembly turned off. " +
    `It needs Chrome or Edge ${Chrome}, Firefox ${Firefox} or Safari ${Safari}, or a later one.`;
  return `try { if (!(${needs.join(" && ")})) throw 0; } catch (error) {
      document.documentElement.setAttribute("data-too-old", "");
      addEventListener("DOMContentLoaded", function () {
        document.body.innerHTML = '<p role="alert" style="margin: 2em">${message}</p>';
      });
    }`;
}
