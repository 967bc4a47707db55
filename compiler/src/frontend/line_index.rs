//! From an offset to its line, for messages that name one.

use std::sync::OnceLock;

/// A text whose lines end in `\n`. The index costs nothing until a line is asked for.
#[derive(Debug)]
pub(crate) struct LineIndex {
    text: String,
    starts: OnceLock<Vec<u32>>,
}

impl LineIndex {
    pub(crate) fn new(text: String) -> LineIndex {
        LineIndex { text, starts: OnceLock::new() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The line of a byte of the text, from 1.
    pub(crate) fn line(&self, offset: usize) -> usize {
        let starts = || self.text.match_indices('\n').map(|(end, _)| end as u32 + 1).collect();
        1 + self.starts.get_or_init(starts).partition_point(|&start| start as usize <= offset)
    }
}
