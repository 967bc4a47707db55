//! The syntax of level data.
//!
//! N refuses nothing, so the rules that divide a level always succeed: they give slices of the
//! source, and a value that is malformed spoils only itself. Lists are parsed an entry at a time,
//! so that memory does not grow with the length of the text.

use std::borrow::Cow;
use std::cell::Cell;

use chumsky::prelude::*;
pub(crate) use mapc_media::{is_blank, is_demo};

/// More than any group has a use for. Further fields are passed over.
const FIELDS_KEPT: usize = 16;

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub(crate) fn is_given(text: &str) -> bool {
    !text.chars().all(is_blank)
}

/// `text` without its blanks.
pub(crate) fn squeeze(text: &str) -> Cow<'_, str> {
    if text.contains(is_blank) { text.replace(is_blank, "").into() } else { text.into() }
}

/// Free text keeps its spaces, and loses only what a broken line leaves in it.
pub(crate) fn unwrap_lines(text: &str) -> Cow<'_, str> {
    let is_break = |c| matches!(c, '\t' | '\n' | '\r' | '\u{ad}' | '\u{200b}' | '\u{feff}');
    if text.contains(is_break) { text.replace(is_break, "").into() } else { text.into() }
}

/// Whether a mod's number counts as not given.
pub(super) fn is_unset(field: &str) -> bool {
    matches!(&*squeeze(field), "" | "NaN" | "undefined")
}

/// The entries of a list, but for the empty ones.
pub(crate) fn entries(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(trim).filter(|entry| !entry.is_empty())
}

/// Divides `text` into `N` parts, of which the last takes all that is left. Those that are missing
/// are empty.
pub(crate) fn parts<const N: usize>(text: &str, separator: char) -> [&str; N] {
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

    pub(super) fn fields(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().copied()
    }

    /// Whether any field is given.
    pub(super) fn has_values(&self) -> bool {
        !self.fields().all(is_unset)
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

fn rest<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    just('^').or_not().ignore_then(until(&[]))
}

/// The group that `text` starts with, and whatever follows its `^`.
pub(super) fn group_and_rest(text: &str) -> (Group<'_>, &str) {
    group().then(rest()).parse(text).into_output().unwrap_or_default()
}

pub(super) fn object(text: &str) -> Object<'_> {
    let next = just('^').ignore_then(group()).or_not().map(Option::unwrap_or_default);
    let object = chumsky::primitive::group((until(&['^']), next, next, next, next, rest())).map(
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
    digit().repeated().at_least(1)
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
pub(crate) fn number(field: &str) -> Option<f64> {
    // Nearly every number of a level is a small whole one.
    let whole = field.parse::<u32>().ok().map(f64::from);
    whole.or_else(|| decimal().parse(&squeeze(field)).into_output())
}

/// A number of a mod, which may also be `true` or `false`.
pub(crate) fn number_or_truth(field: &str) -> Option<f64> {
    let truth = just("true").to(1.0).or(just("false").to(0.0));
    decimal().or(truth).parse(&squeeze(field)).into_output()
}

fn corner<'a>() -> impl Parser<'a, &'a str, (f64, f64)> + Copy {
    let integer = sign().then(digits()).to_slice().from_str().unwrapped();
    integer.then_ignore(just('.')).then(integer)
}

/// `x.y`
pub(crate) fn point(text: &str) -> Option<(f64, f64)> {
    corner().parse(&squeeze(text)).into_output()
}

/// `x0.y0:x1.y1`
pub(crate) fn rectangle(text: &str) -> Option<[(f64, f64); 2]> {
    corner()
        .then_ignore(just(':'))
        .then(corner())
        .map(Into::into)
        .parse(&squeeze(text))
        .into_output()
}

/// `ff8000`, or `0xff8000`.
pub(crate) fn colour(field: &str) -> Option<u32> {
    let field = squeeze(field);
    let prefix = just::<_, &str, extra::Default>("0x").or(just("0X")).or_not();
    let digits = any().filter(char::is_ascii_hexdigit).repeated().at_least(1).at_most(6).to_slice();
    u32::from_str_radix(prefix.ignore_then(digits).parse(&field).into_output()?, 16).ok()
}

/// What `parser` makes of the start of `text`. Unlike `Parser::lazy` this does not read the rest,
/// which may be the whole file.
pub(super) fn leading<'a, T>(parser: impl Parser<'a, &'a str, T>, text: &'a str) -> Option<T> {
    let output = Cell::new(None);
    let _ = parser.map(|found| output.set(Some(found))).parse(text);
    output.take()
}

/// How many bytes at the start of `text` are `parser`'s.
pub(super) fn length<'a, T>(parser: impl Parser<'a, &'a str, T>, text: &'a str) -> Option<usize> {
    leading(parser.to_slice(), text).map(str::len)
}

/// Any blanks. A wrapped level may have them between any two characters.
pub(super) fn gap<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    any().filter(|&c| is_blank(c)).repeated()
}

pub(super) fn digit<'a>() -> impl Parser<'a, &'a str, char> + Copy {
    any().filter(char::is_ascii_digit)
}

/// A separator, after any blanks.
pub(super) fn mark<'a>(mark: char) -> impl Parser<'a, &'a str, ()> + Copy {
    gap().then(just(mark)).ignored()
}

/// An object's code and its `^`.
pub(super) fn code<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    gap().then(digit()).repeated().at_least(1).at_most(2).to_slice().then_ignore(mark('^'))
}

/// A code, `^` and a number, which a comma follows.
fn list_start<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    let figure = gap().then(digit().or(one_of("+-.eE")));
    code().then(figure.repeated().at_least(1)).to_slice().then_ignore(mark(','))
}

pub(super) fn starts_object_list(text: &str) -> bool {
    leading(list_start(), text).is_some()
}

/// The first place where an object list starts after a bar.
pub(super) fn object_list_start(text: &str) -> Option<&str> {
    let mut slots = text.split('|').skip(1).filter(|slot| slot.contains('^'));
    slots.find_map(|slot| leading(list_start(), slot))
}
