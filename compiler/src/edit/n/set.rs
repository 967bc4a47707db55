//! Setting one field of a form.

use mapc_spec::{Property, Value};

use super::draft::Draft;
use super::form::{self, Home, NEXT_TEXT, Row};
use super::place;
use crate::diagnostic::capitalised;
use crate::edit::change::Refusal;
use crate::frontend::nreality::glossary::{Notation, Term};
use crate::frontend::nreality::syntax::{
    EntryId, Group, Side, Slot, Text, escapes, grammar, is_given, is_tile, squeeze,
};
use crate::frontend::nreality::vocabulary::{noun, own_fields};
use crate::frontend::nreality::write;

pub(super) fn field(
    draft: &mut Draft,
    thing: Option<EntryId>,
    field: &str,
    value: &str,
) -> Result<(), Refusal> {
    let mut rows = form::sections(draft.record, thing).into_iter().flat_map(|part| part.rows);
    let row = rows.find(|row| row.field.id == field);
    let row = row.ok_or_else(|| Refusal::new(format!("it has no field `{field}`")))?;
    if row.field.value == value {
        return Ok(());
    }
    let text = written(&row, thing.map_or(Slot::Objects, |id| id.slot), value)
        .map_err(|rule| Refusal::new(format!("the {} {rule}", row.term.label())))?;
    match (row.home, thing) {
        (Home::Head(index), _) => draft.set_title(index, &text),
        (Home::Slot(slot), _) => {
            let old = draft.entries(slot).next().map(|(id, _)| id);
            let id = old.unwrap_or_else(|| draft.push((slot, String::new())));
            draft.replace(id, text);
        }
        (Home::Mod(number, property), _) => set_mod(draft, number, property, &text),
        (Home::Icon(number, index), _) => set_icon(draft, number, index, &text)?,
        (Home::Field(group, index), Some(id)) => {
            draft.set(id, group, index, &text);
            follow_kind(draft, id)?;
            if group == Group::Base {
                place::keep_path_closed(draft, id);
            }
        }
        (Home::Field(..), None) => {}
    }
    Ok(())
}

/// A typed value as the level has it, or the rule that it breaks. `slot` is that of the thing.
fn written(row: &Row, slot: Slot, value: &str) -> Result<String, String> {
    let (notation, trimmed) = (row.term.notation(), Text::new(value).trim().raw);
    let is_needed = matches!(row.home, Home::Field(group, _) if group <= Group::Base);
    let need = |holds: bool, rule: &str| {
        // A level's text ignores blanks, but whoever types `1 5` does not mean 15.
        let words = Vec::from_iter(Text::new(value).words());
        let is_broken = |pair: &[Text]| {
            pair[0].ends_with(char::is_alphanumeric) && pair[1].starts_with(char::is_alphanumeric)
        };
        let holds = holds && (notation == Notation::Tiles || !words.windows(2).any(is_broken));
        if holds { Ok(squeeze(value).into()) } else { Err(format!("must be {rule}")) }
    };
    let is_reserved = |mark: char| match row.home {
        // The fields of a head are counted from its end, so only the name can have a `#`.
        Home::Head(index) => index > 0 && mark == '#',
        Home::Slot(slot) => write::is_reserved(mark, slot),
        Home::Mod(..) | Home::Icon(..) => write::is_reserved(mark, Slot::ObjectMods),
        Home::Field(..) => write::is_reserved(mark, slot),
    };
    let is_number = |text: &str| grammar::number(text).is_some_and(f64::is_finite);
    match notation {
        Notation::Flag if is_needed && trimmed.is_empty() => Ok("0".into()),
        _ if trimmed.is_empty() && !is_needed => Ok(String::new()),
        Notation::Number | Notation::Flag | Notation::Choice(_) => {
            need(is_number(value), "a number, such as `5` or `-0.25`")
        }
        Notation::Colour => {
            let rgb = grammar::colour(trimmed.trim_start_matches('#'));
            rgb.map(|rgb| write::value(notation, &f64::from(rgb).into()))
                .ok_or("must be six hexadecimal digits".into())
        }
        Notation::ColourTransform => need(
            value.split('.').count() == 8 && value.split('.').all(is_number),
            "eight whole numbers joined by `.`",
        ),
        Notation::Rectangle => {
            need(grammar::rectangle(value).is_some(), "two corners, as in `24.24:120.96`")
        }
        Notation::Tiles => need(squeeze(value).chars().all(is_tile), "tiles from `0` to `Q`"),
        Notation::Texts => Ok(write::value(
            notation,
            &Value::Texts(value.split(NEXT_TEXT).map(Into::into).collect()),
        )),
        Notation::Address if !value.contains('/') => file_address(value.trim_end()),
        _ => match trimmed.chars().find(|&mark| is_reserved(mark) || mark.is_control()) {
            Some(mark) => Err(format!("cannot have `{}` in it", mark.escape_debug())),
            None => Ok(trimmed.to_owned()),
        },
    }
}

