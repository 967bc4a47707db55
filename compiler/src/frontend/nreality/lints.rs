//! What can only be seen once the whole level is read.

use std::collections::BTreeSet;

use mapc_spec::{Kind, Op, Property, Real, Value};

use super::fixes::Edit;
use super::mods::Mods;
use super::remarks::Remarks;
use super::vocabulary::{CELL, NINJA_NUMBER, is_ghost, noun};
use crate::ir::{Channel, Entity};

/// `list` is the text of the objects.
pub(super) fn check(entities: &[Entity], list: &str, mods: &Mods, remarks: &mut Remarks) {
    cast(entities, list, remarks);
    ninja(mods, remarks);
    if !mods.is_empty() {
        sizes(entities, mods, remarks);
    }
    chase_speeds(entities, mods, remarks);
    drone_speeds(entities, mods, remarks);
}

fn cast(entities: &[Entity], list: &str, remarks: &mut Remarks) {
    let ninjas: Vec<_> = entities.iter().filter(|entity| entity.kind == Kind::Ninja).collect();
    match ninjas.split_last() {
        None => remarks
            .warn("no-ninja", list, "there is no ninja, so this level can be looked at but not won")
            .hint("add one, as in `5^396,300`"),
        Some((_, others)) => {
            for other in others {
                remarks.warn(
                    "many-ninjas",
                    remarks.text(&other.span),
                    "this ninja does nothing, as only the last one is played",
                );
            }
        }
    }
    if !entities.iter().any(|entity| entity.kind == Kind::Exit) {
        remarks
            .warn("no-exit", list, "there is no exit, so this level cannot be won")
            .hint("add a door and its switch, as in `11^700,564,100,564`");
    }
}

fn ninja(mods: &Mods, remarks: &mut Remarks) {
    use Property::*;
    let given = |property| mods.get(NINJA_NUMBER, property);
    if let Some((_, entry)) = given(Radius).filter(|&(radius, _)| radius <= 0.0) {
        remarks
            .error("ninja-size", entry, "the ninja's `r` must be above 0, or it cannot collide")
            .hint("it is 10 unless it is set");
    }
    for (before, after) in [(Gravity, NormGravity), (Drag, NormDrag)] {
        let (set, other, (value, entry), when) = match (given(before), given(after)) {
            (Some(given), None) => (before, after, given, "until"),
            (None, Some(given)) => (after, before, given, "after"),
            _ => continue,
        };
        let says = format_args!(
            "`{}` applies only {when} the first jump, and `{}` is not set",
            set.name(),
            other.name()
        );
        let other = format!("{},{}", other.name(), Real::from(value));
        // Among the object mods, an entry starts with the ninja's number.
        let number = if entry.starts_with(char::is_alphabetic) {
            String::new()
        } else {
            format!("{NINJA_NUMBER},")
        };
        let fix = Edit::append(format!("Add `{other}`"), entry, format!(";{number}{other}"));
        remarks
            .warn("half-set", entry, says)
            .fix(|| Some(fix))
            .hint(format_args!("for one value throughout, add `{other}`"));
    }
    for limit in [MaxSpeedAir, MaxSpeedGround] {
        if let Some((0.5, entry)) = given(limit) {
            let says = format_args!("a `{}` of 0.5 is a tenth of the usual speed", limit.name());
            remarks
                .warn("slow-ninja", entry, says)
                .hint("NReality's wiki prints 0.5 as the default, but it is 5");
        }
    }
}

