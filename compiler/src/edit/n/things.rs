//! What can be pointed at in a level: its cells, its objects and its areas.

use std::fmt::{self, Display};

use mapc_spec::{Kind, Property};

use super::tools::capitalised;
use crate::edit::{Design, Grid, Handle, Point, Refusal, Shape, Snap, Thing};
use crate::frontend::nreality::grammar;
use crate::frontend::nreality::paths::{BY_POINTS, CIRCLE};
use crate::frontend::nreality::records::Record;
use crate::frontend::nreality::vocabulary::{CELL, COLUMNS, ROWS, is_door, noun};
use crate::frontend::nreality::written::{
    self, AREAS, BASE, CORNERS, OBJECTS, Object, PATH, is_gate,
};

/// The far corner of the map, with its border.
pub(super) const MAP: Point = [(COLUMNS + 2) as f64 * CELL, (ROWS + 2) as f64 * CELL];

/// Nothing is harder to hit than a disc of this radius.
const SMALLEST: f64 = 6.0;

/// An entry of a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Id {
    pub(super) slot: usize,
    pub(super) index: usize,
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.slot == AREAS { "area" } else { "object" }, self.index)
    }
}

impl Id {
    /// The object or the area that the editor calls `thing`.
    pub(super) fn find(record: &Record, thing: &str) -> Result<Id, Refusal> {
        let id = thing.split_once(' ').and_then(|(word, index)| {
            Some(Id {
                slot: if word == "area" { AREAS } else { OBJECTS },
                index: index.parse().ok()?,
            })
        });
        id.filter(|id| id.to_string() == thing && id.text(record).is_some())
            .ok_or_else(|| Refusal::new("that is no longer in the level"))
    }

    pub(super) fn text<'a>(self, record: &Record<'a>) -> Option<&'a str> {
        written::entries(record.data, self.slot).nth(self.index)
    }

    /// `None` for an area, and for an object of no known code.
    pub(super) fn object<'a>(self, record: &Record<'a>) -> Option<Object<'a>> {
        Object::read(self.text(record).filter(|_| self.slot == OBJECTS)?)
    }
}

/// What a handle moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    /// The x and y that start at this base field.
    Place(usize),
    /// The edge between two cells that a door bars.
    Edge,
    /// The tip of a launch pad's vector.
    Vector,
    /// A point of the route.
    Point(usize),
    /// Where a circle starts.
    Rim,
    /// A whole area.
    Middle,
    /// Which of an area's two x and which of its two y.
    Corner([usize; 2]),
}

pub(super) fn design(record: &Record) -> Design {
    let mut spans = vec![None; COLUMNS * ROWS];
    for (index, tile) in written::tiles(record.data).enumerate() {
        spans[index % ROWS * COLUMNS + index / ROWS] = Some(record.span_of(tile));
    }
    let grid = Grid { origin: [CELL, CELL], side: CELL, columns: COLUMNS, rows: ROWS, spans };
    let snaps = [
        ("Half cells", CELL / 2.0, 0.0),
        ("Quarter cells", CELL / 4.0, 0.0),
        ("Middles of cells", CELL, CELL / 2.0),
        ("Pixels", 1.0, 0.0),
    ];
    let snaps = snaps.map(|(label, step, offset)| Snap { label, step, offset }).into();

    let thing = |id: Id, label: &str, text, shapes, grips: Vec<(Grip, Point)>, kind| Thing {
        id: id.to_string(),
        label: capitalised(label),
        spans: vec![record.span_of(text)],
        shapes,
        handles: grips
            .into_iter()
            .map(|(grip, at)| Handle { at, label: name(grip, kind) })
            .collect(),
    };
    let objects = written::objects(record.data).map(|(index, object)| {
        let (grips, kind) = (grips(&object), object.kind());
        let shapes = grips.iter().filter_map(|&(grip, at)| shape(&object, grip, at)).collect();
        thing(Id { slot: OBJECTS, index }, &noun(kind), object.text, shapes, grips, kind)
    });
    let areas = written::entries(record.data, AREAS).enumerate().filter_map(|(index, text)| {
        let [a, b] = corners(text)?;
        let area = [[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]];
        let kind = if is_gate(text) { Kind::Gate } else { Kind::Area };
        let (id, shapes) = (Id { slot: AREAS, index }, vec![Shape::Box { area }]);
        Some(thing(id, kind.name(), text, shapes, area_grips([a, b]), kind))
    });
    Design {
        bounds: [[0.0, 0.0], MAP],
        grid: Some(grid),
        snaps,
        things: objects.chain(areas).collect(),
    }
}

/// An area's two corners, as they are written.
pub(super) fn corners(area: &str) -> Option<[Point; 2]> {
    let corners = grammar::rectangle(written::field(area, CORNERS, 0))?.map(Point::from);
    corners.as_flattened().iter().all(|number| number.is_finite()).then_some(corners)
}

