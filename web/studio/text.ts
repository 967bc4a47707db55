// The text side: CodeMirror, with the compiler as its language. Its history is the only one.

import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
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
import { el } from "../player/dom.ts";
import type { Coloured, Problem, Span, TextEdit } from "../types.ts";
import { LONGEST_TEXT, type OpenText } from "./compiler.ts";
import { marked, unmarked } from "./marked.ts";
import { complain } from "./notices.ts";
import "./text.css";

export interface TextListener {
  onChange(text: string): void;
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

const withinLimit = EditorState.changeFilter.of(({ changes }) => {
  const isWithin = changes.newLength <= LONGEST_TEXT;
  if (!isWithin) complain("That would make the text too long for the studio.");
  return isWithin;
});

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
  const complete = ({ pos, explicit }: CompletionContext) => {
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

  constructor(text: string, compiler: OpenText, listener: TextListener) {
    const report = ({ docChanged, selectionSet, state }: ViewUpdate) => {
      if (docChanged) listener.onChange(state.doc.toString());
      if (selectionSet) listener.onCursor(state.selection.main.head);
    };
    const tabAccepts = { key: "Tab", run: acceptCompletion };
    const extensions = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), highlightSpecialChars()],
      [drawSelection(), EditorView.lineWrapping, history({ minDepth: 1000 }), search()],
      keymap.of([tabAccepts, ...lintKeymap, ...searchKeymap, ...historyKeymap, ...defaultKeymap]),
      [language(compiler), marks, withinLimit],
      EditorView.contentAttributes.of({ "aria-label": "The level's text" }),
      EditorView.updateListener.of(report),
      EditorView.domEventHandlers({
        mousemove: (event, view) => listener.onPoint(view.posAtCoords(event)),
        mouseleave: () => listener.onPoint(null),
      }),
    ];
    this.view = new EditorView({ doc: text, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Makes the edits as one step of the history, and brings the last into sight. */
  edit(edits: TextEdit[]): void {
    const last = edits.at(-1);
    if (!last) return;
    const changes = this.view.state.changes(
      edits.map(({ span, text }) => ({ from: span.start, to: span.end, insert: text })),
    );
    const effects = EditorView.scrollIntoView(changes.mapPos(last.span.end, 1), { yMargin: 40 });
    this.view.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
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
