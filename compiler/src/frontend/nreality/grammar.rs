//! The syntax of level data.
//!
//! N refuses nothing, so the rules that divide a level always succeed: they give slices of the
//! source, and a value that is malformed spoils only itself. Lists are parsed an entry at a time,
//! so that memory does not grow with the length of the text.

use std::borrow::Cow;

use chumsky::prelude::*;

/// More than any group has a use for. Further fields are passed over.
const FIELDS_KEPT: usize = 16;

/// What forums and editors put into long lines.
pub(crate) fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | '\u{a0}' | '\u{ad}' | '\u{200b}' | '\u{feff}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub(super) fn is_given(text: &str) -> bool {
    !text.chars().all(is_blank)
}

/// `text` without its blanks.
pub(super) fn squeeze(text: &str) -> Cow<'_, str> {
    if text.contains(is_blank) { text.replace(is_blank, "").into() } else { text.into() }
}

/// The entries of a list, but for the empty ones.
pub(super) fn entries(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(trim).filter(|entry| !entry.is_empty())
}

/// Divides `text` into `N` parts, of which the last takes all that is left. Those that are missing
/// are empty.
pub(super) fn parts<const N: usize>(text: &str, separator: char) -> [&str; N] {
    let mut parts = text.splitn(N, separator);
    std::array::from_fn(|_| parts.next().unwrap_or(&text[text.len()..]))
}

/// `code ^ base fields ^ own ^ listener ^ path`
#[derive(Default)]
pub(super) struct Object<'a> {
    pub(super) text: &'a str,
    pub(super) code: &'a str,
    pub(super) base: Group<'a>,
    pub(super) own: Group<'a>,
    pub(super) listener: Group<'a>,
    pub(super) path: Group<'a>,
    /// Whatever follows a fifth `^`.
    pub(super) surplus: &'a str,
}

/// Fields between commas.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub(super) text: &'a str,
    fields: Vec<&'a str>,
}

impl<'a> Group<'a> {
    /// A field that is left off is blank.
    pub(super) fn field(&self, index: usize) -> &'a str {
        self.fields.get(index).copied().unwrap_or(&self.text[self.text.len()..])
    }

    /// How many fields are written, blank ones included.
    pub(super) fn count(&self) -> usize {
        match self.fields.len() {
            FIELDS_KEPT => self.text.split(',').count(),
            _ if !is_given(self.text) => 0,
            count => count,
        }
    }
}

fn until<'a>(stops: &'static [char]) -> impl Parser<'a, &'a str, &'a str> + Copy {
    any().filter(move |c| !stops.contains(c)).repeated().to_slice()
}

fn group<'a>() -> impl Parser<'a, &'a str, Group<'a>> + Copy {
    let fields = until(&[',', '^']).map(trim).separated_by(just(',')).at_most(FIELDS_KEPT);
    fields
        .collect()
        .then_ignore(until(&['^']))
        .map_with(|fields, extra| Group { text: extra.slice(), fields })
}

pub(super) fn object(text: &str) -> Object<'_> {
    let next = just('^').ignore_then(group()).or_not().map(Option::unwrap_or_default);
    let surplus = just('^').or_not().ignore_then(until(&[]));
    let object = chumsky::primitive::group((until(&['^']), next, next, next, next, surplus)).map(
        |(code, base, own, listener, path, surplus)| Object {
            text,
            code,
            base,
            own,
            listener,
            path,
            surplus,
        },
    );
    object.parse(text).into_output().unwrap_or_default()
}

fn digits<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    any().filter(char::is_ascii_digit).repeated().at_least(1)
}

fn sign<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    just('-').or(just('+')).or_not().ignored()
}

fn decimal<'a>() -> impl Parser<'a, &'a str, f64> + Copy {
    let whole_first = digits().then_ignore(just('.').then(digits().or_not()).or_not());
    let mantissa = whole_first.or(just('.').ignore_then(digits()));
    let exponent = just('e').or(just('E')).then(sign()).then(digits());
    sign().then(mantissa).then(exponent.or_not()).to_slice().from_str().unwrapped()
}

/// The nearest double, which is infinite if the number is too large.
pub(super) fn number(field: &str) -> Option<f64> {
    decimal().parse(&squeeze(field)).into_output()
}

/// The first place where `text` has a bar, digits, `^`, a number and a comma.
pub(super) fn object_list_start(text: &str) -> Option<&str> {
    let mut starts = text.split('|').skip(1).filter_map(|slot| Some(slot.split_once(',')?.0));
    starts
        .find(|start| !digits().then(just('^')).then(decimal()).parse(&squeeze(start)).has_errors())
}

/// Whether `text` starts with digits and a colon.
pub(crate) fn is_demo(text: &str) -> bool {
    let mut chars = text.chars().filter(|&c| !is_blank(c));
    chars.next().is_some_and(|c| c.is_ascii_digit())
        && chars.find(|c| !c.is_ascii_digit()) == Some(':')
}
