//! Moving, mirroring, copying, pasting and deleting a part of a dungeon.

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Direction, Room, Side};

use super::sheet::Sheet;
use super::things::{Id, both_sides, middle, middle_of, room_at};
use crate::edit::change::Refusal;
use crate::edit::motion::{Motion, around, holds};
use crate::edit::selection::{Clip, Layout, Placed, Rearrangement, Taken};
use crate::frontend::dungeon::syntax::{Entry, Letter, Role};
use crate::frontend::dungeon::write;

/// For each entry of a sheet, the thing that it is a part of.
fn owners(sheet: &Sheet) -> Vec<Option<Id>> {
    let mut items = 0..;
    let owner = |entry: &Entry| {
        let item = if entry.letter == Letter::Items { items.next() } else { None };
        let room = entry.room()?;
        match entry.letter {
            Letter::Location => Some(Id::Start),
            Letter::Goal => Some(Id::Goal),
            Letter::Description => Some(Id::Room(room)),
            _ => item.map(Id::Item).or(entry.side().map(Id::door)),
        }
    };
    sheet.entries.iter().map(owner).collect()
}

pub(super) fn layout(sheet: &Sheet) -> Layout {
    let dungeon = sheet.dungeon();
    let rooms = sheet.rooms(&dungeon);
    let mut things = Vec::from_iter(rooms.iter().map(|&room| (Id::Room(room), middle_of(room))));
    let whole = around(&Vec::from_iter(things.iter().map(|thing| thing.1))).unwrap_or_default();
    things.push((Id::Start, middle_of(dungeon.start_room())));
    let mut seen = BTreeSet::from_iter(things.iter().map(|thing| thing.0));
    // Of two goals the last counts.
    for (entry, id) in sheet.entries.iter().zip(owners(sheet)).rev() {
        let place = entry.side().map(middle).or(entry.room().map(middle_of));
        things.extend(id.filter(|&id| seen.insert(id)).zip(place));
    }
    let placed = |(id, place): (Id, _)| Placed {
        id: id.to_string(),
        parts: vec![place],
        is_rigid: false,
        is_on_grid: true,
    };
    let far = f64::from(Room::FARTHEST) + 0.5;
    Layout {
        limits: [[-far; 2], [far; 2]],
        side: 1.0,
        whole,
        things: things.into_iter().map(placed).collect(),
    }
}

/// For each entry, its thing if that is selected. A room that was picked by itself takes along its
/// doors and all that is in it.
fn selected(sheet: &Sheet, taken: &Taken) -> Vec<Option<Id>> {
    let is_picked =
        |room: Room| taken.has(&Id::Room(room).to_string()) && !taken.holds(middle_of(room));
    let select = |(entry, id): (&Entry, Option<Id>)| {
        let rooms = entry.side().into_iter().flat_map(both_sides).map(|side| side.room);
        id.filter(|id| taken.has(&id.to_string()) || rooms.chain(entry.room()).any(is_picked))
    };
    sheet.entries.iter().zip(owners(sheet)).map(select).collect()
}

/// The rooms that stay where they are, and the sides of those that have a selected door to a room
/// that goes.
fn edge(sheet: &Sheet, taken: &Taken) -> (BTreeSet<Room>, BTreeSet<Side>) {
    let goes = |room: Room| taken.holds(middle_of(room)) || taken.has(&Id::Room(room).to_string());
    let mut staying = sheet.rooms(&sheet.dungeon());
    staying.retain(|&room| !goes(room));
    let doors = sheet.entries.iter().zip(selected(sheet, taken));
    let sides = doors.filter_map(|(entry, id)| id.and(entry.side())).flat_map(both_sides);
    let sides =
        sides.filter(|side| staying.contains(&side.room) && side.beyond().is_some_and(goes));
    let sides = sides.collect();
    (staying, sides)
}

/// The doors of an edge that would lead to none of the `rooms` after a motion, and so are not carried.
fn stranded(edge: BTreeSet<Side>, rooms: &BTreeSet<Room>, motion: Motion) -> BTreeSet<Id> {
    let leads_nowhere = |side: &Side| !rooms.contains(&moved_room(side.room, motion));
    edge.into_iter().filter(leads_nowhere).map(Id::door).collect()
}

