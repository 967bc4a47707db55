//! Help while typing, for every format: problems with their fixes, completion, explanations,
//! colours, an outline and references. [`edit::describe`](crate::edit::describe) leads from the
//! parts of a level to their text.
//!
//! The language server and the browser's editor both serve a [`Document`]. Editors count UTF-16
//! units, so **every offset and span that a `Document` takes or gives counts UTF-16 units of the
//! text that it was given**, with its byte order mark and its own line ends.
//!
//! ```
//! use mapc::Options;
//! use mapc::assist::Document;
//!
//! let mut document = Document::new("cave.emdl", "put player (2,2);\r\nput exti (9,9);", None);
//! let problems = document.check(&Options::default());
//! let fix = problems[0].fix.as_ref().expect("a fix");
//! assert_eq!((fix.edits[0].span.clone(), &*fix.edits[0].text), (23..27, "exit"));
//! assert!(document.hover(12).expect("an explanation").text.contains("row"));
//! ```

mod answers;
pub(crate) mod cave;
pub(crate) mod dungeon;
mod language;
mod n;
mod offsets;

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::frontend;
use crate::report::Words;
use crate::{Build, Diagnostic, Fix, Format, Images, Label, Options, Source, Span, TextEdit};
pub use answers::{Colour, Coloured, Completion, Completions, Headings, Hover, Problem, Symbol};
use language::Language;
use offsets::Offsets;

/// An editor shows no more problems than this.
const PROBLEMS_SHOWN: usize = 1_000;

/// A text that is open in an editor. One that is no level has no problems and no answers.
pub struct Document {
    source: Source,
    offsets: Offsets,
    /// The format that the host insisted on.
    given_format: Option<Format>,
    language: Option<&'static (dyn Language + Sync)>,
    /// The diagnostics of each piece at the last check, by the piece's text.
    checked: BTreeMap<String, Vec<Diagnostic>>,
}

impl Document {
    /// Takes the editor's text. With no `format`, it is told from the text.
    pub fn new(path: impl Into<PathBuf>, text: &str, format: Option<Format>) -> Document {
        let source = Source::with_format(path, text, format);
        let offsets = Offsets::between(text, source.text());
        let language = source.format().ok().map(|format| match format {
            Format::Emdl => &cave::Cave as &(dyn Language + Sync),
            Format::Nreality => &n::N,
            Format::Dungeon => &dungeon::Dungeon,
        });
        // A text with a NUL may have been taken for UTF-16, and then no offset would fit.
        let language = language.filter(|_| !text.contains('\0'));
        let language =
            language.filter(|language| format.is_some() || language.is_level(source.text()));
        Document { source, offsets, given_format: format, language, checked: BTreeMap::new() }
    }

    /// Takes the text after a change, and keeps what the next [`check`](Self::check) can reuse.
    pub fn set_text(&mut self, text: &str) {
        let checked = std::mem::take(&mut self.checked);
        *self = Document { checked, ..Document::new(self.source.path(), text, self.given_format) };
    }

    /// The text as the compiler takes it.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The format, unless the text is no level.
    pub fn format(&self) -> Option<Format> {
        self.language.and(self.source.format().ok())
    }

    /// What is wrong, in the order of the text. It compiles only the levels whose text has changed
    /// since the last check, so `options` should stay the same. It never optimises, as that finds
    /// no fault.
    pub fn check(&mut self, options: &Options) -> Vec<Problem> {
        self.check_with_images(options, &BTreeMap::new())
    }

    /// The same, with the images that the host holds, which should stay the same too.
    pub fn check_with_images(&mut self, options: &Options, images: &dyn Images) -> Vec<Problem> {
        let Some(language) = self.language else { return Vec::new() };
        let options = Options { optimise: false, ..options.clone() };
        let compile = |piece| crate::compile_with_images(&[piece], &options, images);
        let mut before = std::mem::take(&mut self.checked);
        let mut problems = Vec::new();
        for piece in language.pieces(self.source.text()) {
            let Some(text) = self.source.text().get(piece.clone()) else { continue };
            if !self.checked.contains_key(text) {
                let (text, diagnostics) = before
                    .remove_entry(text)
                    .unwrap_or_else(|| (text.to_owned(), compile(self.piece(text)).diagnostics));
                self.checked.insert(text, diagnostics);
            }
            let diagnostics = self.checked[text].iter().take(PROBLEMS_SHOWN - problems.len());
            problems.extend(diagnostics.map(|diagnostic| self.problem(diagnostic, piece.start)));
        }
        problems
    }

    fn piece(&self, text: &str) -> Source {
        // Decoding drops one byte order mark. This one goes, so the text stays as it is.
        Source::with_format(self.source.path(), format!("\u{feff}{text}"), self.format())
    }

