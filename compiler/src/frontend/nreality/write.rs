//! Writes what the tree reads. The decompiler and the visual editor have no other way to text.

use mapc_spec::tile::Shape;
use mapc_spec::{Kind, Owner, Property, Real, Value};

use super::geometry::{CELL, Edge, Point};
use super::glossary::{Notation, code_of};
use super::syntax::{HEADER_END, Slot, escapes, is_given};
use super::vocabulary::{NINJA_NUMBER, number_of};

/// A type that makes an eye drone, and that no mod reaches.
const PLAIN_EYE: u32 = 3;

/// A userlevels file of one record.
pub(crate) fn file(title: [&str; 3], data: &str) -> String {
    format!("{HEADER_END}\n{}{data}#\n", head(title))
}

/// `$name#author#type#`. A name may have `#` and `$`, but whether it reads back depends on the rest.
pub(crate) fn head(title: [&str; 3]) -> String {
    format!("${}#", title.join("#"))
}

/// A level's data, from each entry and its slot.
pub(crate) fn data(entries: &[(Slot, String)]) -> String {
    let list = |slot: Slot| {
        let own = entries.iter().filter(|entry| entry.0 == slot).map(|entry| &entry.1);
        joined(&Vec::from_iter(own), slot.separator(), 0)
    };
    joined(&Slot::ALL.map(list), '|', Slot::Objects as usize + 1)
}

/// Whether a character would end a free text in a slot early.
pub(crate) fn is_reserved(mark: char, slot: Slot) -> bool {
    let has_groups = matches!(slot, Slot::Objects | Slot::Areas);
    "|#$".contains(mark) || mark == slot.separator() || (has_groups && "^,".contains(mark))
}

/// Slots, groups or fields, but for the blank ones at the end. The first `kept` always stay.
pub(crate) fn joined(parts: &[impl AsRef<str>], separator: char, kept: usize) -> String {
    let given = parts.iter().rposition(|part| is_given(part.as_ref())).map_or(0, |last| last + 1);
    let parts = parts.iter().take(given.max(kept)).map(AsRef::as_ref);
    Vec::from_iter(parts).join(&separator.to_string())
}

pub(crate) fn number(number: f64) -> String {
    Real::from(number).to_string()
}

/// A route's points or a rectangle's corners, in whole pixels.
pub(crate) fn points(points: &[Point]) -> String {
    // Adding 0 makes -0 into 0. There is no exponent, as its point would divide the pair.
    let point = |point: &Point| point.map(|at| (at.round() + 0.0).to_string()).join(".");
    Vec::from_iter(points.iter().map(point)).join(":")
}

/// Any value but a picture. A font is as it stands, and may have what [`is_reserved`].
pub(crate) fn value(notation: Notation, value: &Value) -> String {
    let numbers = value.numbers().iter().map(|number| number.get());
    match notation {
        Notation::Texts => {
            Vec::from_iter(value.texts().iter().map(|it| escapes::encode(it))).join(":")
        }
        Notation::Font => value.text().map(|font| font.to_string()).unwrap_or_default(),
        Notation::Tiles => numbers.map(|tile| Shape(tile as u8).symbol()).collect(),
        // Neither a point nor an exponent's point may appear: the point is what separates.
        Notation::ColourTransform => {
            Vec::from_iter(numbers.map(|it| it.trunc().to_string())).join(".")
        }
        Notation::Colour => format!("{:06x}", value.number().unwrap_or(0.0) as u32),
        _ => value.number().map(number).unwrap_or_default(),
    }
}

/// An entry that sets a property for a mod number, and the slot that it goes in.
pub(crate) fn mod_entry(number: u32, property: Property, value: &str) -> (Slot, String) {
    match number {
        NINJA_NUMBER => (Slot::PlayerMods, format!("{},{value}", property.name())),
        _ => (Slot::ObjectMods, format!("{number},{},{value}", property.name())),
    }
}

pub(crate) fn area(number: u32, corners: [Point; 2], sends: &str) -> String {
    joined(&[&number.to_string(), &points(&corners), sends], '^', 0)
}

/// An object's code and base fields, from the numbers that its entity has. `None` for an area.
pub(crate) fn object(
    owner: Owner,
    [x, y]: Point,
    given: impl Fn(Property) -> Option<f64>,
) -> Option<String> {
    use Property::*;
    let (kind, of) = (owner.kind, |property| given(property).unwrap_or(0.0));
    let base = match kind {
        Kind::Exit => vec![x, y, of(OtherX), of(OtherY)],
        Kind::LaunchPad => {
            let usual = Kind::PAD_VECTORS[of(Facing) as usize % Kind::PAD_VECTORS.len()];
            vec![x, y, given(NormalX).unwrap_or(usual.0), given(NormalY).unwrap_or(usual.1)]
        }
        Kind::OneWay | Kind::Thwump => vec![x, y, of(Direction)],
        Kind::Guard => vec![x, y, 1.0],
        Kind::Door => {
            let edge = Edge::with_middle([x, y], of(Flat) != 0.0);
            [&edge.cell_middle()[..], &[of(Flat), 0.0], &edge.cell, &[0.0; 3]].concat()
        }
        Kind::LockedDoor => vec![x, y, of(Flat), 0.0, of(Column), of(Row), 1.0, 0.0, 0.0],
        Kind::TrapDoor => vec![x, y, of(Flat), 1.0, of(Column), of(Row), 0.0, 0.0, 0.0],
        _ if kind.is_drone() => {
            let drone_type = number_of(owner).or(number_of(kind.into())).unwrap_or(PLAIN_EYE);
            let special = if kind == Kind::RotatingLaser { 1.0 } else { of(Seeker) };
            vec![x, y, of(Rule), special, drone_type.into(), of(Direction)]
        }
        _ => vec![x, y],
    };
    Some(format!("{}^{}", code_of(kind)?, Vec::from_iter(base.into_iter().map(number)).join(",")))
}

/// A new object in the middle of the map, facing its usual way, and with any switch beside it.
pub(crate) fn new_object(owner: Owner, seeks: bool) -> String {
    let edge = Edge { cell: [16.0, 12.0], is_flat: false };
    let (kind, [x, y]) = (owner.kind, edge.cell_middle());
    let switch = [x - 2.0 * CELL, y];
    let place = match kind {
        Kind::Door => edge.middle(),
        Kind::LockedDoor | Kind::TrapDoor => switch,
        _ => [x, y],
    };
    let given = |property| match (property, kind) {
        (Property::OtherX, _) => Some(switch[0]),
        (Property::OtherY, _) => Some(switch[1]),
        (Property::Column, _) => Some(edge.cell[0]),
        (Property::Row, _) => Some(edge.cell[1]),
        (Property::Facing, _) => Some(6.0),
        (Property::Rule, _) => Some(2.0),
        (Property::Seeker, _) => Some(seeks.into()),
        (Property::Direction, Kind::OneWay) => Some(3.0),
        (Property::Direction, Kind::Thwump) => Some(1.0),
        _ => None,
    };
    object(owner, place, given).unwrap_or_default()
}
