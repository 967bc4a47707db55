//! The guide that looks for a way: a state is as far on as it is near to the end, through open
//! space and by way of some switches and gold in a fixed order.

use mapc_vm::platform::{NinjaView, Platform, Vec2};

use super::beam::{Guide, Motion, Rating};
use super::lattice::{Field, Lattice};
use super::switches::{GOLD_TICKS, Role, Switch};
use super::trace::{Press, Trace};
use super::{Level, look};

/// The pixels that count as one tick.
const USUAL_SPEED: f32 = 3.0;

/// The pixels that a switch counts for by itself, so that pressing it beats hovering by it.
const SWITCH_BONUS: u32 = 100;

/// The same for a piece of gold. More would make the beam snatch each piece, and lose its speed.
const GOLD_BONUS: u32 = 40;

/// What shutting a trap door that lies ahead adds to the distance.
const BLUNDER: u32 = 1000;

/// A ninja is credited with what it would gain in so many ticks, times so much.
const LOOK_AHEAD: f32 = 2.5;
const AHEAD_CREDIT: f32 = 1.3;

/// And with so many pixels for each pixel a tick, across and upright, at which it moves along the way
/// that lies further ahead. That takes it round corners and through waypoints at speed.
const SPEED_CREDIT: [f32; 2] = [7.0, 5.0];

/// The distance of a place from which no way is known.
const LONGEST_LEG: u32 = 20_000;

/// The most legs that get a field: 40 MiB of them.
const LEGS: usize = 1000;

/// A way this near to the middle of a door goes through it.
const IN_DOORWAY: f64 = 7.0;

/// A switch or a piece of gold on the way.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) switch: usize,
    pub(super) position: Vec2,
    /// It is not made for, but is likely to be touched on leaving the waypoint before it.
    pub(super) is_incidental: bool,
}

pub(super) struct Course<'a> {
    legs: Vec<Leg<'a>>,
    /// The trap doors on the way, each with the last leg that goes through it.
    traps: Vec<(&'a Switch, usize)>,
    /// The pixels that each piece of gold counts for, in whatever order it is taken.
    gold_bonus: u32,
    /// The ticks that the gold is worth which lies on the course, and which the run left.
    bonus: u32,
}

/// How far along a course one run is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    leg: u32,
    /// The counts of gold and of switches when it was last brought up to date.
    counts: Option<(u32, u32)>,
    /// The pixels that come on top of the way to the end of its leg.
    rest: f32,
    stage: u32,
    /// A bit for each of the course's traps.
    sprung: u64,
    /// How many of them it shut while they still lay ahead.
    blunders: u32,
}

impl Progress {
    /// How many waypoints it has passed.
    pub(super) fn leg(&self) -> usize {
        self.leg as usize
    }
}

/// The way to one switch or, last of all, to the end.
struct Leg<'a> {
    switch: Option<&'a Switch>,
    target: Vec2,
    /// It leads to that side of the target from which the next leg is shortest.
    field: Field,
    /// The length of the legs that follow.
    rest: u32,
}

impl<'a> Course<'a> {
    /// A course by the waypoints to `end`, which minds the trap doors on the shortest way.
    pub(super) fn new(level: &'a Level, waypoints: &[Waypoint], end: Vec2) -> Course<'a> {
        let mut course = Course::through(level, &level.lattice, waypoints, end);
        let traps = level.switches.all.iter().filter(|switch| switch.role == Role::Trap);
        let mut traps: Vec<(&Switch, Option<usize>)> = traps.map(|trap| (trap, None)).collect();
        let mut at = level.origin();
        for (index, leg) in course.legs.iter().enumerate() {
            let path = leg.field.descent(std::mem::replace(&mut at, leg.target));
            let is_crossed = |door| path.iter().any(|&point| (point - door).length() < IN_DOORWAY);
            let crossed = traps.iter_mut().filter(|(trap, _)| trap.door.is_some_and(is_crossed));
            crossed.for_each(|(_, leg)| *leg = Some(index));
        }
        let crossed = traps.into_iter().filter_map(|(trap, leg)| Some((trap, leg?)));
        course.traps = crossed.take(u64::BITS as usize).collect();
        course
    }

    /// A course that minds the trap doors that a run went through, and on which leaving the run's
    /// path costs `detour` times as much as following it.
    pub(super) fn along(
        level: &'a Level,
        trace: &Trace<'a>,
        presses: &[Press],
        end: Vec2,
        detour: u16,
    ) -> Course<'a> {
        let waypoints: Vec<_> = presses.iter().map(|press| press.waypoint()).collect();
        let course =
            Course::through(level, &level.lattice.along(&trace.path, detour), &waypoints, end);
        let leg_at = |tick| presses.partition_point(|press| press.tick < tick);
        let traps = trace.trap_crossings().map(|(trap, tick)| (trap, leg_at(tick)));
        let is_extra =
            |(gold, _): &(usize, Vec2)| presses.iter().any(|press| press.switch == *gold);
        let bonus = GOLD_TICKS * trace.gold_left().into_iter().filter(is_extra).count() as u32;
        Course { bonus, traps: traps.take(u64::BITS as usize).collect(), ..course }
    }

