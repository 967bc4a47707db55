//! What becomes of an object that starts off the map.

use mapc_spec::{Kind, Property};

use super::remarks::Remarks;
use crate::frontend::nreality::geometry::{CELL, MAP, is_on_map};
use crate::frontend::nreality::syntax::{Group, Object};
use crate::frontend::nreality::vocabulary::{is_door, noun};
use crate::ir::Entity;

/// `None` if the object is left out.
pub(super) fn check(object: &Object, entity: &Entity, remarks: &mut Remarks) -> Option<()> {
    let Entity { kind, x, y, .. } = *entity;
    // A path may bring onto the map whatever it moves, which of an exit is the switch.
    let has_path = !entity.route.is_empty() && object.has_values(Group::Path);
    let fault = |[x, y]: [f64; 2], moves: bool| match x.is_nan() || y.is_nan() {
        true => Some("is at NaN"),
        false => (!moves && !is_on_map([x, y])).then_some("is off the map"),
    };
    let mut leave_out = |fault: &str, original: &str| {
        let says = format_args!("this {} {fault}, so it is left out; in N {original}", noun(kind));
        remarks.warn("not-reproduced", object.text, says);
        None
    };

    let (fault, is_switch) = match fault([x, y], has_path && kind != Kind::Exit) {
        Some(fault) => (fault, is_door(kind)),
        None if kind == Kind::Guard && is_at_end_of_run(entity) => {
            return leave_out("is in the border at the end of its run", "it hangs the game");
        }
        None if kind == Kind::Exit => match fault(object.place(2), has_path) {
            Some(fault) => (fault, true),
            None => return Some(()),
        },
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
    let says = format_args!("this {}{part} {fault}, so {result}", noun(kind));
    remarks.warn("off-map", object.text, says);
    Some(())
}

fn is_at_end_of_run(guard: &Entity) -> bool {
    let is_on_wall = guard.number(Property::Surface) >= Some(2.0);
    let (along, end) = if is_on_wall { (guard.y, MAP[1]) } else { (guard.x, MAP[0]) };
    !(CELL..end - CELL).contains(&along)
}
