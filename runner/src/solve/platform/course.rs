//! What a run shows of the way through its level: the switches that matter, in order, and where the
//! ninja can really go.

use std::ops::Range;

use mapc_vm::platform::{NinjaView, Platform, Vec2};
use mapc_vm::{Input, Outcome};

use super::lattice::Field;
use super::switches::{Role, Switch};
use super::{Level, look};
use crate::solve::search::{Search, Spent};

/// A ninja this near to the middle of a door is in the doorway, or up against the door.
const AT_DOOR: f64 = 16.0;

/// What each leg counts for by itself, so that pressing a switch always beats hovering by it.
const LEG_BONUS: u64 = 100;

/// What shutting a trap door that lies ahead adds to the distance.
const BLUNDER: u64 = 1000;

/// The ticks ahead at which a ninja's velocity is judged.
const LOOK_AHEAD: f64 = 3.0;

/// The most legs that get a field: 14 MiB of them.
const LEGS: usize = 1000;

pub(super) struct Course<'a> {
    legs: Vec<Leg<'a>>,
    /// The trap doors that the run went through, each with the last leg in which it did.
    traps: Vec<(&'a Switch, usize)>,
}

/// How far along a course one run is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub(super) leg: usize,
    /// A bit for each of the course's traps.
    sprung: u128,
    /// How many of them it shut while they still lay ahead.
    blunders: u64,
}

/// The way to one switch or, last of all, to the end.
struct Leg<'a> {
    switch: Option<&'a Switch>,
    field: Field,
    /// The length of the legs that follow.
    rest: u64,
}

/// What a run did.
struct Record {
    /// Where the ninja was after each tick.
    path: Vec<Vec2>,
    /// In order.
    presses: Vec<Press>,
    has_won: bool,
}

#[derive(Clone, Copy)]
struct Press {
    switch: usize,
    tick: usize,
    position: Vec2,
}

impl<'a> Course<'a> {
    /// Leaving the run's path costs `detour` times as much as following it.
    pub(super) fn new(
        level: &'a Level,
        search: &mut Search,
        run: &[Input],
        detour: u16,
    ) -> Result<Course<'a>, Spent> {
        let switches = &level.switches.all[..];
        let record = Record::new(switches, search, run)?;
        let presses = record.needed_presses(switches);
        let lattice = level.lattice.along(&record.path, detour);

        let mut is_shut: Vec<bool> = switches.iter().map(|it| it.role == Role::Key).collect();
        let field = |goal, is_shut: &[bool]| {
            let shut = switches.iter().zip(is_shut).filter(|(_, is_shut)| **is_shut);
            lattice.field(&[goal], shut.map(|(switch, _)| switch))
        };
        let mut legs = Vec::new();
        for press in &presses {
            let switch = &switches[press.switch];
            legs.push(Leg {
                switch: Some(switch),
                field: field(press.position, &is_shut),
                rest: 0,
            });
            is_shut[press.switch] = switch.role == Role::Trap;
        }
        let exit = record.exit(switches).and_then(|exit| switches[exit].door);
        legs.push(Leg {
            switch: None,
            field: field(exit.unwrap_or(record.end()), &is_shut),
            rest: 0,
        });
        for (index, press) in presses.iter().enumerate().rev() {
            let next = &legs[index + 1];
            let length = u64::from(next.field.at(record.path[press.tick]));
            legs[index].rest = next.rest + length + LEG_BONUS;
        }

