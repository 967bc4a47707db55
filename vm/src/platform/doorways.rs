//! What doors do when a tile drone lays a tile beside them.
//!
//! They take the new tile's edges for their open state, and stay shut if they are. Any number of
//! doors can stand on one side of a cell, so this is kept for each side and not for each door.

use std::collections::BTreeMap;

use super::geometry::{Cell, Direction};
use super::terrain::{Edge, Terrain};

/// One side of a cell on which doors stand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doorway {
    pub(super) closed_doors: u32,
    /// The edges that the latest tile laid beside it gave it.
    pub(super) laid_edges: Option<[Edge; 2]>,
}

/// Finds a doorway by a cell's index and its right or lower side. Only levels with tile drones fill it.
#[derive(Debug, Default)]
pub(super) struct DoorwayIndex(BTreeMap<(usize, u8), u32>);

impl DoorwayIndex {
    /// The number of a side's doorway, which is added if it is new.
    pub(super) fn add(&mut self, cell: Cell, side: Direction, doorways: &mut Vec<Doorway>) -> u32 {
        *self.0.entry((cell.index(), side as u8)).or_insert_with(|| {
            doorways.push(Doorway::default());
            doorways.len() as u32 - 1
        })
    }

    /// Fits the doors around a cell to the tile that has just been laid in it.
    pub(super) fn refit(&self, laid: Cell, doorways: &mut [Doorway], terrain: &mut Terrain) {
        for side in [Direction::Right, Direction::Down] {
            for cell in [Some(laid), laid.neighbour(side.turned(2))].into_iter().flatten() {
                let Some(&number) = self.0.get(&(cell.index(), side as u8)) else { continue };
                let doorway = &mut doorways[number as usize];
                doorway.laid_edges = Some(terrain.side(cell, side));
                if doorway.closed_doors > 0 {
                    terrain.set_side(cell, side, [Edge::Solid; 2]);
                }
            }
        }
    }
}
