// What the crate `mapc-bundle` has put into this page: named parts, each gzipped and in base64.

/** A part as it is stored, which is how it goes into another page. */
export function packedPart(name: string): Uint8Array<ArrayBuffer> {
  const text = document.querySelector(`script[data-part="${name}"]`)?.textContent;
  if (!text) throw new Error(`this file is cut short: it lacks its ${name}`);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export async function part(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Blob([packedPart(name)]).stream().pipeThrough(new DecompressionStream("gzip"));
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new Error(`this file is damaged: its ${name} cannot be unpacked`);
  }
}

export async function textPart(name: string): Promise<string> {
  return new TextDecoder().decode(await part(name));
}
