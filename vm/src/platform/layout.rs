//! What is worked out once for a level, and shared by all its runs and forks.

use mapc_spec::{Kind, Program, Value};

use super::actors::Core;
use super::actors::launcher::LauncherSettings;
use super::actors::turret::TurretSettings;
use super::doorways::DoorwayIndex;
use super::geometry::{Direction, Vec2};
use super::grid::Homes;
use super::lists::Id;
use super::ninja::Physics;
use super::schedule::EnemyGroup;
use super::terrain::OpenSpace;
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
    pub(super) ninja_physics: [Physics; 2],
    /// Whether it has a ninja and no route or trigger, like every level of N itself.
    pub(super) is_plain: bool,
    pub(super) homes: Homes,
    pub(super) open_space: OpenSpace,
    /// Off, every enemy has a full update in every tick, and the ninja always collides with the tiles.
    /// That is the plain way, which tests compare with.
    pub(super) takes_shortcuts: bool,
    pub(super) enemies: Vec<EnemyGroup>,
    /// The actors other than drones that have a route, each with its offset from its walker.
    pub(super) routed: Vec<(Id, Vec2)>,
    pub(super) zones: Vec<Zone>,
    pub(super) doorways: DoorwayIndex,
    pub(super) turrets: Vec<TurretSettings>,
    pub(super) launchers: Vec<LauncherSettings>,
    pub(super) patterns: Vec<Value>,
}

impl Layout {
    pub(super) fn physics(&self, is_modded: bool) -> &Physics {
        &self.ninja_physics[usize::from(is_modded)]
    }

    pub(super) fn largest_ninja_radius(&self) -> f64 {
        self.ninja_physics[0].radius.max(self.ninja_physics[1].radius)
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
    pub(super) kind: Kind,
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
}
