//! What a run did: where the ninja went, and which switches it pressed.

use std::ops::Range;

use mapc_vm::Machine;
use mapc_vm::platform::{Keys, Vec2};

use super::course::Waypoint;
use super::switches::{Role, Switch};
use super::{Level, look};
use crate::goal::Demand;
use crate::play::Status;
use crate::random::Random;
use crate::search::{Search, Spent};

/// A ninja this near to the middle of a door is in the doorway, or up against the door.
const AT_DOOR: f64 = 16.0;

/// A ninja that is at a trap door this many ticks after shutting it may be standing on it.
const PASSING_TICKS: usize = 12;

/// The radius of a patch of gold that is fetched in one go.
const PATCH: f64 = 50.0;

#[derive(Clone)]
pub(super) struct Trace<'a> {
    level: &'a Level,
    pub(super) switches: &'a [Switch],
    /// Where the ninja was at the start, and then after each tick.
    pub(super) path: Vec<Vec2>,
    /// Its velocity at each of those.
    pub(super) velocities: Vec<Vec2>,
    /// In order.
    pub(super) presses: Vec<Press>,
    pub(super) end: Machine,
}

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub(super) switch: usize,
    /// The first point of the path at which it had been pressed.
    pub(super) tick: usize,
    pub(super) position: Vec2,
}

impl Press {
    pub(super) fn waypoint(&self) -> Waypoint {
        Waypoint { switch: self.switch, position: self.position, is_incidental: false }
    }
}

impl<'a> Trace<'a> {
    pub(super) fn new(
        level: &'a Level,
        search: &mut Search,
        run: &[Keys],
    ) -> Result<Trace<'a>, Spent> {
        let (mut machine, switches) = (level.start.clone(), &level.switches.all[..]);
        let mut unpressed: Vec<usize> = (0..switches.len()).collect();
        let (mut path, mut velocities, mut presses) = (Vec::new(), Vec::new(), Vec::new());
        let (mut run, mut counts) = (run.iter(), None);
        while let Some((platform, ninja)) = look(&machine) {
            let now = (platform.switches(), platform.gold());
            if counts.replace(now) != Some(now) {
                let is_pressed = |index: &mut usize| switches[*index].is_pressed(platform);
                for switch in unpressed.extract_if(.., is_pressed) {
                    let position = switches[switch].position(platform).unwrap_or(ninja.position);
                    presses.push(Press { switch, tick: path.len(), position });
                }
            }
            path.push(ninja.position);
            velocities.push(ninja.velocity);
            let Some(&keys) = run.next() else { break };
            search.tick(&mut machine, keys)?;
        }
        // What was pressed before the start is no part of the run.
        presses.retain(|press| press.tick > 0);
        Ok(Trace { level, switches, path, velocities, presses, end: machine })
    }

    /// The place that it was to reach, the exit that it won by, or else where it stopped.
    pub(super) fn goal(&self) -> Vec2 {
        let exit = || self.exit().and_then(|exit| self.switches[exit].door);
        self.level.reach.map(|(at, _)| at).or_else(exit).unwrap_or(self.last_position())
    }

    fn has_won(&self) -> bool {
        self.level.status(&self.end) == Status::Met
    }

    pub(super) fn last_position(&self) -> Vec2 {
        self.path.last().copied().unwrap_or_default()
    }

    /// The switch of the exit that it won by.
    fn exit(&self) -> Option<usize> {
        let gap = |index: &usize| {
            self.switches[*index].door.map_or(f64::MAX, |at| (at - self.last_position()).length())
        };
        let (end, _) = look(&self.end).filter(|_| self.has_won() && self.level.reach.is_none())?;
        let is_open = |it: &Switch| it.role == Role::Exit && it.is_open(end);
        let exits = (0..self.switches.len()).filter(|&index| is_open(&self.switches[index]));
        exits.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The presses that were of use later, or may yet be.
    pub(super) fn needed_presses(&self) -> Vec<Press> {
        let (exit, has_won) = (self.exit(), self.has_won());
        let is_needed = |press: &Press| {
            let switch = &self.switches[press.switch];
            let visit = || self.last_visit(switch, press.tick..self.path.len());
            match switch.role {
                _ if switch.demand == Demand::Required => true,
                Role::Exit => !has_won || exit == Some(press.switch),
                Role::Key => !has_won || visit().is_some(),
                Role::Trap => visit().is_some_and(|tick| tick > press.tick + PASSING_TICKS),
                Role::Gold => true,
            }
        };
        self.presses.iter().copied().filter(is_needed).collect()
    }

    /// The trap doors that it went through while they were open, each with the last tick of that.
    pub(super) fn trap_crossings(&self) -> impl Iterator<Item = (&'a Switch, usize)> {
        let mut open_until = vec![self.path.len(); self.switches.len()];
        self.presses.iter().for_each(|press| open_until[press.switch] = press.tick);
        let traps = self.switches.iter().zip(open_until).filter(|(it, _)| it.role == Role::Trap);
        traps.filter_map(|(trap, until)| Some((trap, self.last_visit(trap, 0..until)?)))
    }

    /// The gold that it left, with its place.
    pub(super) fn gold_left(&self) -> Vec<(usize, Vec2)> {
        let Some((end, _)) = look(&self.end) else { return Vec::new() };
        let gold = self.switches.iter().enumerate().filter(|(_, it)| it.role == Role::Gold);
        let left = gold.filter(|(_, it)| it.demand != Demand::Forbidden && !it.is_pressed(end));
        left.filter_map(|(index, it)| Some((index, it.position(end)?))).collect()
    }

    /// The needed presses, and among them those of a patch of gold that it left. The nearer a patch
    /// is to the path, the likelier. Also gives the tick at which the path is nearest to it.
    pub(super) fn with_more_gold(&self, random: &mut Random) -> Option<(Vec<Press>, usize)> {
        let left = self.gold_left();
        let nearest = |at: Vec2| {
            let gaps = self.path.iter().map(|&point| (point - at).length() as u32);
            gaps.zip(0..).min().unwrap_or_default()
        };
        let draws = (0..3).filter_map(|_| left.get(random.below(left.len())));
        let ((_, tick), centre) = draws.map(|&(_, at)| (nearest(at), at)).min_by_key(|it| it.0)?;
        let mut patch: Vec<_> =
            left.into_iter().filter(|it| (it.1 - centre).length() < PATCH).collect();
        patch.sort_by_key(|&(_, at)| (at - self.path[tick]).length() as u32);

        let mut presses = self.needed_presses();
        let index = presses.partition_point(|press| press.tick <= tick);
        let extra = patch.into_iter().map(|(switch, position)| Press { switch, tick, position });
        presses.splice(index..index, extra);
        Some((presses, tick))
    }

    fn last_visit(&self, switch: &Switch, ticks: Range<usize>) -> Option<usize> {
        let door = switch.door?;
        ticks.rev().find(|&tick| (self.path[tick] - door).length() < AT_DOOR)
    }
}
