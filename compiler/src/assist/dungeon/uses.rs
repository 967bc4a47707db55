//! Where an item, a room or a side is named. Unlike play, this counts what is half typed or replaced.

use mapc_spec::dungeon::{Names, Room, fold};

use crate::diagnostic::Span;
use crate::frontend::dungeon::syntax::Letter::{self, *};
use crate::frontend::dungeon::syntax::{Entry, Role, records};

/// The entries of all the records with one of these letters, in order.
pub(super) fn entries_of<'a>(
    text: &'a str,
    letters: &'a [Letter],
) -> impl Iterator<Item = Entry<'a>> {
    records(text)
        .filter(|record| letters.contains(&record.letter))
        .flat_map(|record| record.entries())
}

/// Every item, with the room that it lies in.
pub(super) fn items(text: &str) -> Names<Option<Room>> {
    let entries = entries_of(text, &[Backpack, Items]);
    entries.filter_map(|entry| Some((entry.name()?.into(), entry.room()))).collect()
}

/// Whether two names mean one item, by the rule of play: case matters only where it tells two
/// items apart.
pub(super) fn are_same(items: &Names<Option<Room>>, name: &str, other: &str) -> bool {
    let (these, those) = (items.find(name), items.find(other));
    match these.is_empty() {
        true => fold(name) == fold(other),
        false => these.start < those.end && those.start < these.end,
    }
}

/// Every name of an item or a key, with its role and its span.
pub(super) fn names(text: &str) -> impl Iterator<Item = (String, Role, Span)> {
    entries_of(text, &[Backpack, Items, Riddle, Goal]).filter_map(|entry| {
        let role = if entry.letter.is_list() { Role::Item } else { Role::Key };
        Some((entry.name()?, role, entry.span_of(role)))
    })
}

/// From a name to that item and the riddles that want it, or from a number to the other entries
/// about its side or its room.
pub(super) fn references(text: &str, entry: &Entry, role: Role) -> Vec<Span> {
    if let Some(name) = entry.name().filter(|_| matches!(role, Role::Item | Role::Key)) {
        let items = items(text);
        let same = names(text).filter(|(other, ..)| are_same(&items, &name, other));
        return same.map(|(.., span)| span).collect();
    }
    let Some(room) = entry.room().filter(|_| role.is_number()) else { return Vec::new() };
    let side = entry.side();
    let placed = entries_of(text, &[Location, Items, Doors, Riddle, Goal, Description]);
    let same = placed.filter(|it| it.room() == Some(room) && (side.is_none() || it.side() == side));
    same.map(|other| other.span()).collect()
}