/// The address of a file, from its name and perhaps a filter: `fog.png?3`.
fn file_address(typed: &str) -> Result<String, String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let filter = typed.rfind('?').filter(|&at| is_number(&typed[at + 1..]));
    let (name, filter) = typed.split_at(filter.unwrap_or(typed.len()));
    let address = escapes::address(name);
    match escapes::file_name(&address) {
        Some(_) => Ok(address + filter),
        None => Err("must be a file's name, with no `:`, `\\` or line end in it".into()),
    }
}

/// Leaves one entry for the property, in the place of the one that won, or none for no value.
fn set_mod(draft: &mut Draft, number: u32, property: Property, text: &str) {
    let mut entries = form::mod_entries(draft.record, number, property);
    if !text.is_empty() {
        match entries.pop_if(|(_, winner)| !winner.value.is_empty()) {
            Some((id, it)) => draft.replace(
                id,
                it.text.at(it.text.start..it.value.trim().start).raw.to_owned() + text,
            ),
            None => _ = draft.push(write::mod_entry(number, property, text)),
        }
    }
    for (id, _) in entries {
        draft.replace(id, String::new());
    }
}

/// `index` is 0 for the x of its offset, 1 for the y and 2 for its address.
fn set_icon(draft: &mut Draft, number: u32, index: usize, text: &str) -> Result<(), Refusal> {
    let record = draft.record;
    let value = |property| form::mod_value(record, number, property).map(|value| value.raw);
    let icon = Text::new(value(Property::Icon).unwrap_or("-12^-12^"));
    let mut icon = icon.parts::<3>('^').map(|part| part.raw);
    icon[index] = if text.is_empty() && index < 2 { "0" } else { text };
    let is_gone = icon[2].is_empty();
    if is_gone && index < 2 {
        return Err(Refusal::new("choose the icon's image first"));
    }
    set_mod(draft, number, Property::Icon, &if is_gone { String::new() } else { icon.join("^") });
    // An icon is drawn at the object's size taken as a percentage, unless the scales say 100.
    for scale in [Property::XScale, Property::YScale] {
        match (value(Property::Icon), value(scale)) {
            (None, None) if !is_gone => set_mod(draft, number, scale, "100"),
            (_, Some("100")) if is_gone => set_mod(draft, number, scale, ""),
            _ => {}
        }
    }
    Ok(())
}

/// A base field may have made another kind of an object. The values of its own group move to their
/// places in that kind, and must all have one. The old kind's mods stay, in case it comes back.
fn follow_kind(draft: &mut Draft, id: EntryId) -> Result<(), Refusal> {
    let new = draft.object(id).map(|object| object.kind);
    let Some((old, new)) = draft.record.object(id).zip(new) else { return Ok(()) };
    if old.kind == new || old.can_be(Side::Sender) {
        return Ok(());
    }
    let (old_fields, new_fields) = (own_fields(old.kind), own_fields(new));
    let is_lost = |&(index, field): &(usize, &Property)| {
        is_given(&old.field(Group::Own, index)) && !new_fields.contains(field)
    };
    let label = |(_, &field)| capitalised(&Term::Property(old.kind, field).label());
    let lost = Vec::from_iter(old_fields.iter().enumerate().filter(is_lost).map(label));
    if !lost.is_empty() {
        let (kind, lost) = (noun(new), lost.join(", "));
        return Err(Refusal::new(format!(
            "the {kind} lacks these fields; empty them first: {lost}"
        )));
    }
    for index in 0..old_fields.len().max(new_fields.len()) {
        let place = old_fields.iter().position(|field| new_fields.get(index) == Some(field));
        let value = place.map_or("", |place| old.field(Group::Own, place).raw);
        draft.set(id, Group::Own, index, value);
    }
    Ok(())
}
