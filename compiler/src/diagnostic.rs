//! What the compiler has to say about a source, as data.

use mapc_spec::dungeon::Language;
use serde::Serialize;

/// A range of bytes in a [`Source`](crate::Source)'s text.
pub type Span = std::ops::Range<usize>;

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The level is not compiled.
    Error,
    /// The level is compiled, but may not be what its author meant.
    Warning,
    /// Worth knowing.
    Note,
}

/// One error, warning or note.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A name that stays the same from release to release, such as `unknown-item`.
    pub code: &'static str,
    /// The cause, in the author's words.
    pub message: String,
    /// The index of the source, among those that were compiled together.
    pub source: usize,
    /// The places, the main one first. None if it is about the whole file.
    pub labels: Vec<Label>,
    /// What to do about it.
    pub hint: Option<String>,
    /// The change that mends it, where that is certain.
    pub fix: Option<Box<Fix>>,
    /// What stands for a hint that is only of use on a command line.
    pub(crate) browser_hint: Option<Box<BrowserHint>>,
    /// The language of its words.
    pub(crate) language: Language,
    /// How many bytes at the start of the message only name the level.
    pub(crate) subject_length: u32,
}

/// It is boxed, since few diagnostics have one and many functions return a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BrowserHint(String);

/// A place in a source, and a few words about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub span: Span,
    /// The words, which may be none.
    pub text: String,
}

/// A change to a source that removes a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as a menu would say it: "Change to `sapphire`".
    pub title: String,
    /// In the order of the text, and never overlapping. All spans refer to the text before the fix.
    pub edits: Vec<TextEdit>,
}

/// New text in place of a span. An empty span inserts, and an empty text deletes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TextEdit {
    /// What is replaced.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}

impl TextEdit {
    /// Puts `text` in place of `span`.
    pub fn new(span: Span, text: impl Into<String>) -> TextEdit {
        TextEdit { span, text: text.into() }
    }

    /// The one edit that turns `old` into `new`, unless they are the same.
    pub(crate) fn between(old: &str, new: &str) -> Option<TextEdit> {
        let same = |(a, b): &(char, char)| a == b;
        let width = |(c, _): (char, char)| c.len_utf8();
        let before: usize = old.chars().zip(new.chars()).take_while(same).map(width).sum();
        let ends = old[before..].chars().rev().zip(new[before..].chars().rev());
        let after: usize = ends.take_while(same).map(width).sum();
        (old != new)
            .then(|| TextEdit::new(before..old.len() - after, &new[before..new.len() - after]))
    }

    /// `text` after `edits`, which are in its order and count its bytes. `None` if they overlap or
    /// do not fit it.
    pub fn apply(edits: &[TextEdit], text: &str) -> Option<String> {
        let (mut result, mut done) = (String::with_capacity(text.len()), 0);
        for edit in edits {
            text.get(edit.span.clone())?;
            result += text.get(done..edit.span.start)?;
            result += &edit.text;
            done = edit.span.end;
        }
        Some(result + &text[done..])
    }
}

impl Diagnostic {
    /// An error about a whole file, until it is given a label.
    pub fn error(code: &'static str, message: impl Into<String>) -> Diagnostic {
        let (severity, message) = (Severity::Error, message.into());
        let (labels, hint, fix, language) = Default::default();
        Diagnostic {
            severity,
            code,
            message,
            source: 0,
            labels,
            hint,
            fix,
            browser_hint: None,
            language,
            subject_length: 0,
        }
    }

    /// A warning, likewise.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, message) }
    }

    /// A note, likewise.
    pub fn note(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..Diagnostic::error(code, message) }
    }

    /// Adds a place. The first gives the diagnostic its line and column.
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Says what to do about it.
    pub fn hint(mut self, hint: impl Into<String>) -> Diagnostic {
        (self.hint, self.browser_hint) = (Some(hint.into()), None);
        self
    }

    /// Gives a hint that names a command or a flag, and the one for those who have neither.
    pub(crate) fn hints(
        mut self,
        command_line: impl Into<String>,
        browser: impl Into<String>,
    ) -> Diagnostic {
        self.set_hints(command_line.into(), browser.into());
        self
    }

    pub(crate) fn set_hints(&mut self, command_line: String, browser: String) {
        (self.hint, self.browser_hint) = (Some(command_line), Some(Box::new(BrowserHint(browser))));
    }

    /// What to do about it in a browser. This never names a command or a flag.
    pub fn hint_in_browser(&self) -> Option<&str> {
        self.browser_hint.as_ref().map(|hint| &*hint.0).or(self.hint.as_deref())
    }

    /// Adds the change that mends it: each span, in any order, with the text to put there.
    pub fn fix(
        mut self,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = (Span, impl Into<String>)>,
    ) -> Diagnostic {
        let mut edits: Vec<_> =
            edits.into_iter().map(|(span, text)| TextEdit::new(span, text)).collect();
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        self.fix = Some(Box::new(Fix { title: title.into(), edits }));
        self
    }

    /// Puts the level's name before the message, for a file that holds many levels.
    pub(crate) fn name_subject(&mut self, subject: &str) {
        let prefix = format!("{subject}: ");
        self.message.insert_str(0, &prefix);
        self.subject_length = prefix.len() as u32;
    }

    /// The message in two: the words that name its level, which may be none, and the cause.
    pub(crate) fn subject_and_cause(&self) -> (&str, &str) {
        self.message.split_at_checked(self.subject_length as usize).unwrap_or(("", &self.message))
    }

    /// Where it is in its source; `None`, which sorts first, for the whole file.
    pub(crate) fn start(&self) -> Option<usize> {
        self.labels.first().map(|label| label.span.start)
    }
}

/// Gathers diagnostics. All are counted, and the first of them are kept.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    pub(crate) kept: Vec<Diagnostic>,
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    pub(crate) notes: usize,
}

impl Diagnostics {
    /// Errors beyond this many are only counted: nobody reads them, and they would fill the memory.
    const ERRORS_KEPT: usize = 100;

    /// The same for warnings and notes, of which a large and sound collection may have thousands.
    const REMARKS_KEPT: usize = 10_000;

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        *match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
            Severity::Note => &mut self.notes,
        } += 1;
        let is_kept = match diagnostic.severity {
            Severity::Error => self.errors <= Self::ERRORS_KEPT,
            _ => self.warnings + self.notes <= Self::REMARKS_KEPT,
        };
        if is_kept {
            self.kept.push(diagnostic);
        }
    }

    /// Has the same effect as reporting here all that was reported to `later`.
    pub(crate) fn append(&mut self, later: Diagnostics) {
        let counts =
            (self.errors + later.errors, self.warnings + later.warnings, self.notes + later.notes);
        later.kept.into_iter().for_each(|diagnostic| self.report(diagnostic));
        (self.errors, self.warnings, self.notes) = counts;
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` with a capital as its first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
