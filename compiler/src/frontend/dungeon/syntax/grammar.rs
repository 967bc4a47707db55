//! The grammar of a record: its head, its body, its fields and its numbers.
//!
//! Each is parsed on its own, from the start of a text, so that nothing need be held whole.

use chumsky::prelude::*;
use mapc_spec::dungeon::{is_dash, is_invisible};

use super::chars::{closer_of, digit, is_blank, is_comma, is_quote, is_space};
use super::letter::{Letter, Role, plain_letter};
use crate::diagnostic::Span;
use crate::frontend::prefix::parse_prefix;

/// How the line above a saved game starts.
pub(crate) const MARKER: &str = "#= progress";

/// How a record's head is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `<l,`
    Short,
    /// `<location,`, of which the original game looks only at the first letter.
    Long,
    /// `<i>` or `<end>`, which has no fields.
    Bare,
}

/// Why something that starts like a record is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadHead {
    /// `<x,`
    UnknownLetter,
    /// `<l 0` or `<l;`
    NoComma,
    /// `<i parrot`
    NoCommaBeforeWord,
}

fn one<'a>(test: impl Fn(char) -> bool + Copy) -> impl Parser<'a, &'a str, char> + Copy {
    any().filter(move |&c| test(c))
}

/// An opening bracket and the spaces after it. Gives the bracket that would close it.
fn opener<'a>() -> impl Parser<'a, &'a str, char> + Copy {
    any().filter_map(closer_of).then_ignore(one(is_space).repeated())
}

/// A record's head, with the bracket that closes the record.
pub(super) fn head<'a>(opens_line: bool) -> impl Parser<'a, &'a str, (Letter, Form, char)> + Copy {
    let (spaces, letter) = (one(is_space).repeated(), any().filter_map(Letter::of));
    let comma = one(is_blank).repeated().then(one(is_comma));
    let short = opener().then(letter).then_ignore(comma);

    let is = |wanted| one(move |c| plain_letter(c) == wanted).then(one(is_invisible).repeated());
    let the_end = is('e').then(is('n')).then(is('d')).to(Letter::End);
    let ends_line = spaces.then(one_of("\n#").ignored().or(end())).rewind().or_not();
    let name = the_end.or(letter.filter(|letter| letter.is_list()));
    // `[d]` is also how children draw a room, so it is a record only alone on its line.
    let bare = group((opener(), name, spaces.ignore_then(any()), ends_line)).filter_map(
        move |(closer, letter, found, ends_line)| {
            let is_clear = closer == '>' || opens_line && ends_line.is_some();
            (found == closer && is_clear).then_some((letter, Form::Bare, closer))
        },
    );

    let initial = one(|c| c.is_ascii_lowercase()).filter_map(Letter::of);
    let long = (just('<').then(one(is_invisible).repeated()))
        .ignore_then(initial.filter(|letter| letter.is_original()))
        .then_ignore(one(|c| c.is_ascii_alphabetic()).repeated().then(comma));
    choice((
        short.map(|(closer, letter)| (letter, Form::Short, closer)),
        bare,
        long.map(|letter| (letter, Form::Long, '>')),
    ))
}

/// Whether `text` would start with a record, if it stood at the start of a line.
pub(crate) fn starts_record(text: &str) -> bool {
    parse_prefix(text, head(true)).is_some()
}

pub(super) fn bad_head<'a>() -> impl Parser<'a, &'a str, BadHead> {
    let (spaces, alphabetic) = (one(is_space).repeated(), one(char::is_alphabetic));
    let original = any().filter_map(Letter::of).filter(|letter| letter.is_original());
    let number = one(is_dash).or_not().then(any().filter_map(digit)).ignored();
    let not_a_comma = number.or(one_of(";.:；。：؛").ignored());
    opener().ignore_then(choice((
        alphabetic.then(spaces).then(one(is_comma)).to(BadHead::UnknownLetter),
        original.then(spaces).then(not_a_comma).to(BadHead::NoComma),
        original.then(spaces.at_least(1)).then(alphabetic).to(BadHead::NoCommaBeforeWord),
    )))
}

