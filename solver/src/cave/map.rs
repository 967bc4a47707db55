//! A cave's grid as a set of cells for each tile.

use mapc_vm::cave::CaveTile::{self, *};
use mapc_vm::cave::{Cave, Position, SIDE};

use super::cells::Cells;

pub(crate) const KEYS: [CaveTile; 4] = [RedKey, BlueKey, GreenKey, YellowKey];
pub(crate) const DOORS: [CaveTile; 4] = [RedDoor, BlueDoor, GreenDoor, YellowDoor];
pub(super) const PEPERONS: [CaveTile; 4] = [PeperonUp, PeperonRight, PeperonDown, PeperonLeft];
pub(super) const TOMATOES: [CaveTile; 4] = [TomatoUp, TomatoRight, TomatoDown, TomatoLeft];

pub(super) struct Map([Cells; CaveTile::ALL.len()]);

impl Map {
    pub(super) fn of(cave: &Cave) -> Map {
        let mut map = Map([Cells::NONE; CaveTile::ALL.len()]);
        let tiles = cave.tiles();
        // By columns, so that one write need not wait for the last.
        for column in 0..SIDE {
            for row in 0..SIDE {
                map.0[tiles[row * SIDE + column] as usize].insert(Position { row, column });
            }
        }
        map
    }

    pub(super) fn cells(&self, tiles: &[CaveTile]) -> Cells {
        tiles.iter().fold(Cells::NONE, |all, &tile| all | self.0[tile as usize])
    }

    /// The worth of the gems in an area.
    pub(super) fn points_in(&self, area: Cells) -> u32 {
        [Emerald, Sapphire]
            .map(|gem| u32::from(gem.points()) * (self.cells(&[gem]) & area).count())
            .iter()
            .sum()
    }

    /// All that can blow a wall away.
    pub(super) fn volatiles(&self) -> Cells {
        self.cells(&[Flintstone]) | self.cells(&PEPERONS) | self.cells(&TOMATOES)
    }
}