/// A start that is not written is in room 0,0. It needs an entry to go anywhere else.
fn write_start(sheet: &mut Sheet, taken: &Taken) {
    let room = Room::default();
    let is_taken = taken.has(&Id::Start.to_string()) || taken.has(&Id::Room(room).to_string());
    if is_taken && sheet.all(Letter::Location).next().is_none() {
        sheet.entries.push(Entry::new(Letter::Location).at(room));
    }
}

fn moved_room(room: Room, motion: Motion) -> Room {
    room_at(motion.point(middle_of(room)))
}

fn turned(direction: Direction, motion: Motion) -> Direction {
    Direction::ALL[motion.direction(direction as usize, 1)]
}

fn moved_side(side: Side, motion: Motion) -> Side {
    moved_room(side.room, motion).side(turned(side.direction, motion))
}

/// Rooms and doors are named by their places.
pub(super) fn moved(id: Id, motion: Motion) -> Id {
    match id {
        Id::Room(room) => Id::Room(moved_room(room, motion)),
        Id::Door(side) => Id::door(moved_side(side, motion)),
        _ => id,
    }
}

fn transform(entry: &mut Entry, motion: Motion) -> Result<(), Refusal> {
    if let Some(room) = entry.room() {
        // A selection stops at the edge, but the far side of one of its doors may not.
        if middle_of(moved_room(room, motion)) != motion.point(middle_of(room)) {
            return Err(Refusal::new(format!("a door would lead beyond room {}", Room::FARTHEST)));
        }
        entry.set_room(moved_room(room, motion));
    }
    let facing = entry.direction().or((entry.letter == Letter::Location).then(Direction::default));
    if let Some(facing) = facing.filter(|&facing| turned(facing, motion) != facing) {
        entry.set(Role::Direction, turned(facing, motion) as u8);
    }
    Ok(())
}

pub(super) fn copy(mut sheet: Sheet, taken: &Taken) -> Result<[String; 2], Refusal> {
    write_start(&mut sheet, taken);
    let edge = edge(&sheet, taken).1.into_iter().map(|side| format!("{};", Id::Door(side)));
    let entries = sheet.entries.iter().zip(selected(&sheet, taken));
    let mut entries = Vec::from_iter(entries.filter_map(|(entry, id)| id.and(Some(entry.clone()))));
    let mut records = Vec::new();
    for list in [Letter::Items, Letter::Doors] {
        records.push(write::record(
            list,
            &Vec::from_iter(entries.extract_if(.., |it| it.letter == list)),
        ));
    }
    records.extend(entries.chunks(1).map(|entry| write::record(entry[0].letter, entry)));
    let text: Option<String> = records.into_iter().collect();
    let text =
        text.ok_or_else(|| Refusal::new("a part of this text would be read as another record"))?;
    Ok([edge.collect(), text])
}

/// Gives the things that were moved or pasted. A door or a description replaces one that it lands on.
pub(super) fn make(sheet: &mut Sheet, how: Rearrangement) -> Result<BTreeSet<Id>, Refusal> {
    Ok(match how {
        Rearrangement::Delete(taken) => {
            let mut ids = selected(sheet, taken).into_iter();
            sheet.entries.retain(|_| matches!(ids.next().flatten(), None | Some(Id::Start)));
            BTreeSet::new()
        }
        Rearrangement::Transform(taken, motion) => {
            write_start(sheet, taken);
            let (owners, mut selected) = (owners(sheet), selected(sheet, taken));
            let (staying, edge) = edge(sheet, taken);
            let stranded = stranded(edge, &staying, motion);
            selected.iter_mut().for_each(|id| _ = id.take_if(|id| stranded.contains(id)));
            let mut arrived: BTreeSet<Id> =
                selected.iter().flatten().map(|&id| moved(id, motion)).collect();
            let rooms = sheet.rooms(&sheet.dungeon()).into_iter().map(Id::Room);
            let rooms = Vec::from_iter(rooms.filter(|room| taken.has(&room.to_string())));
            for (entry, _) in sheet.entries.iter_mut().zip(&selected).filter(|(_, id)| id.is_some())
            {
                transform(entry, motion)?;
            }
            let is_replaced = |(owner, selected): (Option<Id>, Option<Id>)| {
                selected.is_none() && owner.is_some_and(|id| arrived.contains(&id))
            };
            let mut replaced = owners.into_iter().zip(selected).map(is_replaced);
            sheet.entries.retain(|_| replaced.next() != Some(true));
            arrived.extend(rooms.into_iter().map(|room| moved(room, motion)));
            arrived
        }
        Rearrangement::Paste(clip, motion) => {
            let arrived = paste(sheet, clip, motion)?;
            let rooms = sheet.rooms(&sheet.dungeon()).into_iter();
            let area = clip.area.map(|area| motion.area(area));
            let is_in = |&room: &Room| area.is_some_and(|area| holds(area, middle_of(room)));
            arrived.into_iter().chain(rooms.filter(is_in).map(Id::Room)).collect()
        }
    })
}

