//! The changes that the pointer makes: painting, placing, dragging and drawing paths.

use mapc_spec::{Kind, Real};

use super::draft::Draft;
use super::things::{self, Grip, Id, MAP};
use super::{tools, wiring};
use crate::edit::{Point, Refusal, Stroke};
use crate::frontend::nreality::grammar::is_given;
use crate::frontend::nreality::paths::{BY_POINTS, CIRCLE};
use crate::frontend::nreality::vocabulary::{
    CELL, COLUMNS, NINJA_NUMBER, ROWS, code_of, is_door, noun, takes_path,
};
use crate::frontend::nreality::written::{self, AREAS, BASE, CORNERS, OBJECTS, Object, PATH};

pub(super) fn unknown(tool: &str) -> Refusal {
    Refusal::new(format!("an N level has no such tool as `{tool}`"))
}

pub(super) fn paint(draft: &mut Draft, tool: &str, stroke: &Stroke) -> Result<(), Refusal> {
    let symbol = tools::tile_of(tool).ok_or_else(|| unknown(tool))?.to_string();
    let record = draft.record;
    let tiles: Vec<&str> = written::tiles(record.data).collect();
    let index = |[column, row]: [usize; 2]| column * ROWS + row;
    let tile = |cell| tiles.get(index(cell)).copied().unwrap_or("0");
    // A level with too few tiles gets as many more as the stroke needs.
    let mut more = Vec::new();
    for cell in stroke.cells([COLUMNS, ROWS], tile).into_iter().filter(|&cell| tile(cell) != symbol)
    {
        match tiles.get(index(cell)) {
            Some(old) => draft.edit(record.span_of(old), &symbol),
            None => {
                more.resize(index(cell) - tiles.len(), "0");
                more.push(&symbol);
            }
        }
    }
    if let Some(last) = tiles.last().filter(|_| !more.is_empty()) {
        let end = record.span_of(last).end;
        draft.edit(end..end, more.concat());
    }
    Ok(())
}

/// The nearest point on the map, to a hundredth of a pixel.
fn on_map(point: Point) -> Point {
    [0, 1].map(|axis| (point[axis].max(0.0).min(MAP[axis] - 1.0) * 100.0).round() / 100.0)
}

/// A point as routes and rectangles have it.
fn dotted([x, y]: Point) -> String {
    format!("{}.{}", x.round() as i64, y.round() as i64)
}

/// Sets fields in a row, and leaves alone each that has its number already.
fn set_numbers(draft: &mut Draft, id: Id, group: usize, first: usize, numbers: &[f64]) {
    for (index, &number) in (first..).zip(numbers) {
        let old = Object::read(draft.entry(id)).and_then(|object| object.number(group, index));
        if old != Some(number) {
            // Adding 0 makes -0 into 0.
            draft.set(id, group, index, &Real::from(number + 0.0).to_string());
        }
    }
}

pub(super) fn add(draft: &mut Draft, tool: &str, points: &[Point]) -> Result<Id, Refusal> {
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
        let corners = format!("{}:{}", dotted(first), dotted(last));
        let text = match tool {
            tools::AREA => format!("0^{corners}^{}", wiring::unused_id(draft.record)),
            _ => format!("{NINJA_NUMBER}^{corners}"),
        };
        return Ok(draft.push(AREAS, text));
    }

    let placer = tools::placer_of(tool).ok_or_else(|| unknown(tool))?;
    let (kind, code) = (placer.kind, code_of(placer.kind).unwrap_or_default());
    let is_ninja = |(_, object): &(usize, Object)| kind == Kind::Ninja && object.kind() == kind;
    let id = match written::objects(draft.record.data).filter(is_ninja).last() {
        Some((index, _)) => Id { slot: OBJECTS, index },
        None => draft.push(OBJECTS, format!("{code}^0,0{}", placer.rest)),
    };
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
        draft.set(id, PATH, 0, &dotted(things::cell_middle(first)));
    }
    Ok(id)
}

pub(super) fn drag(draft: &mut Draft, id: Id, handle: usize, to: Point) -> Result<(), Refusal> {
    let corners = things::corners(draft.entry(id)).filter(|_| id.slot == AREAS);
    let grips = match (corners, id.object(draft.record)) {
        (Some(corners), _) => things::area_grips(corners),
        (_, object) => object.as_ref().map(things::grips).unwrap_or_default(),
    };
    let &(grip, from) = grips.get(handle).ok_or_else(|| Refusal::new("it has no such handle"))?;
    match (corners, grip) {
        _ if from == to => {}
        (Some(mut corners), _) => {
            let to = [0, 1].map(|axis| to[axis].max(0.0).min(MAP[axis]));
            match grip {
                Grip::Corner([x, y]) => [corners[x][0], corners[y][1]] = to,
                _ => {
                    corners = corners
                        .map(|at| [0, 1].map(|axis| at[axis] + (to[axis] - from[axis]).round()))
                }
            }
            draft.set(id, CORNERS, 0, &corners.map(dotted).join(":"));
        }
        (None, _) => move_object(draft, id, grip, on_map(to)),
    }
    Ok(())
}

