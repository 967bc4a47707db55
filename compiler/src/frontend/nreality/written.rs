//! A level's text as its author laid it out, for the editors: slots, entries, groups and fields.
//!
//! Unlike lowering, this keeps what is blank, faulty or half typed, and says what each place is for.

use mapc_spec::{Kind, Owner};

use super::glossary::{self, CODES, Term};
use super::grammar::{self, is_blank, is_given, parts, trim};
use super::paths::{BY_LETTERS, MAZE_CHASE};
use super::records::TILE_COUNT;
use super::vocabulary::{self, DRONE_CODE, NINJA_NUMBER, is_door, own_fields, whole_below};
use crate::ir::Channel;

/// The slots, by the number of bars before each.
pub(crate) const TILES: usize = 0;
pub(crate) const OBJECTS: usize = 1;
pub(crate) const BACKGROUND: usize = 2;
pub(crate) const CATEGORY: usize = 4;
pub(crate) const OBJECT_MODS: usize = 5;
pub(crate) const PLAYER_MODS: usize = 6;
pub(crate) const AREAS: usize = 7;

/// What joins the entries of a slot. One that is no list cannot hold a bar, so it is one entry.
pub(crate) fn separator(slot: usize) -> char {
    match slot {
        OBJECTS => '!',
        OBJECT_MODS..=AREAS => ';',
        _ => '|',
    }
}

/// The entries of a slot that are not blank.
pub(crate) fn entries(data: &str, slot: usize) -> impl Iterator<Item = &str> {
    grammar::entries(data.split('|').nth(slot).unwrap_or_default(), separator(slot))
}

/// The text of each tile, column by column. There may be too few.
pub(crate) fn tiles(data: &str) -> impl Iterator<Item = &str> {
    parts::<2>(data, '|')[0].matches(|c| !is_blank(c)).take(TILE_COUNT)
}

/// The groups of an object, by the number of carets before each.
pub(crate) const CODE: usize = 0;
pub(crate) const BASE: usize = 1;
pub(crate) const OWN: usize = 2;
pub(crate) const LISTENER: usize = 3;
pub(crate) const PATH: usize = 4;

/// Those of an area, whose lists are in the place of a door's.
pub(crate) const CORNERS: usize = 1;
pub(crate) const SENDS: usize = OWN;

/// A field of an object or an area. One that is left off is blank.
pub(crate) fn field(entry: &str, group: usize, index: usize) -> &str {
    let field = entry.split('^').nth(group).and_then(|group| group.split(',').nth(index));
    trim(field.unwrap_or(&entry[entry.len()..]))
}

/// An area that sends nothing is a gate.
pub(crate) fn is_gate(area: &str) -> bool {
    !(0..Channel::ALL.len()).any(|channel| is_given(field(area, SENDS, channel)))
}

/// An object whose code is known.
#[derive(Clone, Copy)]
pub(crate) struct Object<'a> {
    pub(crate) text: &'a str,
    pub(crate) code: usize,
    pub(crate) owner: Owner,
}

impl<'a> Object<'a> {
    pub(crate) fn read(text: &'a str) -> Option<Object<'a>> {
        let code = whole_below(grammar::number(field(text, CODE, 0))?, CODES.len() as u32)?;
        let number = |index| grammar::number(field(text, BASE, index)).unwrap_or(f64::NAN);
        let is_set = |index| number(index).abs() > 0.0;
        let owner = match vocabulary::kind_of(code) {
            _ if code == DRONE_CODE => vocabulary::drone(number(4), is_set(3)),
            Some(Kind::Door) if is_set(6) => Kind::LockedDoor.into(),
            Some(Kind::Door) if is_set(3) => Kind::TrapDoor.into(),
            kind => kind?.into(),
        };
        Some(Object { text, code: code as usize, owner })
    }

    pub(crate) fn kind(&self) -> Kind {
        self.owner.kind
    }

    pub(crate) fn field(&self, group: usize, index: usize) -> &'a str {
        field(self.text, group, index)
    }

    /// A field's number, if it has a finite one.
    pub(crate) fn number(&self, group: usize, index: usize) -> Option<f64> {
        grammar::number_or_truth(self.field(group, index)).filter(|number| number.is_finite())
    }

