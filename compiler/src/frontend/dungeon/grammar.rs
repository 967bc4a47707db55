//! The grammar of a record's head, of one field and of a number.
//!
//! Each is parsed on its own, so that a record of millions of fields is never held whole.

use std::cell::Cell;

use chumsky::prelude::*;
use mapc_spec::dungeon::{is_dash, is_invisible};

use crate::diagnostic::Span;

/// Which record it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Letter {
    Location,
    Backpack,
    Items,
    Doors,
    Riddle,
    Message,
    Words,
    Goal,
    Title,
    Description,
    Obsolete,
    End,
}

impl Letter {
    pub(crate) fn of(c: char) -> Option<Letter> {
        Some(match plain_letter(c) {
            'l' => Letter::Location,
            'i' => Letter::Backpack,
            'u' => Letter::Items,
            'd' => Letter::Doors,
            'r' => Letter::Riddle,
            'm' => Letter::Message,
            'c' => Letter::Words,
            'w' => Letter::Goal,
            't' => Letter::Title,
            'p' => Letter::Description,
            'v' | 's' | 'e' => Letter::Obsolete,
            _ => return None,
        })
    }

    /// As it is written after the opening bracket.
    pub(crate) fn symbol(self) -> &'static str {
        ["l", "i", "u", "d", "r", "m", "c", "w", "t", "p", "v", "end"][self as usize]
    }

    /// How many numbers the record, or each group of a list, starts with.
    pub(crate) fn numbers(self) -> usize {
        match self {
            Letter::Doors => 4,
            Letter::Location | Letter::Riddle => 3,
            Letter::Items | Letter::Goal | Letter::Description => 2,
            _ => 0,
        }
    }

    /// Whether it is `l`, `i`, `u` or `d`, of which a saved game consists.
    pub(crate) fn is_state(self) -> bool {
        matches!(self, Letter::Location | Letter::Backpack | Letter::Items | Letter::Doors)
    }

    /// Whether it is `t` or `p`. Those were once free text, and a file that compiled then must still
    /// compile, so a slip in one is never an error and never hides another record.
    pub(crate) fn is_decoration(self) -> bool {
        matches!(self, Letter::Title | Letter::Description)
    }

    /// Whether it is one of the five that the original game obeys.
    pub(crate) fn is_original(self) -> bool {
        self.is_state() || self == Letter::Riddle
    }
}

/// What follows an opening bracket, if it is more than free text.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Head {
    /// `l,`
    Short(Letter),
    /// `location,`
    Long(Letter),
    /// `i>` or `end>`
    Bare(Letter),
    /// `x,`
    Unknown,
    /// `l 0` or `l;`
    NoComma,
    /// `i parrot`
    NoCommaBeforeWord,
}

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

pub(crate) fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，' | '、' | '،')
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

/// Lower case, and not full-width.
fn plain_letter(c: char) -> char {
    match c {
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        _ => c.to_ascii_lowercase(),
    }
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

fn one<'a>(test: impl Fn(char) -> bool + Copy) -> impl Parser<'a, &'a str, char> + Copy {
    any().filter(move |&c| test(c))
}

/// Parses the start of `text`, and gives the length taken. chumsky's own `lazy` walks the whole
/// rest of the text, which would make reading a file quadratic.
fn start_of<'a, O>(text: &'a str, parser: impl Parser<'a, &'a str, O>) -> Option<(O, usize)> {
    let parsed = Cell::new(None);
    let keep = parser.map_with(|output, extra| parsed.set(Some((output, extra.slice().len()))));
    let _ = keep.parse(text);
    parsed.take()
}

