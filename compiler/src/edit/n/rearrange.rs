//! Moving, mirroring, copying, pasting and deleting a part of a level.

use std::collections::BTreeSet;

use mapc_spec::tile::Shape;

use super::draft::Draft;
use super::things::name;
use super::tiles::{self, Tiles, cell_at};
use super::transform::{self, parts};
use super::{paste, wiring};
use crate::edit::change::Refusal;
use crate::edit::design::{Area, Point};
use crate::edit::motion::{Motion, cells, holds};
use crate::edit::selection::{Clip, Layout, Placed, Rearrangement, Taken};
use crate::edit::stroke::Cell;
use crate::frontend::nreality::geometry::{CELL, MAP};
use crate::frontend::nreality::syntax::{EntryId, Object, Record, Slot, unwrap_lines};
use crate::frontend::nreality::vocabulary::is_door;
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
        is_on_grid: transform::reads_its_cell(&object) || is_door(object.kind),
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
/// So a cut and a paste lose each wire to a thing that was not selected, while a move keeps it.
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

/// Gives the things that were moved or pasted, and a note for the author.
pub(super) fn make(
    draft: &mut Draft,
    how: Rearrangement,
) -> Result<(Vec<EntryId>, Option<String>), Refusal> {
    let record = draft.record;
    match how {
        Rearrangement::Delete(taken) => {
            tiles::write(draft, emptied(taken.area));
            // A door or an exit does not go with its switch alone.
            let stays = |object: &Object| {
                matches!(parts(object)[..], [door, switch] if taken.holds(switch) && !taken.holds(door))
                    && !object.is_area()
            };
            let staying = record.objects(Slot::Objects).filter(|(_, object)| stays(object));
            let staying = BTreeSet::from_iter(staying.map(|(id, _)| name(id)));
            wiring::remove(draft, &|id| is_taken(taken, id) && !staying.contains(&name(id)));
            Ok((Vec::new(), None))
        }
        Rearrangement::Transform(taken, motion) => {
            let laid = laid(taken.area, symbols(record, taken.area), motion);
            tiles::write(draft, [emptied(taken.area), laid].concat());
            let moved = things(record).map(|(id, _)| id).filter(|&id| is_taken(taken, id));
            let moved = Vec::from_iter(moved);
            moved.iter().for_each(|&id| carry(draft, id, motion, &|part| taken.holds(part)));
            Ok((moved, None))
        }
        Rearrangement::Paste(clip, motion) => {
            let symbols = clip.tiles.chars().map(|it| Shape::from_symbol(it).symbol());
            let symbols = Vec::from_iter(symbols);
            let layout = layout(record);
            let (frame, area) =
                (layout.reach(clip.frame.area), clip.area.map(|it| layout.reach(it)));
            let (pasted, note) = paste::add(draft, &clip.things);
            let is_framed = |&id: &EntryId| {
                let parts = draft.object(id).map(|it| parts(&it)).unwrap_or_default();
                parts.is_empty() || parts.into_iter().any(|part| holds(frame, part))
            };
            if symbols.len() != cells(clip.area, CELL).len() || !pasted.iter().all(is_framed) {
                return Err(Clip::damaged());
            }
            tiles::write(draft, laid(clip.area, symbols, motion));
            for &id in &pasted {
                carry(draft, id, motion, &|part| area.is_some_and(|area| holds(area, part)));
            }
            Ok((pasted, note))
        }
    }
}

/// Moves the parts of a thing that are in the area, or all of one that was selected apart from that.
fn carry(draft: &mut Draft, id: EntryId, motion: Motion, is_in_area: &dyn Fn(Point) -> bool) {
    let is_apart = draft.object(id).is_none_or(|it| !parts(&it).into_iter().any(is_in_area));
    transform::apply(draft, id, motion, &|part| is_apart || is_in_area(part));
}
