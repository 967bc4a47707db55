//! From an offset to its line, for messages that name one.

use std::cell::OnceCell;

/// Costs nothing until a line is asked for.
pub(super) struct LineIndex<'a> {
    pub(super) text: &'a str,
    ends: OnceCell<Vec<u32>>,
}

impl<'a> LineIndex<'a> {
    pub(super) fn new(text: &'a str) -> LineIndex<'a> {
        LineIndex { text, ends: OnceCell::new() }
    }

    /// The line of a byte of the text, from 1.
    pub(super) fn line(&self, offset: usize) -> usize {
        let find = || self.text.match_indices('\n').map(|(end, _)| end as u32).collect();
        1 + self.ends.get_or_init(find).partition_point(|&end| (end as usize) < offset)
    }
}
