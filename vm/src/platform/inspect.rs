//! What an inspector draws over a level: the shapes that the ninja can touch, and who sees it.

use mapc_spec::Kind;

use super::actors::{Actor, Behaviour};
use super::geometry::{Cell, Vec2};
use super::layout::Touch;
use super::lists::Id;
use super::{Phase, Platform};

/// A shape that the ninja can touch. A circle is touched by the ninja's circle, and a box by the
/// square around that circle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hitbox {
    /// The index of its object in the scene.
    pub entity: usize,
    /// What that object is.
    pub kind: Kind,
    /// Its middle.
    pub centre: Vec2,
    /// Half of a box's width and height, or a circle's radius twice. A rocket is a point.
    pub half_size: Vec2,
    /// Whether it is a circle.
    pub is_round: bool,
    /// Whether touching it kills. A thwump does so only with the side that it faces.
    pub is_deadly: bool,
}

/// The line from an enemy towards the ninja.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineOfSight {
    /// The index of the enemy in the scene.
    pub entity: usize,
    /// The enemy's centre.
    pub from: Vec2,
    /// Where the line meets the ninja, or the tile or door that hides it.
    pub to: Vec2,
    /// Whether the enemy would see the ninja if it looked now.
    pub is_clear: bool,
}

impl Platform {
    /// Every shape that the ninja can touch now. Collected gold and a closed exit have none.
    pub fn hitboxes(&self) -> impl Iterator<Item = Hitbox> {
        let ids = 0..self.layout.bodies.len() as Id;
        ids.filter(|&id| self.state.world.grid.is_filed(id)).filter_map(|id| self.hitbox(id))
    }

    /// Calls `visit` with those hitboxes whose objects are at most `reach` columns and rows from a
    /// cell. It takes no longer in a level that has many objects elsewhere.
    #[inline]
    pub fn for_each_hitbox_near(&self, cell: Cell, reach: u8, mut visit: impl FnMut(Hitbox)) {
        self.state.world.grid.for_each_near(cell, reach.into(), &self.layout.homes, |id| {
            self.hitbox(id).into_iter().for_each(&mut visit);
        });
    }

    /// Whether any of those has come there from another cell, or has appeared, since the level began.
    #[inline]
    pub fn has_newcomers_near(&self, cell: Cell, reach: u8) -> bool {
        self.state.world.grid.has_arrivals_near(cell, reach.into())
    }

    #[inline]
    fn hitbox(&self, id: Id) -> Option<Hitbox> {
        let (body, actor) = (&self.layout.bodies[id as usize], self.state.actors.get(id as usize));
        let touch = body.touch_now(actor.map(|actor| &actor.core));
        let is_off = match actor.map(|actor| &actor.behaviour) {
            Some(Behaviour::OneWay(one_way)) => one_way.is_hidden,
            _ => matches!(touch, Touch::Ghost { .. }),
        };
        (!is_off).then(|| Hitbox {
            entity: body.entity as usize,
            kind: body.kind,
            centre: actor.map_or(body.position, |actor| actor.core.place(&self.state.world)),
            half_size: body.half_size,
            is_round: !matches!(touch, Touch::OneWay(_) | Touch::Block | Touch::Solid { .. }),
            is_deadly: matches!(touch, Touch::Kills(_) | Touch::Solid { deadly: Some(_) }),
        })
    }

    /// The line of sight of every active turret, laser, chaingun and alarm, and of every launcher
    /// whose rocket is not in the air.
    pub fn lines_of_sight(&self) -> impl Iterator<Item = LineOfSight> {
        let world = &self.state.world;
        let looks = |Actor { core, behaviour }: &&Actor| match behaviour {
            _ if !core.is_active || self.layout.ninja.is_none() => false,
            Behaviour::Turret(_)
            | Behaviour::Laser(_)
            | Behaviour::Chaingun(_)
            | Behaviour::Alarm(_) => true,
            Behaviour::Launcher(_) => core.phase != Phase::Flying,
            _ => false,
        };
        self.state.actors.iter().filter(looks).map(|Actor { core, .. }| {
            let (from, seen) = (core.place(world), core.sight(world));
            LineOfSight {
                entity: self.layout.bodies[core.id as usize].entity as usize,
                from,
                to: seen.or_else(|| world.wall(from, world.ninja.position)).unwrap_or(from),
                is_clear: seen.is_some(),
            }
        })
    }
}
