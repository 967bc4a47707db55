//! Moving, mirroring, copying, pasting and deleting a part of a level.

use std::collections::BTreeSet;

use mapc_spec::Kind;
use mapc_spec::tile::Shape;

use super::draft::Draft;
use super::things::name;
use super::tiles::{self, Tiles, cell_at};
use super::transform::{self, parts};
use super::wiring;
use crate::edit::change::Refusal;
use crate::edit::design::Area;
use crate::edit::motion::{Motion, cells, holds};
use crate::edit::selection::{Clip, Layout, Placed, Rearrangement, Taken};
use crate::edit::stroke::Cell;
use crate::frontend::nreality::geometry::{CELL, MAP};
use crate::frontend::nreality::syntax::{
    EntryId, Object, Record, Slot, Text, grammar, unwrap_lines,
};
use crate::frontend::nreality::vocabulary::{is_door, numbers_of};
use crate::frontend::nreality::write;

const PLAYING_AREA: Area = [[CELL, CELL], [MAP[0] - CELL, MAP[1] - CELL]];

fn things<'a>(record: &Record<'a>) -> impl Iterator<Item = (EntryId, Object<'a>)> {
    record.objects(Slot::Objects).chain(record.objects(Slot::Areas))
}

fn is_taken(taken: &Taken, id: EntryId) -> bool {
    matches!(id.slot, Slot::Objects | Slot::Areas) && taken.has(&name(id))
}

pub(super) fn layout(record: &Record) -> Layout {
    let placed = |(id, object): (EntryId, Object)| Placed {
        id: name(id),
        parts: parts(&object),
        is_rigid: object.is_area(),
        is_on_grid: object.kind.is_drone() || is_door(object.kind),
    };
    Layout {
        limits: PLAYING_AREA,
        side: CELL,
        whole: PLAYING_AREA,
        things: things(record).map(placed).collect(),
    }
}

fn symbols(record: &Record, area: Option<Area>) -> Vec<char> {
    let tiles = Tiles::of(record);
    cells(area, CELL).into_iter().filter_map(cell_at).map(|cell| tiles.at(cell)).collect()
}

/// Where a motion lays the tiles of an area.
fn laid(area: Option<Area>, symbols: Vec<char>, motion: Motion) -> Vec<(Cell, char)> {
    let lay =
        |(middle, symbol)| Some((cell_at(motion.point(middle))?, tiles::turned(symbol, motion)));
    cells(area, CELL).into_iter().zip(symbols).filter_map(lay).collect()
}

fn emptied(area: Option<Area>) -> Vec<(Cell, char)> {
    cells(area, CELL).into_iter().filter_map(cell_at).map(|cell| (cell, '0')).collect()
}

/// The things are what deleting all the others would leave: with their mods and their inner wiring.
pub(super) fn copy(mut draft: Draft, taken: &Taken) -> [String; 2] {
    let record = draft.record;
    wiring::remove(&mut draft, &|id| !is_taken(taken, id));
    // That takes away an area with nothing left to trigger, but it was selected.
    for (id, text) in record.entries(Slot::Areas).filter(|&(id, _)| is_taken(taken, id)) {
        if draft.entry(id).text.is_empty() {
            draft.replace(id, text.raw.into());
        }
    }
    let entries = [Slot::Objects, Slot::ObjectMods, Slot::Areas]
        .into_iter()
        .flat_map(|slot| draft.entries(slot));
    let entries = Vec::from_iter(entries.map(|(id, text)| (id.slot, unwrap_lines(&text).into())));
    [String::from_iter(symbols(record, taken.area)), write::data(&entries)]
}

/// Gives the things that were moved or pasted.
pub(super) fn make(draft: &mut Draft, how: Rearrangement) -> Result<Vec<EntryId>, Refusal> {
    let record = draft.record;
    match how {
        Rearrangement::Delete(taken) => {
            tiles::write(draft, emptied(taken.area));
            wiring::remove(draft, &|id| is_taken(taken, id));
            Ok(Vec::new())
        }
        Rearrangement::Transform(taken, motion) => {
            let laid = laid(taken.area, symbols(record, taken.area), motion);
            tiles::write(draft, [emptied(taken.area), laid].concat());
            let mut moved = Vec::new();
            for (id, object) in things(record).filter(|&(id, _)| is_taken(taken, id)) {
                let is_apart = !parts(&object).into_iter().any(|part| taken.holds(part));
                transform::apply(draft, id, motion, &|part| is_apart || taken.holds(part));
                moved.push(id);
            }
            Ok(moved)
        }
        Rearrangement::Paste(clip, motion) => paste(draft, clip, motion),
    }
}

fn paste(draft: &mut Draft, clip: &Clip, motion: Motion) -> Result<Vec<EntryId>, Refusal> {
    let record = draft.record;
    let symbols = Vec::from_iter(clip.tiles.chars().map(|it| Shape::from_symbol(it).symbol()));
    if symbols.len() != cells(clip.area, CELL).len() {
        return Err(Clip::damaged());
    }
    tiles::write(draft, laid(clip.area, symbols, motion));

    let slots: [Text; Slot::ALL.len()] = Text::new(&clip.things).parts('|');
    let entries = |slot: Slot| slots[slot as usize].entries(slot.separator());
    let objects = entries(Slot::Objects).filter_map(|text| Slot::Objects.object(text));
    // Mods are for a whole kind, so they come along only for kinds that are new to the level.
    let mut new_kinds = BTreeSet::from_iter(objects.flat_map(|it| numbers_of(it.owner())));
    let present =
        record.mod_numbers().into_iter().chain(record.mods().filter_map(|(_, it)| it.mod_number()));
    present.for_each(|number| _ = new_kinds.remove(&number));
    for text in entries(Slot::ObjectMods) {
        if grammar::mod_number(&text.until(',')).is_some_and(|number| new_kinds.contains(&number)) {
            draft.push((Slot::ObjectMods, text.raw.into()));
        }
    }

    // A door or a switch that was outside the area stays where it was, rather than leave the map.
    let copied = layout(record).reach(clip.frame.area);
    let moves = |part| holds(copied, part) || holds(PLAYING_AREA, motion.point(part));
    let mut ninja =
        things(record).filter(|(_, it)| it.kind == Kind::Ninja).last().map(|(id, _)| id);
    let played = entries(Slot::Objects)
        .filter(|&it| Slot::Objects.object(it).is_some_and(|it| it.kind == Kind::Ninja))
        .last();
    let mut pasted = Vec::new();
    for slot in [Slot::Objects, Slot::Areas] {
        for text in entries(slot) {
            let id = ninja
                .take_if(|_| Some(text) == played)
                .unwrap_or_else(|| draft.push((slot, String::new())));
            draft.replace(id, text.raw.into());
            transform::apply(draft, id, motion, &moves);
            pasted.push(id);
        }
    }
    wiring::renumber(draft, &pasted);
    Ok(pasted)
}
