//! The changes that mend a slip for certain.

use mapc_spec::Property;

use super::glossary::{self, Notation};
use super::grammar::{self, Object, entries, is_blank, is_given, parts, trim};
use super::objects::field_count;
use super::records::offset;
use super::slots::Slot;
use crate::diagnostic::excerpt;

/// New text in place of a slice of the source.
pub(super) struct Edit<'a> {
    pub(super) title: String,
    pub(super) old: &'a str,
    pub(super) new: String,
}

impl<'a> Edit<'a> {
    fn new(title: impl Into<String>, old: &'a str, new: impl Into<String>) -> Edit<'a> {
        Edit { title: title.into(), old, new: new.into() }
    }

    pub(super) fn respell(field: &'a str, meant: impl Into<String>) -> Edit<'a> {
        let meant = meant.into();
        Edit::new(format!("Change to `{}`", excerpt(&meant)), trim(field), meant)
    }

    pub(super) fn append(
        title: impl Into<String>,
        to: &'a str,
        new: impl Into<String>,
    ) -> Edit<'a> {
        let to = trim(to);
        Edit::new(title, &to[to.len()..], new)
    }
}

/// Base fields that are as many as `needed` if blanks divide them too: `60 564`.
pub(super) fn missing_commas(base: &str, needed: usize) -> Option<Edit<'_>> {
    let values = base.split(|c| c == ',' || is_blank(c)).filter(|value| !value.is_empty());
    let values = Vec::from_iter(values.take(needed + 1));
    let is_whole =
        values.len() == needed && values.iter().all(|value| grammar::number(value).is_some());
    is_whole.then(|| Edit::new("Put commas between the values", trim(base), values.join(",")))
}

/// An object whose last value runs into the code of the next: `5^60,564 0^90,540`.
pub(super) fn missing_bang<'a>(object: &Object<'a>) -> Option<Edit<'a>> {
    let needed = Some(object.own.count()).filter(|&count| count > 1)?;
    let (value, code) = object.base.fields().last()?.rsplit_once(is_blank)?;
    // Only a guard may have an own group after a value of several digits, which a line end can split.
    let has_own_group = trim(object.code) == "4" && object.base.count() == 2;
    let is_next =
        field_count(grammar::number(code)?) == Some(needed) && grammar::number(value).is_some();
    (is_next && !has_own_group).then(|| Edit::new("Add the `!`", code, format!("!{code}")))
}

/// A number that runs into the next entry: `2 g,1` or `2,g,1`.
pub(super) fn missing_semicolon(property: Property, value: &str) -> Option<Edit<'_>> {
    let value = trim(value);
    let (number, rest) = value.split_once(|c| c == ',' || is_blank(c))?;
    let is_number = matches!(glossary::notation(property), Notation::Number | Notation::Flag);
    let is_next = grammar::number_or_truth(number).is_some() && Slot::of(rest).is_some();
    let comma = usize::from(value[number.len()..].starts_with(','));
    let old = &value[number.len()..number.len() + comma];
    (is_number && is_next).then(|| Edit::new("Add the `;`", old, ";"))
}

/// A listener that stands in the place of a path.
pub(super) fn one_caret_less<'a>(object: &Object<'a>) -> Option<Edit<'a>> {
    let start = offset(object.text, object.listener.text);
    let old = object.text.get(start..offset(object.text, object.path.text))?;
    Some(Edit::new("Remove one `^`", old, ""))
}

/// Takes out an entry of the mods, with its `;`.
pub(super) fn without_entry<'a>(entry: &'a str, file: &'a str) -> Edit<'a> {
    let start = offset(file, entry);
    let after = &file[start + entry.len()..];
    let next = after.trim_start_matches(is_blank).strip_prefix(';');
    let end = file.len() - next.map_or(after, |next| next.trim_start_matches(is_blank)).len();
    Edit::new("Remove the earlier entry", &file[start..end], "")
}

/// Moves the last slot of `data` from after `bars` bars to where it belongs, if `entry` opens it and
/// all its entries are of one sort.
pub(super) fn bars<'a>(data: &'a str, entry: &str, bars: usize, meant: Slot) -> Option<Edit<'a>> {
    let [_, slots @ ..] = parts::<9>(data, '|');
    let (list, needed) = (slots[bars], meant as usize);
    let is_first = entries(list, ';').next().is_some_and(|first| std::ptr::eq(first, entry));
    let is_alone =
        (needed.min(bars)..slots.len()).all(|slot| slot == bars || !is_given(slots[slot]));
    if !is_first || !is_alone || entries(list, ';').any(|entry| Slot::of(entry) != Some(meant)) {
        return None;
    }
    let old = &data[offset(data, slots[needed.min(bars)])..offset(data, list)];
    let title = format!("Put it {needed} bars after the objects");
    Some(Edit::new(title, old, "|".repeat(needed.saturating_sub(bars))))
}