pub(super) fn area_grips(corners: [Point; 2]) -> Vec<(Grip, Point)> {
    let middle = [0, 1].map(|axis| corners[0][axis].midpoint(corners[1][axis]));
    let corner = |[x, y]: [usize; 2]| (Grip::Corner([x, y]), [corners[x][0], corners[y][1]]);
    [(Grip::Middle, middle)]
        .into_iter()
        .chain([[0, 0], [1, 0], [1, 1], [0, 1]].map(corner))
        .collect()
}

/// The middle of the cell that holds `point`.
pub(super) fn cell_middle(point: Point) -> Point {
    point.map(|at| (at / CELL).floor() * CELL + CELL / 2.0)
}

fn place(object: &Object, first: usize) -> Option<Point> {
    let at = [object.number(BASE, first)?, object.number(BASE, first + 1)?];
    Some(if object.kind().is_drone() { cell_middle(at) } else { at })
}

pub(super) fn is_flat(door: &Object) -> bool {
    door.number(BASE, 2) == Some(1.0)
}

/// The middle of a door's barrier.
fn edge(door: &Object) -> Option<Point> {
    let cell = |index: usize| Some(door.number(BASE, 4 + index)? + door.number(BASE, 7 + index)?);
    let [right, down] = if is_flat(door) { [0.5, 1.0] } else { [1.0, 0.5] };
    Some([(cell(0)? + right) * CELL, (cell(1)? + down) * CELL])
}

/// Where a path takes an object from: of an exit or a door it moves the switch.
pub(super) fn path_origin(object: &Object) -> Option<Point> {
    match object.kind() {
        Kind::Exit => place(object, 2),
        Kind::Door => edge(object),
        _ => place(object, 0),
    }
}

/// The handles of an object, but for those whose numbers are faulty.
pub(super) fn grips(object: &Object) -> Vec<(Grip, Point)> {
    let at = |first| Some((Grip::Place(first), place(object, first)?));
    let door = || Some((Grip::Edge, edge(object)?));
    let tip = || {
        let ([x, y], [right, down]) = (place(object, 0)?, place(object, 2)?);
        let scale = CELL / right.hypot(down);
        Some((Grip::Vector, [x + right * scale, y + down * scale]))
    };
    let body = match object.kind() {
        Kind::Door => [door(), None],
        kind if is_door(kind) => [door(), at(0)],
        Kind::Exit => [at(0), at(2)],
        Kind::LaunchPad => [at(0), tip()],
        _ => [at(0), None],
    };
    let mut grips: Vec<_> = body.into_iter().flatten().collect();
    match object.path() {
        Some(BY_POINTS) => {
            let points = object.field(PATH, 0).split(':').enumerate();
            grips.extend(points.filter_map(|(index, point)| {
                Some((Grip::Point(index), grammar::point(point)?.into()))
            }));
        }
        Some(CIRCLE) => grips.extend(path_origin(object).map(|[x, y]| {
            let [angle, radius] = [4, 5].map(|index| object.number(PATH, index).unwrap_or(0.0));
            let (sine, cosine) = angle.to_radians().sin_cos();
            (Grip::Rim, [x + radius * cosine, y + radius * sine])
        })),
        _ => {}
    }
    grips.retain(|(_, at)| at.iter().all(|number| number.is_finite()));
    grips
}

/// The outline around a handle, if a part of the object is there.
fn shape(object: &Object, grip: Grip, at: Point) -> Option<Shape> {
    let kind = object.kind();
    let around =
        |[x, y]: Point| Shape::Box { area: [[at[0] - x, at[1] - y], [at[0] + x, at[1] + y]] };
    let half = kind.default(Property::HalfWidth);
    let radius = kind.default(Property::Radius).unwrap_or(0.0).max(SMALLEST);
    Some(match grip {
        Grip::Edge if is_flat(object) => around([CELL / 2.0, SMALLEST / 2.0]),
        Grip::Edge => around([SMALLEST / 2.0, CELL / 2.0]),
        Grip::Place(0) => half.map_or(Shape::Circle { at, radius }, |half| around([half, half])),
        // A path's points are shapes too, as the object may be far from its place in the picture.
        Grip::Place(_) | Grip::Point(_) | Grip::Rim => Shape::Circle { at, radius: SMALLEST },
        _ => return None,
    })
}

fn name(grip: Grip, kind: Kind) -> String {
    match grip {
        Grip::Place(0) if kind == Kind::Exit => "Door",
        Grip::Place(0) if !is_door(kind) => "Place",
        Grip::Place(_) => "Switch",
        Grip::Edge => "Door",
        Grip::Vector => "Direction",
        Grip::Point(index) => return format!("Point {}", index + 1),
        Grip::Rim => "Start of the circle",
        Grip::Middle => "Middle",
        Grip::Corner(_) => "Corner",
    }
    .into()
}
