//! From the text of one field of a mod to a value. A faulty field counts as not given.

use std::fmt::{self, Display};
use std::sync::Arc;

use mapc_spec::dungeon::closest;
use mapc_spec::tile::Shape;
use mapc_spec::{Property, Real, Value};

use super::fixes::Edit;
use super::glossary::{self, Notation};
use super::grammar::{self, Group, entries, is_blank, is_given, is_unset, squeeze, unwrap_lines};
use super::remarks::{Quoted, Remarks};
use super::vocabulary::{FONTS, whole_below};
use super::{escapes, tiles};
use crate::ir::{Channel, Signal};

const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

/// A value as it was written, and what messages call it.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) text: &'a str,
    name: &'a str,
    /// Its place in a group, and the `^`s that add such a group to a plain object.
    place: Option<(usize, &'static str)>,
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((index, marks)) => {
                write!(f, "the {} value after `{marks}`, `{}`,", ORDINALS[index], self.name)
            }
            None => write!(f, "`{}`", self.name),
        }
    }
}

impl<'a> Field<'a> {
    pub(super) fn named(name: &'a str, text: &'a str) -> Field<'a> {
        Field { text, name, place: None }
    }

    pub(super) fn of(
        group: &Group<'a>,
        marks: &'static str,
        index: usize,
        name: &'a str,
    ) -> Field<'a> {
        Field { text: group.field(index), name, place: Some((index, marks)) }
    }

    pub(super) fn number(self, remarks: &mut Remarks) -> Option<f64> {
        if is_unset(self.text) {
            return None;
        }
        let number = grammar::number_or_truth(self.text);
        let number = number.or_else(|| {
            self.refuse("bad-value", "a number", "write it as `5`, `-0.25` or `1e-9`", remarks)
        })?;
        self.finite(number, remarks)
    }

    pub(super) fn finite(self, number: f64, remarks: &mut Remarks) -> Option<f64> {
        if number.is_infinite() {
            let says =
                format_args!("{self} is {}, which is too large to compute with", Quoted(self.text));
            remarks
                .error("number-too-large", self.text, says)
                .hint("the largest number is about 1.79e308");
        }
        number.is_finite().then_some(number)
    }

    pub(super) fn flag(self, remarks: &mut Remarks) -> Option<bool> {
        Some(self.number(remarks)? != 0.0)
    }

    /// A whole number below `end`. `range` says what each one means.
    pub(super) fn choice(self, end: u32, range: &str, remarks: &mut Remarks) -> Option<u32> {
        let choice = whole_below(self.number(remarks)?, end);
        choice.or_else(|| {
            self.refuse("out-of-range", &format!("one of 0 to {}", end - 1), range, remarks)
        })
    }

    pub(super) fn refuse<T>(
        self,
        code: &'static str,
        expected: &str,
        hint: &str,
        remarks: &mut Remarks,
    ) -> Option<T> {
        let says = format_args!(
            "{self} is {}, which is not {expected}, so it is ignored",
            Quoted(self.text)
        );
        remarks.warn(code, self.text, says).hint(hint);
        None
    }

    /// What the field gives `property`, which is any but a picture.
    pub(super) fn value(self, property: Property, remarks: &mut Remarks) -> Option<Value> {
        use Property::*;
        let number = match property {
            _ if !is_given(self.text) => return None,
            Texts => return self.texts(remarks),
            Tiles => return self.tiles(remarks),
            Font => return self.font(remarks),
            Color => return self.colour_transform(remarks),
            TextColor | BackgroundColor => self.colour(remarks)?.into(),
            Surface => self
                .choice(
                    4,
                    "0 is the floor, 1 the ceiling, 2 the left wall and 3 the right wall",
                    remarks,
                )?
                .into(),
            Align => self.choice(3, "0 is left, 1 centred and 2 right", remarks)?.into(),
            CollectCoin => self.ticks(remarks)?,
            Alpha => self.number(remarks)?.clamp(0.0, 100.0),
            _ if glossary::notation(property) == Notation::Flag => self.flag(remarks)?.into(),
            _ => self.number(remarks)?,
        };
        Some(number.into())
    }

    fn ticks(self, remarks: &mut Remarks) -> Option<f64> {
        let ticks = self.number(remarks)?;
        if ticks.fract() != 0.0 {
            let says = format_args!(
                "{self} is {}, which is cut to {}",
                Quoted(self.text),
                Real::from(ticks.trunc())
            );
            remarks
                .warn("out-of-range", self.text, says)
                .hint("it counts whole ticks, 40 to the second");
        }
        Some(ticks.trunc())
    }

    fn texts(self, remarks: &mut Remarks) -> Option<Value> {
        let mut texts = Vec::new();
        for written in self.text.split(':') {
            remarks.spend(written)?;
            let (text, is_sound) = escapes::decode(&unwrap_lines(written));
            if !is_sound {
                let says = format_args!(
                    "a `%` in {} starts no character, and is shown as it is",
                    Quoted(written)
                );
                remarks
                    .warn("bad-escape", written, says)
                    .hint("an escape is `%2C` or `%u263A`; `%25` is a per cent sign");
            }
            texts.push(text.replace("\r\n", "\n").replace('\r', "\n").into());
        }
        Some(Value::Texts(texts.into()))
    }

    fn tiles(self, remarks: &mut Remarks) -> Option<Value> {
        let mut pattern = Vec::new();
        for (start, _) in self.text.char_indices().filter(|&(_, c)| !is_blank(c)) {
            remarks.spend(self.text)?;
            pattern.push(tiles::shape(&self.text[start..], "bad-pattern", remarks));
        }
        let numbers = pattern.iter().map(|shape| f64::from(shape.0).into());
        (pattern != [Shape::FULL]).then(|| Value::Numbers(numbers.collect()))
    }

    fn font(self, remarks: &mut Remarks) -> Option<Value> {
        let font = unwrap_lines(self.text);
        if !FONTS.contains(&&*font) {
            let says = format_args!("{self} is {}, which is drawn as `_sans`", Quoted(self.text));
            remarks
                .warn("unknown-font", self.text, says)
                .fix_each(|| Some(Edit::respell(self.text, closest(&font, FONTS)?)))
                .hint("the fonts are `_sans`, `_serif` and `_typewriter`");
        }
        (font != FONTS[0]).then(|| Value::from(&*font))
    }

    fn colour(self, remarks: &mut Remarks) -> Option<u32> {
        if is_unset(self.text) {
            return None;
        }
        let hint = "write up to six hexadecimal digits, as in `ff8000`";
        grammar::colour(self.text).or_else(|| self.refuse("bad-colour", "a colour", hint, remarks))
    }

    fn colour_transform(self, remarks: &mut Remarks) -> Option<Value> {
        const FORM: &str = "write a percentage and an offset for each of red, green, blue and opacity: `0.255.0.0.0.0.100.0` is flat red";
        if self.text.split('.').nth(7).is_none() {
            return self.refuse("bad-colour", "eight numbers", FORM, remarks);
        }
        let [parts @ .., surplus] = grammar::parts::<9>(self.text, '.');
        if is_given(surplus) {
            remarks
                .warn(
                    "bad-colour",
                    surplus,
                    format_args!("{self} has more than eight numbers; the rest are ignored"),
                )
                .hint(FORM);
        }
        let number = |part: &str| match grammar::number(part) {
            Some(number) => {
                Field { text: part, ..self }.finite(number, remarks).unwrap_or(0.0).trunc().into()
            }
            None => {
                let says = format_args!("a part of {self} is {}, which counts as 0", Quoted(part));
                remarks.warn("bad-colour", part, says).hint(FORM);
                Real::default()
            }
        };
        Some(Value::Numbers(parts.map(number).into()))
    }
}

