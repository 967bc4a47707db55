// A level in the address, after the `#`. docs/studio.md gives the form.

import type { NamedFile } from "../../services/files.ts";

const MARK = "#level=";
const VERSION = "1";

/** Browsers open addresses of up to twice this many characters. */
const LONGEST_LINK = 1_000_000;

/** The most bytes that a link may unpack to. */
const LARGEST_CONTENT = 4_000_000;

export interface Shared {
  text: string;
  /** The text of a run's input. */
  input?: string | undefined;
  images: NamedFile[];
}

/** Whether a text is an address, or the end of one, that is meant to hold a level. */
export function isLink(text: string): boolean {
  return /^\s*(?:(?:https?|file):[^\s#]*)?#level=/.test(text);
}

/** The `#` and what follows it. It throws if the level is too large for a link. */
export async function packLink({ text, input, images }: Shared): Promise<string> {
  const files = images.map(({ name, bytes }) => [name, toBase64(bytes)]);
  const content = new Blob([JSON.stringify({ text, input, images: Object.fromEntries(files) })]);
  const packed = new Response(content.stream().pipeThrough(new CompressionStream("deflate")));
  const link = `${MARK}${VERSION}.${toBase64(new Uint8Array(await packed.arrayBuffer()))}`;
  if (content.size > LARGEST_CONTENT || link.length > LONGEST_LINK) {
    throw new Error("This level is too large for a link. Download it as a playable page instead.");
  }
  return link;
}

/** It throws the reason, in words for the user, if the link holds no level. */
export async function unpackLink(link: string): Promise<Shared> {
  const rest = link.slice(link.indexOf(MARK) + MARK.length);
  const tooLarge = new Error("This link is too large to open.");
  if (rest.length > LONGEST_LINK) throw tooLarge;
  // Mail wraps long lines, and a sentence may end right after the link.
  const [, version, data = ""] = /^(\d+)\.([\w-]*)/.exec(rest.replace(/\s|%20|%0A/gi, "")) ?? [];
  if (version !== undefined && version !== VERSION) {
    throw new Error("This link was made by a newer studio. Open it in that one.");
  }
  let size = 0;
  const guard = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > LARGEST_CONTENT) next.error(tooLarge);
      else next.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([fromBase64(data)]).stream();
    const content = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(guard);
    const { text, input, images } = await new Response(content).json();
    if (typeof text !== "string" || typeof (input ?? "") !== "string") throw new TypeError();
    const files = Object.entries<string>(images);
    return {
      text,
      input,
      images: files.map(([name, data]) => ({ name, bytes: fromBase64(data) })),
    };
  } catch {
    if (size > LARGEST_CONTENT) throw tooLarge;
    throw new Error("This link is damaged or cut short. Ask for it again, and copy all of it.");
  }
}

function toBase64(bytes: Uint8Array): string {
  const plain = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return plain.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const plain = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(plain, (character) => character.charCodeAt(0));
}
