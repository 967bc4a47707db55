//! What is worked out once for a level, and shared by all its runs and forks.

use mapc_spec::{Program, Value};

use super::actors::Core;
use super::actors::launcher::Engine;
use super::actors::turret::Sights;
use super::geometry::{Cell, Direction, Vec2};
use super::lists::Id;
use super::ninja::Physique;
use super::roster::Roster;
use super::triggers::Zone;
use super::{Cause, Phase};

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) program: Program,
    /// The actors' bodies come first, so an actor and its body have one id.
    pub(super) bodies: Vec<Body>,
    /// Each entity's body. An exit's is its switch.
    pub(super) body_of_entity: Vec<Id>,
    /// The entity of the ninja that is played.
    pub(super) ninja: Option<usize>,
    /// The ninja's default constants, then the level's.
    pub(super) physiques: [Physique; 2],
    /// Off, every enemy has a full update in every tick: the plain way, which tests compare with.
    pub(super) takes_shortcuts: bool,
    pub(super) roster: Roster,
    /// The actors other than drones that have a route, each with its offset from its walker.
    pub(super) routed: Vec<(Id, Vec2)>,
    pub(super) zones: Vec<Zone>,
    /// The doors beside each cell, ordered by the cell's index. Only where tiles can be laid.
    pub(super) doors: Vec<(usize, Id)>,
    pub(super) sights: Vec<Sights>,
    pub(super) engines: Vec<Engine>,
    pub(super) patterns: Vec<Value>,
}

impl Layout {
    pub(super) fn physique(&self, is_modded: bool) -> &Physique {
        &self.physiques[usize::from(is_modded)]
    }

    pub(super) fn doors_beside(&self, cell: Cell) -> impl Iterator<Item = Id> {
        let first = self.doors.partition_point(|&(index, _)| index < cell.index());
        self.doors[first..]
            .iter()
            .take_while(move |(index, _)| *index == cell.index())
            .map(|&(_, id)| id)
    }
}

/// An object as the ninja meets it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    /// Where it is, unless it is an actor.
    pub(super) position: Vec2,
    /// Half the size of a box, or a circle's radius twice.
    pub(super) half_size: Vec2,
    pub(super) touch: Touch,
    /// The index of its object in the scene.
    pub(super) entity: u32,
}

/// What meeting a body does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Touch {
    Nothing,
    Gold,
    Kills(Cause),
    Pad {
        normal: Vec2,
        velocity: Vec2,
    },
    OneWay(Direction),
    Block,
    Door {
        handler: Option<u32>,
    },
    Switch {
        exit: Id,
    },
    Exit,
    /// A box that pushes the ninja, and kills it on one side if on any.
    Solid {
        deadly: Option<Direction>,
    },
    /// A ghost that kills while it moves, and is harmless or solid while it is stopped.
    Ghost {
        turns_solid: bool,
    },
    Greedy {
        ticks: i64,
    },
}

impl Body {
    /// What meeting it does at this moment, given its actor if it has one.
    #[inline]
    pub(super) fn touch_now(&self, core: Option<&Core>) -> Touch {
        let is_stopped = || core.is_some_and(|core| !core.is_active || core.phase == Phase::Idle);
        match self.touch {
            Touch::Ghost { .. } if !is_stopped() => Touch::Kills(Cause::Zap),
            Touch::Ghost { turns_solid: true } => Touch::Solid { deadly: None },
            touch => touch,
        }
    }

    pub(super) fn is_tangible(&self) -> bool {
        self.touch != Touch::Nothing
    }
}
