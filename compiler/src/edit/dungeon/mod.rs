//! The visual editor of dungeons. A change is made to the rows of a [`sheet`], and [`rewrite`] then
//! finds the edits of the text.

mod form;
mod rewrite;
mod sheet;
mod things;

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, fold};

use super::{Change, Design, Edited, Editor, Gesture, Point, Refusal, Section, Tool};
use crate::Source;
use crate::assist::dungeon::records::{Role, Values};
use crate::frontend::dungeon::grammar::Letter;
use sheet::Sheet;
use things::{Id, both_sides, room_at, sides_near};

/// Each tool's id, label, group and help.
#[rustfmt::skip]
const TOOLS: [(&str, &str, &str, &str); 8] = [
    ("room", "Rooms", "Map", "Drag from a room to dig new ones, or click beside a room to add one."),
    ("door", "Door", "Map", "Click between two rooms to open the way in both directions."),
    ("locked", "Locked door", "Map", "Click between two rooms. The door opens with an item, its key."),
    ("riddle", "Riddle", "Map", "A locked door that asks a riddle, whose answer is an item."),
    ("wall", "Wall", "Map", "Click on a door to wall it up."),
    ("item", "Item", "Things", "Click in a room to put an item there."),
    ("start", "Start", "Things", "Click in the room where the player begins."),
    ("goal", "Goal", "Things", "Click in the room where the game is won."),
];

/// One drag digs no more rooms than this.
const LONGEST_TRAIL: usize = 1_000;

pub(super) struct Dungeon;

impl Editor for Dungeon {
    fn blank(&self) -> String {
        "<t,My dungeon>\n<l,0,0>\n<end>\n".into()
    }

    fn tools(&self) -> Vec<Tool> {
        let tool = |(id, label, group, help): (&str, &str, &'static str, &str)| {
            let gesture = if id == "room" { Gesture::Trail } else { Gesture::Click };
            Tool { id: id.into(), label: label.into(), group, gesture, help: help.into() }
        };
        TOOLS.map(tool).into()
    }

    fn describe(&self, source: &Source, level: usize) -> Option<Design> {
        (level == 0).then(|| things::describe(&Sheet::read(source.text())))
    }

    fn form(&self, source: &Source, level: usize, thing: Option<&str>) -> Vec<Section> {
        let id = thing.map(id_of).transpose().ok().filter(|_| level == 0);
        id.and_then(|id| form::read(&Sheet::read(source.text()), id)).unwrap_or_default()
    }

    fn apply(&self, source: &Source, level: usize, change: &Change) -> Result<Edited, Refusal> {
        let mut sheet = Sheet::read(source.text());
        if level > 0 {
            return Err(Refusal::new("a file holds only one dungeon"));
        } else if sheet.has_saved_game {
            return Err(Refusal::new(
                "a saved game would hide the change; delete it from the text first",
            ));
        } else if sheet.written.iter().any(|written| !written.record.is_closed) {
            return Err(Refusal::new("a record has no closing bracket; mend that first"));
        }
        let selected = match change {
            Change::Place { tool, points } => place(&mut sheet, tool, points)?,
            Change::Move { thing, to, .. } => {
                Some(move_to(&mut sheet, id_of(thing)?, room_at(*to))?)
            }
            Change::Remove { thing } => remove(&mut sheet, id_of(thing)?).map(|()| None)?,
            Change::Set { thing, field, value } => {
                let id = thing.as_deref().map(id_of).transpose()?;
                form::set(&mut sheet, id, field, value).map(|()| id)?
            }
            _ => return Err(Refusal::new("this cannot be done in a dungeon")),
        };
        // With nothing else left, the start is what marks the text as a dungeon.
        if !sheet.rows.iter().any(|row| row.letter.is_original()) {
            sheet.add(Letter::Location).move_to(Room::default());
        }
        let edits = rewrite::edits(source.text(), &sheet)?;
        Ok(Edited { edits, select: selected.map(|id| id.to_string()) })
    }
}

fn id_of(thing: &str) -> Result<Id, Refusal> {
    Id::parse(thing).ok_or_else(|| Refusal::new(format!("a dungeon has no `{thing}`")))
}

fn place(sheet: &mut Sheet, tool: &str, points: &[Point]) -> Result<Option<Id>, Refusal> {
    let &point = points.last().ok_or_else(|| Refusal::new("no place was given"))?;
    let (room, side) = (room_at(point), sides_near(point)[0]);
    Ok(Some(match tool {
        "room" => dig(sheet, points).map(|()| Id::Room(room))?,
        "door" => {
            both_sides(side).for_each(|side| form::set_lock(sheet, side, Lock::Open));
            Id::door(side)
        }
        "locked" | "riddle" => {
            lock(sheet, side, tool == "riddle");
            Id::door(side)
        }
        "wall" => return remove(sheet, Id::door(side)).map(|()| None),
        "item" => {
            let name = unmatched(sheet, Role::Key, Role::Item).unwrap_or_else(|| fresh_name(sheet));
            sheet.add(Letter::Items).set(Role::Item, name);
            let index = sheet.all(Letter::Items).count() - 1;
            move_to(sheet, Id::Item(index), room)?
        }
        "start" => move_to(sheet, Id::Start, room)?,
        "goal" => move_to(sheet, Id::Goal, room)?,
        _ => return Err(Refusal::new(format!("a dungeon has no tool `{tool}`"))),
    }))
}

