//! Tells which slot an entry belongs in, for authors who miscount the bars.

use mapc_spec::Property;

use super::remarks::{Edit, Remarks};
use crate::frontend::nreality::syntax::{Record, Slot, Text, grammar, is_given, squeeze};

/// The list whose entries have this shape, if it clearly has one's.
pub(super) fn home(entry: Text) -> Option<Slot> {
    let [first, second, _] = entry.parts(',');
    let is_name =
        |text: &str| squeeze(text).starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if first.contains('^') {
        Some(Slot::Areas)
    } else if grammar::number(&first).is_some() && is_name(&second) {
        Some(Slot::ObjectMods)
    } else {
        let has_number = grammar::number_or_truth(&second.until('.')).is_some();
        (is_name(&first) && has_number).then_some(Slot::PlayerMods)
    }
}

/// What an entry of a list of mods or areas is called, and its form.
fn described(list: Slot) -> (&'static str, &'static str) {
    match list {
        Slot::ObjectMods => ("an object mod", "number,property,value"),
        Slot::PlayerMods => ("a player mod", "property,value"),
        _ => ("an area", "number^x0.y0:x1.y1^start,stop,on,off"),
    }
}

fn bars_after_objects(slot: Slot) -> usize {
    slot as usize - Slot::Objects as usize
}

/// Warns of an entry of `slot` that has the shape of another list's.
pub(super) fn misplaced(
    record: &Record,
    entry: Text,
    slot: Slot,
    result: &str,
    remarks: &mut Remarks,
) {
    let Some(meant) = home(entry) else { return };
    let [bars, needed] = [slot, meant].map(bars_after_objects);
    let says = format_args!("{entry} is {} in the wrong slot, {result}", described(meant).0);
    let hint = format_args!("it belongs {needed} bars after the objects, and stands after {bars}");
    remarks.warn("wrong-slot", entry, says).fix(|| moved(record, entry, slot, meant)).hint(hint);
}

/// Moves the last slot to where it belongs, if `entry` opens it and all its entries are of one sort.
fn moved(record: &Record, entry: Text, slot: Slot, meant: Slot) -> Option<Edit> {
    let (list, first) = (record.slot(slot), slot.min(meant));
    let is_blank = |&other: &Slot| other == slot || !is_given(&record.slot(other));
    let is_certain = list.entries(';').next() == Some(entry)
        && Slot::ALL[first as usize..].iter().all(is_blank)
        && list.entries(';').all(|entry| home(entry) == Some(meant));
    let title = format!("Put it {} bars after the objects", bars_after_objects(meant));
    let bars = "|".repeat(meant as usize - first as usize);
    is_certain.then(|| Edit::new(title, record.slot(first).start..list.start, bars))
}

/// Warns of an entry of `slot` that is not whole, and may be another's.
pub(super) fn refuse(record: &Record, entry: Text, slot: Slot, remarks: &mut Remarks) {
    if home(entry).is_some_and(|meant| meant != slot) {
        return misplaced(record, entry, slot, "so it is ignored", remarks);
    }
    let says = format_args!("{entry} is not of the form `{}`, so it is ignored", described(slot).1);
    let hint = "join entries with `;`; object mods stand 4 bars after the objects, player mods 5 and areas 6";
    remarks.warn("bad-entry", entry, says).hint(hint);
}

/// A slot of free text, unless it is blank or, with a warning, holds mods instead.
pub(super) fn free_text<'a>(
    record: &Record<'a>,
    slot: Slot,
    remarks: &mut Remarks,
) -> Option<Text<'a>> {
    let text = Some(record.slot(slot)).filter(|text| is_given(text))?;
    let entry = text.entries(';').next().unwrap_or_default();
    let is_property = |index: usize| {
        let name = squeeze(entry.parts::<3>(',')[index].raw);
        Property::ALL.iter().any(|property| property.name().eq_ignore_ascii_case(&name))
    };
    let holds_mods = home(entry).is_some_and(|meant| match meant {
        Slot::ObjectMods => is_property(1),
        Slot::PlayerMods => is_property(0),
        _ => meant.object(entry).and_then(|area| area.corners()).is_some(),
    });
    if holds_mods {
        misplaced(record, entry, slot, "so the slot is ignored", remarks);
    }
    (!holds_mods).then_some(text)
}

pub(super) fn check_surplus(record: &Record, remarks: &mut Remarks) {
    let (surplus, last) = (record.slot(Slot::Surplus), bars_after_objects(Slot::Areas));
    if surplus.entries('|').next().is_some() {
        let says = format_args!("a level has eight slots, so {surplus} is ignored");
        let hint = format_args!("the last slot, the areas, stands {last} bars after the objects");
        remarks.warn("surplus-text", surplus, says).hint(hint);
    }
}
