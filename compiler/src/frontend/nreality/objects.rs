//! An object's code and base fields: all that N itself reads.

use mapc_spec::{Kind, Owner, Property};

use super::fixes::{self, Edit};
use super::glossary::CODES;
use super::grammar::{self, Object, is_given, squeeze};
use super::paths::{BY_LETTERS, DIRECT_CHASE, MAZE_CHASE};
use super::placement::is_cell;
use super::remarks::{Quoted, Remarks};
use super::vocabulary::{self, CELL, DRONE_CODE, is_ghost, whole_below};
use crate::ir::Entity;

const DRONE: usize = DRONE_CODE as usize;
const GUARD: usize = 4;

/// How many base fields an object of that code has.
pub(super) fn field_count(code: f64) -> Option<usize> {
    Some(CODES[whole_below(code, CODES.len() as u32)? as usize].1.len())
}

fn is_set(flag: f64) -> bool {
    flag != 0.0 && !flag.is_nan()
}

/// The entity that an object's base fields make, unless it is left out.
pub(super) fn entity(object: &Object, remarks: &mut Remarks) -> Option<Entity> {
    let code = grammar::number(object.code).and_then(|code| whole_below(code, CODES.len() as u32));
    let Some(code) = code.map(|code| code as usize) else {
        let says = format_args!("this object's code is {}, so it is ignored", Quoted(object.code));
        remarks.warn("unknown-object", object.text, says).hint("codes run from 0 to 12");
        return None;
    };
    let mut values = [f64::NAN; 9];
    for (value, field) in values.iter_mut().zip(object.base.fields()) {
        *value = grammar::number(field).filter(|number| number.is_finite()).unwrap_or(f64::NAN);
    }
    let mut base = Base { object, code, values, remarks };
    base.check_count()?;
    base.check_numbers();
    base.lower()
}

struct Base<'r, 'a> {
    object: &'r Object<'r>,
    code: usize,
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
            (DRONE, 7) => !is_given(base.field(6)) && self.drone_type().kind >= Kind::RotatingLaser,
            _ => count == needed,
        };
        if !is_allowed {
            let says =
                format_args!("this {name} needs {needed} values and has {count}, so it is ignored");
            let remark = self.remarks.warn("field-count", self.object.text, says);
            let fix = || {
                fixes::missing_commas(base.text, needed).or_else(|| {
                    (self.code == GUARD && count == 2)
                        .then(|| Edit::append("Add `,1`", base.text, ",1"))
                })
            };
            remark.fix_each(fix).hint_if(|| match (self.code, count) {
                (GUARD, 2) => Some("N ignores it too; add `,1`".into()),
                _ => Some(format!(
                    "the values are: {}",
                    Vec::from_iter(fields.iter().map(|field| field.name)).join(", ")
                )),
            });
        }
        is_allowed.then_some(())
    }

    fn drone_type(&self) -> Owner {
        vocabulary::drone(self.values[4], is_set(self.values[3]))
    }

    /// Whether a mod takes the place of a field, so that nothing need be said of it.
    fn is_supplied(&self, index: usize) -> bool {
        let Object { own, path, .. } = self.object;
        match (self.code, index) {
            (GUARD, 2) => is_given(own.text),
            (DRONE, 2 | 5) => path.has_values() || is_ghost(self.drone_type().kind),
            _ => false,
        }
    }

    fn check_numbers(&mut self) {
        let (name, meanings) = CODES[self.code];
        for (index, meaning) in meanings.iter().map(|field| field.name).enumerate() {
            let field = self.object.base.field(index);
            if self.values[index].is_nan() && squeeze(field) != "NaN" && !self.is_supplied(index) {
                let says = format_args!(
                    "this {name}'s {meaning} is {}, which is not a number and counts as NaN",
                    Quoted(field)
                );
                self.remarks.warn("bad-number", field, says);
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
        Some(entity)
    }

    fn launch_pad(&mut self, pad: &mut Entity) -> Option<Kind> {
        let [_, _, x, y, ..] = self.values;
        if x.is_nan() || y.is_nan() {
            let says = "this launch pad's vector is NaN, so it is left out; in N a ninja that touches it is lost for good";
            self.remarks.warn("not-reproduced", self.object.text, says);
            return None;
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
        let Owner { kind, class } = self.drone_type();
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

        let path = whole_below(rule, MAZE_CHASE + 1);
        let chases = path >= Some(DIRECT_CHASE);
        if !chases && path.is_none_or(|path| path >= BY_LETTERS) {
            self.odd_value(2, "it stays where it is");
        }
        if special.is_nan() {
            self.odd_value(3, "it counts as not set");
        }
        if number.is_nan() {
            self.odd_value(4, "it is a harmless eye drone");
        } else if kind == Kind::EyeDrone && class == 0 {
            self.odd_value(
                4,
                "it is a harmless eye drone; the weapons are 0 (zap), 1 (laser) and 2 (chaingun)",
            );
        }
        if direction.fract() != 0.0 && !chases {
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
        let bars = is_cell(column, row) && is_cell(column + 1.0 - flat, row + flat);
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

    fn odd_value(&mut self, index: usize, result: &str) {
        if !self.is_supplied(index) {
            let (field, name, meaning) =
                (self.object.base.field(index), CODES[self.code].0, CODES[self.code].1[index].name);
            let says = format_args!("this {name}'s {meaning} is {}, so {result}", Quoted(field));
            self.remarks.note("odd-value", field, says);
        }
    }
}
