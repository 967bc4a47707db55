//! The guide that looks for another way: a state is as far on as it is near to the end, through
//! open space and by way of a run's switches.

use mapc_vm::platform::{Cell, NinjaView, Platform, Vec2};

use super::Level;
use super::beam::{Guide, Rating};
use super::lattice::Field;
use super::record::{Press, Record};
use super::switches::{GOLD_TICKS, Role, Switch};

/// The pixels that count as one tick.
const USUAL_SPEED: f32 = 3.0;

/// What each leg counts for by itself, so that pressing a switch always beats hovering by it.
const LEG_BONUS: u64 = 100;

/// What shutting a trap door that lies ahead adds to the distance.
const BLUNDER: u64 = 1000;

/// The ticks ahead at which a ninja's velocity is judged.
const LOOK_AHEAD: f64 = 3.0;

/// The distance of a place from which no way is known.
const LONGEST_LEG: u32 = 20_000;

/// The most legs that get a field: 14 MiB of them.
const LEGS: usize = 1000;

pub(super) struct Course<'a> {
    legs: Vec<Leg<'a>>,
    /// The trap doors that the run went through, each with the last leg in which it did.
    traps: Vec<(&'a Switch, usize)>,
    /// The ticks that the gold is worth which lies on the course, and which the run left.
    bonus: u32,
}

/// How far along a course one run is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    leg: usize,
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

impl<'a> Course<'a> {
    /// Leaving the run's path costs `detour` times as much as following it.
    pub(super) fn new(
        level: &Level,
        record: &Record<'a>,
        presses: &[Press],
        goal: Vec2,
        detour: u16,
    ) -> Course<'a> {
        let (switches, presses) = (record.switches, &presses[..presses.len().min(LEGS)]);
        let lattice = level.lattice.along(&record.path, detour);

        let mut is_shut: Vec<bool> = switches.iter().map(|it| it.role == Role::Key).collect();
        let field = |goal, is_shut: &[bool]| {
            let shut = switches.iter().zip(is_shut).filter(|(_, is_shut)| **is_shut);
            lattice.field(&[goal], shut.map(|(switch, _)| switch))
        };
        let mut legs = Vec::new();
        for press in presses {
            let switch = &switches[press.switch];
            legs.push(Leg {
                switch: Some(switch),
                field: field(press.position, &is_shut),
                rest: 0,
            });
            is_shut[press.switch] = switch.role == Role::Trap;
        }
        legs.push(Leg { switch: None, field: field(goal, &is_shut), rest: 0 });
        for (index, press) in presses.iter().enumerate().rev() {
            let next = &legs[index + 1];
            let length = u64::from(next.field.touching(press.position).min(LONGEST_LEG));
            legs[index].rest = next.rest + length + LEG_BONUS;
        }

        let leg_at = |tick| presses.partition_point(|press| press.tick < tick);
        let traps = record.trap_crossings().map(|(trap, tick)| (trap, leg_at(tick)));
        let is_extra =
            |(switch, _): &(usize, Vec2)| presses.iter().any(|press| press.switch == *switch);
        let bonus = GOLD_TICKS * record.gold_left().into_iter().filter(is_extra).count() as u32;
        Course { bonus, legs, traps: traps.take(u128::BITS as usize).collect() }
    }

    /// The ticks that a ninja at `start` might take, if nothing were in its way.
    pub(super) fn ticks_from(&self, start: Vec2) -> usize {
        let Leg { field, rest, .. } = &self.legs[0];
        ((rest + u64::from(field.at(start).min(LONGEST_LEG))) as f32 / USUAL_SPEED) as usize
    }

    /// How far the end is, by way of the switches, less a credit for speed in the right direction.
    #[inline]
    fn distance(&self, progress: Progress, ninja: &NinjaView) -> i64 {
        let Leg { field, rest, .. } = &self.legs[progress.leg];
        let at = |point| i64::from(field.at(point).min(LONGEST_LEG));
        let here = at(ninja.position);
        let gain = here - at(ninja.position + ninja.velocity * LOOK_AHEAD);
        // A leap in the distance means a wall in between.
        let credit = if gain.abs() < 200 { 2 * gain } else { 0 };
        (rest + progress.blunders * BLUNDER) as i64 + here - credit
    }
}

impl Guide for Course<'_> {
    type Progress = Progress;

    #[inline]
    fn follow(&self, before: Progress, platform: &Platform, ninja: &NinjaView) -> Progress {
        let mut now = before;
        let field = &self.legs[before.leg].field;
        for (index, &(trap, crossed_in)) in self.traps.iter().enumerate() {
            if crossed_in >= before.leg && now.sprung >> index & 1 == 0 && trap.is_pressed(platform)
            {
                let is_nearer = |door| field.at(door) + 12 < field.at(ninja.position);
                now.blunders +=
                    u64::from(crossed_in > before.leg || trap.door.is_some_and(is_nearer));
                now.sprung |= 1 << index;
            }
        }
        let is_done = |leg: &&Leg| leg.switch.is_some_and(|switch| switch.is_pressed(platform));
        now.leg += self.legs[before.leg..].iter().take_while(is_done).count();
        now
    }

    #[inline]
    fn rate(&self, progress: Progress, _: u32, ninja: &NinjaView) -> Rating {
        Rating {
            place: Cell::at(ninja.position).map_or(0, |cell| cell.index() as u32),
            stretch: progress.leg as u32,
            ticks: -(self.distance(progress, ninja) as f32) / USUAL_SPEED,
            gap: 0.0,
        }
    }

    fn bonus(&self, _: Progress) -> u32 {
        self.bonus
    }
}