/// The doors that a paste leaves out. Back where they were cut from, they bring their rooms back too.
pub(super) fn stranded_by_paste(
    sheet: &Sheet,
    clip: &Clip,
    motion: Motion,
) -> Result<BTreeSet<Id>, Refusal> {
    let side = |text| if let Id::Door(side) = Id::parse(text)? { Some(side) } else { None };
    let edge = clip.tiles.split_terminator(';').map(side).collect::<Option<_>>();
    let mut edge: BTreeSet<Side> = edge.ok_or_else(Clip::damaged)?;
    edge.retain(|&side| moved_side(side, motion) != side);
    Ok(stranded(edge, &sheet.rooms(&sheet.dungeon()), motion))
}

fn paste(sheet: &mut Sheet, clip: &Clip, motion: Motion) -> Result<BTreeSet<Id>, Refusal> {
    let (source, dungeon) = (Sheet::read(&clip.things), sheet.dungeon());
    let mut left_out = stranded_by_paste(sheet, clip, motion)?;
    // A copy of some rooms leaves a dungeon its own start and goal.
    if clip.area.is_some() || source.entries.len() > 1 {
        left_out.extend(has_start(sheet).then_some(Id::Start));
        left_out.extend(dungeon.goal.is_some().then_some(Id::Goal));
    }

    let mut items = (sheet.all(Letter::Items).count()..).map(Id::Item);
    let (mut arrived, mut replaced, mut entries) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for (copied, id) in source.entries.iter().zip(owners(&source)) {
        let Some(id) = id.filter(|id| !left_out.contains(id)) else { continue };
        let fields = copied.fields.iter();
        let mut entry =
            fields.fold(Entry::new(copied.letter), |new, it| new.with(it.role, &it.text));
        transform(&mut entry, motion)?;
        match id {
            Id::Start | Id::Goal => {
                // Its record is changed where it stands, beside its comment.
                let old = if id == Id::Start { &dungeon.start } else { &dungeon.goal };
                overwrite(sheet.entry(old.as_ref(), Entry::new(entry.letter)), &entry);
                arrived.insert(id);
                continue;
            }
            Id::Item(_) => arrived.extend(items.next()),
            Id::Room(_) | Id::Door(_) => _ = replaced.insert(moved(id, motion)),
        }
        entries.push(entry);
    }
    let mut owners = owners(sheet).into_iter();
    sheet.entries.retain(|_| owners.next().flatten().is_none_or(|id| !replaced.contains(&id)));
    sheet.entries.extend(entries);
    Ok(&arrived | &replaced)
}

/// A start does not count in a room with no door and nothing in it. That is what a cut leaves, as the
/// start cannot be deleted, and what a new dungeon has.
fn has_start(sheet: &Sheet) -> bool {
    let room = Some(sheet.dungeon().start_room());
    let mut others = sheet.entries.iter().filter(|entry| entry.letter != Letter::Location);
    others.any(|entry| entry.room() == room || entry.side().and_then(Side::beyond) == room)
}

fn overwrite(old: &mut Entry, new: &Entry) {
    for &role in new.letter.roles() {
        match (role, new.get(role)) {
            (Role::Direction, "") if old.direction().is_some() => {
                old.set(role, Direction::default() as u8)
            }
            (_, text) => old.set(role, text),
        }
    }
}
