//! The gauss turret, which drags a crosshair after the ninja and shoots through it.

use mapc_spec::Property;

use super::{Core, Stage, stand_down};
use crate::EventKind;
use crate::platform::geometry::Vec2;
use crate::platform::lists::List;
use crate::platform::load::Given;
use crate::platform::{Cause, Phase, Step};

/// A turret's constants. There are many, so they are kept out of the state that a fork copies.
#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Sights {
    close_rate: f64,
    mid_rate: f64,
    far_rate: f64,
    rate_after_rest: Option<f64>,
    /// Squared distances.
    inner: f64,
    mid: f64,
    outer: f64,
    countdown: f64,
    prefire_delay: f64,
    postfire_delay: f64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Turret {
    pub(in crate::platform) crosshair: Vec2,
    /// The share of the gap that the crosshair closes in the next update.
    rate: f64,
    countdown: f64,
    sights: usize,
}

impl Turret {
    pub(in crate::platform) fn new(
        given: Given,
        position: Vec2,
        all_sights: &mut Vec<Sights>,
    ) -> Turret {
        all_sights.push(Sights {
            close_rate: given.number(Property::CloseAimSpeed),
            mid_rate: given.number(Property::MidAimSpeed),
            far_rate: given.number(Property::FarAimSpeed),
            rate_after_rest: given.optional(Property::AimSpeed),
            inner: given.number(Property::InnerThreshold),
            mid: given.number(Property::MidThreshold),
            outer: given.number(Property::OuterThreshold),
            countdown: given.number(Property::ShotRate),
            prefire_delay: given.number(Property::PrefireDelay),
            postfire_delay: given.number(Property::PostfireDelay),
        });
        Turret { crosshair: position, rate: 0.0, countdown: 0.0, sights: all_sights.len() - 1 }
    }

    pub(super) fn think(&mut self, core: &mut Core, stage: &mut Stage) {
        let sights = &stage.layout.sights[self.sights];
        match (core.phase == Phase::Idle, core.sees(stage.world)) {
            (true, true) => {
                (self.crosshair, self.rate, self.countdown) =
                    (core.position, sights.far_rate, sights.countdown);
                core.enter(Phase::Aiming);
                stage.world.lists.join(List::Updates, core.id);
                stage.record(EventKind::Alerted, core);
            }
            (false, false) => stand_down(core, &mut stage.world.lists),
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, core: &mut Core, stage: &mut Stage) -> Step {
        let (sights, world) = (&stage.layout.sights[self.sights], &mut *stage.world);
        let phase = core.phase;
        match phase {
            Phase::Aiming => self.aim(core, sights, stage),
            Phase::Prefire if core.has_waited(sights.prefire_delay) => {
                core.enter(Phase::Postfire);
                world.lists.join(List::Thinkers, core.id);
                if core.sees(world) {
                    stage.record(EventKind::Fired, core);
                    if stage.world.shot(core.position, self.crosshair).is_some() {
                        return Err(Cause::Gauss.into());
                    }
                }
            }
            Phase::Postfire if core.has_waited(sights.postfire_delay) => {
                if core.sees(world) {
                    (self.rate, self.countdown) =
                        (sights.rate_after_rest.unwrap_or(self.rate), sights.countdown);
                    core.enter(Phase::Aiming);
                } else {
                    stand_down(core, &mut world.lists);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn aim(&mut self, core: &mut Core, sights: &Sights, stage: &mut Stage) {
        let world = &mut *stage.world;
        let error = self.crosshair - world.ninja.forecast();
        let gap = error.dot(error);
        self.crosshair = self.crosshair - error * self.rate;
        if gap > sights.outer {
            self.rate = sights.far_rate;
            return;
        }
        let (rate, hurry) = if gap < sights.inner {
            (self.rate, f64::from(2 + world.tick % 4))
        } else if gap < sights.mid {
            (sights.close_rate, f64::from(1 + world.tick % 2))
        } else {
            (sights.mid_rate, 0.5)
        };
        (self.rate, self.countdown) = (rate, self.countdown - hurry);
        if self.countdown < 0.0 {
            core.enter(Phase::Prefire);
            world.lists.leave(List::Thinkers, core.id);
            stage.record(EventKind::Charging, core);
        }
    }
}
