//! An object's path group, lowered to a route.

use mapc_spec::{Kind, Op, Property, Value};

use super::fixes::{self, Edit};
use super::glossary;
use super::grammar::{self, Object, entries, is_blank, is_given, squeeze, trim};
use super::remarks::{Quoted, Remarks};
use super::values::{Field, check_surplus};
use super::vocabulary::{LETTERS, is_ghost, noun, takes_path, whole_below};
use crate::diagnostic::excerpt;
use crate::ir::Entity;

/// Path ids below this are the rules by which N's own drones patrol.
pub(crate) const BY_LETTERS: u32 = 6;
pub(crate) const CIRCLE: u32 = 7;
pub(crate) const BY_POINTS: u32 = 8;
pub(crate) const DIRECT_CHASE: u32 = 9;
pub(crate) const MAZE_CHASE: u32 = 10;

const FIELDS: [&str; 6] = glossary::names(&glossary::PATH);

/// Gives `entity` its route, if it has one.
pub(super) fn apply(object: &Object, entity: &mut Entity, remarks: &mut Remarks) {
    let drone_path = grammar::number(object.base.field(2)).filter(|_| entity.kind.is_drone());
    let drone_path = drone_path.and_then(|path| whole_below(path, MAZE_CHASE + 1));
    let has_group = object.path.has_values() && is_usable(object, entity.kind, remarks);
    if !has_group && (drone_path < Some(DIRECT_CHASE) || is_ghost(entity.kind)) {
        return;
    }
    let no_group = grammar::Group::default();
    let group = if has_group { &object.path } else { &no_group };
    check_surplus(group, "a path group", &FIELDS, remarks);
    let field = |index: usize, name| Field::of(group, "^^^", index, name);

    let route = group.field(0);
    let ids = "0 to 5 patrol, 6 is letters, 7 a circle, 8 points, and 9 and 10 chase";
    let id = id(field(1, FIELDS[1]).choice(MAZE_CHASE + 1, ids, remarks), drone_path, route);
    let heading = field(2, FIELDS[2]).choice(4, "0 is right, 1 down, 2 left and 3 up", remarks);
    let speed = field(3, FIELDS[3]).number(remarks);

    let mut stand = |cause: &str, hint: &str| {
        remarks
            .warn("still-path", group.text, format_args!("this path {cause}, so it moves nothing"))
            .hint(hint);
        vec![Op::Halt]
    };
    entity.route = match id {
        None => {
            let halt = stand("has neither a route nor a `pathId`", ids);
            if entity.kind.is_drone() { halt } else { return }
        }
        Some(id) if id != CIRCLE && speed.is_some_and(|speed| speed <= 0.0) => {
            stand("has a speed of 0 or less", "the speed is the fourth value after `^^^`")
        }
        Some(BY_LETTERS) if !is_given(route) => {
            stand("has no route", "start the group with letters, as in `^^^RDLU`")
        }
        Some(BY_POINTS) if entries(route, ':').next().is_none() => {
            stand("has no route", "start the group with points, as in `^^^100.200:300.200`")
        }
        Some(BY_LETTERS) => letters(route, remarks),
        Some(BY_POINTS) => points(route, remarks),
        Some(CIRCLE) => {
            circle(field(4, "starting angle"), field(5, "radius"), speed, group.text, remarks)
        }
        Some(DIRECT_CHASE) => vec![Op::Chase],
        Some(MAZE_CHASE) => {
            let mut flag = |index, name| field(index, name).flag(remarks).unwrap_or(false);
            vec![Op::Hunt {
                when_sighted: flag(4, "chaseWhenSighted"),
                keep_updating: flag(5, "chaseKeepUpdate"),
            }]
        }
        Some(rule) => vec![Op::Patrol { rule }],
    };

    entity.properties.retain(|(property, _)| *property != Property::Rule);
    let heading =
        heading.filter(|_| matches!(entity.route[0], Op::Patrol { .. } | Op::Orbit { .. }));
    let speed = speed.filter(|_| entity.route[0] != Op::Halt);
    entity.properties.extend(heading.map(|heading| (Property::Heading, f64::from(heading).into())));
    entity.properties.extend(speed.map(|speed| (Property::PathSpeed, Value::from(speed))));
}

/// The kind of path, from a path group's own id and route, and from a drone's path field.
pub(super) fn id(given: Option<u32>, drone_path: Option<u32>, route: &str) -> Option<u32> {
    let is_points = route.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    given
        .or(drone_path.filter(|&path| path >= BY_LETTERS))
        .or(is_given(route).then_some(if is_points { BY_POINTS } else { BY_LETTERS }))
        .or(drone_path)
}

