//! Parses the start of a text, so that a long text can be read a piece at a time.

use std::cell::Cell;

use chumsky::prelude::*;

/// What `parser` makes of the start of `text`, and how many bytes it takes. chumsky's own `lazy`
/// walks the whole rest of the text, which would make reading a file quadratic.
pub(super) fn parse_prefix<'a, O>(
    text: &'a str,
    parser: impl Parser<'a, &'a str, O>,
) -> Option<(O, usize)> {
    let parsed = Cell::new(None);
    let keep = parser.map_with(|output, extra| parsed.set(Some((output, extra.slice().len()))));
    let _ = keep.parse(text);
    parsed.take()
}

/// How many bytes at the start of `text` are `parser`'s.
pub(super) fn prefix_length<'a, O>(
    text: &'a str,
    parser: impl Parser<'a, &'a str, O>,
) -> Option<usize> {
    parse_prefix(text, parser.to_slice()).map(|(_, length)| length)
}
