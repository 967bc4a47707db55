//! The changes that mend a slip for certain.

use super::remarks::Edit;
use super::slots;
use crate::frontend::nreality::glossary::Notation;
use crate::frontend::nreality::syntax::{Entry, Group, Text, grammar, is_blank};

/// Base fields that are as many as `needed` if blanks divide them too: `60 564`.
pub(super) fn missing_commas(base: Text, needed: usize) -> Option<Edit> {
    let values = base.split(',').flat_map(Text::words).map(|value| value.raw);
    let values = Vec::from_iter(values.take(needed + 1));
    let is_whole =
        values.len() == needed && values.iter().all(|value| grammar::number(value).is_some());
    is_whole.then(|| Edit::new("Put commas between the values", base, values.join(",")))
}

/// An object whose last value runs into the code of the next: `5^60,564 0^90,540`.
pub(super) fn missing_bang(entry: &Entry) -> Option<Edit> {
    let needed = Some(entry.count(Group::Own)).filter(|&count| count > 1)?;
    let last = entry.group(Group::Base).split(',').last()?.trim();
    let (value, code) = last.raw.rsplit_once(is_blank)?;
    // Only a guard may have an own group after a value of several digits, which a line end can split.
    let has_own_group = entry.group(Group::Code).trim().raw == "4" && entry.count(Group::Base) == 2;
    let is_next =
        grammar::code_row(code)?.fields.len() == needed && grammar::number(value).is_some();
    let old = last.skip(last.len() - code.len());
    (is_next && !has_own_group).then(|| Edit::new("Add the `!`", old, format!("!{code}")))
}

/// A number that runs into the next entry: `2 g,1` or `2,g,1`.
pub(super) fn missing_semicolon(notation: Notation, value: Text) -> Option<Edit> {
    let rest = value.trim().skip(value.trim().find(|c| c == ',' || is_blank(c))?);
    let next = rest.after(',').unwrap_or(rest);
    let is_number = matches!(notation, Notation::Number | Notation::Flag)
        && grammar::number_or_truth(&value.at(value.start..rest.start)).is_some();
    let is_next = is_number && slots::home(next).is_some();
    is_next.then(|| Edit::new("Add the `;`", rest.start..next.start, ";"))
}

/// Takes an entry of the mods out of a level's data, with its `;`.
pub(super) fn without_entry(entry: Text, data: Text) -> Edit {
    let next = data.at(entry.end()..data.end()).trim_start().after(';');
    let end = next.map_or(entry.end(), |next| next.trim_start().start);
    Edit::new("Remove the earlier entry", entry.start..end, "")
}