    /// The problems for a host that has compiled [`source`](Self::source) already, alone. This also
    /// says why a text is no level.
    pub fn problems(&self, build: &Build) -> Vec<Problem> {
        let diagnostics = build.diagnostics.iter().take(PROBLEMS_SHOWN);
        diagnostics.map(|diagnostic| self.problem(diagnostic, 0)).collect()
    }

    /// The words for a list of this text's problems.
    pub fn headings(&self, problems: &[Problem]) -> Headings {
        let is_dungeon = self.format() == Some(Format::Dungeon);
        let chosen = is_dungeon.then(|| frontend::dungeon::Words::of(self.source.text()));
        let words = Words::of(chosen.unwrap_or_default().language());
        Headings { summary: words.summary(problems.iter().map(|it| it.severity)), line: words.line }
    }

    /// `diagnostic` is about the piece that starts at `start`.
    fn problem(&self, diagnostic: &Diagnostic, start: usize) -> Problem {
        let moved = |span: &Span| start + span.start..start + span.end;
        let mut labels = diagnostic.labels.iter().map(|label| Label {
            span: self.span_in_editor(moved(&label.span)),
            text: label.text.clone(),
        });
        let fix = diagnostic.fix.as_ref().map(|fix| {
            let edits = fix.edits.iter().map(|edit| TextEdit::new(moved(&edit.span), &edit.text));
            let edits = edits.map(|edit| self.edit_in_editor(edit)).collect();
            Fix { title: fix.title.clone(), edits }
        });
        Problem {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.subject_and_cause().1.to_owned(),
            hint: diagnostic.hint.clone(),
            browser_hint: diagnostic.hint_in_browser().map(str::to_owned),
            span: labels.next().map_or_else(|| self.span_in_editor(start..start), |main| main.span),
            related: labels.collect(),
            fix,
        }
    }

    /// What may be typed at the cursor.
    pub fn complete(&self, at: usize) -> Option<Completions> {
        let found = self.language?.complete(self.source.text(), self.offset_in_source(at))?;
        Some(Completions { span: self.span_in_editor(found.span), ..found })
    }

    /// What the field at the cursor means.
    pub fn hover(&self, at: usize) -> Option<Hover> {
        let found = self.language?.hover(self.source.text(), self.offset_in_source(at))?;
        Some(Hover { span: self.span_in_editor(found.span), ..found })
    }

    /// The colours that touch `within`, in order and never overlapping. One may cover several lines.
    pub fn colours(&self, within: Span) -> Vec<Coloured> {
        let within = self.offset_in_source(within.start)..self.offset_in_source(within.end);
        let all = self.ask(|language| language.colours(self.source.text(), within.clone()));
        let is_wanted = |Coloured { span, .. }: &Coloured| {
            !span.is_empty() && span.start < within.end && within.start < span.end
        };
        let moved = |found: Coloured| Coloured { span: self.span_in_editor(found.span), ..found };
        all.filter(is_wanted).map(moved).collect()
    }

    /// The levels, records or statements, in order.
    pub fn outline(&self) -> Vec<Symbol> {
        let moved = |found: Symbol| Symbol { span: self.span_in_editor(found.span), ..found };
        self.ask(|language| language.outline(self.source.text())).map(moved).collect()
    }

    /// Every use of the trigger id, key or item at the cursor, in order, this one included.
    pub fn references(&self, at: usize) -> Vec<Span> {
        let at = self.offset_in_source(at);
        let uses = self.ask(|language| language.references(self.source.text(), at));
        uses.map(|span| self.span_in_editor(span)).collect()
    }

    fn ask<T>(&self, question: impl FnOnce(&dyn Language) -> Vec<T>) -> std::vec::IntoIter<T> {
        self.language.map(|language| question(language)).unwrap_or_default().into_iter()
    }

    /// The byte of [`Source::text`] at an offset of the editor's text.
    pub fn offset_in_source(&self, at: usize) -> usize {
        self.source.text().floor_char_boundary(self.offsets.in_source(at))
    }

    /// A span of [`Source::text`] as one of the editor's text.
    pub fn span_in_editor(&self, span: Span) -> Span {
        let in_editor = |at| self.offsets.in_editor(self.source.text().floor_char_boundary(at));
        in_editor(span.start)..in_editor(span.end)
    }

    /// An edit of [`Source::text`] as one of the editor's text, with that text's line ends.
    pub fn edit_in_editor(&self, edit: TextEdit) -> TextEdit {
        let text = edit.text.replace('\n', self.offsets.line_end);
        TextEdit { span: self.span_in_editor(edit.span), text }
    }
}