    fn through(
        level: &'a Level,
        lattice: &Lattice,
        waypoints: &[Waypoint],
        end: Vec2,
    ) -> Course<'a> {
        let (switches, waypoints) = (&level.switches.all, &waypoints[..waypoints.len().min(LEGS)]);
        let is_shut = |it: &Switch| look(&level.start).is_some_and(|(start, _)| it.is_shut(start));
        let mut is_shut: Vec<bool> = switches.iter().map(is_shut).collect();
        // The fields are made from the end backwards, each with the doors as they will be by then.
        let was_shut = is_shut.clone();
        waypoints.iter().for_each(|it| is_shut[it.switch] = switches[it.switch].role == Role::Trap);
        let shut = |is_shut: &[bool]| -> Vec<&Switch> {
            switches.iter().zip(is_shut).filter(|it| *it.1).map(|it| it.0).collect()
        };
        let field = lattice.field(&[end], shut(&is_shut).into_iter());
        let mut legs = vec![Leg { switch: None, target: end, field, rest: 0 }];
        for &Waypoint { switch, position, is_incidental } in waypoints.iter().rev() {
            is_shut[switch] = was_shut[switch];
            let (switch, Some(next)) = (&switches[switch], legs.last().filter(|_| !is_incidental))
            else {
                continue;
            };
            let (field, onward) =
                lattice.field_via(position, &next.field, shut(&is_shut).into_iter());
            let bonus =
                if switch.role == Role::Gold && level.wants_gold { 0 } else { SWITCH_BONUS };
            let rest = next.rest + onward.min(LONGEST_LEG) + bonus;
            legs.push(Leg { switch: Some(switch), target: position, field, rest });
        }
        legs.reverse();
        let gold_bonus = if level.wants_gold { GOLD_BONUS } else { 0 };
        Course { legs, traps: Vec::new(), gold_bonus, bonus: 0 }
    }

    /// About how many tries it took to make, in time.
    pub(super) fn cost(&self) -> u64 {
        self.legs.len() as u64 * Field::COST
    }

    /// The ticks that a ninja at `start` might take, if nothing were in its way.
    pub(super) fn ticks_from(&self, start: Vec2) -> usize {
        let Leg { field, rest, .. } = &self.legs[0];
        ((rest + field.at(start).min(LONGEST_LEG)) as f32 / USUAL_SPEED) as usize
    }

    /// What a state is making for, unless that is the end.
    pub(super) fn target(&self, progress: Progress) -> Option<Vec2> {
        let leg = &self.legs[progress.leg as usize];
        leg.switch.map(|_| leg.target)
    }

    /// The way that a state is being led.
    pub(super) fn way_on(&self, progress: Progress, from: Vec2) -> Vec<Vec2> {
        self.legs[progress.leg as usize].field.descent(from)
    }
}

impl Guide for Course<'_> {
    type Progress = Progress;

    #[inline]
    fn follow(&self, progress: &mut Progress, platform: &Platform, ninja: &NinjaView) {
        let counts = Some((platform.gold(), platform.switches()));
        if std::mem::replace(&mut progress.counts, counts) == counts {
            return;
        }
        let leg = progress.leg as usize;
        let field = &self.legs[leg].field;
        for (index, &(trap, crossed_in)) in self.traps.iter().enumerate() {
            if crossed_in >= leg && progress.sprung >> index & 1 == 0 && trap.is_pressed(platform) {
                let is_nearer = |door| field.at(door) + 12 < field.at(ninja.position);
                progress.blunders +=
                    u32::from(crossed_in > leg || trap.door.is_some_and(is_nearer));
                progress.sprung |= 1 << index;
            }
        }
        let is_done = |leg: &&Leg| leg.switch.is_some_and(|switch| switch.is_pressed(platform));
        progress.leg += self.legs[leg..].iter().take_while(is_done).count() as u32;
        let gold = if self.gold_bonus > 0 { platform.gold() } else { 0 };
        let rest = self.legs[progress.leg as usize].rest + progress.blunders * BLUNDER;
        progress.rest = rest as f32 - (gold * self.gold_bonus) as f32;
        progress.stage = progress.leg ^ gold << 16;
    }

    /// By how far the end is, less a credit for speed in the right direction.
    #[inline(always)]
    fn rate(&self, progress: &Progress, _: u32, motion: Motion) -> Rating {
        let ([x, y, u, v], field) = (motion.to_array(), &self.legs[progress.leg as usize].field);
        let (here, cell) = field.near(x, y, LONGEST_LEG as f32);
        let gain = here - field.near(x + u * LOOK_AHEAD, y + v * LOOK_AHEAD, LONGEST_LEG as f32).0;
        // A leap in the distance means a wall in between.
        let credit = if gain.abs() < 200.0 { AHEAD_CREDIT * gain } else { 0.0 };
        let heading = field.heading(x, y);
        let credit = credit + SPEED_CREDIT[0] * u * heading[0] + SPEED_CREDIT[1] * v * heading[1];
        let ticks = (credit - here - progress.rest) * (1.0 / USUAL_SPEED);
        Rating { place: cell, stage: progress.stage, ticks, gap: 0.0 }
    }

    fn bonus(&self, _: &Progress) -> u32 {
        self.bonus
    }
}
