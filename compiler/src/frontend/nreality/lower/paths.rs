//! An object's path group, lowered to a route.

use mapc_spec::{Op, Property};

use super::remarks::{Edit, Remarks};
use super::values::{Field, check_surplus};
use crate::diagnostic::excerpt;
use crate::frontend::nreality::syntax::Group::{Base, Code, Listener, Own, Path};
use crate::frontend::nreality::syntax::{Object, Text, grammar, squeeze};
use crate::frontend::nreality::vocabulary::{
    BY_LETTERS, BY_POINTS, CIRCLE, DIRECT_CHASE, LETTERS, MAZE_CHASE, is_ghost, noun, takes_path,
};
use crate::ir::Entity;

/// Gives `entity` its route, if it has one.
pub(super) fn apply(object: &Object, entity: &mut Entity, remarks: &mut Remarks) {
    if object.has_values(Path) && is_usable(object, remarks) {
        set_route(object, entity, remarks);
    } else if object.drone_path() >= Some(DIRECT_CHASE) && !is_ghost(object.kind) {
        let mut plain = *object;
        plain.entry.groups[Path as usize] = Text::default();
        set_route(&plain, entity, remarks);
    }
}

fn set_route(object: &Object, entity: &mut Entity, remarks: &mut Remarks) {
    check_surplus(object, Path, "a path group", remarks);
    let (route, field) = (object.field(Path, 0), |index| Field::of(object, Path, index));
    let extra = |index, name| Field { name, ..field(index) };
    let ids = "0 to 5 patrol, 6 is letters, 7 a circle, 8 points, and 9 and 10 chase";
    field(1).choice(MAZE_CHASE + 1, ids, remarks);
    let heading = field(2).choice(4, "0 is right, 1 down, 2 left and 3 up", remarks);
    let speed = field(3).number(remarks);

    let stand = |cause: &str, hint: &str, remarks: &mut Remarks| {
        let says = format_args!("this {cause}, so it moves nothing");
        remarks.warn("still-path", object.group(Path), says).hint(hint);
        vec![Op::Halt]
    };
    entity.route = match object.path() {
        None => {
            let halt = stand("path has neither a route nor a `pathId`", ids, remarks);
            if entity.kind.is_drone() { halt } else { return }
        }
        Some(id) if id != CIRCLE && speed.is_some_and(|speed| speed <= 0.0) => {
            let hint = "the speed is the fourth value after `^^^`";
            stand("path has a speed of 0 or less", hint, remarks)
        }
        Some(BY_LETTERS) if route.is_empty() => {
            stand("path has no route", "start the group with letters, as in `^^^RDLU`", remarks)
        }
        Some(BY_POINTS) if route.entries(':').next().is_none() => {
            let hint = "start the group with points, as in `^^^100.200:300.200`";
            stand("path has no route", hint, remarks)
        }
        Some(BY_LETTERS) => letters(route, remarks),
        Some(BY_POINTS) => points(route, remarks),
        Some(CIRCLE) => {
            let hint = "`^^^,7,0,2,90,100` turns 2° a tick, from 90°, at a radius of 100";
            let angle = extra(4, "starting angle").number(remarks).unwrap_or(0.0).into();
            let radius = extra(5, "radius").number(remarks).filter(|&radius| radius != 0.0);
            if radius.is_some() && speed == Some(0.0) {
                stand("circle has no speed", hint, remarks);
            }
            let orbit = radius.map(|radius| vec![Op::Orbit { angle, radius: radius.into() }]);
            orbit.unwrap_or_else(|| stand("circle has no radius", hint, remarks))
        }
        Some(DIRECT_CHASE) => vec![Op::Chase],
        Some(MAZE_CHASE) => vec![Op::Hunt {
            when_sighted: extra(4, "chaseWhenSighted").flag(remarks) == Some(true),
            keep_updating: extra(5, "chaseKeepUpdate").flag(remarks) == Some(true),
        }],
        Some(rule) => vec![Op::Patrol { rule }],
    };

    entity.properties.retain(|(property, _)| *property != Property::Rule);
    let turns = matches!(entity.route[0], Op::Patrol { .. } | Op::Orbit { .. });
    let moves = entity.route[0] != Op::Halt;
    entity.set_all(heading.filter(|_| turns).map(|heading| (Property::Heading, heading)));
    entity.set_all(speed.filter(|_| moves).map(|speed| (Property::PathSpeed, speed)));
}

