//! What every actor can see and change: the ninja, the terrain, the lists and the clock.

use super::geometry::Vec2;
use super::glide::Round;
use super::lists::Lists;
use super::ninja::Ninja;
use super::ray::Ray;
use super::terrain::Terrain;

/// Ninety seconds.
const STARTING_CLOCK: u32 = 3600;

#[derive(Debug)]
pub(super) struct World {
    pub(super) ninja: Ninja,
    pub(super) terrain: Terrain,
    pub(super) lists: Lists,
    /// The number of the tick being played, from 0.
    pub(super) tick: u32,
    /// The latest round of the enemies' updates.
    pub(super) round: Round,
    /// Ticks left.
    pub(super) clock: u32,
    pub(super) gold: u32,
    pub(super) has_pressed_exit_switch: bool,
}

clone_fields!(World { ninja, terrain, lists, tick, round, clock, gold, has_pressed_exit_switch });

impl World {
    pub(super) fn new(ninja: Ninja, terrain: Terrain, lists: Lists) -> World {
        World {
            ninja,
            terrain,
            lists,
            tick: 0,
            round: 0,
            clock: STARTING_CLOCK,
            gold: 0,
            has_pressed_exit_switch: false,
        }
    }

    /// Where an endless shot from `origin` through `through` meets the ninja, if it does.
    pub(super) fn shot(&self, origin: Vec2, through: Vec2) -> Option<Vec2> {
        Ray::new(origin, through)?.reaches(&self.terrain, self.ninja.position, self.ninja.radius)
    }

    /// Where a tile or a door stops such a shot.
    pub(super) fn wall(&self, origin: Vec2, through: Vec2) -> Option<Vec2> {
        Ray::new(origin, through)?.cast(&self.terrain)
    }

    /// Adds ticks, or takes them, but always leaves one for the tick under way.
    pub(super) fn add_time(&mut self, ticks: i64) {
        self.clock = i64::from(self.clock).saturating_add(ticks).clamp(1, i32::MAX.into()) as u32;
    }
}
