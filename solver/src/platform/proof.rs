//! The few things that can be proved of an N level.
//!
//! Walls prove nothing: pads and pushes throw the ninja through them, tile drones dig, and a ninja
//! outside the grid passes everything. So a walled-in exit is only ever `unknown`.

use crate::play::Play;
use mapc_vm::Input;
use mapc_vm::platform::{Cell, Vec2};
use mapc_vm::spec::{Entity, Kind, Property, Scene};

use super::Level;
use super::switches::Role;
use crate::goal::Demand;
use crate::play::Status;
use crate::search::Search;

/// A ninja that can live for this many ticks has too many futures to try them all.
const HORIZON: usize = 16;

/// The most ticks that are spent on trying.
const EFFORT: u64 = 100_000;

pub(super) fn impossibility(
    level: &Level,
    opening: &[Input],
    search: &mut Search,
) -> Option<String> {
    let scene = level.start.program().scene();
    let mut exits = scene.entities.iter().filter(|entity| entity.kind == Kind::Exit).peekable();
    let mut exit_switches = level.switches.all.iter().filter(|it| it.role == Role::Exit);
    if level.reach.is_some() {
        // It needs no exit.
    } else if exits.peek().is_none() {
        return Some("the level has no exit".into());
    } else if !exits.any(|exit| can_be_touched(scene, exit)) {
        return Some("every exit, or its switch, lies outside the grid".into());
    } else if exit_switches.all(|it| it.demand == Demand::Forbidden) {
        return Some("no exit opens without a switch that is to be avoided".into());
    }
    let mut start = search.fresh();
    opening.iter().for_each(|&input| start.tick(input));
    let effort = EFFORT.min(search.left() / 2);
    let horizon = HORIZON.min(search.room_for_forks(0));
    let ticks = search.within(effort, |search| longest_life(search, &start, horizon))?;
    Some(format!("the search was exhaustive: whatever the keys, the run is lost by tick {ticks}"))
}

/// Nothing outside the grid is ever touched. A route moves a switch, but never its exit.
fn can_be_touched(scene: &Scene, exit: &Entity) -> bool {
    let is_inside = |x, y| Cell::at(Vec2 { x, y }).is_some();
    let [x, y] = [Property::OtherX, Property::OtherY].map(|part| scene.number(exit, part));
    let is_switch_inside = x.zip(y).is_none_or(|(x, y)| is_inside(x, y));
    is_inside(exit.x, exit.y) && (is_switch_inside || exit.route.is_some())
}

/// The last tick of the longest run from here, if every run is lost within `horizon` ticks.
fn longest_life(search: &mut Search, play: &Play, horizon: usize) -> Option<u32> {
    match play.status() {
        Status::Failed => return Some(play.machine.ticks()),
        Status::Running if horizon > 0 => {}
        _ => return None,
    }
    let mut inputs = Vec::new();
    play.machine.legal_inputs(&mut inputs);
    let mut fork = play.clone();
    inputs.into_iter().try_fold(0, |longest, input| {
        fork.clone_from(play);
        search.play(&mut fork, input).ok()?;
        Some(longest_life(search, &fork, horizon - 1)?.max(longest))
    })
}
