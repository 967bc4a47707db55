//! The switches of a level, and what each one works.

use mapc_vm::platform::{Phase, Platform, Vec2};
use mapc_vm::spec::{Property, Scene};

use crate::Objective;
use crate::goal::{Demand, ItemKind, Terms};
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
    /// It is a piece of gold, which the goal or the score asks for.
    Gold,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Switch {
    entity: usize,
    pub(super) role: Role,
    pub(super) demand: Demand,
    /// The exit, or the middle of the door; none for a door that bars nothing.
    pub(super) door: Option<Vec2>,
    /// The unit vector of the way through a door.
    pub(super) through: Vec2,
}

impl Switch {
    pub(super) fn is_open(&self, platform: &Platform) -> bool {
        platform.phase(self.entity) == Some(Phase::Open)
    }

    /// Whether its door bars the way.
    pub(super) fn is_shut(&self, platform: &Platform) -> bool {
        matches!(self.role, Role::Key | Role::Trap) && !self.is_open(platform)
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
    /// Those of them that the goal names.
    pub(super) required: Vec<Switch>,
    pub(super) forbidden: Vec<Switch>,
    /// The entities that wait for a trigger. Starting one changes a level as a switch does.
    sleepers: Vec<usize>,
}

impl Switches {
    pub(super) fn new(
        platform: &Platform,
        scene: &Scene,
        terms: &Terms,
        objective: Objective,
    ) -> Switches {
        let all = terms.items.iter().filter_map(|&(item, demand)| {
            let object = platform.object(item.index)?;
            let (role, door) = match item.kind {
                ItemKind::ExitSwitch => (Role::Exit, Some(object.position)),
                ItemKind::DoorSwitch => (Role::Key, object.target),
                ItemKind::TrapSwitch => (Role::Trap, object.target),
                _ if objective == Objective::Score || demand != Demand::Free => (Role::Gold, None),
                _ => return None,
            };
            Some(Switch { entity: item.index, role, demand, door, through: object.facing })
        });
        let all: Vec<Switch> = all.collect();
        let waits = |&index: &usize| {
            scene.number(&scene.entities[index], Property::Waits).is_some_and(|flag| flag != 0.0)
        };
        let with = |demand| all.iter().copied().filter(|it| it.demand == demand).collect();
        let (required, forbidden) = (with(Demand::Required), with(Demand::Forbidden));
        let sleepers = (0..scene.entities.len()).filter(waits).collect();
        Switches { all, required, forbidden, sleepers }
    }

    /// A key for the set of those that are pressed, gold apart. Two keys differ by the key of what changed.
    #[inline]
    pub(super) fn key(&self, platform: &Platform) -> u64 {
        let pressed = self.all.iter().filter(|it| it.role != Role::Gold && it.is_pressed(platform));
        let is_awake = |&entity: &usize| platform.object(entity).is_some_and(|it| it.is_active);
        let awake = self.sleepers.iter().copied().filter(is_awake);
        let entities = pressed.map(|switch| switch.entity).chain(awake);
        entities.fold(0, |key, entity| key ^ mix(entity as u64 + 1))
    }
}