fn is_usable(object: &Object, kind: Kind, remarks: &mut Remarks) -> bool {
    let Object { own, listener, path, .. } = object;
    let starts_with_flag = match &*squeeze(path.field(0)) {
        "1" | "true" => true,
        "0" | "false" => !is_given(path.field(1)),
        _ => false,
    };
    if starts_with_flag && own.has_values() && !listener.has_values() && path.count() <= 5 {
        let says = format_args!(
            "{} looks like a listener but stands in the place of a path, so it is ignored",
            Quoted(path.text)
        );
        remarks
            .warn("misplaced-listener", path.text, says)
            .fix_each(|| fixes::one_caret_less(object))
            .hint_if(|| {
                let groups = [object.code, object.base.text, own.text, path.text];
                let corrected = groups.map(|group| excerpt(trim(group))).join("^");
                Some(format!("after an own group, a listener takes one `^`: `{corrected}`"))
            });
        false
    } else if !takes_path(kind) {
        remarks.warn(
            "no-path",
            path.text,
            format_args!("a {} cannot follow a path, so this one is ignored", noun(kind)),
        );
        false
    } else {
        true
    }
}

fn letters(route: &str, remarks: &mut Remarks) -> Vec<Op> {
    let (mut walks, mut counts) = (Vec::new(), [0usize; 4]);
    for (start, letter) in route.char_indices().filter(|&(_, c)| !is_blank(c)) {
        let direction = LETTERS.iter().position(|&own| own == letter);
        let Some(direction) = direction.filter(|_| remarks.spend(route).is_some()) else {
            let (halt, rest) = route[start..].split_at(letter.len_utf8());
            if walks.is_empty() || is_given(rest) {
                let result = if walks.is_empty() {
                    "it never sets off"
                } else {
                    "the letters after it are never reached"
                };
                let is_lower_case = LETTERS.contains(&letter.to_ascii_uppercase());
                let hint = if is_lower_case {
                    "write the letters in upper case"
                } else {
                    "only `U`, `D`, `L` and `R` move"
                };
                remarks
                    .warn(
                        "halting-letter",
                        halt,
                        format_args!("{} halts this route, so {result}", Quoted(halt)),
                    )
                    .fix_each(|| {
                        let upper = trim(route).to_ascii_uppercase();
                        let is_whole =
                            squeeze(&upper).chars().all(|letter| LETTERS.contains(&letter));
                        (is_lower_case && is_whole).then(|| Edit::respell(route, upper))
                    })
                    .hint(hint);
            }
            walks.push(Op::Halt);
            return walks;
        };
        counts[direction] += 1;
        walks.push(Op::Walk { direction: direction as u32 });
    }
    if counts[..2] != counts[2..] {
        let says = format_args!(
            "the route {} repeats without coming back to its start, so it leaves the map",
            Quoted(route)
        );
        remarks
            .warn("runaway-route", route, says)
            .hint("to halt at its end, add any other letter, such as `X`");
    }
    walks.push(Op::Loop);
    walks
}

fn points(route: &str, remarks: &mut Remarks) -> Vec<Op> {
    let mut targets = Vec::new();
    for written in entries(route, ':') {
        match grammar::point(written) {
            Some((x, y)) if x.abs().max(y.abs()) > f64::from(i32::MAX) => {
                remarks.error(
                    "limit",
                    written,
                    format_args!("this point is beyond the limit of {} pixels", i32::MAX),
                );
            }
            Some(_) if remarks.spend(written).is_none() => break,
            Some((x, y)) => targets.push(Op::GoTo { x: x as i32, y: y as i32 }),
            None => {
                let says =
                    format_args!("{} is not a point, so the route skips it", Quoted(written));
                remarks
                    .warn("bad-point", written, says)
                    .hint("write whole pixels as `x.y`, and join points with `:`");
            }
        }
    }
    targets.push(if targets.is_empty() { Op::Halt } else { Op::Loop });
    targets
}

fn circle(
    angle: Field,
    radius: Field,
    speed: Option<f64>,
    at: &str,
    remarks: &mut Remarks,
) -> Vec<Op> {
    let [angle, radius] = [angle, radius].map(|field| field.number(remarks).unwrap_or(0.0));
    if radius == 0.0 || speed == Some(0.0) {
        let lack = if radius == 0.0 { "radius" } else { "speed" };
        let says = format_args!("this circle has no {lack}, so it moves nothing");
        remarks
            .warn("still-path", at, says)
            .hint("`^^^,7,0,2,90,100` turns 2° a tick, from 90°, at a radius of 100");
    }
    vec![if radius == 0.0 {
        Op::Halt
    } else {
        Op::Orbit { angle: angle.into(), radius: radius.into() }
    }]
}
