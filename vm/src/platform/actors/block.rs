//! The bounce block: a box on a damped spring.

use mapc_spec::Property;

use super::Core;
use crate::platform::Phase;
use crate::platform::contact::Overlap;
use crate::platform::geometry::Vec2;
use crate::platform::lists::{List, Lists};
use crate::platform::load::Blueprint;
use crate::platform::world::World;

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct Block {
    pub(in crate::platform) previous: Vec2,
    anchor: Vec2,
    stiffness: f64,
    mass: f64,
    sleep_threshold: f64,
}

impl Block {
    pub(in crate::platform) fn new(blueprint: Blueprint, position: Vec2) -> Block {
        Block {
            previous: position,
            anchor: position,
            stiffness: blueprint.number(Property::Stiffness),
            mass: blueprint.number(Property::Mass),
            sleep_threshold: blueprint.number(Property::SleepThreshold),
        }
    }

    pub(in crate::platform) fn touch(&self, core: &mut Core, overlap: Overlap, world: &mut World) {
        let normal = overlap.direction.unit();
        core.position = core.position - normal * ((1.0 - self.mass) * overlap.depth);
        world.ninja.push(normal * (self.mass * overlap.depth), normal);
        core.enter(Phase::Awake);
        world.lists.join(List::Updates, core.id);
        // Quirk: it takes turns to think from the enemies, and so changes when they notice the
        // ninja. Run `01-2-tas-hs` shows it.
        world.lists.join(List::Thinkers, core.id);
    }

    pub(super) fn update(&mut self, core: &mut Core) {
        let drifted = core.position + (core.position - self.previous) * 0.99;
        self.previous = core.position;
        core.position = drifted + (self.anchor - drifted) * self.stiffness;
        core.timer = core.timer.saturating_add(1);
    }

    /// Quirk: it falls asleep wherever it is, and stays there. Run `04-1-tas-sr` shows it.
    pub(super) fn think(&mut self, core: &mut Core, lists: &mut Lists) {
        if f64::from(core.timer) > self.sleep_threshold {
            self.previous = core.position;
            core.enter(Phase::Idle);
            lists.leave(List::Updates, core.id);
            lists.leave(List::Thinkers, core.id);
        }
    }

    pub(super) fn carry(&mut self, core: &mut Core, by: Vec2) {
        core.position += by;
        self.previous += by;
        self.anchor += by;
    }
}
