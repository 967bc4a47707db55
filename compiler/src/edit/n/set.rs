//! Setting one field of a form.

use mapc_spec::Property;

use super::draft::Draft;
use super::form::{self, Home, NEXT_TEXT, Row};
use super::things::Id;
use super::wiring;
use crate::edit::Refusal;
use crate::frontend::nreality::escapes;
use crate::frontend::nreality::glossary::Notation;
use crate::frontend::nreality::grammar::{self, parts, squeeze, trim};
use crate::frontend::nreality::records::{HEADER_END, is_tile, offset, unpadded};
use crate::frontend::nreality::vocabulary::{NINJA_NUMBER, is_door, own_fields};
use crate::frontend::nreality::written::{AREAS, BASE, OBJECT_MODS, OWN, Object, PLAYER_MODS};

pub(super) fn field(
    draft: &mut Draft,
    thing: Option<Id>,
    field: &str,
    value: &str,
) -> Result<(), Refusal> {
    let mut rows = form::sections(draft.record, thing).into_iter().flat_map(|part| part.rows);
    let row = rows.find(|row| row.field.id == field);
    let row = row.ok_or_else(|| Refusal::new(format!("it has no field `{field}`")))?;
    if row.field.value == value {
        return Ok(());
    }
    let text = written(&row, value)
        .map_err(|rule| Refusal::new(format!("the {} {rule}", row.term.label())))?;
    match (row.home, thing) {
        (Home::Head(index), _) => set_head(draft, index, &text),
        (Home::Slot(slot), _) => {
            let old = draft.entries(slot).next().map(|(id, _)| id);
            let id = old.unwrap_or_else(|| draft.push(slot, String::new()));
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

/// A typed value as the level has it, or the rule that it breaks.
fn written(row: &Row, value: &str) -> Result<String, String> {
    let (notation, trimmed) = (row.term.notation(), trim(value));
    let is_needed = matches!(row.home, Home::Field(group, _) if group <= BASE);
    let need = |holds: bool, rule: &str| {
        if holds { Ok(squeeze(value).into()) } else { Err(format!("must be {rule}")) }
    };
    let free = |marks: &str| match trimmed.chars().find(|&c| marks.contains(c) || c.is_control()) {
        Some(mark) => Err(format!("cannot have `{}` in it", mark.escape_debug())),
        None if trimmed.contains(HEADER_END) => Err(format!("cannot have `{HEADER_END}` in it")),
        None => Ok(trimmed.to_owned()),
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
            rgb.map(|rgb| format!("{rgb:06x}")).ok_or("must be six hexadecimal digits".into())
        }
        Notation::ColourTransform => need(
            value.split('.').count() == 8 && value.split('.').all(is_number),
            "eight whole numbers joined by `.`",
        ),
        Notation::Rectangle => {
            need(grammar::rectangle(value).is_some(), "two corners, as in `24.24:120.96`")
        }
        Notation::Tiles => need(squeeze(value).chars().all(is_tile), "tiles from `0` to `Q`"),
        Notation::Texts => {
            Ok(Vec::from_iter(value.split(NEXT_TEXT).map(escapes::encode)).join(":"))
        }
        Notation::Address if !value.contains('/') => Ok(escapes::encode(trimmed)),
        Notation::Address => free("|#$;"),
        Notation::Text => free("|#$"),
        _ => free("|#$;,^!"),
    }
}

fn set_head(draft: &mut Draft, index: usize, text: &str) {
    let record = draft.record;
    let mut fields = [record.name, record.author, record.category].map(unpadded);
    fields[index] = text.into();
    let whole = format!("${}#", fields.join("#"));
    match record.head {
        Some(head) if record.odd_head().is_none() => {
            let old = parts::<4>(&head[1..], '#')[index];
            draft.edit(record.span_of(trim(old)), text);
        }
        Some(head) => draft.edit(record.span_of(head), whole),
        None => {
            let data = record.span_of(record.data);
            draft.edit(data.start..data.start, whole);
            if !record.reading[data.end..].starts_with('#') {
                draft.edit(data.end..data.end, "#");
                if let Some(demo) = record.demo.map(|demo| record.span_of(demo).end) {
                    draft.edit(demo..demo, "#");
                }
            }
        }
    }
}

/// Leaves one entry for the property, in the place of the one that won, or none for no value.
fn set_mod(draft: &mut Draft, number: u32, property: Property, text: &str) {
    let mut entries = form::mod_entries(draft.record, number, property);
    if !text.is_empty() {
        let winner = entries.pop().filter(|(_, entry)| !entry.value.is_empty());
        match winner.and_then(|(id, entry)| Some((id, id.text(draft.record)?, entry.value))) {
            Some((id, entry, value)) => {
                draft.replace(id, [&entry[..offset(entry, value)], text].concat())
            }
            None if number == NINJA_NUMBER => {
                _ = draft.push(PLAYER_MODS, format!("{},{text}", property.name()))
            }
            None => _ = draft.push(OBJECT_MODS, format!("{number},{},{text}", property.name())),
        }
    }
    for (id, _) in entries {
        draft.replace(id, String::new());
    }
}

/// `index` is 0 for the x of its offset, 1 for the y and 2 for its address.
fn set_icon(draft: &mut Draft, number: u32, index: usize, text: &str) -> Result<(), Refusal> {
    let record = draft.record;
    let value =
        |property| form::mod_entries(record, number, property).pop().map(|(_, entry)| entry.value);
    let mut icon = parts::<3>(value(Property::Icon).unwrap_or("-12^-12^"), '^');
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
fn follow_kind(draft: &mut Draft, id: Id) {
    let new = Object::read(draft.entry(id)).filter(|_| id.slot != AREAS).map(|object| object.owner);
    let Some((old, new)) = id.object(draft.record).zip(new) else { return };
    if old.owner == new || is_door(new.kind) {
        return;
    }
    let (old_fields, new_fields) = (own_fields(old.kind()), own_fields(new.kind));
    for index in 0..old_fields.len().max(new_fields.len()) {
        let place = old_fields.iter().position(|field| new_fields.get(index) == Some(field));
        draft.set(id, OWN, index, place.map_or("", |place| old.field(OWN, place)));
    }
    wiring::remove_unreached(draft);
}