/// Opens the walls along a drag. A click on empty ground joins it to the nearest room beside it.
fn dig(sheet: &mut Sheet, points: &[Point]) -> Result<(), Refusal> {
    let (mut room, mut crossed) = (room_at(points[0]), Vec::new());
    for next in points.iter().copied().map(room_at) {
        while let Some(side) = step_towards(room, next) {
            if crossed.len() == LONGEST_TRAIL {
                return Err(Refusal::new(format!("one drag digs up to {LONGEST_TRAIL} rooms")));
            }
            crossed.push(side);
            room = side.beyond().unwrap_or(next);
        }
    }
    let rooms = sheet.rooms();
    if crossed.is_empty() && !rooms.contains(&room) {
        let leads_in = |side: &Side| side.beyond().is_some_and(|beside| rooms.contains(&beside));
        let joint = sides_near(points[0]).into_iter().find(leads_in).and_then(Side::way_back);
        crossed.push(joint.ok_or_else(|| Refusal::new("click beside a room, or drag from one"))?);
    }
    let mut doors: BTreeSet<Side> = sheet.doors().into_keys().collect();
    for side in crossed.into_iter().flat_map(both_sides).filter(|&side| doors.insert(side)) {
        sheet.set_lock(side, Lock::Open);
    }
    Ok(())
}

/// The side to leave by, along the axis on which `to` is further away.
fn step_towards(from: Room, to: Room) -> Option<Side> {
    let way = match (to.x - from.x, to.y - from.y) {
        (0, 0) => return None,
        (dx, dy) if dx.abs() >= dy.abs() && dx > 0 => Direction::East,
        (dx, dy) if dx.abs() >= dy.abs() => Direction::West,
        (_, 1..) => Direction::North,
        _ => Direction::South,
    };
    Some(from.side(way))
}

/// Locks the side that the player comes to first, and leaves the way back open.
fn lock(sheet: &mut Sheet, clicked: Side, asks_riddle: bool) {
    let doors = sheet.doors();
    let locked = both_sides(clicked).find(|side| doors.get(side) == Some(&Lock::Locked));
    let side = locked.unwrap_or_else(|| sheet.met_first(clicked));
    sheet.set_lock(side, Lock::Locked);
    if let Some(back) = side.way_back().filter(|back| locked.is_none() && !doors.contains_key(back))
    {
        sheet.set_lock(back, Lock::Open);
    }
    let lacks =
        |sheet: &Sheet, role| sheet.riddle(side).is_none_or(|riddle| riddle.get(role).is_empty());
    if lacks(sheet, Role::Key) {
        let key = unmatched(sheet, Role::Item, Role::Key).unwrap_or_else(|| fresh_name(sheet));
        sheet.set_riddle(side, Role::Key, &key);
    }
    if asks_riddle && lacks(sheet, Role::ClosedText) {
        sheet.set_riddle(side, Role::ClosedText, "The door asks: what do you bring me?");
    }
}

fn folded_names(sheet: &Sheet, role: Role) -> BTreeSet<String> {
    form::names(sheet, role).iter().map(|name| fold(name)).collect()
}

/// The last name in one role that no row has in the other: a key that is nowhere, or a spare item.
fn unmatched(sheet: &Sheet, role: Role, other: Role) -> Option<String> {
    let others = folded_names(sheet, other);
    form::names(sheet, role).into_iter().rfind(|name| !others.contains(&fold(name)))
}

fn fresh_name(sheet: &Sheet) -> String {
    let taken = &folded_names(sheet, Role::Item) | &folded_names(sheet, Role::Key);
    let mut names =
        ["key".to_owned()].into_iter().chain((2..).map(|number| format!("key {number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

fn move_to(sheet: &mut Sheet, id: Id, room: Room) -> Result<Id, Refusal> {
    let row = match id {
        Id::Start => Some(sheet.last_or_add(Letter::Location, |_| true)),
        Id::Goal => Some(sheet.last_or_add(Letter::Goal, |_| true)),
        Id::Item(index) => sheet.all_mut(Letter::Items).nth(index),
        Id::Room(_) | Id::Door(_) => None,
    };
    row.ok_or_else(|| Refusal::new(format!("{id} cannot be moved")))?.move_to(room);
    Ok(id)
}

fn remove(sheet: &mut Sheet, id: Id) -> Result<(), Refusal> {
    match id {
        Id::Start => return Err(Refusal::new("a dungeon needs its start")),
        Id::Room(room) if room == sheet.start() => {
            return Err(Refusal::new("the player starts in this room; move the start first"));
        }
        Id::Room(room) => {
            sheet.rows.retain(|row| {
                row.room() != Some(room) && row.side().and_then(Side::beyond) != Some(room)
            });
        }
        Id::Door(_) => sheet.rows.retain(|row| row.side().map(Id::door) != Some(id)),
        Id::Goal => sheet.rows.retain(|row| row.letter != Letter::Goal),
        Id::Item(index) => {
            let mut indices = 0..;
            sheet.rows.retain(|row| row.letter != Letter::Items || indices.next() != Some(index));
        }
    }
    Ok(())
}
