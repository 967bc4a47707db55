//! The chumsky rules for each kind of value, and for what tells where a level's objects are.

use std::sync::Arc;

use chumsky::prelude::*;

use super::text::{Text, is_blank, squeeze};
use crate::frontend::nreality::geometry::Point;
use crate::frontend::nreality::glossary::{CODES, Code};
use crate::frontend::nreality::vocabulary::whole_below;
use crate::frontend::prefix::parse_prefix;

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
    let whole = field.parse::<i32>().ok().map(f64::from);
    whole.or_else(|| decimal().parse(&squeeze(field)).into_output())
}

/// A number of a mod, which may also be `true` or `false`.
pub(crate) fn number_or_truth(field: &str) -> Option<f64> {
    let truth = just("true").to(1.0).or(just("false").to(0.0));
    decimal().or(truth).parse(&squeeze(field)).into_output()
}

/// Whether a mod's number counts as not given.
pub(crate) fn is_unset(field: &str) -> bool {
    matches!(&*squeeze(field), "" | "NaN" | "undefined")
}

pub(crate) fn mod_number(field: &str) -> Option<u32> {
    whole_below(number(field)?, u32::MAX)
}

/// What an object's code stands for.
pub(crate) fn code_row(field: &str) -> Option<&'static Code> {
    CODES.get(mod_number(field)? as usize)
}

/// A trigger id. Integers that are equal are one id, however they are written.
pub(crate) fn id(field: &str) -> Arc<str> {
    let id = &*squeeze(field);
    let integer = sign().to_slice().then(digits().to_slice()).parse(id).into_output();
    match integer.map(|(sign, digits)| (sign, digits.trim_start_matches('0'))) {
        None => id.into(),
        Some((_, "")) => "0".into(),
        Some(("-", digits)) => format!("-{digits}").into(),
        Some((_, digits)) => digits.into(),
    }
}

fn corner<'a>() -> impl Parser<'a, &'a str, Point> + Copy {
    let integer = sign().then(digits()).to_slice().from_str().unwrapped();
    integer.then_ignore(just('.')).then(integer).map(Into::into)
}

/// `x.y`
pub(crate) fn point(text: &str) -> Option<Point> {
    corner().parse(&squeeze(text)).into_output()
}

/// `x0.y0:x1.y1`
pub(crate) fn rectangle(text: &str) -> Option<[Point; 2]> {
    let text = squeeze(text);
    corner().then_ignore(just(':')).then(corner()).map(Into::into).parse(&text).into_output()
}

/// `ff8000`, or `0xff8000`.
pub(crate) fn colour(field: &str) -> Option<u32> {
    let field = squeeze(field);
    let prefix = just::<_, &str, extra::Default>("0x").or(just("0X")).or_not();
    let digits = any().filter(char::is_ascii_hexdigit).repeated().at_least(1).at_most(6).to_slice();
    u32::from_str_radix(prefix.ignore_then(digits).parse(&field).into_output()?, 16).ok()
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
    parse_prefix(text, list_start()).is_some()
}

/// The first place where an object list starts after a bar.
pub(crate) fn object_list_start(text: Text) -> Option<Text> {
    let mut slots = text.split('|').skip(1).filter(|slot| slot.contains('^'));
    slots.find_map(|slot| Some(slot.first(parse_prefix(slot.raw, list_start())?.0.len())))
}
