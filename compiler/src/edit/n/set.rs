//! Setting one field of a form.

use mapc_spec::{Property, Value};

use super::draft::Draft;
use super::form::{self, Home, NEXT_TEXT, Row};
use super::wiring;
use crate::edit::change::Refusal;
use crate::frontend::nreality::glossary::Notation;
use crate::frontend::nreality::syntax::{
    EntryId, Group, Side, Slot, Text, escapes, grammar, is_tile, squeeze,
};
use crate::frontend::nreality::vocabulary::own_fields;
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
            follow_kind(draft, id);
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
        Notation::Address if !value.contains('/') => Ok(escapes::encode(trimmed)),
        _ => match trimmed.chars().find(|&mark| is_reserved(mark) || mark.is_control()) {
            Some(mark) => Err(format!("cannot have `{}` in it", mark.escape_debug())),
            None => Ok(trimmed.to_owned()),
        },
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

/// A base field may have made another kind of an object, to which its old own group and the old
/// kind's mods mean nothing. Fields that both kinds have move to their new places.
fn follow_kind(draft: &mut Draft, id: EntryId) {
    let new = draft.object(id).map(|object| object.owner());
    let Some((old, new)) = draft.record.object(id).zip(new) else { return };
    if old.owner() == new || old.can_be(Side::Sender) {
        return;
    }
    let (old_fields, new_fields) = (own_fields(old.kind), own_fields(new.kind));
    for index in 0..old_fields.len().max(new_fields.len()) {
        let place = old_fields.iter().position(|field| new_fields.get(index) == Some(field));
        draft.set(
            id,
            Group::Own,
            index,
            place.map_or("", |place| old.field(Group::Own, place).raw),
        );
    }
    wiring::remove_unreached(draft);
}
