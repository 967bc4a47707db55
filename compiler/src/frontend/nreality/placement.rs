//! What becomes of an object that starts off the map.

use mapc_spec::{Kind, Property, Rules, Value};

use super::grammar::Object;
use super::remarks::Remarks;
use super::vocabulary::{CELL, is_door, noun, whole_below};
use crate::ir::Entity;

pub(super) fn is_cell(column: f64, row: f64) -> bool {
    let canvas = Rules::Platform.canvas();
    whole_below(column, canvas.width as u32).and(whole_below(row, canvas.height as u32)).is_some()
}

fn is_on_map(x: f64, y: f64) -> bool {
    is_cell((x / CELL).floor(), (y / CELL).floor())
}

/// `None` if the object is left out.
pub(super) fn check(object: &Object, entity: &Entity, remarks: &mut Remarks) -> Option<()> {
    let Entity { kind, x, y, .. } = *entity;
    let number = |property| entity.own(property).and_then(Value::number).unwrap_or(0.0);
    // A path may bring onto the map whatever it moves, which of an exit is the switch.
    let has_path = !entity.route.is_empty() && object.path.has_values();
    let fault = |x: f64, y: f64, moves: bool| match x.is_nan() || y.is_nan() {
        true => Some("is at NaN"),
        false => (!moves && !is_on_map(x, y)).then_some("is off the map"),
    };
    let mut leave_out = |fault: &str, original: &str| {
        let says = format_args!("this {} {fault}, so it is left out; in N {original}", noun(kind));
        remarks.warn("not-reproduced", object.text, says);
        None
    };

    let (fault, is_switch) = match fault(x, y, has_path && kind != Kind::Exit) {
        Some(fault) => (fault, is_door(kind)),
        None if kind == Kind::Guard && is_at_end_of_run(entity, number(Property::Surface)) => {
            return leave_out("is in the border at the end of its run", "it hangs the game");
        }
        None if kind == Kind::Exit => {
            match fault(number(Property::OtherX), number(Property::OtherY), has_path) {
                Some(fault) => (fault, true),
                None => return Some(()),
            }
        }
        None => return Some(()),
    };
    let is_nan = x.is_nan() || y.is_nan();
    let result = match kind {
        Kind::Guard => return leave_out(fault, "it hangs the game"),
        Kind::Thwump => return leave_out(fault, "it never stirs"),
        _ if kind.is_drone() => {
            return leave_out(fault, "it sits at (0, 0), and can fire from there");
        }
        Kind::Ninja if is_nan => return leave_out(fault, "it is lost for good"),
        Kind::Turret if is_nan => return leave_out(fault, "it kills wherever the ninja is"),
        Kind::Launcher if is_nan => return leave_out(fault, "it takes turns from other enemies"),
        Kind::Ninja => "it touches nothing there",
        Kind::Turret | Kind::Launcher => "it sees through walls",
        _ => "it is never met",
    };
    let part = if is_switch { "'s switch" } else { "" };
    remarks.warn(
        "off-map",
        object.text,
        format_args!("this {}{part} {fault}, so {result}", noun(kind)),
    );
    Some(())
}

fn is_at_end_of_run(guard: &Entity, surface: f64) -> bool {
    let canvas = Rules::Platform.canvas();
    let is_on_wall = surface >= 2.0;
    let (along, cells) =
        if is_on_wall { (guard.y, canvas.height) } else { (guard.x, canvas.width) };
    !(1.0..cells as f64 - 1.0).contains(&(along / CELL))
}