/// The ninja meets only what is in its own cell and the eight around it.
fn sizes(entities: &[Entity], mods: &Mods, remarks: &mut Remarks) {
    use Kind::*;
    const REACH: f64 = 2.0 * CELL;
    let ninja = mods.get(NINJA_NUMBER, Property::Radius);
    let ninja_size = ninja.map(|(size, _)| size).or(Ninja.default(Property::Radius)).unwrap_or(0.0);
    let is_touched = |kind| {
        !matches!(
            kind,
            Ninja
                | LaserDrone
                | ChaingunDrone
                | EyeDrone
                | RotatingLaser
                | ForceField
                | AlarmDrone
                | TextDrone
        )
    };
    let kinds: BTreeSet<Kind> =
        entities.iter().map(|entity| entity.kind).filter(|&kind| is_touched(kind)).collect();
    for kind in kinds {
        for property in [Property::Radius, Property::HalfWidth, Property::HalfHeight] {
            let own = mods.inherited(kind.into(), property);
            let size = own.map(|(size, _)| size).or(kind.default(property));
            if let Some((_, entry)) =
                own.or(ninja).filter(|_| size.is_some_and(|size| size + ninja_size > REACH))
            {
                let says = format_args!(
                    "the {}'s `{}` and the ninja's `r` come to more than {REACH}, so contact is cut short",
                    noun(kind),
                    property.name()
                );
                remarks.warn("out-of-reach", entry, says).hint(
                    "an object touches the ninja only from the ninja's cell or the eight around it",
                );
            }
        }
    }
}

fn chase_speeds(entities: &[Entity], mods: &Mods, remarks: &mut Remarks) {
    const HINT: &str =
        "a drone seeks if its fourth value, `special`, is 1, or once it hears an on trigger";
    let own =
        |entity: &Entity, property| entity.own(property).and_then(Value::number).unwrap_or(0.0);
    let (mut kinds, mut seeking) = (BTreeSet::new(), BTreeSet::new());
    for drone in entities.iter().filter(|entity| entity.kind.is_drone()) {
        kinds.insert(drone.kind);
        if own(drone, Property::Seeker) != 0.0
            || drone.listens.iter().any(|signal| signal.channel == Channel::On)
        {
            seeking.insert(drone.kind);
        } else if own(drone, Property::ChaseSpeed) != 0.0 {
            let says = format_args!(
                "this {} never seeks, so its `chaseSpeed` does nothing",
                noun(drone.kind)
            );
            remarks.warn("never-chases", remarks.text(&drone.span), says).hint(HINT);
        }
    }
    for &kind in kinds.difference(&seeking) {
        if let Some((_, entry)) =
            mods.inherited(kind.into(), Property::ChaseSpeed).filter(|&(speed, _)| speed != 0.0)
        {
            let says = format_args!(
                "no {} of this level ever seeks, so `chaseSpeed` does nothing",
                noun(kind)
            );
            remarks.warn("never-chases", entry, says).hint(HINT);
        }
    }
}

/// A path without a speed of its own goes at the drone's, and a ghost has no other use for one.
fn drone_speeds(entities: &[Entity], mods: &Mods, remarks: &mut Remarks) {
    let (mut ghosts, mut walking) = (BTreeSet::new(), BTreeSet::new());
    for drone in entities.iter().filter(|entity| entity.kind.is_drone()) {
        ghosts.extend(Some(drone.kind).filter(|&kind| is_ghost(kind)));
        let Some(first) = drone.route.first() else { continue };
        walking.insert(drone.kind);
        let speed = drone.own(Property::Speed).and_then(Value::number);
        let speed = speed.or_else(|| Some(mods.inherited(drone.owner(), Property::Speed)?.0));
        let stands =
            |speed: f64| speed == 0.0 || (speed < 0.0 && !matches!(first, Op::Orbit { .. }));
        if *first != Op::Halt
            && drone.own(Property::PathSpeed).is_none()
            && speed.is_some_and(stands)
        {
            let says = "this drone's speed is 0 or less, so its path moves nothing";
            remarks
                .warn("still-path", remarks.text(&drone.span), says)
                .hint("the path's own speed is the fourth value after `^^^`");
        }
    }
    for &kind in ghosts.difference(&walking) {
        if let Some((_, entry)) = mods.inherited(kind.into(), Property::Speed) {
            let says = "a ghost without a path never reads `speed`";
            remarks.warn("unread-property", entry, says).hint("did you mean `maxvelocity`?");
        }
    }
}
