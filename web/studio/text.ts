// The text side: CodeMirror, with the compiler as its language. It shows a file, or one level of it.

import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { longestText } from "#wasm";
import { el } from "../player/dom.ts";
import type { Coloured, Problem, Span, TextEdit } from "../types.ts";
import type { OpenText } from "./compiler.ts";
import type { Travel } from "./controls.ts";
import { changesOf, type FileText } from "./file-text.ts";
import { marked, unmarked } from "./marked.ts";
import { complain } from "./notices.ts";
import "./text.css";

export interface TextListener {
  onChange(): void;
  /** The browser asks for undo or redo. */
  onTravel(way: Travel): void;
  /** Undo or redo has changed the text at this offset. */
  onUndone(at: number): void;
  /** The file has changed at this offset, which is outside the part on show. */
  onElsewhere(at: number): void;
  onCursor(at: number): void;
  /** The pointer is over this offset, or has left the text. */
  onPoint(at: number | null): void;
}

const setMarks = StateEffect.define<Span[]>();

/** The text of what is pointed at in the level. */
const marks = StateField.define({
  create: () => Decoration.none,
  update(shown, { changes, effects }) {
    const spans = effects.findLast((effect) => effect.is(setMarks))?.value as Span[] | undefined;
    return spans ? decorate(spans.map((span) => [span, "pointed"])) : shown.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(parts: [Span, string][]) {
  const ranges = parts
    .filter(([{ start, end }]) => start < end)
    .map(([{ start, end }, name]) => Decoration.mark({ class: name }).range(start, end));
  return Decoration.set(ranges, true);
}

/**
 * Makes one stretch of those in a colour that only a sign parts. An N level is one line of hundreds
 * of numbers, and the browser lays out and paints each stretch of it again at every keystroke.
 */
function joined(stretches: Coloured[]): Coloured[] {
  const all: Coloured[] = [];
  for (const stretch of stretches) {
    const last = all.at(-1);
    const isJoined = last?.colour === stretch.colour && stretch.span.start <= last.span.end + 1;
    if (isJoined) last.span.end = stretch.span.end;
    else all.push(stretch);
  }
  return all;
}

/** Marks a change that has come from the other side: to the pane from its file, or the other way. */
const relayed = Annotation.define<true>();

/** Colours, completion and explanations. The first also keeps the compiler's text current. */
function language(compiler: OpenText) {
  const coloursOf = ({ visibleRanges }: EditorView) => {
    const all = visibleRanges.flatMap(({ from, to }) => compiler.colours(from, to));
    return decorate(joined(all).map(({ span, colour }) => [span, `is-${colour}`]));
  };
  const colours = ViewPlugin.define(
    (view) => ({
      shown: coloursOf(view),
      update({ docChanged, viewportChanged, state }: ViewUpdate) {
        if (docChanged) compiler.setText(state.doc.toString());
        if (docChanged || viewportChanged) this.shown = coloursOf(view);
      },
    }),
    { decorations: (plugin) => plugin.shown },
  );
  const complete = ({ pos, explicit, view }: CompletionContext) => {
    // CodeMirror asks a moment after a keystroke, even if the screen has been left and its compiler freed.
    if (!view?.dom.isConnected) return null;
    const found = compiler.complete(pos);
    // A list that opened by itself before any letter would catch the Enter meant for a new line.
    if (!found || (!explicit && found.span.start === pos)) return null;
    const options = found.items.map(({ label, text, detail }) => ({
      label,
      detail: unmarked(detail),
      apply: text,
    }));
    return { from: found.span.start, to: found.span.end, options };
  };
  const explain = hoverTooltip((_, at) => {
    const found = compiler.hover(at);
    if (!found) return null;
    const create = () => ({ dom: el("div", { class: "explanation" }, ...marked(found.text)) });
    return { pos: found.span.start, end: found.span.end, above: true, create };
  });
  return [colours, autocompletion({ override: [complete], icons: false }), explain];
}

export class TextPane {
  readonly view: EditorView;

  /** Where the part on show starts in the file. */
  readonly start: number;

  /** With no `part`, it shows all of the file. */
  constructor(
    private readonly file: FileText,
    private readonly part: Span | undefined,
    compiler: OpenText,
    private readonly listener: TextListener,
  ) {
    this.start = part?.start ?? 0;
    const report = ({ docChanged, selectionSet, state }: ViewUpdate) => {
      if (docChanged) listener.onChange();
      if (selectionSet) listener.onCursor(state.selection.main.head);
    };
    const withinLimit = EditorState.changeFilter.of(({ changes }) => {
      const growth = changes.newLength - changes.length;
      const isWithin = growth <= 0 || file.state.doc.length + growth <= longestText();
      if (!isWithin) complain("That would make the text too long for the studio.");
      return isWithin;
    });
    const tabAccepts = { key: "Tab", run: acceptCompletion };
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars()],
      [drawSelection(), EditorView.lineWrapping, search()],
      keymap.of([tabAccepts, ...lintKeymap, ...searchKeymap, ...defaultKeymap]),
      [language(compiler), marks, withinLimit],
      EditorView.contentAttributes.of({ "aria-label": "The level's text" }),
      EditorView.updateListener.of(report),
      EditorView.domEventHandlers({
        mousemove: (event, view) => listener.onPoint(view.posAtCoords(event)),
        mouseleave: () => listener.onPoint(null),
        // The browser's own Edit menu, and a phone's gestures.
        beforeinput({ inputType }) {
          if (inputType === "historyUndo") listener.onTravel("undo");
          if (inputType === "historyRedo") listener.onTravel("redo");
          return inputType.startsWith("history");
        },
      }),
    ];
    this.view = new EditorView({
      doc: file.state.doc.slice(this.start, part?.end),
      extensions,
      dispatchTransactions: (transactions, view) => {
        for (const transaction of transactions) this.toFile(transaction);
        view.update(transactions);
      },
    });
    file.onTransaction = (transaction) => this.fromFile(transaction);
  }

  /** Makes edits of the part on show as one step of the history. */
  edit(edits: TextEdit[]): void {
    const moved = ({ start, end }: Span) => ({ start: this.start + start, end: this.start + end });
    this.file.edit(edits.map(({ span, text }) => ({ span: moved(span), text })));
  }

  destroy(): void {
    this.file.onTransaction = undefined;
    this.view.destroy();
  }

  private toFile(transaction: Transaction): void {
    if (transaction.annotation(relayed) || !(transaction.docChanged || transaction.selection))
      return;
    const { anchor, head } = transaction.newSelection.main;
    const isolation = transaction.annotation(isolateHistory);
    this.file.dispatch({
      changes: changesOf(transaction, this.start),
      selection: { anchor: this.start + anchor, head: this.start + head },
      userEvent: transaction.annotation(Transaction.userEvent),
      annotations: [relayed.of(true), ...(isolation ? [isolateHistory.of(isolation)] : [])],
    });
  }

  /** Shows what has been drawn, undone or redone, and brings it into sight. */
  private fromFile(transaction: Transaction): void {
    if (transaction.annotation(relayed)) return;
    const { view, start, listener } = this;
    const edits = changesOf(transaction, -start);
    const outside = edits.find(({ from, to }) => from < 0 || to > view.state.doc.length);
    const last = edits.at(-1);
    if (outside && this.part) {
      listener.onElsewhere(transaction.changes.mapPos(start + outside.from, -1));
    } else if (last) {
      const changes = view.state.changes(edits);
      const at = changes.mapPos(last.to, 1);
      const isUndone = transaction.isUserEvent("undo") || transaction.isUserEvent("redo");
      view.dispatch({
        changes,
        selection: isUndone && view.hasFocus ? { anchor: at } : undefined,
        effects: EditorView.scrollIntoView(at, { yMargin: 40 }),
        annotations: relayed.of(true),
      });
      if (isUndone) listener.onUndone(at);
    }
  }

  mark(spans: Span[]): void {
    if (spans.length === 0 && this.view.state.field(marks).size === 0) return;
    const fitting = spans.filter(({ end }) => end <= this.view.state.doc.length);
    this.view.dispatch({ effects: setMarks.of(fitting) });
  }

  reveal({ start }: Span): void {
    this.view.dispatch({ effects: EditorView.scrollIntoView(start, { yMargin: 80 }) });
  }

  goTo({ start, end }: Span): void {
    this.view.dispatch({ selection: { anchor: start, head: end }, scrollIntoView: true });
  }

  underline(problems: Problem[]): void {
    const { doc } = this.view.state;
    const diagnostic = ({ span, severity, message, hint, fix }: Problem): Diagnostic => {
      // A fix fits only the text that it was worked out for.
      const apply = () => this.view.state.doc === doc && this.edit(fix?.edits ?? []);
      return {
        from: span.start,
        to: span.end,
        severity: severity === "note" ? "info" : severity,
        message,
        renderMessage: () => el("span", {}, ...marked(hint ? `${message}\n${hint}` : message)),
        actions: fix ? [{ name: unmarked(fix.title), apply }] : [],
      };
    };
    this.view.dispatch(setDiagnostics(this.view.state, problems.map(diagnostic)));
  }
}
