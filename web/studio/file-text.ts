// One file's text with its undo history. A card and the whole file both change it, and nothing else does.

import {
  history,
  historyField,
  invertedEffects,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import {
  EditorState,
  StateEffect,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { fingerprint } from "#wasm";
import { areSameBytes } from "../services/files.ts";
import type { Span, TextEdit } from "../types.ts";
import type { Travel } from "./controls.ts";
import { tell } from "./notices.ts";
import type { Keeper } from "./stored/keeper.ts";
import { recall, remember } from "./stored/session.ts";

/** What has become of a file's levels in words, and the index that each has now. */
export type Rearrangement = [words: string, places: (number | null)[]];

type Image = Uint8Array | undefined;

const imageChanged = StateEffect.define<{ name: string; before: Image; after: Image }>();

const EXTENSIONS = [
  history({ minDepth: 1000 }),
  invertedEffects.of(({ effects }) =>
    effects
      .filter((effect) => effect.is(imageChanged))
      .map(({ value }) => imageChanged.of({ ...value, before: value.after, after: value.before })),
  ),
];

const FIELDS = { history: historyField };

const open = new WeakMap<Keeper, FileText[]>();

export class FileText {
  state: EditorState;
  /** These are for the one view of it that is on show. */
  onTransaction: ((transaction: Transaction) => void) | undefined;
  onImages: (() => void) | undefined;

  /** It throws if the file is no text. */
  static of(keeper: Keeper, file: number): FileText {
    const texts = open.get(keeper) ?? [];
    open.set(keeper, texts);
    texts[file] ??= new FileText(keeper, file);
    return texts[file];
  }

  private constructor(
    private readonly keeper: Keeper,
    private readonly file: number,
  ) {
    const doc = keeper.draft.text(file);
    const earlier = recall<{ doc: string }>(this.key);
    // Another tab may have changed the text since, and then the history does not fit it.
    this.state =
      earlier?.doc === fingerprint(doc)
        ? EditorState.fromJSON({ ...earlier, doc }, { extensions: EXTENSIONS }, FIELDS)
        : EditorState.create({ doc, extensions: EXTENSIONS });
  }

  get text(): string {
    return this.state.doc.toString();
  }

  get canUndo(): boolean {
    return undoDepth(this.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.state) > 0;
  }

  /** Goes one step through the history, and tells if that has moved, added or deleted levels. */
  travel(way: Travel): Rearrangement | null {
    let rearrangement: Rearrangement | null = null;
    const dispatch = (transaction: Transaction) => {
      const [text, changes] = [transaction.newDoc.toString(), replacementsOf(transaction)];
      rearrangement = this.keeper.draft.rearrangement(this.file, text, changes);
      this.commit(transaction);
    };
    ({ undo, redo })[way]({ state: this.state, dispatch });
    return rearrangement;
  }

  dispatch(spec: TransactionSpec): void {
    this.commit(this.state.update(spec));
  }

  /** Makes the edits as one step of the history. */
  edit(edits: TextEdit[]): void {
    const changes = edits.map(({ span, text }) => ({
      from: span.start,
      to: span.end,
      insert: text,
    }));
    if (changes.length > 0) this.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  /** Puts an image beside the file. If it replaces another, undo brings that back. */
  setImage(name: string, after: Uint8Array): void {
    const before = this.keeper.draft.setImage(this.file, name, after);
    if (before && !areSameBytes(before, after)) {
      // The history does not take images through a reload, so the old one also stays under a name.
      tell(
        `The earlier ${name} is kept as ${this.keeper.draft.keepReplaced(this.file, name, before)}.`,
      );
      const effects = imageChanged.of({ name, before, after });
      this.dispatch({ effects, annotations: isolateHistory.of("full") });
    } else {
      this.keeper.change();
      this.onImages?.();
    }
  }

  /** Lets the history outlast a reload of this tab. */
  rememberHistory(): void {
    if (!this.canUndo && !this.canRedo) return;
    remember(this.key, { ...this.state.toJSON(FIELDS), doc: fingerprint(this.text) });
  }

  private get key(): string {
    return `history.${this.keeper.id}.${this.file}`;
  }

  private commit(transaction: Transaction): void {
    const { keeper, file } = this;
    this.state = transaction.state;
    const images = transaction.effects.filter((effect) => effect.is(imageChanged));
    for (const { value } of images) keeper.draft.setImage(file, value.name, value.after);
    if (transaction.docChanged) keeper.draft.setText(file, this.text, replacementsOf(transaction));
    if (transaction.docChanged || images.length > 0) keeper.change();
    this.onTransaction?.(transaction);
    if (images.length > 0) this.onImages?.();
  }
}

function replacementsOf(transaction: Transaction): [Span, number][] {
  const changes = changesOf(transaction, 0);
  return changes.map(({ from, to, insert }) => [{ start: from, end: to }, insert.length]);
}

/** A transaction's changes, moved by `offset`. */
export function changesOf({ changes }: Transaction, offset: number) {
  const list: { from: number; to: number; insert: string }[] = [];
  changes.iterChanges((from, to, _from, _to, text) => {
    list.push({ from: from + offset, to: to + offset, insert: text.toString() });
  });
  return list;
}
