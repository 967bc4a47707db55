//! The classes of characters, in all the scripts and styles that word processors produce.

use mapc_spec::dungeon::is_invisible;

/// What word processors end a line with, besides the usual line ends.
pub(crate) const OTHER_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];

/// Each opening bracket with its closing one.
pub(crate) const BRACKETS: [(char, char); 9] = [
    ('<', '>'),
    ('[', ']'),
    ('＜', '＞'),
    ('［', '］'),
    ('《', '》'),
    ('\u{3008}', '\u{3009}'),
    ('\u{2329}', '\u{232a}'),
    ('【', '】'),
    ('‹', '›'),
];

/// The bracket that closes what `c` opens.
pub(crate) fn closer_of(c: char) -> Option<char> {
    BRACKETS.iter().find(|&&(opener, _)| opener == c).map(|&(_, closer)| closer)
}

pub(crate) fn is_closer(c: char) -> bool {
    BRACKETS.iter().any(|&(_, closer)| closer == c)
}

pub(crate) fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、' | '،')
}

/// Whether an item's name cannot hold `c`, because the original game could not save it.
pub(crate) fn is_banned_in_names(c: char) -> bool {
    is_comma(c) || c == '>'
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»')
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Blank, but not the end of a line.
pub(crate) fn is_space(c: char) -> bool {
    c != '\n' && is_blank(c)
}

/// The value of a decimal digit of any script.
pub(crate) fn digit(c: char) -> Option<u32> {
    /// Unicode keeps each script's ten digits in a row; these are their zeros.
    #[rustfmt::skip]
    const ZEROS: &[u32] = &[
        0x30, 0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66,
        0xde6, 0xe50, 0xed0, 0xf20, 0x1040, 0x1090, 0x17e0, 0x1810, 0x1946, 0x19d0, 0x1a80, 0x1a90,
        0x1b50, 0x1bb0, 0x1c40, 0x1c50, 0xa620, 0xa8d0, 0xa900, 0xa9d0, 0xa9f0, 0xaa50, 0xabf0,
        0xff10, 0x104a0, 0x10d30, 0x11066, 0x110f0, 0x11136, 0x111d0, 0x112f0, 0x11450, 0x114d0,
        0x11650, 0x116c0, 0x11730, 0x118e0, 0x11950, 0x11c50, 0x11d50, 0x11da0, 0x16a60, 0x16ac0,
        0x16b50, 0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec, 0x1d7f6, 0x1e140, 0x1e2f0, 0x1e950, 0x1fbf0,
    ];
    let zero = ZEROS.iter().take_while(|&&zero| zero <= c as u32).last()?;
    Some(c as u32 - zero).filter(|&value| value < 10)
}

/// Where the line that holds `offset` starts, if only spaces stand before `offset` on it.
pub(crate) fn blank_line_start(text: &str, offset: usize) -> Option<usize> {
    let before = text[..offset].trim_end_matches(is_space);
    (before.is_empty() || before.ends_with('\n')).then_some(before.len())
}

/// Where the line that holds `offset` ends, before its `\n`.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}
