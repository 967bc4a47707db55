//! An object's code and base fields: all that N itself reads.

use mapc_spec::{Kind, Property};

use super::fixes;
use super::remarks::{Edit, Remarks};
use crate::frontend::nreality::syntax::Group::{self, Base, Own, Path};
use crate::frontend::nreality::syntax::{Entry, Object, is_given, squeeze};
use crate::frontend::nreality::vocabulary::{
    BY_LETTERS, DIRECT_CHASE, is_door, is_ghost, whole_below,
};
use crate::ir::Entity;

/// The object, and the entity that its base fields make, unless it is left out.
pub(super) fn lower<'a>(entry: Entry<'a>, remarks: &mut Remarks) -> Option<(Object<'a>, Entity)> {
    let Some(object) = Object::new(entry) else {
        let code = entry.group(Group::Code);
        let says = format_args!("this object's code is {code}, so it is ignored");
        remarks.warn("unknown-object", entry.text, says).hint("codes run from 0 to 12");
        return None;
    };
    check_count(&object, remarks)?;
    for index in (0..object.code.fields.len()).filter(|&index| object.base[index].is_nan()) {
        if squeeze(&object.field(Base, index)) != "NaN" && !is_supplied(&object, index) {
            let says = described(&object, index) + ", which is not a number and counts as NaN";
            remarks.warn("bad-number", object.field(Base, index), says);
        }
    }
    let ([x, y], [_, _, third, fourth, ..]) = (object.place(0), object.base);
    let mut entity = Entity::new(object.kind, x, y, entry.text.span());
    let mut face = |if_odd: f64, result: &str| {
        let direction = whole_below(third, 4).map(f64::from);
        if direction.is_none() {
            odd_value(&object, 2, result, remarks);
        }
        entity.set(Property::Direction, direction.unwrap_or(if_odd));
    };
    match object.kind {
        Kind::OneWay => face(1.0, "it faces down"),
        Kind::Thwump => face(4.0, "it never moves, and its right side kills"),
        Kind::LaunchPad => launch_pad(&object, &mut entity, remarks)?,
        Kind::Exit => entity.set_all([(Property::OtherX, third), (Property::OtherY, fourth)]),
        kind if is_door(kind) => door(&object, &mut entity, remarks)?,
        kind if kind.is_drone() => drone(&object, &mut entity, remarks),
        _ => {}
    }
    Some((object, entity))
}

fn check_count(object: &Object, remarks: &mut Remarks) -> Option<()> {
    let (name, needed, count) = (object.code.name, object.code.fields.len(), object.count(Base));
    let lacks_spare = object.kind == Kind::Guard && count == 2;
    let is_modded_drone = object.kind.is_drone() && object.kind >= Kind::RotatingLaser;
    if count == needed
        || (lacks_spare && is_supplied(object, 2))
        || (is_modded_drone && count == 7 && object.field(Base, 6).is_empty())
    {
        return Some(());
    }
    let says = format_args!("this {name} needs {needed} values and has {count}, so it is ignored");
    let add_spare = || lacks_spare.then(|| Edit::append("Add `,1`", object.group(Base), ",1"));
    let fix = || fixes::missing_commas(object.group(Base), needed).or_else(add_spare);
    remarks.warn("field-count", object.text, says).fix_each(fix).hint(match lacks_spare {
        true => "N ignores it too; add `,1`".into(),
        false => format!("the values are: {}", object.code.field_names()),
    });
    None
}

/// Whether a mod takes the place of a base field, so that nothing need be said of it.
fn is_supplied(object: &Object, index: usize) -> bool {
    match (object.code.kind, index) {
        (Kind::Guard, 2) => is_given(&object.group(Own)),
        (Kind::ZapDrone, 2 | 5) => object.has_values(Path) || is_ghost(object.kind),
        _ => false,
    }
}

/// The start of a sentence on a base field.
fn described(object: &Object, index: usize) -> String {
    let (code, field) = (object.code, object.field(Base, index));
    format!("this {}'s {} is {field}", code.name, code.fields[index].name)
}

fn odd_value(object: &Object, index: usize, result: &str, remarks: &mut Remarks) {
    if !is_supplied(object, index) {
        let says = format_args!("{}, so {result}", described(object, index));
        remarks.note("odd-value", object.field(Base, index), says);
    }
}

fn launch_pad(object: &Object, pad: &mut Entity, remarks: &mut Remarks) -> Option<()> {
    let [x, y] = object.place(2);
    if x.is_nan() || y.is_nan() {
        let says = "this launch pad's vector is NaN, so it is left out; in N a ninja that touches it is lost for good";
        remarks.warn("not-reproduced", object.text, says);
        return None;
    }
    match Kind::PAD_VECTORS.iter().position(|&vector| vector == (x, y)) {
        Some(facing) => pad.set(Property::Facing, facing as f64),
        None => pad.set_all([(Property::NormalX, x), (Property::NormalY, y)]),
    }
    Some(())
}

fn drone(object: &Object, entity: &mut Entity, remarks: &mut Remarks) {
    use Property::{Class, Direction, Rule, Seeker};
    let [_, _, rule, special, number, direction, ..] = object.base;
    let fields = [(Rule, rule), (Direction, direction), (Seeker, f64::from(special.abs() > 0.0))];
    entity.set_all(fields.into_iter().filter(|&(property, _)| object.kind.has(property)));
    entity.set_all((object.class != 0).then_some((Class, f64::from(object.class))));

    let chases = object.drone_path() >= Some(DIRECT_CHASE);
    let is_plain_eye = object.kind == Kind::EyeDrone && object.class == 0 && !number.is_nan();
    let eye = "it is a harmless eye drone; the weapons are 0 (zap), 1 (laser) and 2 (chaingun)";
    let oddities = [
        (2, !chases && whole_below(rule, BY_LETTERS).is_none(), "it stays where it is"),
        (3, special.is_nan(), "it counts as not set"),
        (4, number.is_nan(), "it is a harmless eye drone"),
        (4, is_plain_eye, eye),
        (5, !chases && direction.fract() != 0.0, "it stays where it is"),
    ];
    for (index, _, result) in oddities.into_iter().filter(|&(_, is_odd, _)| is_odd) {
        odd_value(object, index, result, remarks);
    }
}

fn door(object: &Object, door: &mut Entity, remarks: &mut Remarks) -> Option<()> {
    if whole_below(object.base[2], 2).is_none() {
        let says = format_args!("{}, and counts as 0", described(object, 2));
        let hint =
            "N would close other edges than the door's own; write 0 for upright or 1 for flat";
        remarks.warn("not-reproduced", object.field(Base, 2), says).hint(hint);
    }
    let edge = object.edge();
    if !edge.bars() {
        let says = "this door is not between two cells of the map, so it bars nothing";
        remarks.warn("off-map", object.text, says);
    }
    let (flat, [column, row]) = (f64::from(edge.is_flat), edge.cell);
    if object.kind == Kind::Door {
        [door.x, door.y] = edge.middle();
        door.set(Property::Flat, flat);
        return edge.bars().then_some(());
    }
    let place = if edge.bars() { [flat, column, row] } else { [0.0, -1.0, 0.0] };
    door.set_all([Property::Flat, Property::Column, Property::Row].into_iter().zip(place));
    Some(())
}
