//! The gauss turret, which drags a crosshair after the ninja and shoots through it.

use mapc_spec::Property;

use super::{Context, Core, stand_down};
use crate::EventKind;
use crate::platform::geometry::Vec2;
use crate::platform::lists::List;
use crate::platform::load::Blueprint;
use crate::platform::{Cause, Phase, Step};

/// A turret's constants. There are many, so they are kept out of the state that a fork copies.
#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct TurretSettings {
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
    settings: usize,
}

impl Turret {
    pub(in crate::platform) fn new(
        blueprint: Blueprint,
        position: Vec2,
        all_settings: &mut Vec<TurretSettings>,
    ) -> Turret {
        all_settings.push(TurretSettings {
            close_rate: blueprint.number(Property::CloseAimSpeed),
            mid_rate: blueprint.number(Property::MidAimSpeed),
            far_rate: blueprint.number(Property::FarAimSpeed),
            rate_after_rest: blueprint.optional(Property::AimSpeed),
            inner: blueprint.number(Property::InnerThreshold),
            mid: blueprint.number(Property::MidThreshold),
            outer: blueprint.number(Property::OuterThreshold),
            countdown: blueprint.number(Property::ShotRate),
            prefire_delay: blueprint.number(Property::PrefireDelay),
            postfire_delay: blueprint.number(Property::PostfireDelay),
        });
        Turret { crosshair: position, rate: 0.0, countdown: 0.0, settings: all_settings.len() - 1 }
    }

    pub(super) fn think(&mut self, core: &mut Core, context: &mut Context) {
        let settings = &context.layout.turrets[self.settings];
        match (core.phase == Phase::Idle, core.sees(context.world)) {
            (true, true) => {
                (self.crosshair, self.rate, self.countdown) =
                    (core.position, settings.far_rate, settings.countdown);
                core.enter(Phase::Aiming);
                context.world.lists.join(List::Updates, core.id);
                context.record(EventKind::Alerted, core);
            }
            (false, false) => stand_down(core, &mut context.world.lists),
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) -> Step {
        let (settings, world) = (&context.layout.turrets[self.settings], &mut *context.world);
        let phase = core.phase;
        match phase {
            Phase::Aiming => self.aim(core, settings, context),
            Phase::Prefire if core.has_waited(settings.prefire_delay) => {
                core.enter(Phase::Postfire);
                world.lists.join(List::Thinkers, core.id);
                if core.sees(world) {
                    context.record(EventKind::Fired, core);
                    if context.world.shot(core.position, self.crosshair).is_some() {
                        return Err(Cause::Gauss.into());
                    }
                }
            }
            Phase::Postfire if core.has_waited(settings.postfire_delay) => {
                if core.sees(world) {
                    (self.rate, self.countdown) =
                        (settings.rate_after_rest.unwrap_or(self.rate), settings.countdown);
                    core.enter(Phase::Aiming);
                } else {
                    stand_down(core, &mut world.lists);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn aim(&mut self, core: &mut Core, settings: &TurretSettings, context: &mut Context) {
        let world = &mut *context.world;
        let error = self.crosshair - world.ninja.forecast();
        let gap = error.dot(error);
        self.crosshair = self.crosshair - error * self.rate;
        if gap > settings.outer {
            self.rate = settings.far_rate;
            return;
        }
        let (rate, hurry) = if gap < settings.inner {
            (self.rate, (2 + world.tick % 4) as f64)
        } else if gap < settings.mid {
            (settings.close_rate, (1 + world.tick % 2) as f64)
        } else {
            (settings.mid_rate, 0.5)
        };
        (self.rate, self.countdown) = (rate, self.countdown - hurry);
        if self.countdown < 0.0 {
            core.enter(Phase::Prefire);
            world.lists.leave(List::Thinkers, core.id);
            context.record(EventKind::Charging, core);
        }
    }
}
