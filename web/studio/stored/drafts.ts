// All the drafts of this browser: listing them, deleting them, and their way to and from one file.

import { type Arrival, Backup, Draft } from "#wasm";
import { messageOf } from "../../player/dom.ts";
import { type NamedFile, toModule } from "../../services/files.ts";
import { type Entry, listEntries, readDraft, reasonFor, removeDraft } from "./database.ts";
import { Keeper, unsaved } from "./keeper.ts";

/** Of the drafts that have only been looked at, so many stay for Back and Reload. */
const OPENED_KEPT = 12;

/** Those that were deleted while this page has been open, so that each can be had back. */
const deleted = new Map<string, { entry: Entry; parts: NamedFile[] }>();

/** Tells the other tabs. */
export const deletions = new BroadcastChannel("mapc.deletions");

export interface Listed extends Entry {
  state: "saved" | "unsaved" | "deleted";
}

/** All drafts, the newest first, and why storage cannot be read if it cannot. */
export async function listDrafts(): Promise<{ drafts: Listed[]; fault: string }> {
  await Promise.all([...unsaved].map((keeper) => keeper.flush()));
  const all = new Map<string, Listed>();
  const add = (entry: Entry, state: Listed["state"]) => all.set(entry.id, { ...entry, state });
  let fault = "";
  for (const { entry } of deleted.values()) add(entry, "deleted");
  try {
    for (const entry of await listEntries()) {
      // Another tab that has a deleted draft open stores it again, as something that is only looked at.
      if (entry.isKept || !deleted.has(entry.id)) add(entry, "saved");
    }
  } catch (error) {
    fault = reasonFor(error);
  }
  for (const keeper of unsaved) add(keeper.entry(), "unsaved");
  return { drafts: [...all.values()].sort((a, b) => b.changed - a.changed), fault };
}

/** Stores what has just been opened, so that its address works, and makes room for it. */
export function keepOpened(draft: Draft): Keeper {
  const keeper = new Keeper(draft);
  const makeRoom = async () => {
    const opened = (await listEntries()).filter(({ isKept }) => !isKept);
    const old = opened.sort((a, b) => b.changed - a.changed).slice(OPENED_KEPT);
    await Promise.all(old.map(removeDraft));
  };
  keeper
    .save()
    .then(makeRoom)
    .catch(() => {});
  return keeper;
}

export async function deleteDraft(entry: Entry): Promise<void> {
  const held = [...unsaved].find(({ id }) => id === entry.id);
  const stored = await readDraft(entry.id).catch(() => undefined);
  const parts = held?.parts() ?? stored?.parts;
  if (!parts) return;
  deleted.set(entry.id, { entry, parts });
  if (held) unsaved.delete(held);
  held?.removeCopy?.();
  if (stored) await removeDraft(stored.entry);
  deletions.postMessage(entry.id);
}

export async function undeleteDraft(id: string): Promise<void> {
  const gone = deleted.get(id);
  if (!gone) return;
  await restore(id, Draft.restore(toModule(gone.parts)), gone.entry.changed);
  deleted.delete(id);
}

/** Some drafts as one zip. Those of a later release go in as they are. */
export async function backUp(ids: string[]): Promise<Uint8Array> {
  const backup = new Backup();
  for (const id of ids) {
    const held = [...unsaved].find((keeper) => keeper.id === id);
    const parts = held?.parts() ?? (await readDraft(id))?.parts;
    if (parts) backup.add(id, toModule(parts));
  }
  return backup.finish();
}

/** Adds the drafts of such a zip, and says why any are left out. None replaces another. */
export async function restoreAll(arrival: Arrival): Promise<string[]> {
  const faults: string[] = [];
  for (const id of arrival.restoredIds()) {
    try {
      await restore(id, Draft.restore(arrival.restored(id)), Date.now());
    } catch (error) {
      faults.push(`One is left out: ${messageOf(error)}.`);
    }
  }
  return faults;
}

function restore(id: string, draft: Draft, changed: number): Promise<void> {
  const isTaken = [...unsaved].some((keeper) => keeper.id === id);
  const keeper = Object.assign(new Keeper(draft, isTaken ? undefined : id), {
    isKept: true,
    changed,
  });
  unsaved.add(keeper);
  return keeper.save();
}
