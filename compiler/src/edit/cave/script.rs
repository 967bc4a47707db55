//! Adds, rewrites and removes statements, and leaves the rest of the text as its author laid it out.

use crate::diagnostic::{Span, TextEdit};
use crate::frontend::emdl::syntax::{
    Kind, Role, SPACES, Statement, Token, sound_statements, statements,
};

/// A cave's text, with the edits that have been asked for so far. Statements go by their indices,
/// and new ones are given without their `;`.
pub(super) struct Script<'a> {
    text: &'a str,
    pub(super) statements: Vec<Statement<'a>>,
    edits: Vec<TextEdit>,
}

impl<'a> Script<'a> {
    pub(super) fn new(text: &'a str) -> Script<'a> {
        Script { text, statements: sound_statements(text).collect(), edits: Vec::new() }
    }

    /// The edits in the order of the text. Insertions at one place keep their order.
    pub(super) fn finish(mut self) -> Vec<TextEdit> {
        self.edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        self.edits
    }

    /// Changes only the words and numbers that differ, where the two statements have the same form.
    pub(super) fn rewrite(&mut self, index: usize, new: &str) {
        let (old, written) = (&self.statements[index], statements(new).next());
        let Some(written) = written.filter(|written| written.words().len() == old.words().len())
        else {
            return self.edits.push(TextEdit::new(old.span(), self.comments_in(index) + new));
        };
        // A tile may have two names, and the author's stays.
        let tile = |statement: &Statement| statement.drawing().map(|(tile, _)| tile);
        let is_same_tile = tile(old) == tile(&written);
        for (old, new) in old.words().iter().zip(written.words()) {
            let is_same_word = old.is(new.text) || (old.role == Role::Object && is_same_tile);
            if old.text != new.text && !(old.kind == Kind::Word && is_same_word) {
                self.edits.push(TextEdit::new(old.span(), new.text));
            }
        }
    }

    /// A line that holds nothing else goes with it. Comments stay.
    pub(super) fn remove(&mut self, index: usize) {
        let mut span = self.extent(index);
        let comments = self.comments_in(index);
        let is_last_on_line =
            span.end == self.text.len() || self.text[span.end..].starts_with('\n');
        if let Some(indent) = self.indent_before(span.start).filter(|_| is_last_on_line) {
            span = span.start - indent.len()..self.text.len().min(span.end + 1);
        }
        self.edits.push(TextEdit::new(span, comments));
    }

    /// Puts a statement on a new line after the one at `index`, or beside it if others follow there.
    pub(super) fn insert_after(&mut self, index: usize, new: &str) {
        let extent = self.extent(index);
        let indent = self.indent_before(extent.start).unwrap_or_default();
        let rest = &self.text[extent.end..];
        let (at, text) = match rest.find('\n') {
            _ if rest.starts_with(|c| c != '#' && c != '\n') => (extent.end, format!("{new}; ")),
            Some(length) => (extent.end + length + 1, format!("{indent}{new};\n")),
            None => (self.text.len(), format!("\n{indent}{new};")),
        };
        self.edits.push(TextEdit::new(at..at, text));
    }

    /// Puts a statement before the one at `index`, or at the end of the text if there is none.
    pub(super) fn insert_before(&mut self, index: usize, new: &str) {
        let start = self.statements.get(index).map_or(self.text.len(), |next| next.span().start);
        let (at, text) = match self.indent_before(start) {
            Some(indent) => (start - indent.len(), format!("{indent}{new};\n")),
            None => (start, format!("\n{new};\n")),
        };
        self.edits.push(TextEdit::new(at..at, text));
    }

    /// A statement with its `;`, if that is on its last line, and the spaces after it.
    fn extent(&self, index: usize) -> Span {
        let span = self.statements[index].span();
        let rest = self.text[span.end..].trim_start_matches(SPACES);
        let rest = rest.strip_prefix(';').unwrap_or(rest).trim_start_matches(SPACES);
        span.start..self.text.len() - rest.len()
    }

    /// The spaces from the start of the line up to `at`, if nothing else stands there.
    fn indent_before(&self, at: usize) -> Option<&'a str> {
        let before = self.text[..at].trim_end_matches(SPACES);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..at])
    }

    /// The comments within a statement that runs over several lines, each with its line end.
    fn comments_in(&self, index: usize) -> String {
        let comments = self.statements[index].words()[1..].iter().flat_map(Token::comments);
        comments.map(|comment| &self.text[comment.start..=comment.end]).collect()
    }
}
