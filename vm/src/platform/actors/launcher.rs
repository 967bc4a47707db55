//! The rocket launcher and its one rocket. The actor's position is the rocket's.

use mapc_spec::Property;

use super::{Context, Core, stand_down};
use crate::EventKind;
use crate::platform::Phase;
use crate::platform::geometry::{Cell, Direction, Vec2, vec2};
use crate::platform::layout::Layout;
use crate::platform::lists::List;
use crate::platform::load::Blueprint;
use crate::platform::terrain::Edge;
use crate::platform::world::World;

/// A launcher's constants, kept out of the state that a fork copies.
#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct LauncherSettings {
    home: Vec2,
    prefire_delay: f64,
    start_accel: f64,
    accel_rate: f64,
    max_speed: f64,
    turn_rate: f64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Launcher {
    heading: Vec2,
    speed: f64,
    accel: f64,
    settings: usize,
}

impl Launcher {
    pub(in crate::platform) fn new(
        blueprint: Blueprint,
        all_settings: &mut Vec<LauncherSettings>,
    ) -> Launcher {
        all_settings.push(LauncherSettings {
            home: blueprint.position(),
            prefire_delay: blueprint.number(Property::PrefireDelay),
            start_accel: blueprint.number(Property::StartAccel),
            accel_rate: blueprint.number(Property::AccelRate),
            max_speed: blueprint.number(Property::MaxSpeed),
            turn_rate: blueprint.number(Property::TurnRate),
        });
        // Quirk: a first launch at a ninja that is right on the launcher keeps this heading. No
        // recorded run depends on it.
        Launcher {
            heading: vec2(7.0, 6.0),
            speed: 0.0,
            accel: 0.0,
            settings: all_settings.len() - 1,
        }
    }

    pub(in crate::platform) fn velocity(&self) -> Vec2 {
        self.heading * self.speed
    }

    pub(super) fn think(&self, core: &mut Core, context: &mut Context) {
        if core.sees(context.world) {
            core.enter(Phase::Prefire);
            context.world.lists.leave(List::Thinkers, core.id);
            context.world.lists.join(List::Updates, core.id);
            context.record(EventKind::Charging, core);
        }
    }

    /// After the run's end it launches nothing more, and a rocket that has hit the ninja is gone.
    pub(in crate::platform) fn cease_fire(
        &self,
        core: &mut Core,
        has_killed: bool,
        context: &mut Context,
    ) {
        let has_hit = has_killed && context.world.ninja.touches(core.position, 0.0);
        if core.phase == Phase::Prefire || (core.phase == Phase::Flying && has_hit) {
            reload(core, context.layout.launchers[self.settings].home, context);
        }
    }

    /// Undoes the steering of a tick in which there was nothing to steer for.
    pub(in crate::platform) fn keep_course(&mut self, before: &Launcher) {
        self.heading = before.heading;
    }

    #[inline(always)]
    pub(super) fn update(&mut self, core: &mut Core, context: &mut Context) {
        let (settings, world) = (&context.layout.launchers[self.settings], &mut *context.world);
        if core.phase == Phase::Flying {
            if !self.fly(core, settings, world, context.layout) {
                context.record(EventKind::Exploded, core);
                reload(core, settings.home, context);
            }
        } else if core.has_waited(settings.prefire_delay) {
            let aim = world.ninja.position - core.position;
            if aim.length() != 0.0 {
                self.heading = aim / aim.length();
            }
            (self.speed, self.accel) = (0.0, settings.start_accel);
            core.enter(Phase::Flying);
            core.refile(world, context.layout);
            context.record(EventKind::Fired, core);
        }
    }

    /// Returns false if the rocket explodes.
    fn fly(
        &mut self,
        core: &mut Core,
        settings: &LauncherSettings,
        world: &mut World,
        layout: &Layout,
    ) -> bool {
        // Quirk: the speed overshoots its limit for one tick. Run `57-4-hs` shows it.
        if self.speed < settings.max_speed {
            self.accel *= settings.accel_rate;
            self.speed += self.accel;
        } else {
            self.speed = settings.max_speed;
        }
        core.position += self.velocity();
        let (old, cell) = (core.cell, Cell::at(core.position));
        if cell.is_some_and(|cell| world.terrain.contains_in(cell, core.position)) {
            return false;
        }
        if cell != old {
            core.file(cell, world, layout);
        }
        // This is how doors stop rockets. Quirk: a rocket that changes cell diagonally gets
        // through. Run `80-3-hs` shows it.
        if let Some(old) = old.filter(|&old| core.cell != Some(old)) {
            let way = Direction::ALL.into_iter().find(|&way| old.neighbour(way) == core.cell);
            if way.is_some_and(|way| world.terrain.edge(old, way) == Edge::Solid) {
                return false;
            }
        }

        let wanted = world.ninja.forecast() - (core.position + self.velocity());
        let side = self.heading.turned();
        let turned =
            self.heading + (side * side.dot(wanted / wanted.length())) * settings.turn_rate;
        let length = turned.length();
        self.heading = if length == 0.0 { turned } else { turned / length };
        true
    }
}

/// The rocket is gone, and the launcher waits to see the ninja again.
#[inline(always)]
fn reload(core: &mut Core, home: Vec2, context: &mut Context) {
    core.position = home;
    core.file(None, context.world, context.layout);
    stand_down(core, &mut context.world.lists);
}
