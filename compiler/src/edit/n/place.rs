//! The changes that the pointer makes: placing, dragging and drawing paths.

use mapc_spec::Kind;

use super::draft::Draft;
use super::things::{self, Grip};
use super::tools::{self, unknown};
use super::wiring;
use crate::edit::change::Refusal;
use crate::frontend::nreality::geometry::{CELL, Edge, MAP, Point, cell_middle};
use crate::frontend::nreality::syntax::Group::{self, Base, Path};
use crate::frontend::nreality::syntax::{EntryId, Object, Slot, Text, squeeze};
use crate::frontend::nreality::vocabulary::{
    BY_POINTS, CIRCLE, NINJA_NUMBER, is_door, noun, takes_path,
};
use crate::frontend::nreality::write;

const PATH_FIELDS: usize = 6;

/// The nearest point on the map, to a hundredth of a pixel.
fn on_map(point: Point) -> Point {
    [0, 1].map(|axis| (point[axis].max(0.0).min(MAP[axis] - 1.0) * 100.0).round() / 100.0)
}

/// Sets fields in a row, and leaves alone each that has its number already.
fn set_numbers(draft: &mut Draft, id: EntryId, group: Group, first: usize, numbers: &[f64]) {
    for (index, &number) in (first..).zip(numbers) {
        if draft.entry(id).number(group, index) != Some(number) {
            draft.set(id, group, index, &write::number(number));
        }
    }
}

pub(super) fn add(draft: &mut Draft, tool: &str, points: &[Point]) -> Result<EntryId, Refusal> {
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else {
        return Err(Refusal::new("point at a place for it"));
    };
    let (first, last) = (on_map(first), on_map(last));
    // Two cells towards the middle, for a second point that was not given.
    let beside =
        [0, 1].map(|axis| first[axis] + (2.0 * CELL).copysign(MAP[axis] / 2.0 - first[axis]));
    if tool == tools::AREA || tool == tools::GATE {
        let last =
            [0, 1].map(|axis| if first[axis] == last[axis] { beside[axis] } else { last[axis] });
        let (number, sends) = match tool {
            tools::AREA => (0, wiring::unused_ids(draft.record).next().unwrap_or_default()),
            _ => (NINJA_NUMBER, String::new()),
        };
        let id = draft.push((Slot::Areas, write::area(number, [first, last], &sends)));
        return Ok(unless_there(draft, id));
    }

    let (kind, text) = tools::object_of(tool).ok_or_else(|| unknown(tool))?;
    let same = draft.record.objects(Slot::Objects).filter(|(_, object)| object.kind == kind);
    let ninja = (kind == Kind::Ninja).then(|| same.last()).flatten();
    let id = ninja.map_or_else(|| draft.push((Slot::Objects, text)), |(id, _)| id);
    let switch = if first == last { [beside[0], first[1]] } else { last };
    let grips: &[(Grip, Point)] = match kind {
        Kind::Door => &[(Grip::Edge, first)],
        _ if is_door(kind) => &[(Grip::Edge, first), (Grip::Place(0), switch)],
        Kind::Exit => &[(Grip::Place(0), first), (Grip::Place(2), switch)],
        _ => &[(Grip::Place(0), first)],
    };
    for &(grip, to) in grips {
        move_object(draft, id, grip, to);
    }
    if kind == Kind::TextDrone {
        // A label should stay where it is put, so its route is just that place.
        draft.set(id, Path, 0, &write::points(&[cell_middle(first)]));
    }
    keep_path_closed(draft, id);
    Ok(unless_there(draft, id))
}

/// Takes back a new thing if one just like it is in its place, where a second could not be seen.
/// Gives the one that stays.
fn unless_there(draft: &mut Draft, id: EntryId) -> EntryId {
    let shape = |it: &Object| (it.kind, squeeze(&it.group(Base)).into_owned());
    let new = draft.object(id).as_ref().map(shape);
    let twin = draft.record.objects(id.slot).find(|(_, old)| Some(shape(old)) == new);
    match twin.filter(|_| draft.record.object(id).is_none()) {
        Some((twin, _)) => {
            draft.replace(id, String::new());
            twin
        }
        None => id,
    }
}

pub(super) fn drag(
    draft: &mut Draft,
    id: EntryId,
    handle: usize,
    to: Point,
) -> Result<(), Refusal> {
    let grips = draft.record.object(id).as_ref().map(things::grips).unwrap_or_default();
    let &(grip, from) = grips.get(handle).ok_or_else(|| Refusal::new("it has no such handle"))?;
    match draft.record.object(id).and_then(|area| area.corners()) {
        _ if from == to => {}
        Some(mut corners) => {
            let to = [0, 1].map(|axis| to[axis].max(0.0).min(MAP[axis]));
            let moved = |at: Point| [0, 1].map(|axis| at[axis] + (to[axis] - from[axis]).round());
            match grip {
                Grip::Corner([x, y]) => [corners[x][0], corners[y][1]] = to,
                _ => corners = corners.map(moved),
            }
            draft.set(id, Base, 0, &write::points(&corners));
        }
        None => {
            move_object(draft, id, grip, on_map(to));
            keep_path_closed(draft, id);
        }
    }
    Ok(())
}