/// The ids in four fields of a group, from `first` on: one list for each channel.
pub(super) fn signals(group: &Group, first: usize, remarks: &mut Remarks) -> Vec<Signal> {
    let lists =
        Channel::ALL.into_iter().zip(first..).map(|(channel, index)| (channel, group.field(index)));
    let ids = lists.flat_map(|(channel, list)| entries(list, '.').map(move |id| (channel, id)));
    ids.map_while(|(channel, id)| {
        remarks.spend(id)?;
        Some(Signal { channel, id: canonical_id(&squeeze(id)), span: remarks.span(id) })
    })
    .collect()
}

/// Integers that are equal are one id, however they are written.
pub(super) fn canonical_id(id: &str) -> Arc<str> {
    let digits = id.strip_prefix(['+', '-']).unwrap_or(id);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return id.into();
    }
    match digits.trim_start_matches('0') {
        "" => "0".into(),
        digits if id.starts_with('-') => format!("-{digits}").into(),
        digits => digits.into(),
    }
}

/// Warns of the fields of a group beyond those that it has `names` for.
pub(super) fn check_surplus(group: &Group, what: &str, names: &[&str], remarks: &mut Remarks) {
    let surplus = group.text.splitn(names.len() + 1, ',').nth(names.len()).unwrap_or_default();
    if entries(surplus, ',').any(|field| !is_unset(field)) {
        let says =
            format_args!("{what} has {} values, so {} is ignored", names.len(), Quoted(surplus));
        remarks
            .warn("surplus-text", surplus, says)
            .hint(format_args!("the values are `{}`", names.join(",")));
    }
}
