//! Tells which slot an entry belongs in, for authors who miscount the bars.

use mapc_spec::Property;

use super::fixes;
use super::grammar::{self, entries, parts, squeeze};
use super::remarks::{Quoted, Remarks};

/// The slots that hold lists, each as the number of bars between it and the objects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    ObjectMods = 4,
    PlayerMods = 5,
    Areas = 6,
}

impl Slot {
    /// The slot whose entries have this shape, if it clearly has one's.
    pub(super) fn of(entry: &str) -> Option<Slot> {
        let [first, second, _] = parts(entry, ',');
        let is_name =
            |text: &str| squeeze(text).starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        if first.contains('^') {
            Some(Slot::Areas)
        } else if grammar::number(first).is_some() && is_name(second) {
            Some(Slot::ObjectMods)
        } else {
            (is_name(first) && grammar::number_or_truth(parts::<2>(second, '.')[0]).is_some())
                .then_some(Slot::PlayerMods)
        }
    }

    /// Warns of an entry of this slot that stands after `bars` bars.
    pub(super) fn misplaced(self, entry: &str, bars: usize, result: &str, remarks: &mut Remarks) {
        let what = match self {
            Slot::ObjectMods => "an object mod",
            Slot::PlayerMods => "a player mod",
            Slot::Areas => "an area",
        };
        let says = format_args!("{} is {what} in the wrong slot, {result}", Quoted(entry));
        let needed = self as usize;
        let data = remarks.data;
        let fix = || fixes::bars(data, entry, bars, self);
        remarks.warn("wrong-slot", entry, says).fix(fix).hint(format_args!(
            "it belongs {needed} bars after the objects, and stands after {bars}"
        ));
    }

    /// Warns of an entry of this slot that is not whole, and may be another's.
    pub(super) fn refuse(self, entry: &str, remarks: &mut Remarks) {
        if let Some(other) = Slot::of(entry).filter(|&other| other != self) {
            return other.misplaced(entry, self as usize, "so it is ignored", remarks);
        }
        let form = match self {
            Slot::ObjectMods => "number,property,value",
            Slot::PlayerMods => "property,value",
            Slot::Areas => "number^x0.y0:x1.y1^start,stop,on,off",
        };
        let says = format_args!("{} is not of the form `{form}`, so it is ignored", Quoted(entry));
        let hint = "join entries with `;`; object mods stand 4 bars after the objects, player mods 5 and areas 6";
        remarks.warn("bad-entry", entry, says).hint(hint);
    }
}

/// Whether a slot of free text, `bars` bars after the objects, holds mods instead. If so, warns.
pub(super) fn holds_mods(text: &str, bars: usize, remarks: &mut Remarks) -> bool {
    let entry = entries(text, ';').next().unwrap_or_default();
    let is_property = |index: usize| {
        let name = squeeze(parts::<3>(entry, ',')[index]);
        Property::ALL.iter().any(|property| property.name().eq_ignore_ascii_case(&name))
    };
    let slot = Slot::of(entry).filter(|slot| match slot {
        Slot::ObjectMods => is_property(1),
        Slot::PlayerMods => is_property(0),
        Slot::Areas => grammar::rectangle(parts::<3>(entry, '^')[1]).is_some(),
    });
    slot.inspect(|slot| slot.misplaced(entry, bars, "so the slot is ignored", remarks)).is_some()
}