fn is_usable(object: &Object, remarks: &mut Remarks) -> bool {
    let path = object.group(Path);
    let starts_with_flag = match &*squeeze(&object.field(Path, 0)) {
        "1" | "true" => true,
        "0" | "false" => object.field(Path, 1).is_empty(),
        _ => false,
    };
    let skips_listener = object.has_values(Own) && !object.has_values(Listener);
    if starts_with_flag && skips_listener && object.count(Path) <= 5 {
        let says = format_args!(
            "{path} looks like a listener but stands in the place of a path, so it is ignored"
        );
        let fix = Edit::new("Remove one `^`", object.group(Listener).start..path.start, "");
        let meant = [Code, Base, Own, Path].map(|it| excerpt(&object.group(it).trim())).join("^");
        let hint = format_args!("after an own group, a listener takes one `^`: `{meant}`");
        remarks.warn("misplaced-listener", path, says).fix_each(|| Some(fix)).hint(hint);
        return false;
    } else if !takes_path(object.kind) {
        let says = format!("a {} cannot follow a path, so this one is ignored", noun(object.kind));
        remarks.warn("no-path", path, says);
    }
    takes_path(object.kind)
}

fn letters(route: Text, remarks: &mut Remarks) -> Vec<Op> {
    let (mut walks, mut counts) = (Vec::new(), [0usize; 4]);
    for (letter, place) in route.symbols() {
        let direction = LETTERS.iter().position(|&own| own == letter);
        let Some(direction) = direction.filter(|_| remarks.spend(route).is_some()) else {
            check_halt(route, place, remarks);
            walks.push(Op::Halt);
            return walks;
        };
        counts[direction] += 1;
        walks.push(Op::Walk { direction: direction as u32 });
    }
    if counts[..2] != counts[2..] {
        let says = format_args!(
            "the route {route} repeats without coming back to its start, so it leaves the map"
        );
        let hint = "to halt at its end, add any other letter, such as `X`";
        remarks.warn("runaway-route", route, says).hint(hint);
    }
    walks.push(Op::Loop);
    walks
}

/// A letter that halts a route is meant only after others, and at its end.
fn check_halt(route: Text, halt: Text, remarks: &mut Remarks) {
    let result = match (halt.start == route.start, halt.end() == route.end()) {
        (true, _) => "it never sets off",
        (false, false) => "the letters after it are never reached",
        (false, true) => return,
    };
    let all_move =
        |text: &str| squeeze(text).chars().all(|it| LETTERS.contains(&it.to_ascii_uppercase()));
    let fix = || Edit::respell(route, &route.to_ascii_uppercase());
    let says = format_args!("{halt} halts this route, so {result}");
    let remark = remarks.warn("halting-letter", halt, says).fix_each(|| all_move(&route).then(fix));
    remark.hint(match all_move(&halt) {
        true => "write the letters in upper case",
        false => "only `U`, `D`, `L` and `R` move",
    });
}

fn points(route: Text, remarks: &mut Remarks) -> Vec<Op> {
    let mut targets = Vec::new();
    for written in route.entries(':') {
        match grammar::point(&written) {
            Some([x, y]) if x.abs().max(y.abs()) > f64::from(i32::MAX) => {
                let says = format_args!("this point is beyond the limit of {} pixels", i32::MAX);
                remarks.error("limit", written, says);
            }
            Some(_) if remarks.spend(written).is_none() => break,
            Some([x, y]) => targets.push(Op::GoTo { x: x as i32, y: y as i32 }),
            None => {
                let says = format_args!("{written} is not a point, so the route skips it");
                let hint = "write whole pixels as `x.y`, and join points with `:`";
                remarks.warn("bad-point", written, says).hint(hint);
            }
        }
    }
    targets.push(if targets.is_empty() { Op::Halt } else { Op::Loop });
    targets
}
