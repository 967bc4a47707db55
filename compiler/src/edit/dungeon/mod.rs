//! The visual editor of dungeons. A change is made to the entries of a [`sheet`], and [`rewrite`] then
//! finds the edits of the text.

mod form;
mod rearrange;
mod rewrite;
mod sheet;
mod things;

use std::collections::BTreeSet;

use mapc_spec::dungeon::{Direction, Lock, Room, Side, fold, tidy_name};

use super::change::{Change, Edited, Refusal};
use super::design::{Design, Gesture, Point, Section, Tool};
use super::editor::{Editor, Rearranged};
use super::motion::{Flips, Motion};
use super::selection::{Layout, Rearrangement, Taken};
use crate::diagnostic::TextEdit;
use crate::frontend::dungeon::Words;
use crate::frontend::dungeon::model::shortest_way;
use crate::frontend::dungeon::syntax::{Entry, Letter, Role};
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
            Tool {
                id: id.into(),
                label: label.into(),
                group,
                gesture,
                help: help.into(),
                is_pictured: true,
            }
        };
        TOOLS.map(tool).into()
    }

    fn describe(&self, text: &str, level: usize) -> Option<Design> {
        (level == 0).then(|| things::describe(&Sheet::read(text)))
    }

    fn form(&self, text: &str, level: usize, thing: Option<&str>) -> Vec<Section> {
        let id = thing.map(id_of).transpose().ok().filter(|_| level == 0);
        id.and_then(|id| form::read(&Sheet::read(text), id)).unwrap_or_default()
    }

    fn apply(
        &self,
        text: &str,
        level: usize,
        change: &Change,
        symmetry: Flips,
    ) -> Result<Edited, Refusal> {
        let mut sheet = changeable(text, level)?;
        let mirrors = Motion::mirrors(things::middle_of(sheet.dungeon().start_room()), symmetry);
        let selected = match change {
            Change::Place { tool, points } => place(&mut sheet, Words::of(text), tool, points)?,
            Change::Move { thing, to, .. } => {
                Some(move_to(&mut sheet, id_of(thing)?, room_at(*to))?)
            }
            Change::Remove { thing, .. } => remove(&mut sheet, id_of(thing)?).map(|()| None)?,
            Change::Set { thing, field, value } => {
                let id = thing.as_deref().map(id_of).transpose()?;
                form::set(&mut sheet, id, field, value).map(|()| id)?
            }
            _ => return Err(Refusal::new("this cannot be done in a dungeon")),
        };
        repeat(&mut sheet, Words::of(text), change, &mirrors);
        let select = selected.map(|id| id.to_string());
        Ok(Edited { edits: edits(text, sheet)?, select, ..Edited::default() })
    }

    fn layout(&self, text: &str, level: usize) -> Result<Layout, Refusal> {
        Ok(rearrange::layout(&sheet_of(text, level)?))
    }

    fn copy(&self, text: &str, level: usize, taken: &Taken) -> Result<[String; 2], Refusal> {
        rearrange::copy(sheet_of(text, level)?, taken)
    }

    fn rearrange(
        &self,
        text: &str,
        level: usize,
        how: Rearrangement,
    ) -> Result<Rearranged, Refusal> {
        let mut sheet = changeable(text, level)?;
        let doors = match &how {
            Rearrangement::Paste(clip, motion) => {
                rearrange::stranded_by_paste(&sheet, clip, *motion)?.len()
            }
            _ => 0,
        };
        let note = (doors > 0).then(|| {
            format!("Left out: {} that would lead to no room.", mapc_media::counted(doors, "door"))
        });
        let things = rearrange::make(&mut sheet, how)?.iter().map(Id::to_string).collect();
        Ok(Rearranged { edits: edits(text, sheet)?, things, note })
    }
}

fn sheet_of(text: &str, level: usize) -> Result<Sheet<'_>, Refusal> {
    (level == 0)
        .then(|| Sheet::read(text))
        .ok_or_else(|| Refusal::new("a file holds only one dungeon"))
}

