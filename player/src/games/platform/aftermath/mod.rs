//! What goes on after a run's end. It is only drawing, and no result depends on it.
//!
//! The whole of it is worked out once, tick by tick, from the last state alone: a `death` with its
//! `ragdoll`, or a `victory`, on a copy of the level that winds down. A frame only looks that up, so
//! it is the same at any frame rate. The arithmetic gives the same bits on every machine.

mod death;
mod effects;
mod physics;
mod ragdoll;
#[cfg(test)]
mod tests;
mod victory;

use std::time::Duration;

use mapc_spec::{Kind, Property};
use mapc_vm::Machine;
use mapc_vm::platform::{Object, Platform, Vec2};

use super::TICK;
use super::art::skeleton::{HIP, SHOULDER, Skeleton, between};
use super::looks::{Look, Looks};
use super::moment::Moment;
use super::particles::{self, Emitters, Particle};
use crate::canvas::{Canvas, Point};
use death::Death;
use effects::Effects;
use victory::Victory;

/// An aftermath lasts until all is still, since a body must not stop in the air. But it takes at
/// least a second, and at most eight.
const TICKS: std::ops::RangeInclusive<u32> = 40..=320;

/// All of it is worked out in one frame, so a crowded level gets no more ticks than this over its entities.
const MOST_WORK: usize = 2_000_000;

/// An image that goes further from the ninja is scenery, such as darkness, and does not tumble.
const LARGEST_TUMBLING_ICON: f32 = 48.0;

pub(super) struct Aftermath {
    ticks: u32,
    /// At the end, and after each further tick. Empty if there is no ninja to show.
    poses: Vec<Pose>,
    /// The scale of a ragdoll. A winner has none, and keeps its look.
    doll_size: Option<f32>,
    effects: Effects,
}

#[derive(Clone, Copy)]
struct Pose {
    centre: Point,
    /// From the centre, at the plain size.
    skeleton: Skeleton,
}

/// What the ninja does after the end.
trait Performer {
    fn pose(&self) -> Pose;

    /// Plays a tick, and tells whether it may be the last.
    fn tick(&mut self, platform: &Platform, effects: &mut Effects) -> bool;
}

impl Aftermath {
    pub(super) fn new(end: &Machine, platform: &Platform, looks: &Looks) -> Aftermath {
        let (scene, mut effects) = (end.program().scene(), Effects::new(end.ticks()));
        let is_somewhere = |position: Vec2, velocity: Vec2| (position + velocity).length() < 1e6;
        let ninja = platform.ninja().filter(|it| is_somewhere(it.position, it.velocity));
        let mut doll_size = None;
        let mut performer = ninja.map(|ninja| -> Box<dyn Performer> {
            let gravity = scene.number(&scene.entities[ninja.entity], Property::NormGravity);
            let gravity = physics::within(gravity.unwrap_or_default(), -1.0, 1.0);
            let Some(cause) = platform.cause() else {
                return Box::new(Victory::new(ninja, gravity, &mut effects));
            };
            let look = looks.of(ninja.entity).with_radius(ninja.radius);
            let death = Death::new(platform, (ninja, &look), cause, gravity, &mut effects);
            doll_size = Some(death.size());
            Box::new(death)
        });

        let (mut world, emitters) = (platform.clone(), Emitters::new(scene));
        let mut poses = Vec::from_iter(performer.as_ref().map(|performer| performer.pose()));
        let mut ticks = 0;
        let affordable = (MOST_WORK / scene.entities.len().max(1)) as u32;
        while ticks < affordable.clamp(*TICKS.start(), *TICKS.end()) {
            ticks += 1;
            effects.advance();
            particles::marks(world.wind_down()).for_each(|(sort, at)| effects.add(sort, at));
            emitters.smoke(&world).for_each(|(sort, at)| effects.add(sort, at));
            let is_done = performer.as_mut().is_none_or(|it| it.tick(&world, &mut effects));
            poses.extend(performer.as_ref().map(|performer| performer.pose()));
            if is_done && effects.are_over() && ticks >= *TICKS.start() {
                break;
            }
        }
        Aftermath { ticks, poses, doll_size, effects }
    }

    pub(super) fn length(&self) -> Duration {
        TICK * self.ticks
    }

    /// The moment that lies some time after `end`. It brings `world` to that time.
    pub(super) fn moment<'a>(
        &'a self,
        end: Moment<'a>,
        since_end: Duration,
        world: &'a mut World,
    ) -> Moment<'a> {
        let time = since_end.min(self.length());
        let ticks = time.as_nanos().div_ceil(TICK.as_nanos()) as u32;
        let lag = (TICK * ticks - time).div_duration_f32(TICK);
        if world.ticks > ticks {
            *world = World::new(end.now);
        }
        while world.ticks < ticks {
            world.before.clone_from(&world.now);
            world.now.wind_down();
            world.ticks += 1;
        }
        let sequel = Some(Sequel { aftermath: self, ticks, lag });
        Moment { now: &world.now, before: &world.before, lag, sequel, ..end }
    }
}

/// A copy of the level, some ticks after the end. A state for each tick would take too much memory.
pub(super) struct World {
    ticks: u32,
    before: Platform,
    now: Platform,
}

impl World {
    pub(super) fn new(end: &Platform) -> World {
        World { ticks: 0, before: end.clone(), now: end.clone() }
    }
}

/// An aftermath at one moment.
pub(super) struct Sequel<'a> {
    aftermath: &'a Aftermath,
    /// The tick that is being shown, from 1.
    pub(super) ticks: u32,
    /// The part of it that is still to come.
    lag: f32,
}

impl Sequel<'_> {
    /// All of the aftermath's, even those that are yet to be born.
    pub(super) fn particles(&self) -> &[Particle] {
        self.aftermath.effects.particles()
    }

    pub(super) fn has_blown_up(&self, object: &Object) -> bool {
        let touched = || self.aftermath.effects.touched_after(object.entity);
        object.kind == Kind::Mine && touched().is_some_and(|ticks| ticks <= self.ticks)
    }

    pub(super) fn draw_ninja(&self, canvas: &mut Canvas, look: &Look) {
        let Some([before, now, ..]) = self.aftermath.poses.get(self.ticks as usize - 1..) else {
            return;
        };
        let centre = between(now.centre, before.centre, self.lag);
        let skeleton = now.skeleton.towards(&before.skeleton, self.lag);
        let draw = |layer: &mut Canvas| skeleton.draw(layer, 0.0);
        match (self.aftermath.doll_size, look.icon_reach()) {
            (Some(_), Some(..=LARGEST_TUMBLING_ICON)) => {
                let turn = lean(&skeleton) - lean(&self.aftermath.poses[0].skeleton);
                look.draw_icon_turned(canvas, centre, turn);
            }
            (Some(size), None) if look.presence() > 0.0 => {
                look.evenly_scaled(size).draw_once(canvas, centre, draw);
            }
            _ => look.draw_once(canvas, centre, draw),
        }
    }
}

/// The direction of the spine, in degrees.
fn lean(skeleton: &Skeleton) -> f32 {
    let (top, bottom) = (skeleton.joints[SHOULDER], skeleton.joints[HIP]);
    libm::atan2f(top.1 - bottom.1, top.0 - bottom.0).to_degrees()
}
