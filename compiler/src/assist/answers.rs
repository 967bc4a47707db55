//! What an editor is told. All of it is plain text and plain data, and serialises for a browser.

use serde::Serialize;

use crate::diagnostic::{Fix, Label, Severity, Span};

/// A diagnostic, for an editor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// Its lasting name, such as `unknown-item`.
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// What to do about it. This may name a command or a flag.
    #[serde(skip)]
    pub hint: Option<String>,
    /// The same for a browser, which has neither. Only this one is serialised, as `hint`.
    #[serde(rename = "hint")]
    pub browser_hint: Option<String>,
    /// What to underline. It is empty where something is missing, or for a level as a whole.
    pub span: Span,
    /// The other places that have a part in it.
    pub related: Vec<Label>,
    /// The change that mends it, where that is certain.
    pub fix: Option<Fix>,
}

/// The words around a list of problems, in the language of their messages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Headings {
    /// How many there are: `1 error, 2 warnings` or `No problems`.
    pub summary: String,
    /// What goes before the number of a line.
    pub line: &'static str,
}

/// All that may stand at the cursor. The editor narrows it down by what has been typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Completions {
    /// The word that a choice replaces. It holds the cursor, is within one line, and may be empty.
    pub span: Span,
    /// The choices, in the order to show them.
    pub items: Vec<Completion>,
}

/// One choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Completion {
    /// What the list shows, and what typing is matched against.
    pub label: String,
    /// What is inserted.
    pub text: String,
    /// What it means, in one line.
    pub detail: String,
}

impl Completion {
    /// A choice that inserts its label.
    pub(super) fn new(label: impl Into<String>, detail: impl Into<String>) -> Completion {
        let label = label.into();
        Completion { text: label.clone(), label, detail: detail.into() }
    }
}

/// An explanation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hover {
    /// The field that is explained.
    pub span: Span,
    /// One line or a few. It may quote the author, so it is not to be read as markup.
    pub text: String,
}

/// A stretch of text and its role.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Coloured {
    /// The stretch.
    pub span: Span,
    /// Its role.
    pub colour: Colour,
}

/// A role that an editor may give a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Colour {
    /// A command, a record's letter, or the number of a mod.
    Keyword,
    /// A kind of object, or an N level's tiles.
    Kind,
    /// A setting or a property.
    Property,
    /// A name that the author chose and uses again: an item or a trigger id.
    Name,
    /// A position or an amount.
    Number,
    /// A value that stands for one of a few choices, such as a direction.
    Choice,
    /// A title or a story.
    Text,
    /// What the compiler passes over.
    Comment,
}

/// An entry of the outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Symbol {
    /// What it is called; never blank.
    pub name: String,
    /// A few more words, or none.
    pub detail: String,
    /// All of its text.
    pub span: Span,
}
