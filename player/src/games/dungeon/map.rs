//! Rooms drawn from above, with north at the top.

use std::collections::BTreeSet;

use mapc_vm::dungeon::{Direction, Dungeon, Lock, Room};
use tiny_skia::Transform;

use super::screen::{ACCENT, BACKGROUND, INK, TEXT};
use crate::canvas::{Canvas, Colour};
use crate::text::Style;

/// From the middle of one room to the middle of the next.
const PITCH: f32 = 68.0;
/// From the middle of a room to its wall.
const HALF: f32 = 26.0;

const FLOOR: Colour = Colour::rgb(0x4a4163);
const LIT_FLOOR: Colour = Colour::rgb(0x6f5f8f);
const LOCK: Colour = Colour::rgb(0xf0705a);
const ITEM: Colour = Colour::rgb(0x6fe0c0);

/// The rooms seen so far, in a space of `size`. Where they do not all fit, it follows the player.
pub(super) fn draw_seen(
    canvas: &mut Canvas,
    size: (f32, f32),
    dungeon: &Dungeon,
    seen: &BTreeSet<Room>,
) {
    let here = dungeon.room();
    let [across, up] = extent(seen.iter().copied(), here);
    let middle = |(least, most): (i32, i32), player: i32, length: f32| {
        let fits = (most - least + 1) as f32 * PITCH <= length;
        if fits { (least + most) as f32 / 2.0 } else { player as f32 }
    };
    let middle = (middle(across, here.x, size.0), middle(up, here.y, size.1));
    let stocked = rooms_with_items(dungeon);
    canvas.clipped((0.0, 0.0, size.0, size.1), |canvas| {
        for &room in seen {
            let (x, y) = offset(room, middle);
            if x.abs() < size.0 / 2.0 + PITCH && y.abs() < size.1 / 2.0 + PITCH {
                canvas.at(((size.0 / 2.0 + x).round(), (size.1 / 2.0 + y).round()), |canvas| {
                    draw_room(canvas, dungeon, room, stocked.contains(&room));
                    coordinates(canvas, room);
                });
            }
        }
    });
}

/// The whole dungeon, or as much round the start as can be made out in a thumbnail.
pub(super) fn draw_thumbnail(canvas: &mut Canvas, dungeon: &Dungeon) {
    const FARTHEST: u32 = 20;
    let (here, stocked) = (dungeon.room(), rooms_with_items(dungeon));
    let named =
        dungeon.plan().start.doors.keys().map(|side| side.room).chain(stocked.iter().copied());
    let is_near = |room: &Room| room.x.abs_diff(here.x).max(room.y.abs_diff(here.y)) <= FARTHEST;
    let rooms: BTreeSet<Room> = named.filter(is_near).chain([here]).collect();
    let [(west, east), (south, north)] = extent(rooms.iter().copied(), here);
    let middle = ((west + east) as f32 / 2.0, (south + north) as f32 / 2.0);
    let size =
        ((east - west) as f32 * PITCH + 1.5 * PITCH, (north - south) as f32 * PITCH + 1.5 * PITCH);
    canvas.clear(BACKGROUND);
    canvas.fit(size, |canvas| {
        for &room in &rooms {
            let (x, y) = offset(room, middle);
            canvas.at((size.0 / 2.0 + x, size.1 / 2.0 + y), |canvas| {
                draw_room(canvas, dungeon, room, stocked.contains(&room));
            });
        }
    });
}

/// Turns what is drawn pointing north to point that way.
pub(super) fn turned(direction: Direction) -> Transform {
    let (dx, dy) = direction.step();
    Transform::from_row(dy as f32, dx as f32, -dx as f32, dy as f32, 0.0, 0.0)
}

/// The sign for something to carry.
pub(super) fn item_mark(canvas: &mut Canvas, (x, y): (f32, f32)) {
    canvas.polygon(&[(x, y - 5.0), (x + 4.0, y), (x, y + 5.0), (x - 4.0, y)], ITEM);
}

fn rooms_with_items(dungeon: &Dungeon) -> BTreeSet<Room> {
    dungeon.items().into_iter().map(|(room, _)| room).collect()
}

/// The least and the greatest x, and the same of y.
fn extent(rooms: impl Iterator<Item = Room>, first: Room) -> [(i32, i32); 2] {
    let widen = |(least, most): (i32, i32), value: i32| (least.min(value), most.max(value));
    let start = [(first.x, first.x), (first.y, first.y)];
    rooms.fold(start, |[across, up], room| [widen(across, room.x), widen(up, room.y)])
}

fn offset(room: Room, (x, y): (f32, f32)) -> (f32, f32) {
    ((room.x as f32 - x) * PITCH, (y - room.y as f32) * PITCH)
}

/// Round the origin. Each side draws its own half of a passage, so a one-way door shows as half.
fn draw_room(canvas: &mut Canvas, dungeon: &Dungeon, room: Room, has_items: bool) {
    let is_here = room == dungeon.room();
    let floor = if is_here { LIT_FLOOR } else { FLOOR };
    canvas.rounded_rect((-HALF, -HALF, 2.0 * HALF, 2.0 * HALF), 6.0, floor);
    for direction in Direction::ALL {
        canvas.transformed(turned(direction), |canvas| {
            match dungeon.lock(room.side(direction)) {
                Lock::Open => canvas.rect((-9.0, -PITCH / 2.0, 18.0, PITCH / 2.0 - HALF), floor),
                Lock::Locked => canvas.rounded_rect((-11.0, -HALF - 6.0, 22.0, 6.0), 2.0, LOCK),
                Lock::Wall => {}
            }
            if is_here && direction == dungeon.facing() {
                canvas
                    .polygon(&[(0.0, 1.0 - HALF), (8.0, 10.0 - HALF), (-8.0, 10.0 - HALF)], ACCENT);
            }
        });
    }
    if has_items {
        item_mark(canvas, (HALF - 8.0, HALF - 8.0));
    }
}

/// On one line if they fit, and else x above y.
fn coordinates(canvas: &mut Canvas, room: Room) {
    let text = room.to_string();
    if canvas.width_of(&text, TEXT) <= 2.0 * HALF - 12.0 {
        canvas.text(&text, (0.0, -TEXT.size / 2.0), TEXT.centred());
    } else {
        let small = Style::new(12.0, INK).centred();
        canvas.text(&room.x.to_string(), (0.0, -small.size), small);
        canvas.text(&room.y.to_string(), (0.0, 0.0), small);
    }
}
