//! The author's view of a dungeon: a map of every room, in ink on white so that it can be printed.

use std::collections::BTreeMap;

use mapc_media::printable;
use mapc_vm::dungeon::{Direction, Dungeon, Lock, Room};
use tiny_skia::Transform;

use super::map::turned;
use crate::camera::{Detail, Extent, Placement};
use crate::canvas::{Canvas, Colour, Point};
use crate::text::Style;

/// From the middle of one room to the middle of the next.
const PITCH: f32 = 184.0;
/// From the middle of a room to its wall.
const HALF: f32 = 68.0;
const DOOR: f32 = 16.0;
const LINE: f32 = 17.0;

/// In pixels. In a small room, words keep this height and fewer of them are shown.
const SMALLEST_TEXT: f32 = 12.0;
/// How much words may be enlarged in their room. Past that, too few would fit, and none is drawn.
const MOST_ENLARGED: f32 = 2.0;

const INK: Colour = Colour::rgb(0x22202a);
const FLOOR: Colour = Colour::rgb(0xf1eee6);
const GOAL_FLOOR: Colour = Colour::rgb(0xffe9a8);
const LOCK: Colour = Colour::rgb(0xc0281c);
const ITEM: Colour = Colour::rgb(0x0a6e58);
const PLAYER: Colour = Colour::rgb(0x1d5fd0);
const TEXT: Style = Style::new(16.0, INK).centred();

pub(super) fn extent(dungeon: Option<&Dungeon>) -> Extent {
    let rooms = || {
        dungeon.into_iter().flat_map(|dungeon| {
            named_rooms(dungeon).chain(dungeon.plan().start.items.iter().map(|&(room, _)| room))
        })
    };
    let span = |of: fn(Room) -> i32| {
        let (least, most) =
            (rooms().map(of).min().unwrap_or(0), rooms().map(of).max().unwrap_or(0));
        (least as f32 - 0.6, (most - least) as f32 + 1.2)
    };
    let ((x, width), (y, height)) = (span(|room| room.x), span(|room| room.y));
    Extent { area: (x, y, width, height), unit: PITCH, is_y_up: true, is_tiled: false }
}

/// The start, the goal, and the rooms on both sides of each door. Some come more than once.
fn named_rooms(dungeon: &Dungeon) -> impl Iterator<Item = Room> {
    let plan = dungeon.plan();
    let doors = plan.start.doors.iter().filter(|(_, lock)| **lock != Lock::Wall);
    let joined = doors.flat_map(|(side, _)| {
        let (dx, dy) = side.direction.step();
        [side.room, Room { x: side.room.x + dx, y: side.room.y + dy }]
    });
    joined.chain([plan.start.room]).chain(plan.goal.as_ref().map(|goal| goal.room))
}

pub(super) fn draw(canvas: &mut Canvas, dungeon: &Dungeon, placement: Placement) {
    canvas.clear(Colour::WHITE);
    let (pitch, (width, height)) = (placement.scale(), canvas.size());
    let place = |room: Room| placement.to_canvas((room.x as f32, room.y as f32));
    let is_in_sight = |room: &Room| {
        let (x, y) = place(*room);
        (-pitch..width + pitch).contains(&x) && (-pitch..height + pitch).contains(&y)
    };
    if placement.detail == Detail::Notes {
        draw_grid(canvas, placement);
    }
    let mut rooms: BTreeMap<Room, Vec<&str>> =
        named_rooms(dungeon).filter(is_in_sight).map(|room| (room, Vec::new())).collect();
    for (room, name) in dungeon.items().into_iter().filter(|(room, _)| is_in_sight(room)) {
        rooms.entry(room).or_default().push(name);
    }
    let smallest = canvas.smallest_text.max(SMALLEST_TEXT);
    let enlarged = (smallest / (TEXT.size * pitch / PITCH)).max(1.0);
    let mut each_room = |draw: &dyn Fn(&mut Canvas, Room, &[&str])| {
        for (&room, items) in &rooms {
            let ((x, y), scale) = (place(room), pitch / PITCH);
            let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
            canvas.transformed(transform, |canvas| draw(canvas, room, items));
        }
    };
    each_room(&|canvas, room, items| draw_room(canvas, dungeon, room, !items.is_empty()));
    if enlarged <= MOST_ENLARGED && placement.detail >= Detail::Notes {
        each_room(&|canvas, room, items| {
            canvas.transformed(Transform::from_scale(enlarged, enlarged), |canvas| {
                draw_words(canvas, room, contents(dungeon, room, items), HALF / enlarged);
            });
        });
    }
}

