// The author's work, kept in the browser at every change. docs/studio.md gives the stored form.

const PREFIX = "mapc.draft.";
const VERSION = 1;

export interface Draft {
  id: string;
  /** The level's name, for the list. */
  title: string;
  /** The name of the file that it came from, or empty. */
  file: string;
  text: string;
  /** The last run that was won, found or opened. */
  input?: string | undefined;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
}

export type Content = Omit<Draft, "id" | "changed">;

/** What a later release stored, or what is damaged. It is listed, and never written over. */
export interface Unreadable {
  id: string;
  stored: string;
}

/** The drafts that storage would not take. They last as long as the page. */
const unsaved = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}

/** All drafts, the newest first, and why storage cannot be read if it cannot. */
export function listDrafts(): { drafts: Draft[]; unreadable: Unreadable[]; fault?: string } {
  const [drafts, unreadable] = [new Map<string, Draft>(), [] as Unreadable[]];
  let fault: string | undefined;
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      const [id, stored] = [key.slice(PREFIX.length), localStorage.getItem(key) ?? ""];
      const draft = parse(id, stored);
      if (draft) drafts.set(id, draft);
      else unreadable.push({ id, stored });
    }
  } catch (error) {
    fault = reasonFor(error);
  }
  const all = [...new Map([...drafts, ...unsaved]).values()];
  return { drafts: all.sort((a, b) => b.changed - a.changed), unreadable, fault };
}

export function isUnsaved(id: string): boolean {
  return unsaved.has(id);
}

export function findDraft(id: string): Draft | undefined {
  return listDrafts().drafts.find((draft) => draft.id === id);
}

export function removeDraft(id: string): void {
  unsaved.delete(id);
  if (read(id) !== null) localStorage.removeItem(PREFIX + id);
}

/** One tab's hold on a draft. It writes only over what it has itself read or written. */
export class Keeper {
  private seen: string | null;

  constructor(public id: string) {
    this.seen = read(id);
  }

  /**
   * If another tab has changed the draft meanwhile, this one goes on under a new `id`, so that both
   * are kept. It throws the reason, in words for the author, if storage does not take it.
   */
  save(content: Content): void {
    const now = read(this.id);
    if (now !== null && now !== this.seen) {
      unsaved.delete(this.id);
      [this.id, this.seen] = [newId(), null];
    }
    const record = { ...content, changed: Date.now() };
    const stored = JSON.stringify({ version: VERSION, ...record });
    try {
      localStorage.setItem(PREFIX + this.id, stored);
      this.seen = stored;
      unsaved.delete(this.id);
    } catch (error) {
      unsaved.set(this.id, { id: this.id, ...record });
      throw new Error(reasonFor(error));
    }
  }
}

/** Where storage is off there is nothing to read, and the first save says so. */
function read(id: string): string | null {
  try {
    return localStorage.getItem(PREFIX + id);
  } catch {
    return null;
  }
}

function parse(id: string, stored: string): Draft | undefined {
  try {
    const { version, title, file, text, input, changed } = JSON.parse(stored);
    const areTexts = [title, file, text].every((value) => typeof value === "string");
    if (version !== VERSION || !areTexts || typeof changed !== "number") return undefined;
    return { id, title, file, text, input: typeof input === "string" ? input : undefined, changed };
  } catch {
    return undefined;
  }
}

export function reasonFor(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "This browser's storage is full" : "This browser's storage is turned off";
}