fn changeable(text: &str, level: usize) -> Result<Sheet<'_>, Refusal> {
    let sheet = sheet_of(text, level)?;
    if sheet.has_saved_game {
        Err(Refusal::new("a saved game would hide the change; delete it from the text first"))
    } else if sheet.records.iter().any(|record| !record.is_closed) {
        Err(Refusal::new("a record has no closing bracket; mend that first"))
    } else {
        Ok(sheet)
    }
}

fn edits(text: &str, mut sheet: Sheet) -> Result<Vec<TextEdit>, Refusal> {
    // With nothing else left, the start is what marks the text as a dungeon.
    if !sheet.entries.iter().any(|entry| entry.letter.is_original()) {
        sheet.entries.push(Entry::new(Letter::Location).at(Room::default()));
    }
    rewrite::edits(text, &sheet)
}

/// Makes a change again in each mirror where that can be done.
fn repeat(sheet: &mut Sheet, words: Words, change: &Change, mirrors: &[Motion]) {
    match change {
        // A dungeon has only one start and one goal, so those get no twin.
        Change::Place { tool, points } if tool != "start" && tool != "goal" => {
            let mut rooms = Vec::from_iter(points.last().copied().map(room_at));
            for mirror in mirrors {
                let images = Vec::from_iter(points.iter().map(|&point| mirror.point(point)));
                let room = images.last().copied().map(room_at).unwrap_or_default();
                // A room on the mirror's line gets one item, not two.
                if tool != "item" || !rooms.contains(&room) {
                    _ = place(sheet, words, tool, &images);
                }
                rooms.push(room);
            }
        }
        Change::Remove { thing, .. } => {
            if let Some(id @ (Id::Room(_) | Id::Door(_))) = Id::parse(thing) {
                mirrors.iter().for_each(|&mirror| _ = remove(sheet, rearrange::moved(id, mirror)));
            }
        }
        _ => {}
    }
}

fn id_of(thing: &str) -> Result<Id, Refusal> {
    Id::parse(thing).ok_or_else(|| Refusal::new(format!("a dungeon has no `{thing}`")))
}

