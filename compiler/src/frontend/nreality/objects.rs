//! An object's code and base fields: all that N itself reads.

use mapc_spec::{Kind, Property, Rules};

use super::grammar::{self, Object, is_given, squeeze};
use super::remarks::{Quoted, Remarks};
use crate::ir::Entity;

/// The side of a cell, in pixels.
pub(crate) const CELL: f64 = 24.0;

const DRONE: usize = 6;
const GUARD: usize = 4;

/// For each object code, what authors call it and its base fields.
pub(super) const CODES: [(&str, &[&str]); 13] = [
    ("gold", &["x", "y"]),
    ("bounce block", &["x", "y"]),
    ("launch pad", &["x", "y", "normal x", "normal y"]),
    ("gauss turret", &["x", "y"]),
    ("floor guard", &["x", "y", "spare"]),
    ("ninja", &["x", "y"]),
    ("drone", &["x", "y", "path", "special", "type", "direction"]),
    ("one-way platform", &["x", "y", "direction"]),
    ("thwump", &["x", "y", "direction"]),
    ("door", &["switch x", "switch y", "orientation", "trap", "i", "j", "locked", "di", "dj"]),
    ("rocket launcher", &["x", "y"]),
    ("exit", &["door x", "door y", "switch x", "switch y"]),
    ("mine", &["x", "y"]),
];

/// The type field of each drone but the eye, which any other gives.
pub(crate) const DRONE_TYPES: [(u32, Kind); 13] = [
    (0, Kind::ZapDrone),
    (1, Kind::LaserDrone),
    (2, Kind::ChaingunDrone),
    (16, Kind::ForceField),
    (101, Kind::Ghost),
    (102, Kind::FadingGhost),
    (103, Kind::SolidGhost),
    (121, Kind::RockyDrone),
    (122, Kind::TileDrone),
    (131, Kind::RotatingLaser),
    (132, Kind::AlarmDrone),
    (141, Kind::GreedyDrone),
    (201, Kind::TextDrone),
];

/// `number`, if it is a whole one below `end`.
pub(crate) fn whole_below(number: f64, end: u32) -> Option<u32> {
    let whole = number as u32;
    (f64::from(whole) == number && whole < end).then_some(whole)
}

pub(super) fn is_set(flag: f64) -> bool {
    flag != 0.0 && !flag.is_nan()
}

/// What a drone's type field makes it, and its class.
pub(super) fn drone_of_type(number: f64) -> (Kind, u32) {
    let number = whole_below(number, u32::MAX);
    match DRONE_TYPES.iter().find(|(own, _)| Some(*own) == number) {
        Some(&(number, Kind::RotatingLaser)) => (Kind::RotatingLaser, number),
        Some(&(_, kind)) => (kind, 0),
        None => (Kind::EyeDrone, number.filter(|&number| number > 16).unwrap_or(0)),
    }
}

/// The column and row of a point, if it is on the grid.
pub(super) fn cell(x: f64, y: f64) -> Option<(u32, u32)> {
    checked_cell((x / CELL).floor(), (y / CELL).floor())
}

fn checked_cell(column: f64, row: f64) -> Option<(u32, u32)> {
    let canvas = Rules::Platform.canvas();
    whole_below(column, canvas.width as u32).zip(whole_below(row, canvas.height as u32))
}

/// The entity that an object's base fields make, unless it is left out.
pub(super) fn entity(object: &Object, remarks: &mut Remarks) -> Option<Entity> {
    let code = grammar::number(object.code).and_then(|code| whole_below(code, CODES.len() as u32));
    let Some(code) = code.map(|code| code as usize) else {
        let says = format_args!("this object's code is {}, so it is ignored", Quoted(object.code));
        remarks.warn("unknown-object", object.text, says).hint("codes run from 0 to 12");
        return None;
    };
    let mut base = Base { object, code, name: CODES[code].0, values: [f64::NAN; 9], remarks };
    base.check_count()?;
    base.read_values();
    base.lower()
}

struct Base<'r, 'a> {
    object: &'r Object<'r>,
    code: usize,
    name: &'static str,
    values: [f64; 9],
    remarks: &'r mut Remarks<'a>,
}

impl Base<'_, '_> {
    fn check_count(&mut self) -> Option<()> {
        let (name, fields) = CODES[self.code];
        let (base, needed) = (&self.object.base, fields.len());
        let count = base.count();
        let is_allowed = match (self.code, count) {
            (GUARD, 2) => is_given(self.object.own.text),
            (DRONE, 7) => !is_given(base.field(6)) && self.is_special_drone(),
            _ => count == needed,
        };
        if !is_allowed {
            let says =
                format_args!("this {name} needs {needed} values and has {count}, so it is ignored");
            self.remarks.warn("field-count", self.object.text, says).hint_if(|| {
                match (self.code, count) {
                    (GUARD, 2) => Some("N ignores it too; add `,1`".into()),
                    _ => Some(format!("the values are: {}", fields.join(", "))),
                }
            });
        }
        is_allowed.then_some(())
    }