/// The head that `text` starts with, and its length. `closer` would end the record.
pub(crate) fn head(text: &str, closer: char) -> Option<(Head, usize)> {
    // Most brackets in free text fail this, which is much quicker than a parse.
    text.trim_start_matches(is_space).strip_prefix(char::is_alphabetic)?;
    let spaces = one(is_space).repeated();
    let comma = one(is_blank).repeated().then(one(is_comma));
    let letter = any().filter_map(Letter::of);
    let original = letter.filter(|letter| letter.is_original());
    let is = |wanted| one(move |c| plain_letter(c) == wanted).then(one(is_invisible).repeated());

    let end = is('e').then(is('n')).then(is('d')).to(Letter::End);
    let list = letter.filter(|letter| letter.is_state() && *letter != Letter::Location);
    let bare = end.or(list).then_ignore(spaces.then(just(closer)));
    let number = one(is_dash).or_not().then(any().filter_map(digit)).ignored();
    let not_a_comma = number.or(one_of(";.:；。：؛").ignored());
    let short = spaces.ignore_then(choice((
        letter.then_ignore(comma).map(Head::Short),
        bare.map(Head::Bare),
        one(char::is_alphabetic).then(spaces).then(one(is_comma)).to(Head::Unknown),
        original.then(spaces).then(not_a_comma).to(Head::NoComma),
        original
            .then(spaces.at_least(1))
            .then(one(char::is_alphabetic))
            .to(Head::NoCommaBeforeWord),
    )));
    // The original game looks only at the first letter after `<`.
    let long = one(|c| c.is_ascii_lowercase() && closer == '>')
        .filter_map(Letter::of)
        .filter(|letter| letter.is_original())
        .then_ignore(one(|c| c.is_ascii_alphabetic()).repeated().then(comma))
        .map(Head::Long);
    start_of(text, short.or(one(is_invisible).repeated().ignore_then(long)))
}

/// One field, as places in the text that was parsed.
pub(crate) struct RawField {
    /// All of it, with its quotes if it has any.
    pub(crate) whole: Span,
    /// What is between the quotes, or else all of it.
    pub(crate) content: Span,
    /// Where the next field starts, if a separator follows.
    pub(crate) next: Option<usize>,
}

/// The field that `text` starts with.
pub(crate) fn field(text: &str, is_separator: fn(char) -> bool) -> RawField {
    let start = text.len() - text.trim_start_matches(is_blank).len();
    if let Some(quoted) =
        text[start..].starts_with(is_quote).then(|| quoted(text, is_separator)).flatten()
    {
        return quoted;
    }
    let separator = text[start..].match_indices(is_separator).next();
    let end = separator.map_or(text.len(), |(at, _)| start + at);
    let whole = start..start + text[start..end].trim_end_matches(is_blank).len();
    RawField { content: whole.clone(), whole, next: separator.map(|(_, comma)| end + comma.len()) }
}

/// The same, if the field is in quotes.
fn quoted(text: &str, is_separator: fn(char) -> bool) -> Option<RawField> {
    let span = |span: SimpleSpan| span.into_range();
    let blanks = one(is_blank).repeated();
    let inside = one(|c| !is_quote(c)).repeated().to_span().map(span);
    let quoted = inside
        .delimited_by(one(is_quote), one(is_quote))
        .map_with(move |content, extra| (span(extra.span()), content));
    let is_separated = one(is_separator).to(true).or(end().to(false));
    let parser = blanks.ignore_then(quoted).then_ignore(blanks).then(is_separated);
    let (((whole, content), is_separated), length) = start_of(text, parser)?;
    Some(RawField { whole, content, next: is_separated.then_some(length) })
}

/// A tidy field as a whole number. One too large to hold is the largest that can be held.
pub(crate) fn number(text: &str) -> Option<i32> {
    // Nearly every number is a plain one, which this reads much more quickly.
    if let Ok(small) = text.parse::<i16>() {
        return Some(small.into());
    }
    let sign = one(is_dash).to(-1).or(one_of("+＋").to(1)).or_not();
    let digits = any().filter_map(digit).map(|digit| digit as i32);
    let size =
        digits.foldl(digits.repeated(), |size, next| size.saturating_mul(10).saturating_add(next));
    sign.then(size).map(|(sign, size)| sign.unwrap_or(1) * size).parse(text).into_output()
}
