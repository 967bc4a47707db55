//! What can be selected on a dungeon's map, and where it lies.

use std::collections::BTreeMap;
use std::fmt;

use mapc_spec::dungeon::{Direction, Lock, Room, Side};

use super::sheet::Sheet;
use crate::diagnostic::Span;
use crate::edit::design::{Area, Design, Handle, Point, Shape, Thing};
use crate::frontend::dungeon::syntax::{Entry, Letter, Role, coordinate};

/// How far from a room's middle the map draws its marks: the start at the top left, items at the top right.
const CORNER: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Id {
    Room(Room),
    /// Both sides of the wall between two rooms, by the one that faces north or east.
    Door(Side),
    /// By its place among the items on floors.
    Item(usize),
    Start,
    Goal,
}

impl Id {
    pub(super) fn door(side: Side) -> Id {
        let is_first = matches!(side.direction, Direction::North | Direction::East);
        Id::Door(side.way_back().filter(|_| !is_first).unwrap_or(side))
    }

    pub(super) fn parse(text: &str) -> Option<Id> {
        let (kind, numbers) = text.split_once(' ').unwrap_or((text, ""));
        let numbers: Vec<i32> =
            numbers.split_terminator(',').map(coordinate).collect::<Option<_>>()?;
        Some(match (kind, &numbers[..]) {
            ("room", &[x, y]) => Id::Room(Room { x, y }),
            ("door", &[x, y, way @ 0..4]) => {
                Id::Door(Room { x, y }.side(Direction::ALL[way as usize]))
            }
            ("item", &[index @ 0..=i32::MAX]) => Id::Item(index as usize),
            ("start", []) => Id::Start,
            ("goal", []) => Id::Goal,
            _ => return None,
        })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Id::Room(room) => write!(f, "room {room}"),
            Id::Door(side) => write!(f, "door {side}"),
            Id::Item(index) => write!(f, "item {index}"),
            Id::Start => f.write_str("start"),
            Id::Goal => f.write_str("goal"),
        }
    }
}

/// The side itself, and the one that faces it.
pub(super) fn both_sides(side: Side) -> impl Iterator<Item = Side> {
    [side].into_iter().chain(side.way_back())
}

pub(super) fn room_at(point: Point) -> Room {
    let [x, y] = point.map(|at| (at.round() as i32).clamp(-Room::FARTHEST, Room::FARTHEST));
    Room { x, y }
}

/// The sides of the room that holds a point, the nearest first.
pub(super) fn sides_near(point: Point) -> [Side; 4] {
    let mut sides = Direction::ALL.map(|way| room_at(point).side(way));
    let distance = |side: &Side| {
        let [x, y] = middle(*side);
        (x - point[0]).abs() + (y - point[1]).abs()
    };
    sides.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    sides
}

pub(super) fn middle_of(room: Room) -> Point {
    within(room, [0.0; 2])
}

pub(super) fn middle(side: Side) -> Point {
    let (dx, dy) = side.direction.step();
    within(side.room, [f64::from(dx) / 2.0, f64::from(dy) / 2.0])
}

fn within(room: Room, [dx, dy]: Point) -> Point {
    [f64::from(room.x) + dx, f64::from(room.y) + dy]
}

fn square([x, y]: Point, half: f64) -> Shape {
    Shape::Box { area: [[x - half, y - half], [x + half, y + half]] }
}

pub(super) fn describe(sheet: &Sheet) -> Design {
    let dungeon = sheet.dungeon();
    let rooms = sheet.rooms(&dungeon);
    let span =
        |entry: &Entry| if entry.letter.is_list() { entry.span() } else { entry.record.clone() };
    let mut spans: BTreeMap<Id, Vec<Span>> =
        rooms.iter().map(|&it| (Id::Room(it), vec![])).collect();
    // A room's description comes first, then what is in it, and then its doors.
    let mut entries = Vec::from_iter(&sheet.entries);
    entries.sort_by_key(|it| {
        (it.letter != Letter::Description, it.side().is_some(), it.letter == Letter::Riddle)
    });
    for entry in entries {
        for id in entry.room().map(Id::Room).into_iter().chain(entry.side().map(Id::door)) {
            spans.entry(id).or_default().push(span(entry));
        }
    }

    let fixed = |(id, spans): (Id, Vec<Span>)| {
        let (label, shape) = match id {
            Id::Room(room) => (format!("Room {room}"), square(middle_of(room), 0.4)),
            Id::Door(side) => {
                let label = match [
                    dungeon.lock(side),
                    side.way_back().map_or(Lock::Wall, |it| dungeon.lock(it)),
                ] {
                    [Lock::Locked, _] | [_, Lock::Locked] => "Locked door",
                    [Lock::Wall, Lock::Wall] => "Wall",
                    [Lock::Open, Lock::Open] => "Door",
                    _ => "One-way door",
                };
                (label.into(), square(middle(side), 0.16))
            }
            _ => return None,
        };
        Some(Thing { id: id.to_string(), label, spans, shapes: vec![shape], handles: Vec::new() })
    };
    let mut things = Vec::from_iter(spans.into_iter().filter_map(fixed));

    let mut movable = |id: Id, label: &str, entry: Option<&Entry>, at: Point, radius: f64| {
        let (shapes, spans) = (vec![Shape::Circle { at, radius }], Vec::from_iter(entry.map(span)));
        let handles = vec![Handle { at, label: label.into() }];
        things.push(Thing { id: id.to_string(), label: label.into(), spans, shapes, handles });
    };
    let corner = within(dungeon.start_room(), [-CORNER, CORNER]);
    movable(Id::Start, "Start", dungeon.start.as_ref(), corner, 0.1);
    if let Some(goal) = &dungeon.goal
        && let Some(room) = goal.room()
    {
        movable(Id::Goal, "Goal", Some(goal), middle_of(room), 0.13);
    }
    let mut floors: BTreeMap<Room, Vec<(usize, &Entry)>> = BTreeMap::new();
    for (index, item) in sheet.all(Letter::Items).enumerate() {
        item.room()
            .into_iter()
            .for_each(|room| floors.entry(room).or_default().push((index, item)));
    }
    for (room, items) in floors {
        // They stand down the room's right side, closer together if there are many.
        let step = 2.0 * CORNER / (items.len().max(3) - 1) as f64;
        for (place, (index, item)) in (0..).zip(items) {
            let at = within(room, [CORNER, CORNER - step * f64::from(place)]);
            movable(Id::Item(index), item.get(Role::Item), Some(item), at, 0.1);
        }
    }
    let middle = middle_of(dungeon.start_room());
    Design { bounds: bounds(rooms.iter()), middle, grid: None, snaps: Vec::new(), things }
}

/// The rooms with a margin to grow into.
fn bounds<'a>(rooms: impl Iterator<Item = &'a Room> + Clone) -> Area {
    const MARGIN: i32 = 1;
    let extent = |coordinate: fn(&Room) -> i32, least: i32| {
        let all = rooms.clone().map(coordinate);
        let (low, high) =
            (all.clone().min().unwrap_or(0) - MARGIN, all.max().unwrap_or(0) + MARGIN);
        let missing = (least - (high - low + 1)).max(0);
        (f64::from(low - missing / 2) - 0.5, f64::from(high + missing - missing / 2) + 0.5)
    };
    let ((left, right), (bottom, top)) = (extent(|room| room.x, 5), extent(|room| room.y, 5));
    [[left, bottom], [right, top]]
}