    fn is_special_drone(&self) -> bool {
        let number = |index| grammar::number(self.object.base.field(index)).unwrap_or(f64::NAN);
        drone(number(4), number(3)).0 >= Kind::RotatingLaser
    }

    /// Whether a mod takes the place of a field, so that nothing need be said of it.
    fn is_supplied(&self, index: usize) -> bool {
        let Object { own, path, base, .. } = self.object;
        let is_ghost = || matches!(grammar::number(base.field(4)), Some(101.0 | 102.0 | 103.0));
        match (self.code, index) {
            (GUARD, 2) => is_given(own.text),
            (DRONE, 2) => is_given(path.field(0)) || is_given(path.field(1)) || is_ghost(),
            (DRONE, 5) => is_given(path.text) || is_ghost(),
            _ => false,
        }
    }

    fn read_values(&mut self) {
        for (index, meaning) in CODES[self.code].1.iter().enumerate() {
            let (field, name) = (self.object.base.field(index), self.name);
            match grammar::number(field).filter(|number| number.is_finite()) {
                Some(number) => self.values[index] = number,
                None if squeeze(field) == "NaN" || self.is_supplied(index) => {}
                None => {
                    let field_text = Quoted(field);
                    let says = format_args!(
                        "this {name}'s {meaning} is {field_text}, which is not a number and counts as NaN"
                    );
                    self.remarks.warn("bad-number", field, says);
                }
            }
        }
    }

    fn lower(&mut self) -> Option<Entity> {
        let [x, y, third, fourth, ..] = self.values;
        let mut entity = Entity::new(Kind::Gold, x, y, self.remarks.span(self.object.text));
        entity.kind = match self.code {
            0 => Kind::Gold,
            1 => Kind::BounceBlock,
            2 => self.launch_pad(&mut entity)?,
            3 => Kind::Turret,
            GUARD => Kind::Guard,
            5 => Kind::Ninja,
            DRONE => self.drone(&mut entity),
            7 => self.facing(&mut entity, Kind::OneWay, 1.0, "it faces down"),
            8 => self.facing(
                &mut entity,
                Kind::Thwump,
                4.0,
                "it never moves, and its right side kills",
            ),
            9 => self.door(&mut entity)?,
            10 => Kind::Launcher,
            11 => {
                entity.set(Property::OtherX, third);
                entity.set(Property::OtherY, fourth);
                Kind::Exit
            }
            _ => Kind::Mine,
        };
        self.check_place(&entity)?;
        Some(entity)
    }

    fn launch_pad(&mut self, pad: &mut Entity) -> Option<Kind> {
        let [_, _, x, y, ..] = self.values;
        if x.is_nan() || y.is_nan() {
            return self.leave_out("has a NaN vector", "a ninja that touches it is lost for good");
        }
        match Kind::PAD_VECTORS.iter().position(|&vector| vector == (x, y)) {
            Some(facing) => pad.set(Property::Facing, facing as f64),
            None => pad
                .properties
                .extend([(Property::NormalX, x.into()), (Property::NormalY, y.into())]),
        }
        Some(Kind::LaunchPad)
    }

    fn facing(&mut self, entity: &mut Entity, kind: Kind, if_odd: f64, result: &str) -> Kind {
        let direction = whole_below(self.values[2], 4).map(f64::from);
        if direction.is_none() {
            self.odd_value(2, result);
        }
        entity.set(Property::Direction, direction.unwrap_or(if_odd));
        kind
    }

    fn drone(&mut self, entity: &mut Entity) -> Kind {
        let [x, y, rule, special, number, direction, ..] = self.values;
        let (kind, class) = drone(number, special);
        // Far enough out, a double is too coarse to have a middle of a cell.
        let snap =
            |at: f64| if at.abs() < 1e15 { (at / CELL).floor() * CELL + CELL / 2.0 } else { at };
        (entity.x, entity.y) = (snap(x), snap(y));
        let seeks = f64::from(is_set(special));
        let fields =
            [(Property::Rule, rule), (Property::Direction, direction), (Property::Seeker, seeks)];
        for (property, value) in fields.into_iter().filter(|&(property, _)| kind.has(property)) {
            entity.set(property, value);
        }
        if class != 0 {
            entity.set(Property::Class, f64::from(class));
        }

        let has_route = matches!(rule, 9.0 | 10.0)
            || (is_given(self.object.path.text) && matches!(rule, 6.0 | 7.0 | 8.0));
        if whole_below(rule, 6).is_none() && !has_route {
            self.odd_value(2, "it stays where it is");
        }
        if special.is_nan() {
            self.odd_value(3, "it counts as not set");
        }
        if number.is_nan() {
            self.odd_value(4, "it is a harmless eye drone");
        }
        if direction.fract() != 0.0 && !has_route {
            self.odd_value(5, "it stays where it is");
        }
        kind
    }

