// One tab's hold on a draft. It writes the draft at every change, and knows whether that has worked.

import { Draft } from "#wasm";
import type { Store } from "../../player/store.ts";
import { fromModule, type NamedFile, toModule } from "../../services/files.ts";
import { tell } from "../notices.ts";
import { type Entry, readDraft, readEntry, reasonFor, writeDraft } from "./database.ts";
import { recall, remember } from "./session.ts";

/** The drafts with a change of the user's that storage does not have yet. They last as long as the page. */
export const unsaved = new Set<Keeper>();

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}

/** This tab's earlier addresses still name the draft that it has had to go on with as a copy. */
export function ownCopyOf(id: string): string {
  const copy = recall<string | null>(`copy.${id}`);
  return copy ? ownCopyOf(copy) : id;
}

/** The user wants that draft itself after all. */
export function forgetCopyOf(id: string): void {
  remember(`copy.${id}`, null);
}

export class Keeper extends EventTarget {
  /** Whether the user has changed it since it was opened from a file, a link or an example. */
  isKept = false;
  /** Whether it is this tab's side of a draft that two have changed. */
  isCopy = false;
  changed = Date.now();
  /** Why the last write failed, if it did. */
  fault = "";
  /** The stored revisions that are this tab's own to write over. */
  replaces: string[] = [];
  /** Removes the draft's other copy in this browser, once that is no longer needed. */
  removeCopy: (() => void) | undefined;
  private storedParts: string[] = [];
  private isBehind = false;
  private writing: Promise<void> | undefined;

  /** It fires `status` whenever its id or how it is saved has changed. */
  constructor(
    readonly draft: Draft,
    public id = newId(),
  ) {
    super();
  }

  /** It throws if the draft is damaged or from a later release. */
  static async open(id: string): Promise<Keeper | undefined> {
    const held = [...unsaved].find((keeper) => keeper.id === id);
    const stored = held ? undefined : await readDraft(id).catch(() => undefined);
    if (!stored) return held;
    const keeper = new Keeper(Draft.restore(toModule(stored.parts)), id);
    const { isKept, isCopy, changed, revision } = stored.entry;
    Object.assign(keeper, { isKept, isCopy, changed, replaces: [revision] });
    keeper.storedParts = stored.parts.map(({ name }) => name);
    return keeper;
  }

  /** Where the player keeps its bests, slots and saved games. */
  readonly store: Store = {
    read: (name) => this.draft.record(name),
    write: (name, text) => this.setRecord(name, text),
    remove: (name) => this.setRecord(name, undefined),
  };

  /** The user has changed the draft. */
  change(): void {
    if (!this.isKept) void navigator.storage?.persist?.().catch(() => {});
    [this.isKept, this.changed] = [true, Date.now()];
    unsaved.add(this);
    void this.save();
  }

  /** Writes it, as after a change that is not the user's work. It never rejects; see `fault`. */
  save(): Promise<void> {
    this.isBehind = true;
    this.writing ??= this.writeAll();
    return this.writing;
  }

  /** Waits for the writing, and tries again if that had failed. */
  async flush(): Promise<void> {
    await (this.writing ?? (this.isBehind && this.save()));
  }

  /** Whether another tab has changed the draft, and this one has nothing that would be lost by reading it. */
  async isStale(): Promise<boolean> {
    await this.flush();
    const entry = await readEntry(this.id).catch(() => undefined);
    return !unsaved.has(this) && entry !== undefined && !this.replaces.includes(entry.revision);
  }

  /** If another tab has deleted the draft, it is only open here now. Says whether that is news. */
  async noticeDeletion(): Promise<boolean> {
    await this.flush();
    const isGone = await readEntry(this.id).then(
      (entry) => !entry,
      () => false,
    );
    if (!isGone || !this.isKept || unsaved.has(this)) return false;
    this.isKept = false;
    // This keeps its address alive, as that of something which has only been looked at.
    await this.save();
    return true;
  }

  /** All its parts as they stand. */
  parts(): NamedFile[] {
    return this.snapshot([]).fresh;
  }

  entry(): Entry {
    return this.snapshot(this.storedParts).entry;
  }

  private snapshot(known: string[]) {
    const { draft, id, changed, isKept, isCopy } = this;
    const stored = draft.store(known);
    const { revision, names, fresh } = stored;
    stored.free();
    const entry: Entry = { id, revision, changed, isKept, isCopy, summary: draft.summary() };
    return { entry, names, fresh: fromModule(fresh) };
  }

  private setRecord(name: string, text: string | undefined): void {
    this.draft.setRecord(name, text);
    this.change();
    // The record is in the draft all the same, but the player must not call it saved.
    if (this.fault) throw new Error(this.fault);
  }

  private async writeAll(): Promise<void> {
    // The change may come from inside the module, which must first return.
    await Promise.resolve();
    this.dispatchEvent(new Event("status"));
    try {
      while (this.isBehind) await this.write();
      this.fault = "";
      unsaved.delete(this);
      this.removeCopy?.();
      this.removeCopy = undefined;
    } catch (error) {
      [this.isBehind, this.fault] = [true, reasonFor(error)];
    }
    this.writing = undefined;
    this.dispatchEvent(new Event("status"));
  }

  private async write(): Promise<void> {
    this.isBehind = false;
    const [{ entry, names, fresh }, { replaces }] = [this.snapshot(this.storedParts), this];
    // If the page is left now, nobody learns which of these is the stored one.
    this.replaces = [...replaces, entry.revision];
    const written = await writeDraft({ entry, replaces, names, fresh });
    if (written === "written") {
      [this.replaces, this.storedParts] = [[entry.revision], names];
    } else if (written === "incomplete") {
      [this.storedParts, this.isBehind] = [[], true];
    } else if (unsaved.has(this)) {
      [this.id, this.replaces, this.storedParts] = [newId(), [], []];
      this.isBehind = this.isCopy = true;
      // One that comes from a backup was never at that address.
      if (replaces.length > 0) remember(`copy.${entry.id}`, this.id);
      tell(`“${entry.summary.title}” has also been changed elsewhere, so both are kept.`);
    }
  }
}
