//! What can be pointed at in a level: its cells, its objects and its areas.

use mapc_spec::{Kind, Property};

use crate::diagnostic::capitalised;
use crate::edit::change::Refusal;
use crate::edit::design::{Design, Grid, Handle, Point, Shape, Snap, Thing};
use crate::frontend::nreality::geometry::{CELL, COLUMNS, MAP, ROWS, TILE_COUNT};
use crate::frontend::nreality::syntax::{EntryId, Group, Object, Record, Slot, grammar};
use crate::frontend::nreality::vocabulary::{BY_POINTS, CIRCLE, is_door, noun};

/// Nothing is harder to hit than a disc of this radius.
const SMALLEST: f64 = 6.0;

pub(super) const MIDDLE: Point = [MAP[0] / 2.0, MAP[1] / 2.0];

/// What the editor calls an object or an area.
pub(super) fn name(id: EntryId) -> String {
    format!("{} {}", if id.slot == Slot::Areas { "area" } else { "object" }, id.index)
}

pub(super) fn find(record: &Record, thing: &str) -> Result<EntryId, Refusal> {
    let slot = if thing.starts_with("area") { Slot::Areas } else { Slot::Objects };
    let index = thing.rsplit(' ').next().and_then(|index| index.parse().ok());
    let id = index.and_then(|index| Some(record.entries(slot).nth(index)?.0));
    id.filter(|&id| name(id) == thing).ok_or_else(|| Refusal::new("that is no longer in the level"))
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
    let mut spans = vec![None; TILE_COUNT];
    for (index, (_, tile)) in record.tiles().enumerate() {
        spans[index % ROWS * COLUMNS + index / ROWS] = Some(tile.span());
    }
    let grid = Grid { origin: [CELL, CELL], side: CELL, columns: COLUMNS, rows: ROWS, spans };
    let snaps = [
        ("Half cells", CELL / 2.0, 0.0),
        ("Quarter cells", CELL / 4.0, 0.0),
        ("Middles of cells", CELL, CELL / 2.0),
        ("Pixels", 1.0, 0.0),
    ];
    let snaps = snaps.map(|(label, step, offset)| Snap { label, step, offset }).into();

    let thing = |(id, object): (EntryId, Object)| {
        let (grips, kind) = (grips(&object), object.kind);
        let mut shapes =
            Vec::from_iter(grips.iter().filter_map(|&(grip, at)| shape(&object, grip, at)));
        if kind == Kind::TrapDoor {
            // It starts open, so that only its switch is seen.
            shapes.sort_by_key(|shape| matches!(shape, Shape::Box { .. }));
        }
        let handles =
            grips.iter().map(|&(grip, at)| Handle { at, label: label(grip, kind) }).collect();
        let (label, spans) = (capitalised(&noun(kind)), vec![object.text.span()]);
        Thing { id: name(id), label, spans, shapes, handles }
    };
    let areas = record.objects(Slot::Areas).map(thing).filter(|area| !area.shapes.is_empty());
    let things = record.objects(Slot::Objects).map(thing).chain(areas).collect();
    Design { bounds: [[0.0, 0.0], MAP], middle: MIDDLE, grid: Some(grid), snaps, things }
}

/// Where a path takes an object from: of an exit or a door it moves the switch.
pub(super) fn path_origin(object: &Object) -> Option<Point> {
    let origin = match object.kind {
        Kind::Exit => object.place(2),
        Kind::Door => object.edge().middle(),
        _ => object.place(0),
    };
    origin.iter().all(|at| at.is_finite()).then_some(origin)
}

/// The handles of an object or an area, but for those whose numbers are faulty.
pub(super) fn grips(object: &Object) -> Vec<(Grip, Point)> {
    let at = |first| (Grip::Place(first), object.place(first));
    let door = (Grip::Edge, object.edge().middle());
    let mut grips = match (object.kind, object.corners()) {
        (_, Some(ends)) => {
            let middle = [0, 1].map(|axis| ends[0][axis].midpoint(ends[1][axis]));
            let corner = |x: usize, y: usize| (Grip::Corner([x, y]), [ends[x][0], ends[y][1]]);
            vec![(Grip::Middle, middle), corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]
        }
        (Kind::Door, _) => vec![door],
        (kind, _) if is_door(kind) => vec![door, at(0)],
        (Kind::Exit, _) => vec![at(0), at(2)],
        (Kind::LaunchPad, _) => {
            let [x, y, right, down, ..] = object.base;
            let scale = CELL / right.hypot(down);
            vec![at(0), (Grip::Vector, [x + right * scale, y + down * scale])]
        }
        _ => vec![at(0)],
    };
    match object.path().filter(|_| !object.is_area()) {
        Some(BY_POINTS) => {
            let points = object.field(Group::Path, 0).split(':').enumerate();
            grips.extend(
                points.filter_map(|(index, point)| {
                    Some((Grip::Point(index), grammar::point(&point)?))
                }),
            );
        }
        Some(CIRCLE) => grips.extend(path_origin(object).map(|[x, y]| {
            let [angle, radius] =
                [4, 5].map(|index| object.number(Group::Path, index).unwrap_or(0.0));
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
    let kind = object.kind;
    let around =
        |[x, y]: Point| Shape::Box { area: [[at[0] - x, at[1] - y], [at[0] + x, at[1] + y]] };
    let half = kind.default(Property::HalfWidth);
    let radius = kind.default(Property::Radius).unwrap_or(0.0).max(SMALLEST);
    Some(match grip {
        Grip::Edge if object.edge().is_flat => around([CELL / 2.0, SMALLEST / 2.0]),
        Grip::Edge => around([SMALLEST / 2.0, CELL / 2.0]),
        Grip::Place(0) => half.map_or(Shape::Circle { at, radius }, |half| around([half, half])),
        // A path's points are shapes too, as the object may be far from its place in the picture.
        Grip::Place(_) | Grip::Point(_) | Grip::Rim => Shape::Circle { at, radius: SMALLEST },
        Grip::Middle => {
            let [a, b] = object.corners()?;
            Shape::Box {
                area: [[a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])]],
            }
        }
        Grip::Vector | Grip::Corner(_) => return None,
    })
}

fn label(grip: Grip, kind: Kind) -> String {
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
