// Starting the WebAssembly module that this page carries.

import init, { installGlyphs } from "#wasm";
import { part } from "./parts.ts";

/** All that another instance needs, such as a worker's. */
export interface Engine {
  module: WebAssembly.Module;
  glyphs: Uint8Array;
}

let started: Promise<Engine> | undefined;

/** Nothing of `#wasm` may be called before this has resolved. It may be called many times. */
export function start(): Promise<Engine> {
  started ??= (async () => {
    if ("tooOld" in document.documentElement.dataset) throw new Error("this browser is too old");
    const [module, glyphs] = await Promise.all([
      part("module").then(WebAssembly.compile),
      part("glyphs"),
    ]);
    await instantiate({ module, glyphs });
    return { module, glyphs };
  })();
  return started;
}

export async function instantiate({ module, glyphs }: Engine): Promise<void> {
  await init({ module_or_path: module });
  installGlyphs(glyphs);
}
