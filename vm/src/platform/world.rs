//! What every actor can see and change: the ninja, the terrain, the lists and the clock.

use super::doorways::Doorway;
use super::geometry::Vec2;
use super::glide::Round;
use super::grid::Grid;
use super::layout::Body;
use super::lists::Lists;
use super::ninja::Ninja;
use super::ray::Ray;
use super::terrain::Terrain;
use crate::event::EventLog;
use crate::size::bytes;
use crate::{Event, EventKind};

/// Ninety seconds.
const STARTING_CLOCK: i64 = 3600;

#[derive(Debug)]
pub(super) struct World {
    pub(super) ninja: Ninja,
    pub(super) terrain: Terrain,
    pub(super) lists: Lists,
    pub(super) grid: Grid,
    pub(super) doorways: Vec<Doorway>,
    /// The number of the tick being played, from 0.
    pub(super) tick: u64,
    /// The latest round of the enemies' updates.
    pub(super) round: Round,
    /// Ticks left. It goes below 0 only without `has_clock`.
    pub(super) clock: i64,
    /// Whether the run is lost when the clock reaches 0.
    pub(super) has_clock: bool,
    pub(super) gold: u32,
    /// How many switches of exits, locked doors and trap doors have been pressed.
    pub(super) switches: u32,
    pub(super) has_pressed_exit_switch: bool,
    pub(super) log: EventLog,
}

clone_fields!(World {
    ninja,
    terrain,
    lists,
    tick,
    round,
    grid,
    doorways,
    clock,
    has_clock,
    gold,
    switches,
    has_pressed_exit_switch,
    log
});

impl World {
    pub(super) fn new(ninja: Ninja, terrain: Terrain, lists: Lists, grid: Grid) -> World {
        World {
            ninja,
            terrain,
            lists,
            tick: 0,
            round: 0,
            grid,
            doorways: Vec::new(),
            clock: STARTING_CLOCK,
            has_clock: true,
            gold: 0,
            switches: 0,
            has_pressed_exit_switch: false,
            log: EventLog::default(),
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.terrain.heap_bytes()
            + self.lists.heap_bytes()
            + self.grid.heap_bytes()
            + bytes::<Doorway, 8>(self.doorways.len())
            + self.log.heap_bytes()
    }

    /// Records an event that concerns the object of a body.
    #[inline]
    pub(super) fn record(&mut self, kind: EventKind, body: &Body, at: Vec2) {
        let entity = || Some(body.entity as usize);
        self.log.record(|| Event { entity: entity(), ..Event::new(kind, at.x, at.y) });
    }

    pub(super) fn press_switch(&mut self, body: &Body, at: Vec2) {
        self.switches += 1;
        self.record(EventKind::SwitchPressed, body, at);
    }

    /// Where an endless shot from `origin` through `through` meets the ninja, if it does.
    pub(super) fn shot(&self, origin: Vec2, through: Vec2) -> Option<Vec2> {
        Ray::new(origin, through)?.reaches(&self.terrain, self.ninja.position, self.ninja.radius)
    }

    /// Where a tile or a door stops such a shot.
    pub(super) fn wall(&self, origin: Vec2, through: Vec2) -> Option<Vec2> {
        Ray::new(origin, through)?.cast(&self.terrain)
    }

    /// Adds ticks, or takes them, but leaves a running clock one for the tick under way.
    pub(super) fn add_time(&mut self, ticks: i64) {
        let least = if self.has_clock { 1 } else { i32::MIN.into() };
        self.clock = self.clock.saturating_add(ticks).clamp(least, i32::MAX.into());
    }
}
