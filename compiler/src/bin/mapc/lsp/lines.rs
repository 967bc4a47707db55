//! The protocol's positions, which are a line and a count of UTF-16 units within it.

use gen_lsp_types::{Position, Range};
use mapc::Span;

/// A text and its lines, which end in `\n`, `\r\n` or `\r`. Offsets count UTF-16 units.
pub(super) struct Lines {
    text: String,
    /// There is at least one.
    lines: Vec<LineExtent>,
}

struct LineExtent {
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
            lines.push(LineExtent { first_byte, span: start..start + length });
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
    fn clamp(&self, position: Position) -> (&LineExtent, usize) {
        match self.lines.get(position.line as usize) {
            Some(line) => (line, line.span.len().min(position.character as usize)),
            None => self.clamp(Position::new(self.lines.len() as u32 - 1, u32::MAX)),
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
        Position::new(line as u32, (offset.min(span.end) - span.start) as u32)
    }

    pub(super) fn range(&self, span: &Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// The start and the length of each part of a span that lies on one line.
    pub(super) fn split(&self, span: &Span) -> impl Iterator<Item = (Position, u32)> {
        let Range { start, end } = self.range(span);
        let part = move |line: u32| {
            let character = if line == start.line { start.character } else { 0 };
            let last = if line == end.line {
                end.character
            } else {
                self.lines[line as usize].span.len() as u32
            };
            (Position { line, character }, last - character)
        };
        (start.line..=end.line).map(part).filter(|&(_, length)| length > 0)
    }
}
