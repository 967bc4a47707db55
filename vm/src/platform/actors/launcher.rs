//! The rocket launcher and its one rocket. The actor's position is the rocket's.

use mapc_spec::Property;

use super::{Core, Stage, stand_down};
use crate::EventKind;
use crate::platform::Phase;
use crate::platform::geometry::{Direction, Vec2, vec2};
use crate::platform::lists::List;
use crate::platform::load::Given;
use crate::platform::terrain::Edge;
use crate::platform::world::World;

/// A launcher's constants, kept out of the state that a fork copies.
#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Engine {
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
    engine: usize,
}

impl Launcher {
    pub(in crate::platform) fn new(given: Given, engines: &mut Vec<Engine>) -> Launcher {
        engines.push(Engine {
            home: given.position(),
            prefire_delay: given.number(Property::PrefireDelay),
            start_accel: given.number(Property::StartAccel),
            accel_rate: given.number(Property::AccelRate),
            max_speed: given.number(Property::MaxSpeed),
            turn_rate: given.number(Property::TurnRate),
        });
        // Quirk: a first launch at a ninja that is right on the launcher keeps this heading.
        Launcher { heading: vec2(7.0, 6.0), speed: 0.0, accel: 0.0, engine: engines.len() - 1 }
    }

    pub(in crate::platform) fn velocity(&self) -> Vec2 {
        self.heading * self.speed
    }

    pub(super) fn think(&self, core: &mut Core, stage: &mut Stage) {
        if core.sees(stage.world) {
            core.enter(Phase::Prefire);
            stage.world.lists.leave(List::Thinkers, core.id);
            stage.world.lists.join(List::Updates, core.id);
            stage.record(EventKind::Charging, core);
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, core: &mut Core, stage: &mut Stage) {
        let (engine, world) = (&stage.layout.engines[self.engine], &mut *stage.world);
        if core.phase == Phase::Flying {
            if !self.fly(core, engine, world) {
                stage.record(EventKind::Exploded, core);
                core.position = engine.home;
                core.file(None, &mut stage.world.lists);
                stand_down(core, &mut stage.world.lists);
            }
        } else if core.has_waited(engine.prefire_delay) {
            let aim = world.ninja.position - core.position;
            if aim.length() != 0.0 {
                self.heading = aim / aim.length();
            }
            (self.speed, self.accel) = (0.0, engine.start_accel);
            core.enter(Phase::Flying);
            core.refile(&mut world.lists);
            stage.record(EventKind::Fired, core);
        }
    }

    /// Returns false if the rocket explodes.
    fn fly(&mut self, core: &mut Core, engine: &Engine, world: &mut World) -> bool {
        // Quirk: the speed overshoots its limit for one tick.
        if self.speed < engine.max_speed {
            self.accel *= engine.accel_rate;
            self.speed += self.accel;
        } else {
            self.speed = engine.max_speed;
        }
        core.position += self.velocity();
        if world.terrain.contains(core.position) {
            return false;
        }
        let old = core.cell;
        core.refile(&mut world.lists);
        // This is how doors stop rockets. Quirk: one that changes cell diagonally gets through.
        if let Some(old) = old.filter(|&old| core.cell != Some(old)) {
            let way = Direction::ALL.into_iter().find(|&way| old.neighbour(way) == core.cell);
            if way.is_some_and(|way| world.terrain.edge(old, way) == Edge::Solid) {
                return false;
            }
        }

        let wanted = world.ninja.forecast() - (core.position + self.velocity());
        let side = self.heading.turned();
        let turned = self.heading + (side * side.dot(wanted / wanted.length())) * engine.turn_rate;
        let length = turned.length();
        self.heading = if length == 0.0 { turned } else { turned / length };
        true
    }
}