/// If an object has been moved, so are the points of its path that were on it. One of those closes
/// its round, or tells it to stand.
pub(super) fn keep_path_closed(draft: &mut Draft, id: EntryId) {
    let origin = |object: &Object| Some(write::points(&[things::path_origin(object)?]));
    let Some(object) = draft.object(id).filter(|object| !object.is_area()) else { return };
    if let Some((old, new)) = draft.record.object(id).as_ref().and_then(origin).zip(origin(&object))
    {
        let points = object.field(Path, 0).raw.split(':');
        let points = points.map(|point| if squeeze(point) == old { &new } else { point });
        let route = Vec::from_iter(points).join(":");
        draft.set(id, Path, 0, &route);
    }
}

/// Removes the point of a path at a handle, and the path if nothing of it is left. Gives whether
/// the handle was such a point.
pub(super) fn remove_point(draft: &mut Draft, id: EntryId, handle: usize) -> bool {
    let Some(object) = draft.record.object(id) else { return false };
    let mut points = Vec::from_iter(object.field(Path, 0).raw.split(':'));
    match things::grips(&object).get(handle) {
        Some(&(Grip::Point(index), _)) => _ = points.remove(index),
        Some((Grip::Rim, _)) => points.clear(),
        _ => return false,
    }
    let origin = write::points(things::path_origin(&object).as_slice());
    if points.iter().any(|point| squeeze(point) != origin) {
        draft.set(id, Path, 0, &points.join(":"));
    } else {
        (0..PATH_FIELDS).for_each(|index| draft.set(id, Path, index, ""));
        if object.kind == Kind::TextDrone {
            draft.set(id, Path, 0, &origin);
        }
    }
    true
}

fn move_object(draft: &mut Draft, id: EntryId, grip: Grip, to: Point) {
    let text = draft.entry(id).text.raw.to_owned();
    let Some(object) = id.slot.object(Text::new(&text)) else { return };
    let (from, route) = (things::path_origin(&object).unwrap_or(to), object.field(Path, 0).raw);
    let [right, down] = [to[0] - from[0], to[1] - from[1]];
    match grip {
        Grip::Place(first) => {
            let to = if object.kind.is_drone() { cell_middle(to) } else { to };
            set_numbers(draft, id, Base, first, &to);
        }
        Grip::Edge => {
            let edge = Edge::nearest(to);
            set_numbers(draft, id, Base, 2, &[edge.is_flat.into()]);
            set_numbers(draft, id, Base, 4, &edge.cell);
            set_numbers(draft, id, Base, 7, &[0.0, 0.0]);
            if object.kind == Kind::Door {
                set_numbers(draft, id, Base, 0, &edge.cell_middle());
            }
        }
        Grip::Vector => {
            let along = |&(x, y): &(f64, f64)| x * right + y * down;
            let nearest =
                Kind::PAD_VECTORS.into_iter().max_by(|a, b| along(a).total_cmp(&along(b)));
            let [x, y] = [2, 3].map(|index| object.number(Base, index).unwrap_or(0.0));
            // A longer vector throws harder, which turning the pad must not change.
            let length = (x.hypot(y) * 1e6).round() / 1e6;
            if let Some((x, y)) = nearest.filter(|_| length.is_finite()) {
                set_numbers(draft, id, Base, 2, &[x * length, y * length]);
            }
        }
        Grip::Point(index) => {
            let (point, mut points) = (write::points(&[to]), Vec::from_iter(route.split(':')));
            points[index] = &point;
            draft.set(id, Path, 0, &points.join(":"));
        }
        Grip::Rim => {
            let angle = down.atan2(right).to_degrees().round().rem_euclid(360.0);
            set_numbers(draft, id, Path, 4, &[angle, right.hypot(down).round()]);
        }
        Grip::Middle | Grip::Corner(_) => {}
    }
}

pub(super) fn route(
    draft: &mut Draft,
    tool: &str,
    id: EntryId,
    points: &[Point],
) -> Result<(), Refusal> {
    let object = draft.record.object(id).filter(|object| !object.is_area());
    let object = object.ok_or_else(|| Refusal::new("only an object can follow a path"))?;
    if !takes_path(object.kind) {
        return Err(Refusal::new(format!("a {} cannot follow a path", noun(object.kind))));
    }
    let mut points: Vec<Point> = points.iter().copied().map(on_map).collect();
    let &last =
        points.last().ok_or_else(|| Refusal::new("click at least one point of the path"))?;
    let path = match tool {
        tools::POINTS => BY_POINTS,
        tools::CIRCLE => CIRCLE,
        _ => return Err(unknown(tool)),
    };
    if object.path() != Some(path) {
        // The other fields meant something else, but for a speed in pixels.
        let keeps_speed = path != CIRCLE && object.path() != Some(CIRCLE);
        for index in (0..PATH_FIELDS).filter(|&index| index != 3 || !keeps_speed) {
            draft.set(id, Path, index, "");
        }
    }
    set_numbers(draft, id, Path, 1, &[path.into()]);
    if path == CIRCLE {
        move_object(draft, id, Grip::Rim, last);
        if draft.entry(id).field(Path, 3).is_empty() {
            draft.set(id, Path, 3, "2");
        }
    } else {
        // The round ends where it began.
        points.extend(things::path_origin(&object).filter(|&origin| origin != last));
        draft.set(id, Path, 0, &write::points(&points));
    }
    Ok(())
}
