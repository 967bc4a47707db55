// The images of each draft. They are in IndexedDB, as a few would fill the room that texts have.

import { areSameBytes, type NamedFile } from "../../services/files.ts";

const DATABASE = "mapc.images";
const VERSION = 1;
const STORE = "drafts";

export async function loadImages(draft: string): Promise<NamedFile[]> {
  return (await transact("readonly", (store) => store.get(draft))) ?? [];
}

export async function saveImages(draft: string, images: NamedFile[]): Promise<void> {
  await transact("readwrite", (store) => store.put(images, draft));
}

export async function removeImages(draft: string): Promise<void> {
  await transact("readwrite", (store) => store.delete(draft));
}

function transact<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** A name for an image that can stand in a level's text, and that no other image has. */
export function freeName({ name, bytes }: NamedFile, images: NamedFile[]): string {
  // Other characters would end an address, or a part of the level's text.
  const plain = name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-");
  const others = images.filter((image) => !areSameBytes(image.bytes, bytes));
  const taken = new Set(others.map(({ name }) => name));
  let free = plain;
  for (let count = 2; taken.has(free); count++) free = `${count}-${plain}`;
  return free;
}
