// The drafts in IndexedDB: an entry for the list, and the parts that the module names.
// web/README.md gives the form.

import type { NamedFile } from "../../services/files.ts";
import type { Summary } from "../../types.ts";

const [DATABASE, ENTRIES, PARTS] = ["mapc.studio", "drafts", "parts"];

export interface Entry {
  id: string;
  /** Two drafts that hold the same have the same revision. */
  revision: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
  /** Whether the user has changed it since it was opened. If not, it makes room for others in time. */
  isKept: boolean;
  isCopy: boolean;
  summary: Summary;
}

export interface Writing {
  entry: Entry;
  /** The stored revisions that it may replace. */
  replaces: string[];
  /** The names of all its parts, and those parts that are not known to be stored. */
  names: string[];
  fresh: NamedFile[];
}

/** `incomplete` means that parts which were taken to be stored are gone, and nothing was written. */
export type Written = "written" | "changed elsewhere" | "incomplete";

let connection: Promise<IDBDatabase> | undefined;

export function listEntries(): Promise<Entry[]> {
  return transact("readonly", (entries) => answerOf(entries.getAll()));
}

export function readEntry(id: string): Promise<Entry | undefined> {
  return transact("readonly", (entries) => answerOf(entries.get(id)));
}

export function readDraft(id: string): Promise<{ entry: Entry; parts: NamedFile[] } | undefined> {
  return transact("readonly", async (entries, parts) => {
    const entry = await answerOf(entries.get(id));
    return entry && { entry, parts: await answerOf(parts.getAll(partsOf(id))) };
  });
}

/** Writes a draft whole or not at all, and never over what another tab has written. */
export function writeDraft({ entry, replaces, names, fresh }: Writing): Promise<Written> {
  const { id, revision } = entry;
  return transact("readwrite", async (entries, parts) => {
    const [old, keys] = await Promise.all([
      answerOf<Entry | undefined>(entries.get(id)),
      answerOf(parts.getAllKeys(partsOf(id))),
    ]);
    if (old && ![revision, ...replaces].includes(old.revision)) return "changed elsewhere";
    const stored = (keys as [string, string][]).map(([, name]) => name);
    const present = new Set([...stored, ...fresh.map(({ name }) => name)]);
    if (!names.every((name) => present.has(name))) return "incomplete";
    const wanted = new Set(names);
    for (const name of stored) if (!wanted.has(name)) parts.delete([id, name]);
    for (const part of fresh) parts.put(part, [id, part.name]);
    entries.put({ ...entry, isKept: entry.isKept || (old?.isKept ?? false) });
    return "written";
  });
}

/** Removes a draft, unless it has been changed since that revision. Says whether it is gone. */
export function removeDraft({ id, revision }: Entry): Promise<boolean> {
  return transact("readwrite", async (entries, parts) => {
    const old = await answerOf<Entry | undefined>(entries.get(id));
    if (old && old.revision !== revision) return false;
    entries.delete(id);
    parts.delete(partsOf(id));
    return true;
  });
}

export function answerOf<Answer>(request: IDBRequest<Answer>): Promise<Answer> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Why storage does not work, in words for the author. */
export function reasonFor(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "This browser's storage is full" : "This browser's storage is turned off";
}

/** It answers only once the browser has committed the transaction. */
async function transact<Answer>(
  mode: IDBTransactionMode,
  work: (entries: IDBObjectStore, parts: IDBObjectStore) => Promise<Answer>,
): Promise<Answer> {
  let transaction: IDBTransaction;
  try {
    connection ??= connect();
    transaction = (await connection).transaction([ENTRIES, PARTS], mode);
  } catch (error) {
    // A browser closes the connection when its data is cleared, so the next try makes a new one.
    connection = undefined;
    throw error;
  }
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const answer = work(transaction.objectStore(ENTRIES), transaction.objectStore(PARTS));
  try {
    return (await Promise.all([answer, committed]))[0];
  } catch (error) {
    try {
      transaction.abort();
    } catch {}
    throw error;
  }
}

async function connect(): Promise<IDBDatabase> {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore(ENTRIES, { keyPath: "id" });
    opening.result.createObjectStore(PARTS);
  };
  const database = await answerOf(opening);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** Arrays sort after all strings. */
function partsOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}
