//! The protocol's positions, which are a line and a count of UTF-16 units within it.

use mapc::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) character: usize,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Range {
    pub(super) start: Position,
    pub(super) end: Position,
}

/// A text and its lines, which end in `\n`, `\r\n` or `\r`. Offsets count UTF-16 units.
pub(super) struct Lines {
    text: String,
    /// There is at least one.
    lines: Vec<Line>,
}

struct Line {
    first_byte: usize,
    /// Without the line end.
    span: Span,
}

impl Lines {
    pub(super) fn new(text: String) -> Lines {
        let (mut lines, mut first_byte, mut start) = (Vec::new(), 0, 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
            // The `\n` of a `\r\n` has been passed already.
            let Some(line) = text.get(first_byte..end) else { continue };
            let length = if line.is_ascii() { line.len() } else { line.encode_utf16().count() };
            lines.push(Line { first_byte, span: start..start + length });
            let line_end = if text[end..].starts_with("\r\n") { 2 } else { 1 };
            (first_byte, start) = (end + line_end, start + length + line_end);
        }
        Lines { text, lines }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn replace(&mut self, range: Range, text: &str) {
        let (start, end) = (self.byte(range.start), self.byte(range.end));
        self.text.replace_range(start.min(end)..start.max(end), text);
        *self = Lines::new(std::mem::take(&mut self.text));
    }

    /// A position's line and column. One past the end of its line or of the text means that end.
    fn clamp(&self, position: Position) -> (&Line, usize) {
        match self.lines.get(position.line) {
            Some(line) => (line, position.character.min(line.span.len())),
            None => self.clamp(Position { line: self.lines.len() - 1, character: usize::MAX }),
        }
    }

    fn byte(&self, position: Position) -> usize {
        let (line, mut units) = self.clamp(position);
        let fits = |c: &char| units.checked_sub(c.len_utf16()).map(|left| units = left).is_some();
        let before = self.text[line.first_byte..].chars().take_while(fits);
        line.first_byte + before.map(char::len_utf8).sum::<usize>()
    }

    pub(super) fn offset(&self, position: Position) -> usize {
        let (line, column) = self.clamp(position);
        line.span.start + column
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.lines.partition_point(|line| line.span.start <= offset) - 1;
        let span = &self.lines[line].span;
        Position { line, character: offset.min(span.end) - span.start }
    }

    pub(super) fn range(&self, span: &Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// The start and the length of each part of a span that lies on one line.
    pub(super) fn split(&self, span: &Span) -> impl Iterator<Item = (Position, usize)> {
        let Range { start, end } = self.range(span);
        let part = move |line: usize| {
            let character = if line == start.line { start.character } else { 0 };
            let last = if line == end.line { end.character } else { self.lines[line].span.len() };
            (Position { line, character }, last - character)
        };
        (start.line..=end.line).map(part).filter(|&(_, length)| length > 0)
    }
}