fn move_object(draft: &mut Draft, id: Id, grip: Grip, to: Point) {
    let text = draft.entry(id).to_owned();
    let Some(object) = Object::read(&text) else { return };
    let from = things::path_origin(&object).unwrap_or(to);
    let [right, down] = [to[0] - from[0], to[1] - from[1]];
    match grip {
        Grip::Place(first) => {
            let to = if object.kind().is_drone() { things::cell_middle(to) } else { to };
            set_numbers(draft, id, BASE, first, &to);
            // A route of just its own place is how an object is told to stand.
            if object.field(PATH, 0) == dotted(from) && object.kind() != Kind::Exit {
                draft.set(id, PATH, 0, &dotted(to));
            }
        }
        Grip::Edge => {
            let (cell, is_flat) = nearest_edge(to);
            set_numbers(draft, id, BASE, 2, &[is_flat.into()]);
            set_numbers(draft, id, BASE, 4, &cell);
            set_numbers(draft, id, BASE, 7, &[0.0, 0.0]);
            if object.kind() == Kind::Door {
                set_numbers(draft, id, BASE, 0, &cell.map(|index| (index + 0.5) * CELL));
            }
        }
        Grip::Vector => {
            let along = |&(x, y): &(f64, f64)| x * right + y * down;
            let nearest =
                Kind::PAD_VECTORS.into_iter().max_by(|a, b| along(a).total_cmp(&along(b)));
            let [x, y] = [2, 3].map(|index| object.number(BASE, index).unwrap_or(0.0));
            // A longer vector throws harder, which turning the pad must not change.
            let length = (x.hypot(y) * 1e6).round() / 1e6;
            if let Some((x, y)) = nearest.filter(|_| length.is_finite()) {
                set_numbers(draft, id, BASE, 2, &[x * length, y * length]);
            }
        }
        Grip::Point(index) => {
            let (point, mut points) =
                (dotted(to), Vec::from_iter(object.field(PATH, 0).split(':')));
            points[index] = &point;
            draft.set(id, PATH, 0, &points.join(":"));
        }
        Grip::Rim => {
            let angle = down.atan2(right).to_degrees().round().rem_euclid(360.0);
            set_numbers(draft, id, PATH, 4, &[angle, right.hypot(down).round()]);
        }
        Grip::Middle | Grip::Corner(_) => {}
    }
}

/// The cell whose right side or bottom is nearest to `point`, and whether that is the bottom.
fn nearest_edge(point: Point) -> (Point, bool) {
    let [x, y] = point.map(|at| at / CELL);
    let is_flat = (y - y.round()).abs() < (x - x.round()).abs();
    let (columns, rows) = (COLUMNS as f64, ROWS as f64);
    let cell = match is_flat {
        true => [x.floor().clamp(1.0, columns), (y.round() - 1.0).clamp(0.0, rows)],
        false => [(x.round() - 1.0).clamp(0.0, columns), y.floor().clamp(1.0, rows)],
    };
    (cell, is_flat)
}

pub(super) fn route(
    draft: &mut Draft,
    tool: &str,
    id: Id,
    points: &[Point],
) -> Result<(), Refusal> {
    let object =
        id.object(draft.record).ok_or_else(|| Refusal::new("only an object can follow a path"))?;
    if !takes_path(object.kind()) {
        return Err(Refusal::new(format!("a {} cannot follow a path", noun(object.kind()))));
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
        for index in (0..6).filter(|&index| index != 3 || !keeps_speed) {
            draft.set(id, PATH, index, "");
        }
    }
    set_numbers(draft, id, PATH, 1, &[path.into()]);
    if path == CIRCLE {
        move_object(draft, id, Grip::Rim, last);
        if !is_given(written::field(draft.entry(id), PATH, 3)) {
            draft.set(id, PATH, 3, "2");
        }
    } else {
        // The round ends where it began.
        points.extend(things::path_origin(&object).filter(|&origin| origin != last));
        draft.set(id, PATH, 0, &Vec::from_iter(points.into_iter().map(dotted)).join(":"));
    }
    Ok(())
}
