//! What can only be seen once the whole level is read.

use mapc_spec::{Kind, Op, Property, Real};

use super::mods::Mods;
use super::remarks::{Edit, Remarks};
use crate::frontend::nreality::geometry::CELL;
use crate::frontend::nreality::syntax::Text;
use crate::frontend::nreality::vocabulary::{NINJA_NUMBER, is_ghost, noun};
use crate::ir::{Channel, Entity};

/// `list` is the text of the objects.
pub(super) fn check(entities: &[Entity], list: Text, mods: &Mods, remarks: &mut Remarks) {
    cast(entities, list, remarks);
    ninja(mods, remarks);
    for entity in entities.iter().filter(|entity| entity.kind.is_drone()) {
        drone(entity, mods, remarks);
    }
    for kind in mods.present.iter().filter(|owner| owner.class == 0).map(|owner| owner.kind) {
        size(kind, mods, remarks);
        speeds(kind, entities, mods, remarks);
    }
}

fn cast(entities: &[Entity], list: Text, remarks: &mut Remarks) {
    let mut ninjas = Vec::from_iter(entities.iter().filter(|entity| entity.kind == Kind::Ninja));
    if ninjas.pop().is_none() {
        let says = "there is no ninja, so this level can be looked at but not won";
        remarks.warn("no-ninja", list, says).hint("add one, as in `5^396,300`");
    }
    for other in ninjas {
        let says = "this ninja does nothing, as only the last one is played";
        remarks.warn("many-ninjas", other.span.clone(), says);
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
        let is_player_mod = entry.starts_with(char::is_alphabetic);
        let number = if is_player_mod { String::new() } else { format!("{NINJA_NUMBER},") };
        let fix = Edit::append(&format!("Add `{other}`"), entry, &format!(";{number}{other}"));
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
fn size(kind: Kind, mods: &Mods, remarks: &mut Remarks) {
    use Kind::*;
    const REACH: f64 = 2.0 * CELL;
    let has_no_touch = matches!(kind, Ninja | EyeDrone | ForceField | AlarmDrone | TextDrone);
    if has_no_touch || matches!(kind, LaserDrone | RotatingLaser | ChaingunDrone) {
        return;
    }
    let ninja = mods.get(NINJA_NUMBER, Property::Radius);
    let ninja_size = ninja.map(|(size, _)| size).or(Ninja.default(Property::Radius)).unwrap_or(0.0);
    for property in [Property::Radius, Property::HalfWidth, Property::HalfHeight] {
        let own = mods.inherited(kind.into(), property);
        let size = own.map(|(size, _)| size).or(kind.default(property));
        let is_beyond = size.is_some_and(|size| size + ninja_size > REACH);
        if let Some((_, entry)) = own.or(ninja).filter(|_| is_beyond) {
            let (noun, name) = (noun(kind), property.name());
            let says = format_args!(
                "the {noun}'s `{name}` and the ninja's `r` come to more than {REACH}, so contact is cut short"
            );
            let hint =
                "an object touches the ninja only from the ninja's cell or the eight around it";
            remarks.warn("out-of-reach", entry, says).hint(hint);
        }
    }
}

const SEEKING: &str =
    "a drone seeks if its fourth value, `special`, is 1, or once it hears an on trigger";

fn can_seek(drone: &Entity) -> bool {
    drone.number(Property::Seeker).is_some_and(|flag| flag != 0.0)
        || drone.listens.iter().any(|signal| signal.channel == Channel::On)
}

fn drone(drone: &Entity, mods: &Mods, remarks: &mut Remarks) {
    if drone.number(Property::ChaseSpeed).is_some_and(|speed| speed != 0.0) && !can_seek(drone) {
        let says =
            format!("this {} never seeks, so its `chaseSpeed` does nothing", noun(drone.kind));
        remarks.warn("never-chases", drone.span.clone(), says).hint(SEEKING);
    }
    // A path without a speed of its own goes at the drone's.
    let Some(first) = drone.route.first().filter(|&first| *first != Op::Halt) else { return };
    let inherited = || Some(mods.inherited(drone.owner(), Property::Speed)?.0);
    let speed = drone.number(Property::Speed).or_else(inherited);
    let stands = |speed: f64| speed == 0.0 || (speed < 0.0 && !matches!(first, Op::Orbit { .. }));
    if drone.own(Property::PathSpeed).is_none() && speed.is_some_and(stands) {
        let says = "this drone's speed is 0 or less, so its path moves nothing";
        let hint = "the path's own speed is the fourth value after `^^^`";
        remarks.warn("still-path", drone.span.clone(), says).hint(hint);
    }
}

/// Speeds that are set for a whole kind, and that none of it reads.
fn speeds(kind: Kind, entities: &[Entity], mods: &Mods, remarks: &mut Remarks) {
    let all = || entities.iter().filter(|entity| entity.kind == kind);
    let chase = mods.inherited(kind.into(), Property::ChaseSpeed).filter(|&(it, _)| it != 0.0);
    if let Some((_, entry)) = chase.filter(|_| !all().any(can_seek)) {
        let says =
            format!("no {} of this level ever seeks, so `chaseSpeed` does nothing", noun(kind));
        remarks.warn("never-chases", entry, says).hint(SEEKING);
    }
    let speed = mods.inherited(kind.into(), Property::Speed).filter(|_| is_ghost(kind));
    if let Some((_, entry)) = speed.filter(|_| all().all(|ghost| ghost.route.is_empty())) {
        let says = "a ghost without a path never reads `speed`";
        remarks.warn("unread-property", entry, says).hint("did you mean `maxvelocity`?");
    }
}
