// A page that is being left cannot wait for IndexedDB. So what is not written yet goes into
// `localStorage`, which answers at once, and the next start of the studio takes it from there.
// Drafts of version 1 are taken from there in the same way. web/README.md gives both forms.

import { Arrival, Backup, Draft } from "#wasm";
import { type NamedFile, toModule } from "../../services/files.ts";
import { answerOf } from "./database.ts";
import { Keeper, newId, unsaved } from "./keeper.ts";

const RESCUED = "mapc.unsaved.";
const VERSION_1 = "mapc.draft.";

/** What is damaged, or from a later release. It is listed, and never changed. */
export const unreadable = new Map<string, string>();

type Copy = [key: string, stored: string];

interface Rescued {
  replaces: string[];
  changed: number;
  /** A backup of the one draft, in base64. */
  zip: string;
}

/** For a page that may be about to go. Says whether it can go with no question. */
export function rescueUnsaved(): boolean {
  const copies = Array.from(unsaved, rescue);
  handOver(copies.filter((copy) => copy !== undefined));
  return !copies.includes(undefined) && [...unsaved].every(({ fault }) => !fault);
}

/**
 * After a reload, Chromium may not yet show what was put into `localStorage` a moment before, and the
 * draft would open without its last change. The state of the history's entry is never late.
 */
function handOver(copies: Copy[]): void {
  try {
    if (copies.length > 0 || history.state?.copies) history.replaceState({ copies }, "");
  } catch {
    // It is too large for that, and `localStorage` has it.
  }
}

/** After any other visit than a reload, the copies may be long out of date. */
function takeOver(): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const copies: Copy[] = (visit?.type === "reload" && history.state?.copies) || [];
  handOver([]);
  try {
    for (const copy of copies) localStorage.setItem(...copy);
  } catch {
    // Storage that is full has them already.
  }
}

/** Moves what `localStorage` has into the database. */
export async function takeUpRescued(): Promise<void> {
  takeOver();
  for (const [key, stored] of storedTexts()) {
    let keeper: Keeper;
    try {
      keeper = key.startsWith(RESCUED) ? rescued(stored) : await migrated(key, stored);
    } catch {
      unreadable.set(key, stored);
      continue;
    }
    const removeImages = keeper.removeCopy;
    keeper.removeCopy = () => {
      localStorage.removeItem(key);
      removeImages?.();
    };
    keeper.isKept = true;
    unsaved.add(keeper);
    await keeper.save();
  }
}

/** Gives nothing if there was no room. */
function rescue(keeper: Keeper): Copy | undefined {
  const [backup, key, { replaces, changed }] = [new Backup(), RESCUED + newId(), keeper];
  backup.add(keeper.id, toModule(keeper.parts()));
  const zip = btoa(Array.from(backup.finish(), (byte) => String.fromCharCode(byte)).join(""));
  const stored = JSON.stringify({ replaces, changed, zip } satisfies Rescued);
  try {
    localStorage.setItem(key, stored);
  } catch {
    return undefined;
  }
  keeper.removeCopy?.();
  keeper.removeCopy = () => localStorage.removeItem(key);
  return [key, stored];
}

function rescued(stored: string): Keeper {
  const { replaces, changed, zip }: Rescued = JSON.parse(stored);
  const bytes = Uint8Array.from(atob(zip), (character) => character.charCodeAt(0));
  const arrival = new Arrival(toModule([{ name: "rescued.zip", bytes }]));
  const [id = ""] = arrival.restoredIds();
  return Object.assign(new Keeper(Draft.restore(arrival.restored(id)), id), { replaces, changed });
}

async function migrated(key: string, stored: string): Promise<Keeper> {
  const id = key.slice(VERSION_1.length);
  const images = await imagesOfVersion1("readonly", (store) => store.get(id));
  const keeper = new Keeper(Draft.fromVersion1(stored, toModule(images ?? [])), id);
  keeper.changed = JSON.parse(stored).changed;
  keeper.removeCopy = () => void imagesOfVersion1("readwrite", (store) => store.delete(id));
  return keeper;
}

async function imagesOfVersion1(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest,
): Promise<NamedFile[] | undefined> {
  const opening = indexedDB.open("mapc.images", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
  const database = await answerOf(opening);
  const answer = answerOf(ask(database.transaction("drafts", mode).objectStore("drafts")));
  database.close();
  return answer;
}

/** Where storage is off there is nothing. */
function storedTexts(): Copy[] {
  try {
    const all = Object.entries<string>({ ...localStorage });
    return all.filter(([key]) => key.startsWith(RESCUED) || key.startsWith(VERSION_1));
  } catch {
    return [];
  }
}
