//! The upper nodes of the tree: the parts of a file, and the slots and entries of a level.

use std::collections::BTreeSet;
use std::sync::Arc;

use mapc_spec::Property;

use super::grammar;
use super::object::{Entry, Object, Side};
use super::text::{Text, squeeze};
use crate::diagnostic::Span;
use crate::frontend::nreality::geometry::TILE_COUNT;
use crate::frontend::nreality::glossary::Term;
use crate::frontend::nreality::vocabulary::{self, NINJA_NUMBER};
use crate::ir::Channel;

/// One part of a file. The parts follow each other and leave nothing out.
pub(crate) struct Part<'a> {
    pub(crate) text: Text<'a>,
    pub(crate) content: Content<'a>,
}

pub(crate) enum Content<'a> {
    Level(Box<Record<'a>>),
    /// What is left of a level that cannot be read.
    Broken,
    /// An N++ level.
    OtherGame,
    Header,
    Prose,
    /// Prose that opens with a `$`, in a file of records.
    StrayDollar,
}

impl<'a> Part<'a> {
    /// Whether it is listed as a level, sound or faulty.
    pub(crate) fn is_level(&self) -> bool {
        matches!(self.content, Content::Level(_) | Content::Broken | Content::OtherGame)
    }

    pub(crate) fn into_record(self) -> Option<Record<'a>> {
        if let Content::Level(record) = self.content { Some(*record) } else { None }
    }
}

/// `$name#author#type#data#demo#`, or bare data.
pub(crate) struct Record<'a> {
    /// What the rest is a part of: the file, or a copy with the same offsets and its escapes undone.
    pub(crate) reading: Text<'a>,
    /// All of it, with its demo and its closing `#`.
    pub(crate) span: Span,
    /// From the `$` to the data. Bare data has none.
    pub(crate) head: Option<Text<'a>>,
    /// The name, the author and the type. A name may come from the line above the head.
    pub(crate) title: [Text<'a>; 3],
    pub(crate) data: Text<'a>,
    pub(crate) demo: Option<Text<'a>>,
    /// The first escape of HTML or Markdown that was undone.
    pub(crate) escape: Option<Text<'a>>,
}

/// The slots of a level's data, by the number of bars before each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    Tiles,
    Objects,
    Background,
    Foreground,
    Category,
    ObjectMods,
    PlayerMods,
    Areas,
    /// Whatever follows an eighth bar.
    Surplus,
}

impl Slot {
    pub(crate) const ALL: [Slot; 9] = {
        use Slot::*;
        [Tiles, Objects, Background, Foreground, Category, ObjectMods, PlayerMods, Areas, Surplus]
    };

    /// What joins its entries. A slot that is no list cannot hold a bar, so it is one entry.
    pub(crate) fn separator(self) -> char {
        match self {
            Slot::Objects => '!',
            Slot::ObjectMods | Slot::PlayerMods | Slot::Areas => ';',
            _ => '|',
        }
    }

    /// Whether an entry of this slot is read as an area. One among the player mods is, too.
    pub(crate) fn has_as_area(self, entry: Text) -> bool {
        self == Slot::Areas || (self == Slot::PlayerMods && entry.until(',').contains('^'))
    }

    /// The object or the area that an entry of this slot is.
    pub(crate) fn object(self, entry: Text) -> Option<Object> {
        match self {
            Slot::Objects => Object::new(Entry::parse(entry)),
            _ => self.has_as_area(entry).then(|| Object::area(Entry::parse(entry))),
        }
    }
}

/// An entry, by its slot and its place among those that are not blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EntryId {
    pub(crate) slot: Slot,
    pub(crate) index: usize,
}

