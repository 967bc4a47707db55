//! From the text of one field of a mod to a value. A faulty field counts as not given.

use std::fmt::{self, Display};

use mapc_spec::dungeon::closest;
use mapc_spec::tile::Shape;
use mapc_spec::{Property, Real, Value};

use super::remarks::{Edit, Remarks};
use super::tiles;
use crate::frontend::nreality::glossary::{self, Notation, Term};
use crate::frontend::nreality::syntax::grammar::{self, is_unset};
use crate::frontend::nreality::syntax::{Group, Object, Text, escapes, is_given, unwrap_lines};
use crate::frontend::nreality::vocabulary::{FONTS, whole_below};

const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

/// A value as it was written, and what messages call it.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) text: Text<'a>,
    pub(super) name: &'static str,
    /// Its group and its place in that, if it is an object's.
    pub(super) place: Option<(Group, usize)>,
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((group, index)) = self.place else { return write!(f, "`{}`", self.name) };
        let marks = "^".repeat(group as usize - Group::Base as usize);
        write!(f, "the {} value after `{marks}`, `{}`,", ORDINALS[index], self.name)
    }
}

impl<'a> Field<'a> {
    pub(super) fn named(name: &'static str, text: Text<'a>) -> Field<'a> {
        Field { text, name, place: None }
    }

    pub(super) fn of(object: &Object<'a>, group: Group, index: usize) -> Field<'a> {
        let name = object.term(group, index).map_or("", Term::name);
        Field { text: object.field(group, index), name, place: Some((group, index)) }
    }

    /// Warns that it is faulty, in words that follow "which".
    fn warn(self, code: &'static str, fault: impl Display, hint: &str, remarks: &mut Remarks) {
        let text = self.text;
        remarks.warn(code, text, format_args!("{self} is {text}, which {fault}")).hint(hint);
    }

    pub(super) fn refuse<T>(
        self,
        code: &'static str,
        form: &str,
        hint: &str,
        remarks: &mut Remarks,
    ) -> Option<T> {
        self.warn(code, format_args!("is not {form}, so it is ignored"), hint, remarks);
        None
    }

    pub(super) fn number(self, remarks: &mut Remarks) -> Option<f64> {
        let hint = "write it as `5`, `-0.25` or `1e-9`";
        match grammar::number_or_truth(&self.text) {
            Some(number) => self.finite(number, remarks),
            None if is_unset(&self.text) => None,
            None => self.refuse("bad-value", "a number", hint, remarks),
        }
    }

    pub(super) fn finite(self, number: f64, remarks: &mut Remarks) -> Option<f64> {
        if number.is_infinite() {
            let says = format_args!("{self} is {}, which is too large to compute with", self.text);
            let hint = "the largest number is about 1.79e308";
            remarks.error("number-too-large", self.text, says).hint(hint);
        }
        number.is_finite().then_some(number)
    }

    pub(super) fn flag(self, remarks: &mut Remarks) -> Option<bool> {
        Some(self.number(remarks)? != 0.0)
    }

    /// A whole number below `end`. `range` says what each one means.
    pub(super) fn choice(self, end: u32, range: &str, remarks: &mut Remarks) -> Option<f64> {
        let choice = whole_below(self.number(remarks)?, end).map(f64::from);
        let form = || format!("one of 0 to {}", end - 1);
        choice.or_else(|| self.refuse("out-of-range", &form(), range, remarks))
    }

    /// What the field gives `property`, which is any but a picture.
    pub(super) fn value(self, property: Property, remarks: &mut Remarks) -> Option<Value> {
        const SURFACES: &str =
            "0 is the floor, 1 the ceiling, 2 the left wall and 3 the right wall";
        let number = match (glossary::notation(property), property) {
            _ if !is_given(&self.text) => return None,
            (Notation::Texts, _) => return self.texts(remarks),
            (Notation::Tiles, _) => return self.tiles(remarks),
            (Notation::Font, _) => return self.font(remarks),
            (Notation::ColourTransform, _) => return self.colour_transform(remarks),
            (Notation::Colour, _) => self.colour(remarks)?.into(),
            (Notation::Flag, _) => self.flag(remarks)?.into(),
            (_, Property::Surface) => self.choice(4, SURFACES, remarks)?,
            (_, Property::Align) => self.choice(3, "0 is left, 1 centred and 2 right", remarks)?,
            (_, Property::CollectCoin) => self.ticks(remarks)?,
            (_, Property::Alpha) => self.number(remarks)?.clamp(0.0, 100.0),
            _ => self.number(remarks)?,
        };
        Some(number.into())
    }

    fn ticks(self, remarks: &mut Remarks) -> Option<f64> {
        let ticks = self.number(remarks)?;
        if ticks.fract() != 0.0 {
            let fault = format_args!("is cut to {}", Real::from(ticks.trunc()));
            self.warn("out-of-range", fault, "it counts whole ticks, 40 to the second", remarks);
        }
        Some(ticks.trunc())
    }

    fn texts(self, remarks: &mut Remarks) -> Option<Value> {
        let mut texts = Vec::new();
        for written in self.text.split(':') {
            remarks.spend(written)?;
            let (text, is_sound) = escapes::decode(&unwrap_lines(&written));
            if !is_sound {
                let says =
                    format_args!("a `%` in {written} starts no character, and is shown as it is");
                let hint = "an escape is `%2C` or `%u263A`; `%25` is a per cent sign";
                remarks.warn("bad-escape", written, says).hint(hint);
            }
            texts.push(text.replace("\r\n", "\n").replace('\r', "\n").into());
        }
        Some(Value::Texts(texts.into()))
    }

    fn tiles(self, remarks: &mut Remarks) -> Option<Value> {
        let mut pattern = Vec::new();
        for symbol in self.text.symbols() {
            remarks.spend(self.text)?;
            pattern.push(tiles::shape(symbol, "bad-pattern", remarks));
        }
        let numbers = pattern.iter().map(|shape| f64::from(shape.0).into());
        (pattern != [Shape::FULL]).then(|| Value::Numbers(numbers.collect()))
    }

    fn font(self, remarks: &mut Remarks) -> Option<Value> {
        let font = unwrap_lines(&self.text);
        if !FONTS.contains(&&*font) {
            let says = format_args!("{self} is {}, which is drawn as `_sans`", self.text);
            remarks
                .warn("unknown-font", self.text, says)
                .fix_each(|| Some(Edit::respell(self.text, closest(&font, FONTS)?)))
                .hint("the fonts are `_sans`, `_serif` and `_typewriter`");
        }
        (font != FONTS[0]).then(|| Value::from(&*font))
    }

    fn colour(self, remarks: &mut Remarks) -> Option<u32> {
        if is_unset(&self.text) {
            return None;
        }
        let hint = "write up to six hexadecimal digits, as in `ff8000`";
        grammar::colour(&self.text).or_else(|| self.refuse("bad-colour", "a colour", hint, remarks))
    }

    fn colour_transform(self, remarks: &mut Remarks) -> Option<Value> {
        const FORM: &str = "write a percentage and an offset for each of red, green, blue and opacity: `0.255.0.0.0.0.100.0` is flat red";
        if self.text.split('.').nth(7).is_none() {
            return self.refuse("bad-colour", "eight numbers", FORM, remarks);
        }
        let [parts @ .., surplus] = self.text.parts::<9>('.');
        if is_given(&surplus) {
            let says = format_args!("{self} has more than eight numbers; the rest are ignored");
            remarks.warn("bad-colour", surplus, says).hint(FORM);
        }
        let numbers = parts.map(|text| {
            let number = grammar::number(&text).unwrap_or_else(|| {
                let says = format_args!("a part of {self} is {text}, which counts as 0");
                remarks.warn("bad-colour", text, says).hint(FORM);
                0.0
            });
            Real::from(Field { text, ..self }.finite(number, remarks).unwrap_or(0.0).trunc())
        });
        Some(Value::Numbers(numbers.into()))
    }
}

/// Warns of the fields of a group beyond those that the object has.
pub(super) fn check_surplus(object: &Object, group: Group, what: &str, remarks: &mut Remarks) {
    let names = Vec::from_iter(object.terms(group).map(|(_, term)| term.name()));
    let count = names.len();
    let surplus = object.group(group).splitn(count + 1, ',').nth(count).unwrap_or_default();
    if !surplus.split(',').all(|field| is_unset(&field)) {
        let says = format_args!("{what} has {count} values, so {surplus} is ignored");
        let hint = format_args!("the values are `{}`", names.join(","));
        remarks.warn("surplus-text", surplus, says).hint(hint);
    }
}