fn place(
    sheet: &mut Sheet,
    words: Words,
    tool: &str,
    points: &[Point],
) -> Result<Option<Id>, Refusal> {
    let &point = points.last().ok_or_else(|| Refusal::new("no place was given"))?;
    let (room, side) = (room_at(point), sides_near(point)[0]);
    Ok(Some(match tool {
        "room" => dig(sheet, points).map(|()| Id::Room(room))?,
        "door" => {
            both_sides(side).for_each(|side| form::set_lock(sheet, side, Lock::Open));
            Id::door(side)
        }
        "locked" | "riddle" => {
            lock(sheet, words, side, tool == "riddle");
            Id::door(side)
        }
        "wall" => return remove(sheet, Id::door(side)).map(|()| None),
        "item" => {
            let name = missing_key(sheet).unwrap_or_else(|| fresh_name(sheet, words));
            sheet.entries.push(Entry::new(Letter::Items).at(room).with(Role::Item, name));
            Id::Item(sheet.all(Letter::Items).count() - 1)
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
    let dungeon = sheet.dungeon();
    let rooms = sheet.rooms(&dungeon);
    if crossed.is_empty() && !rooms.contains(&room) {
        let leads_in = |side: &Side| side.beyond().is_some_and(|beside| rooms.contains(&beside));
        let joint = sides_near(points[0]).into_iter().find(leads_in).and_then(Side::way_back);
        crossed.push(joint.ok_or_else(|| Refusal::new("click beside a room, or drag from one"))?);
    }
    for side in
        crossed.into_iter().flat_map(both_sides).filter(|&it| dungeon.lock(it) == Lock::Wall)
    {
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
fn lock(sheet: &mut Sheet, words: Words, clicked: Side, asks_riddle: bool) {
    let dungeon = sheet.dungeon();
    let facing = |room: Room| both_sides(clicked).find(|side| side.room == room);
    let is_door = |side| dungeon.lock(side) != Lock::Wall;
    let met_first =
        || facing(shortest_way(dungeon.start_room(), |it| facing(it).is_some(), is_door)?[0]);
    let locked = both_sides(clicked).find(|&side| dungeon.lock(side) == Lock::Locked);
    let side = locked.or_else(met_first).unwrap_or(clicked);
    sheet.set_lock(side, Lock::Locked);
    if let Some(back) = side.way_back().filter(|&back| locked.is_none() && !is_door(back)) {
        sheet.set_lock(back, Lock::Open);
    }
    let lacks = |role| dungeon.riddles.get(&side).is_none_or(|riddle| riddle.get(role).is_empty());
    if lacks(Role::Key) {
        let key = spare_item(sheet, side).unwrap_or_else(|| fresh_name(sheet, words));
        sheet.set_riddle(side, Role::Key, &key);
    }
    if asks_riddle && lacks(Role::ClosedText) {
        sheet.set_riddle(side, Role::ClosedText, &words.new_riddle());
    }
}

fn folded_names(sheet: &Sheet, role: Role) -> BTreeSet<String> {
    sheet.names(role).iter().map(|name| fold(&tidy_name(name))).collect()
}

/// The first key that a door or the goal needs, and that is nowhere.
fn missing_key(sheet: &Sheet) -> Option<String> {
    let items = folded_names(sheet, Role::Item);
    let mut keys = sheet.names(Role::Key).into_iter().filter_map(|key| form::item_name(&key).ok());
    keys.find(|key| !items.contains(&fold(key)))
}

/// The first item on a floor that nothing needs, and that the player can fetch without passing `lock`.
fn spare_item(sheet: &Sheet, lock: Side) -> Option<String> {
    let (dungeon, keys) = (sheet.dungeon(), folded_names(sheet, Role::Key));
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![dungeon.start_room()]);
    while let Some(room) = waiting.pop() {
        if reached.insert(room) {
            let sides = Direction::ALL.into_iter().map(|way| room.side(way));
            let doors = sides.filter(|&side| side != lock && dungeon.lock(side) != Lock::Wall);
            waiting.extend(doors.filter_map(Side::beyond));
        }
    }
    let mut at_hand = dungeon.items.iter().filter(|item| reached.contains(&item.room));
    Some(at_hand.find(|item| !keys.contains(&fold(&item.name)))?.name.to_string())
}

fn fresh_name(sheet: &Sheet, words: Words) -> String {
    let taken = &folded_names(sheet, Role::Item) | &folded_names(sheet, Role::Key);
    let key = words.new_key();
    let mut names = [key.clone()].into_iter().chain((2..).map(|number| format!("{key} {number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

fn move_to(sheet: &mut Sheet, id: Id, room: Room) -> Result<Id, Refusal> {
    let dungeon = sheet.dungeon();
    let entry = match id {
        Id::Start => Some(sheet.entry(dungeon.start.as_ref(), Entry::new(Letter::Location))),
        Id::Goal => Some(sheet.entry(dungeon.goal.as_ref(), Entry::new(Letter::Goal))),
        Id::Item(index) => sheet.item(index),
        Id::Room(_) | Id::Door(_) => None,
    };
    entry.ok_or_else(|| Refusal::new(format!("{id} cannot be moved")))?.set_room(room);
    Ok(id)
}

fn remove(sheet: &mut Sheet, id: Id) -> Result<(), Refusal> {
    match id {
        Id::Start => return Err(Refusal::new("a dungeon needs its start")),
        Id::Room(room) if room == sheet.dungeon().start_room() => {
            return Err(Refusal::new("the player starts in this room; move the start first"));
        }
        Id::Room(room) => sheet.entries.retain(|entry| {
            entry.room() != Some(room) && entry.side().and_then(Side::beyond) != Some(room)
        }),
        Id::Door(_) => sheet.entries.retain(|entry| entry.side().map(Id::door) != Some(id)),
        Id::Goal => sheet.remove(Letter::Goal, |_| true),
        Id::Item(index) => {
            let item = sheet.item(index).cloned();
            sheet.remove(Letter::Items, |entry| Some(entry) == item.as_ref());
        }
    }
    Ok(())
}