    fn door(&mut self, door: &mut Entity) -> Option<Kind> {
        let [_, _, orientation, trap, i, j, locked, di, dj] = self.values;
        if whole_below(orientation, 2).is_none() {
            let field = self.object.base.field(2);
            let says =
                format_args!("this door's orientation is {}, and counts as 0", Quoted(field));
            let hint =
                "N would close other edges than the door's own; write 0 for upright or 1 for flat";
            self.remarks.warn("not-reproduced", field, says).hint(hint);
        }
        let (column, row, flat) = (i + di, j + dj, f64::from(orientation == 1.0));
        let bars =
            checked_cell(column, row).and(checked_cell(column + 1.0 - flat, row + flat)).is_some();
        if !bars {
            let says = "this door is not between two cells of the map, so it bars nothing";
            self.remarks.warn("off-map", self.object.text, says);
        }
        if !is_set(locked) && !is_set(trap) {
            (door.x, door.y) =
                ((column + 1.0 - flat / 2.0) * CELL, (row + 0.5 + flat / 2.0) * CELL);
            door.set(Property::Flat, flat);
            return bars.then_some(Kind::Door);
        }
        let place = if bars { [flat, column, row] } else { [0.0, -1.0, 0.0] };
        for (property, value) in
            [Property::Flat, Property::Column, Property::Row].into_iter().zip(place)
        {
            door.set(property, value);
        }
        Some(if is_set(locked) { Kind::LockedDoor } else { Kind::TrapDoor })
    }

    fn check_place(&mut self, entity: &Entity) -> Option<()> {
        let Entity { kind, x, y, .. } = *entity;
        let is_nan = x.is_nan() || y.is_nan();
        let takes_path =
            is_given(self.object.path.text) && !matches!(kind, Kind::Guard | Kind::Launcher);
        // An exit's path moves its switch.
        let is_off = cell(x, y).is_none() && (is_nan || !takes_path || kind == Kind::Exit);
        let place = if is_nan { "is at NaN" } else { "is off the map" };
        let result = match kind {
            Kind::Guard if is_off => return self.leave_out(place, "it hangs the game"),
            Kind::Guard if self.is_guard_at_end(x, y) => {
                return self
                    .leave_out("is in the border at the end of its run", "it hangs the game");
            }
            Kind::Exit
                if !is_off && !takes_path && cell(self.values[2], self.values[3]).is_none() =>
            {
                let says = "this exit's switch is off the map, so it is never met";
                self.remarks.warn("off-map", self.object.text, says);
                return Some(());
            }
            _ if !is_off => return Some(()),
            Kind::Thwump => return self.leave_out(place, "it never stirs"),
            _ if kind.is_drone() => {
                return self.leave_out(place, "it sits at (0, 0), and can fire from there");
            }
            Kind::Ninja if is_nan => return self.leave_out(place, "it is lost for good"),
            Kind::Turret if is_nan => {
                return self.leave_out(place, "it kills wherever the ninja is");
            }
            Kind::Launcher if is_nan => {
                return self.leave_out(place, "it takes turns from other enemies");
            }
            Kind::Ninja => "it touches nothing there",
            Kind::Turret | Kind::Launcher => "it sees through walls",
            _ => "it is never met",
        };
        let is_switch = matches!(kind, Kind::LockedDoor | Kind::TrapDoor);
        let name = if is_switch { "door's switch" } else { self.name };
        self.remarks.warn(
            "off-map",
            self.object.text,
            format_args!("this {name} {place}, so {result}"),
        );
        Some(())
    }

    fn is_guard_at_end(&self, x: f64, y: f64) -> bool {
        let canvas = Rules::Platform.canvas();
        let is_on_wall = matches!(grammar::number(self.object.own.field(0)), Some(2.0 | 3.0));
        let (along, cells) = if is_on_wall { (y, canvas.height) } else { (x, canvas.width) };
        !(1.0..cells as f64 - 1.0).contains(&(along / CELL))
    }

    fn leave_out<T>(&mut self, fault: &str, original: &str) -> Option<T> {
        let name = self.name;
        let says = format_args!("this {name} {fault}, so it is left out; in N {original}");
        self.remarks.warn("not-reproduced", self.object.text, says);
        None
    }

    fn odd_value(&mut self, index: usize, result: &str) {
        if !self.is_supplied(index) {
            let (field, name, meaning) =
                (self.object.base.field(index), self.name, CODES[self.code].1[index]);
            let says = format_args!("this {name}'s {meaning} is {}, so {result}", Quoted(field));
            self.remarks.note("odd-value", field, says);
        }
    }
}

fn drone(number: f64, special: f64) -> (Kind, u32) {
    match drone_of_type(number) {
        (Kind::LaserDrone, _) if is_set(special) => (Kind::RotatingLaser, 0),
        drone => drone,
    }
}