/// A body, up to its closing bracket or else to a line that starts with another record.
pub(super) fn body<'a>(closer: char) -> impl Parser<'a, &'a str, ()> {
    let line = one(move |c| c != closer && c != '\n').repeated();
    let record = head(true).filter(|(letter, ..)| !letter.is_decoration());
    let line_end = just('\n').then(one(is_space).repeated().then(record).not());
    line.then_ignore(line_end.then(line).repeated())
}

/// The body of a `t` or a `p`, unless another record or a saved game starts before its end.
pub(super) fn decoration<'a>(closer: char) -> impl Parser<'a, &'a str, ()> {
    let plain = one(move |c| c != closer && c != '#' && closer_of(c).is_none());
    let stop = choice((just(closer).ignored(), just(MARKER).ignored(), head(true).ignored()));
    plain.or(any().and_is(stop.not())).repeated().then_ignore(just(closer).rewind())
}

/// One field, as places in the text that it was cut from.
pub(super) struct Cut {
    /// All of it, with its quotes if it has any.
    pub(super) span: Span,
    /// What its quotes hold, if it has any.
    pub(super) quoted: Option<String>,
    /// Where the next field starts, if a separator follows.
    pub(super) next: Option<usize>,
}

/// The field that `text` starts with.
pub(super) fn field(text: &str, role: Role, is_separator: fn(char) -> bool) -> Cut {
    let final_text = || text.trim_end_matches(|c| is_blank(c) || c == ',');
    let (text, is_separator): (_, fn(char) -> bool) = match role {
        Role::Text if !final_text().is_empty() => (final_text(), |_| false),
        _ => (text, is_separator),
    };
    let start = text.len() - text.trim_start_matches(is_blank).len();
    if text[start..].starts_with(is_quote)
        && let Some(((quoted, span, is_separated), end)) = parse_prefix(text, quoted(is_separator))
        // A name holds no comma, so `"a,"",b"` is three names.
        && !(role == Role::Item && quoted.contains(is_quote) && quoted.contains(is_separator))
    {
        return Cut { span, quoted: Some(quoted), next: is_separated.then_some(end) };
    }
    let separator = text[start..].match_indices(is_separator).next();
    let end = separator.map_or(text.len(), |(at, _)| start + at);
    let span = start..start + text[start..end].trim_end_matches(is_blank).len();
    Cut { span, quoted: None, next: separator.map(|(_, comma)| end + comma.len()) }
}

/// Whether a tidy text needs no quotes to be read as one whole field.
pub(crate) fn reads_as_typed(letter: Letter, role: Role, text: &str) -> bool {
    let cut = field(text, role, if letter == Letter::Riddle { |c| c == ',' } else { is_comma });
    cut.quoted.is_none() && cut.span.len() == text.len()
}

/// A field in quotes: what it holds, its span, and whether another follows. A quote inside it is
/// written twice, as in a spreadsheet.
fn quoted<'a>(is_separator: fn(char) -> bool) -> impl Parser<'a, &'a str, (String, Span, bool)> {
    let (blanks, quote) = (one(is_blank).repeated(), one(is_quote));
    let doubled =
        quote.then(quote).filter_map(|(first, second)| (first == second).then_some(first));
    let inside = one(|c| !is_quote(c)).or(doubled).repeated().collect::<String>();
    let quoted = inside.delimited_by(quote, quote).map_with(|text, extra| (text, extra.span()));
    let is_separated = one(is_separator).to(true).or(end().to(false));
    let field = quoted.padded_by(blanks).then(is_separated);
    field.map(|((text, span), is_separated): ((_, SimpleSpan), _)| {
        (text, span.into_range(), is_separated)
    })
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