impl<'a> Record<'a> {
    /// The head, unless that is the usual three fields.
    pub(crate) fn odd_head(&self) -> Option<Text<'a>> {
        self.head.filter(|head| head.matches('#').count() != 3 || head[1..].contains('$'))
    }

    /// One that is left off is empty.
    pub(crate) fn slot(&self, slot: Slot) -> Text<'a> {
        let mut slots = self.data.splitn(Slot::ALL.len(), '|');
        slots.nth(slot as usize).unwrap_or(self.data.skip(self.data.len()))
    }

    /// The tiles, column by column. There may be too few.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (char, Text<'a>)> {
        self.slot(Slot::Tiles).symbols().take(TILE_COUNT)
    }

    pub(crate) fn entries(&self, slot: Slot) -> impl Iterator<Item = (EntryId, Text<'a>)> {
        let entries = self.slot(slot).entries(slot.separator()).enumerate();
        entries.map(move |(index, text)| (EntryId { slot, index }, text))
    }

    /// `None` unless the entry is an area, or an object of a known code.
    pub(crate) fn object(&self, id: EntryId) -> Option<Object<'a>> {
        id.slot.object(self.entries(id.slot).nth(id.index)?.1)
    }

    /// The objects of a known code, or the areas, in a slot.
    pub(crate) fn objects(&self, slot: Slot) -> impl Iterator<Item = (EntryId, Object<'a>)> {
        self.entries(slot).filter_map(move |(id, text)| Some((id, slot.object(text)?)))
    }

    /// The object mods and then the player mods, so that of two for one property the last wins.
    pub(crate) fn mods(&self) -> impl Iterator<Item = (EntryId, Mod<'a>)> {
        let entries = self.entries(Slot::ObjectMods).chain(self.entries(Slot::PlayerMods));
        let mods = entries.filter(|&(id, text)| !id.slot.has_as_area(text));
        mods.map(|(id, text)| (id, Mod::parse(text, id.slot)))
    }

    /// The mod numbers that reach any of its objects.
    pub(crate) fn mod_numbers(&self) -> BTreeSet<u32> {
        self.objects(Slot::Objects).flat_map(|(_, it)| vocabulary::numbers_of(it.owner())).collect()
    }

    /// Every use of a trigger id, in the order of the text.
    pub(crate) fn id_uses(&self) -> Vec<IdUse<'a>> {
        let mut uses = Vec::new();
        let slots = [Slot::Objects, Slot::PlayerMods, Slot::Areas];
        for (holder, text) in slots.into_iter().flat_map(|slot| self.entries(slot)) {
            let has_ids = text.matches('^').nth(1).is_some();
            let Some(object) = has_ids.then(|| holder.slot.object(text)).flatten() else {
                continue;
            };
            for side in [Side::Sender, Side::Listener].into_iter().filter(|&it| object.can_be(it)) {
                for channel in Channel::ALL {
                    let one = |text: Text<'a>| IdUse {
                        text,
                        id: (channel, grammar::id(&text)),
                        side,
                        holder,
                    };
                    uses.extend(object.ids(side, channel).map(one));
                }
            }
        }
        uses
    }

    /// Every use of the trigger id that touches the offset `at`.
    pub(crate) fn uses_of_id_at(&self, at: usize) -> Vec<IdUse<'a>> {
        let mut uses = self.id_uses();
        let id = uses.iter().find(|one| one.text.touches(&(at..at))).map(|one| one.id.clone());
        uses.retain(|one| Some(&one.id) == id.as_ref());
        uses
    }
}

/// A trigger id, where it is sent or heard.
pub(crate) struct IdUse<'a> {
    pub(crate) text: Text<'a>,
    /// The same for all ways of writing it. The channels are separate, so it is another on another.
    pub(crate) id: (Channel, Arc<str>),
    pub(crate) side: Side,
    pub(crate) holder: EntryId,
}

/// An entry of the object mods or the player mods.
pub(crate) struct Mod<'a> {
    pub(crate) text: Text<'a>,
    /// A player mod has none, and is for the ninja.
    pub(crate) number: Option<Text<'a>>,
    pub(crate) name: Text<'a>,
    /// It may have commas of its own.
    pub(crate) value: Text<'a>,
}

impl<'a> Mod<'a> {
    pub(crate) fn parse(text: Text<'a>, slot: Slot) -> Mod<'a> {
        let [first, rest] = text.parts(',');
        let number = (slot == Slot::ObjectMods).then_some(first);
        let [name, value] = if number.is_some() { rest.parts(',') } else { [first, rest] };
        Mod { text, number, name, value }
    }

    pub(crate) fn mod_number(&self) -> Option<u32> {
        self.number.map_or(Some(NINJA_NUMBER), |field| grammar::mod_number(&field))
    }

    pub(crate) fn sets(&self, number: u32, property: Property) -> bool {
        self.mod_number() == Some(number)
            && matches!(self.term(), Some(Term::Property(_, own)) if own == property)
    }

    /// The property that it sets, if it is one of that number's.
    pub(crate) fn term(&self) -> Option<Term> {
        let name = squeeze(&self.name);
        vocabulary::owners(self.mod_number()?).into_iter().find_map(|owner| {
            Some(Term::Property(owner.kind, vocabulary::moddable_by_name(owner.kind, &name)?))
        })
    }
}
