//! Laser and chaingun drones. Each patrols until it sees the ninja, then charges, fires and rests.

use mapc_spec::Property;

use super::{Context, Core};
use crate::EventKind;
use crate::platform::geometry::{Vec2, vec2};
use crate::platform::lists::{List, Lists};
use crate::platform::load::Blueprint;
use crate::platform::ninja::Ninja;
use crate::platform::world::World;
use crate::platform::{Cause, Phase, Step};

fn start_charging(core: &mut Core, context: &mut Context) {
    context.halt(core, context.world.round);
    core.enter(Phase::Prefire);
    context.world.lists.leave(List::Thinkers, core.id);
    context.record(EventKind::Charging, core);
}

pub(super) fn patrol_again(core: &mut Core, lists: &mut Lists) {
    core.enter(Phase::Moving);
    lists.join(List::Thinkers, core.id);
}

/// Whether the beam from `start` to `end` burns the ninja.
pub(super) fn burns(start: Vec2, end: Vec2, ninja: &Ninja) -> bool {
    let beam = end - start;
    let share = (ninja.position - start).dot(beam) / (beam.length() * beam.length());
    let nearest = match share {
        ..0.0 => start,
        0.0..1.0 => start + beam * share,
        _ => end,
    };
    ninja.touches(nearest, 0.0)
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Laser {
    pub(in crate::platform) beam_end: Vec2,
    prefire_delay: f64,
    duration: f64,
    postfire_delay: f64,
}

impl Laser {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> Laser {
        Laser {
            // Quirk: a first beam that meets no wall ends here. No recorded run depends on it.
            beam_end: vec2(4.0, 5.0),
            prefire_delay: blueprint.number(Property::LaserPrefireDelay),
            duration: blueprint.number(Property::LaserRate),
            postfire_delay: blueprint.number(Property::LaserPostfireDelay),
        }
    }

    pub(super) fn think(&mut self, core: &mut Core, context: &mut Context) {
        let Some(seen) = core.sight(context.world) else { return };
        start_charging(core, context);
        // Quirk: the beam is aimed through the point seen, which differs from the line to the
        // ninja's centre in the last bits. No recorded run depends on it.
        self.beam_end = context.world.wall(core.position, seen).unwrap_or(self.beam_end);
        if (self.beam_end - core.position).length() == 0.0 {
            core.enter(Phase::Postfire);
        }
    }

    pub(super) fn update(&self, core: &mut Core, context: &mut Context) -> Step {
        let (phase, world) = (core.phase, &mut *context.world);
        match phase {
            Phase::Prefire if core.has_waited(self.prefire_delay) => {
                core.enter(Phase::Firing);
                context.record(EventKind::Fired, core);
            }
            Phase::Firing if burns(core.position, self.beam_end, &world.ninja) => {
                return Err(Cause::Laser.into());
            }
            Phase::Firing if core.has_waited(self.duration) => core.enter(Phase::Postfire),
            Phase::Postfire if core.has_waited(self.postfire_delay) => {
                patrol_again(core, &mut world.lists)
            }
            _ => {}
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Chaingun {
    /// The unit vector to the middle of the burst.
    aim: Vec2,
    /// The width of the burst, negative if it sweeps anticlockwise.
    spread: f64,
    last_bullet: u8,
    bullets_fired: u8,
    prefire_delay: f64,
    interval: f64,
    postfire_delay: f64,
}

impl Chaingun {
    pub(in crate::platform) fn new(blueprint: Blueprint) -> Chaingun {
        Chaingun {
            aim: Vec2::ZERO,
            spread: 0.0,
            last_bullet: 0,
            bullets_fired: 0,
            prefire_delay: blueprint.number(Property::ChaingunPrefireDelay),
            interval: blueprint.number(Property::ChaingunRate),
            postfire_delay: blueprint.number(Property::ChaingunPostfireDelay),
        }
    }

    /// The way of the latest bullet of this burst.
    pub(in crate::platform) fn line_of_fire(&self) -> Option<Vec2> {
        let share = f64::from(self.bullets_fired.checked_sub(1)?) / f64::from(self.last_bullet);
        Some(self.aim + self.aim.turned() * ((share - 0.5) * self.spread))
    }

    pub(super) fn think(&self, core: &mut Core, context: &mut Context) {
        if core.sees(context.world) {
            start_charging(core, context);
        }
    }

    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) -> Step {
        let (phase, world) = (core.phase, &mut *context.world);
        match phase {
            Phase::Prefire if core.has_waited(self.prefire_delay) => self.take_aim(core, world),
            Phase::Firing if core.has_waited(self.interval) => {
                if self.bullets_fired > self.last_bullet {
                    core.enter(Phase::Postfire);
                    return Ok(());
                }
                (core.timer, self.bullets_fired) = (0, self.bullets_fired + 1);
                context.record(EventKind::Fired, core);
                let shot = |way| context.world.shot(core.position, core.position + way);
                if self.line_of_fire().and_then(shot).is_some() {
                    return Err(Cause::Chaingun.into());
                }
            }
            Phase::Postfire if core.has_waited(self.postfire_delay) => {
                patrol_again(core, &mut world.lists)
            }
            _ => {}
        }
        Ok(())
    }

    /// The burst sweeps the way that the ninja is moving. What looks random is the tick's number.
    fn take_aim(&mut self, core: &mut Core, world: &World) {
        let gap = world.ninja.position - core.position;
        if gap.length() == 0.0 {
            return core.enter(Phase::Postfire);
        }
        self.aim = gap / gap.length();
        let spread = 0.1 + (0.1 * (1 + world.tick % 3) as f64);
        self.spread =
            if world.ninja.velocity().dot(self.aim.turned()) < 0.0 { -spread } else { spread };
        (self.last_bullet, self.bullets_fired) = (4 + (world.tick % 5) as u8, 0);
        core.enter(Phase::Firing);
    }
}