    /// The kind of path that it follows, if any.
    pub(crate) fn path(&self) -> Option<u32> {
        let id = |group, index| whole_below(self.number(group, index)?, MAZE_CHASE + 1);
        let drone_path = id(BASE, 2).filter(|_| self.kind().is_drone());
        super::paths::id(id(PATH, 1), drone_path, self.field(PATH, 0))
            .filter(|&id| id >= BY_LETTERS || is_given(self.field(PATH, 1)))
    }

    /// What a field means, unless the object has no such field.
    pub(crate) fn term(&self, group: usize, index: usize) -> Option<Term> {
        let kind = self.kind();
        match group {
            BASE => CODES[self.code].1.get(index).map(Term::Placed),
            OWN if is_door(kind) => glossary::SENDS.get(index).map(Term::Placed),
            OWN => own_fields(kind).get(index).map(|&property| Term::Property(kind, property)),
            LISTENER => glossary::LISTENER.get(index).map(Term::Placed),
            PATH => {
                glossary::path_field(index, self.path().filter(|_| index > 2)).map(Term::Placed)
            }
            _ => None,
        }
    }
}

/// The objects of a level that have a known code, each with its place among all the entries.
pub(crate) fn objects(data: &str) -> impl Iterator<Item = (usize, Object<'_>)> {
    entries(data, OBJECTS)
        .enumerate()
        .filter_map(|(index, text)| Some((index, Object::read(text)?)))
}

/// An entry of the object mods or the player mods.
pub(crate) struct Mod<'a> {
    pub(crate) number: Option<u32>,
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
}

impl<'a> Mod<'a> {
    pub(crate) fn read(entry: &'a str, slot: usize) -> Mod<'a> {
        let [number, rest] = parts(entry, ',');
        let (number, rest) = match slot {
            PLAYER_MODS => (Some(NINJA_NUMBER), entry),
            _ => (mod_number(number), rest),
        };
        let [name, value] = parts(rest, ',').map(trim);
        Mod { number, name, value }
    }

    /// The property that it sets, if it is one of that number's.
    pub(crate) fn term(&self) -> Option<Term> {
        let name = grammar::squeeze(self.name);
        vocabulary::owners(self.number?).into_iter().find_map(|Owner { kind, .. }| {
            Some(Term::Property(kind, vocabulary::moddable_by_name(kind, &name)?))
        })
    }
}

pub(crate) fn mod_number(field: &str) -> Option<u32> {
    whole_below(grammar::number(field)?, u32::MAX)
}

/// A trigger id, where it is sent or heard.
pub(crate) struct Use<'a> {
    pub(crate) text: &'a str,
    /// The same for all ways of writing one id.
    pub(crate) id: std::sync::Arc<str>,
    pub(crate) channel: Channel,
    pub(crate) is_sent: bool,
    /// The slot of its entry, and that entry's place in it.
    pub(crate) entry: (usize, usize),
}

/// The group and the field of the ids that are sent, or heard, on a channel.
pub(crate) fn id_list(channel: Channel, is_sent: bool) -> (usize, usize) {
    if is_sent { (SENDS, channel as usize) } else { (LISTENER, channel as usize + 1) }
}

/// Every use of a trigger id in a level, in the order of the text.
pub(crate) fn uses(data: &str) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    for slot in [OBJECTS, AREAS] {
        for (index, entry) in entries(data, slot).enumerate() {
            if entry.split('^').nth(OWN).is_none() {
                continue;
            }
            let sends =
                slot == AREAS || Object::read(entry).is_some_and(|door| is_door(door.kind()));
            let sides = [sends.then_some(true), (slot == OBJECTS).then_some(false)];
            for is_sent in sides.into_iter().flatten() {
                for channel in Channel::ALL {
                    let (group, list) = id_list(channel, is_sent);
                    uses.extend(grammar::entries(field(entry, group, list), '.').map(|text| {
                        let id = super::values::canonical_id(&grammar::squeeze(text));
                        Use { text, id, channel, is_sent, entry: (slot, index) }
                    }));
                }
            }
        }
    }
    uses
}