/// Where further rooms could be, for an editor.
fn draw_grid(canvas: &mut Canvas, placement: Placement) {
    const FINEST: f32 = 8.0;
    let (pitch, (width, height)) = (placement.scale().max(FINEST), canvas.size());
    let (x, y) = placement.to_canvas((0.5, 0.5));
    let lines = |first: f32, length: f32| {
        (0..=(length / pitch) as usize)
            .map(move |line| first.rem_euclid(pitch) + line as f32 * pitch)
    };
    lines(x, width).for_each(|x| canvas.rect((x, 0.0, 1.0, height), INK.faded(0.1)));
    lines(y, height).for_each(|y| canvas.rect((0.0, y, width, 1.0), INK.faded(0.1)));
}

/// Round the origin. Each side draws its own half of a passage, so a one-way door shows as half.
fn draw_room(canvas: &mut Canvas, dungeon: &Dungeon, room: Room, has_items: bool) {
    let is_goal = dungeon.plan().goal.as_ref().is_some_and(|goal| goal.room == room);
    let floor = if is_goal { GOAL_FLOOR } else { FLOOR };
    canvas.rect((-HALF - 3.0, -HALF - 3.0, 2.0 * HALF + 6.0, 2.0 * HALF + 6.0), INK);
    canvas.rect((-HALF, -HALF, 2.0 * HALF, 2.0 * HALF), floor);
    for direction in Direction::ALL {
        let lock = dungeon.lock(room.side(direction));
        let (dx, dy) = direction.step();
        // A rectangle across the side, from `near` to `far` from the middle of the room.
        let across = |half: f32, near: f32, far: f32| {
            let from = if dx - dy > 0 { near } else { -far };
            let (along, over) = ((from, far - near), (-half, 2.0 * half));
            let ((left, width), (top, height)) =
                if dx == 0 { (over, along) } else { (along, over) };
            (left, top, width, height)
        };
        if lock != Lock::Wall {
            canvas.rect(across(DOOR + 3.0, HALF, PITCH / 2.0), INK);
            canvas.rect(across(DOOR, HALF - 1.0, PITCH / 2.0), FLOOR);
        }
        if lock == Lock::Locked {
            canvas.rect(across(DOOR + 6.0, HALF - 2.0, HALF + 7.0), LOCK);
        }
    }
    if has_items {
        canvas.circle((HALF - 12.0, 12.0 - HALF), 6.0, ITEM);
    }
    if room == dungeon.room() {
        canvas.at((14.0 - HALF, 14.0 - HALF), |canvas| {
            canvas.transformed(turned(dungeon.facing()), |canvas| {
                canvas.polygon(&[(0.0, -10.0), (8.0, 9.0), (0.0, 4.0), (-8.0, 9.0)], PLAYER);
            });
        });
    }
}

/// `half` is from the middle of the room to its wall.
fn draw_words(canvas: &mut Canvas, room: Room, mut lines: Vec<(String, Colour)>, half: f32) {
    const HEADING: f32 = 24.0;
    canvas.text(&room.to_string(), (0.0, 4.0 - half), TEXT.bold());
    let rows = ((2.0 * half - HEADING) / LINE) as usize;
    if lines.len() > rows {
        let hidden = lines.split_off(rows.saturating_sub(1)).len();
        lines.push((format!("+{hidden}"), INK));
    }
    for (row, (line, colour)) in lines.iter().enumerate() {
        let at = (0.0, HEADING - half + row as f32 * LINE);
        canvas.text(line, at, TEXT.coloured(*colour).within(2.0 * half - 4.0));
    }
}

/// The goal with the item that it needs, each lock with its key, and the items on the floor.
fn contents(dungeon: &Dungeon, room: Room, items: &[&str]) -> Vec<(String, Colour)> {
    const LONGEST_NAME: usize = 200;
    let short =
        |name: &str| printable(&name[..name.floor_char_boundary(LONGEST_NAME)]).into_owned();
    let plan = dungeon.plan();
    let goal = plan.goal.iter().filter(|goal| goal.room == room);
    let goal = goal.map(|goal| (format!("★ {}", short(&goal.item)).trim_end().into(), INK));
    let locks = Direction::ALL.into_iter().zip(['↑', '→', '↓', '←']).filter_map(|(way, arrow)| {
        let side = Some(room.side(way)).filter(|&side| dungeon.lock(side) == Lock::Locked)?;
        let key = plan.riddles.get(&side).map_or(String::new(), |riddle| short(&riddle.key));
        Some((format!("{arrow} 🔑 {key}"), LOCK))
    });
    goal.chain(locks).chain(items.iter().map(|name| (short(name), ITEM))).collect()
}

/// The room as a dungeon file writes it, and then what is in it.
pub(super) fn describe(dungeon: &Dungeon, (x, y): Point) -> Vec<String> {
    const MOST_LINES: usize = 16;
    let room = Room { x: x.round() as i32, y: y.round() as i32 };
    let items = dungeon.items().into_iter().filter(|&(own, _)| own == room);
    let items: Vec<&str> = items.map(|(_, name)| name).take(MOST_LINES).collect();
    let contents = contents(dungeon, room, &items).into_iter().map(|(line, _)| line);
    [format!("room {room}")].into_iter().chain(contents).collect()
}
