//! The switches of a level, and what each one works.

use mapc_vm::platform::{Phase, Platform, Vec2};
use mapc_vm::spec::{Kind, Property, Scene};

use crate::Objective;
use crate::random::mix;

/// The ticks that a piece of gold adds to the clock.
pub(super) const GOLD_TICKS: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Exit,
    /// It opens a locked door.
    Key,
    /// It shuts a trap door.
    Trap,
    /// It is a piece of gold, which a high score cannot do without.
    Gold,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Switch {
    entity: usize,
    pub(super) role: Role,
    /// The exit, or the middle of the door; none for a door that bars nothing.
    pub(super) door: Option<Vec2>,
    /// The unit vector of the way through a door.
    pub(super) through: Vec2,
}

impl Switch {
    pub(super) fn is_open(&self, platform: &Platform) -> bool {
        platform.phase(self.entity) == Some(Phase::Open)
    }

    #[inline]
    pub(super) fn is_pressed(&self, platform: &Platform) -> bool {
        let pressed = match self.role {
            Role::Exit | Role::Key => Phase::Open,
            Role::Trap => Phase::Closed,
            Role::Gold => Phase::Gone,
        };
        platform.phase(self.entity) == Some(pressed)
    }

    /// Where the switch is now: a route may have moved it.
    pub(super) fn position(&self, platform: &Platform) -> Option<Vec2> {
        let object = platform.object(self.entity)?;
        if self.role == Role::Exit { object.target } else { Some(object.position) }
    }
}

#[derive(Clone)]
pub(super) struct Switches {
    pub(super) all: Vec<Switch>,
    /// The entities that wait for a trigger. Starting one changes a level as a switch does.
    sleepers: Vec<usize>,
}

impl Switches {
    pub(super) fn new(platform: &Platform, scene: &Scene, objective: Objective) -> Switches {
        let all = platform.objects().filter_map(|object| {
            let (role, door) = match object.kind {
                Kind::Exit => (Role::Exit, Some(object.position)),
                Kind::LockedDoor => (Role::Key, object.target),
                Kind::TrapDoor => (Role::Trap, object.target),
                Kind::Gold if objective == Objective::Score => (Role::Gold, None),
                _ => return None,
            };
            Some(Switch { entity: object.entity, role, door, through: object.facing })
        });
        let waits = |&index: &usize| {
            scene.number(&scene.entities[index], Property::Waits).is_some_and(|flag| flag != 0.0)
        };
        Switches { all: all.collect(), sleepers: (0..scene.entities.len()).filter(waits).collect() }
    }

    /// A key for the set of those that are pressed. Two keys differ by the key of what changed.
    #[inline]
    pub(super) fn key(&self, platform: &Platform) -> u64 {
        let pressed = self.all.iter().filter(|switch| switch.is_pressed(platform));
        let is_awake = |&entity: &usize| platform.object(entity).is_some_and(|it| it.is_active);
        let awake = self.sleepers.iter().copied().filter(is_awake);
        let entities = pressed.map(|switch| switch.entity).chain(awake);
        entities.fold(0, |key, entity| key ^ mix(entity as u64 + 1))
    }
}