        let leg_at = |tick| presses.partition_point(|press| press.tick < tick);
        let traps = record.trap_crossings(switches).map(|(trap, tick)| (trap, leg_at(tick)));
        Ok(Course { legs, traps: traps.take(u128::BITS as usize).collect() })
    }

    /// The progress of a state, given what it was a few ticks before.
    pub(super) fn follow(&self, before: Progress, platform: &Platform, at: Vec2) -> Progress {
        let mut now = before;
        let field = &self.legs[before.leg].field;
        for (index, &(trap, crossed_in)) in self.traps.iter().enumerate() {
            if crossed_in >= before.leg && now.sprung >> index & 1 == 0 && trap.is_pressed(platform)
            {
                let is_nearer = |door| field.at(door) + 12 < field.at(at);
                now.blunders +=
                    u64::from(crossed_in > before.leg || trap.door.is_some_and(is_nearer));
                now.sprung |= 1 << index;
            }
        }
        let is_done = |leg: &&Leg| leg.switch.is_some_and(|switch| switch.is_pressed(platform));
        now.leg += self.legs[before.leg..].iter().take_while(is_done).count();
        now
    }

    /// How far the end is, by way of the switches, less a credit for speed in the right direction.
    pub(super) fn distance(&self, progress: Progress, ninja: &NinjaView) -> i64 {
        let Leg { field, rest, .. } = &self.legs[progress.leg];
        let here = i64::from(field.at(ninja.position));
        let gain = here - i64::from(field.at(ninja.position + ninja.velocity * LOOK_AHEAD));
        // A leap in the distance means a wall in between.
        let credit = if gain.abs() < 200 { 2 * gain } else { 0 };
        (rest + progress.blunders * BLUNDER) as i64 + here - credit
    }
}

impl Record {
    fn new(switches: &[Switch], search: &mut Search, run: &[Input]) -> Result<Record, Spent> {
        let mut machine = search.start().clone();
        let mut unpressed: Vec<usize> = (0..switches.len()).collect();
        let (mut path, mut presses) = (Vec::new(), Vec::new());
        for &input in run {
            search.tick(&mut machine, input)?;
            let Some((platform, ninja)) = look(&machine) else { break };
            for switch in unpressed.extract_if(.., |index| switches[*index].is_pressed(platform)) {
                let position = switches[switch].position(platform).unwrap_or(ninja.position);
                presses.push(Press { switch, tick: path.len(), position });
            }
            path.push(ninja.position);
        }
        Ok(Record { path, presses, has_won: machine.outcome() == Outcome::Won })
    }

    fn end(&self) -> Vec2 {
        self.path.last().copied().unwrap_or_default()
    }

    /// The switch of the exit that it won by.
    fn exit(&self, switches: &[Switch]) -> Option<usize> {
        let gap =
            |index: &usize| switches[*index].door.map_or(f64::MAX, |at| (at - self.end()).length());
        let pressed = self.presses.iter().map(|press| press.switch);
        let exits = pressed.filter(|&index| self.has_won && switches[index].role == Role::Exit);
        exits.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The presses that were of use later, or may yet be.
    fn needed_presses(&self, switches: &[Switch]) -> Vec<Press> {
        let exit = self.exit(switches);
        let is_needed = |press: &Press| {
            let switch = &switches[press.switch];
            let visit = self.last_visit(switch, press.tick..self.path.len());
            match switch.role {
                Role::Exit => !self.has_won || exit == Some(press.switch),
                Role::Key => !self.has_won || visit.is_some(),
                // The ninja may have stood on it, unless it had only just come through.
                Role::Trap => visit.is_some_and(|tick| tick > press.tick + 12),
            }
        };
        self.presses.iter().copied().filter(is_needed).take(LEGS).collect()
    }

    /// The trap doors that it went through while they were open, each with the last tick of that.
    fn trap_crossings<'a>(
        &self,
        switches: &'a [Switch],
    ) -> impl Iterator<Item = (&'a Switch, usize)> {
        let mut open_until = vec![self.path.len(); switches.len()];
        self.presses.iter().for_each(|press| open_until[press.switch] = press.tick);
        let traps = switches.iter().zip(open_until).filter(|(switch, _)| switch.role == Role::Trap);
        traps.filter_map(|(trap, until)| Some((trap, self.last_visit(trap, 0..until)?)))
    }

    fn last_visit(&self, switch: &Switch, ticks: Range<usize>) -> Option<usize> {
        let door = switch.door?;
        ticks.rev().find(|&tick| (self.path[tick] - door).length() < AT_DOOR)
    }
}
