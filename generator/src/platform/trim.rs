//! Finishing blocky terrain: every square corner gets a curve or a slope of one style.

use mapc_spec::tile::Family;

use super::geometry::{Cell, MAP, Side};
use super::terrain::Terrain;
use super::tile::Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trim {
    Square,
    Curved,
    Bevelled,
    Shallow,
    Steep,
}

/// The sides towards which a corner can be open. Undersides come first, so that a thin ledge keeps its top.
const CORNERS: [(Side, Side); 4] = [
    (Side::Left, Side::Down),
    (Side::Right, Side::Down),
    (Side::Left, Side::Up),
    (Side::Right, Side::Up),
];

impl Trim {
    pub(super) fn apply(self, terrain: &mut Terrain) {
        if self == Trim::Square {
            return;
        }
        for shape in [Trim::fill_nook, Trim::cut_edge] {
            for (across, down) in CORNERS {
                MAP.cells().for_each(|cell| shape(self, terrain, cell, across, down));
            }
        }
    }

    /// Fills an inner corner, where that leaves room to pass.
    fn fill_nook(self, terrain: &mut Terrain, cell: Cell, across: Side, down: Side) {
        let is_free = |cell: Cell| {
            let square = [cell, cell.next(across), cell.next(down), cell.next(across).next(down)];
            square.into_iter().all(|cell| terrain.is_empty(cell))
        };
        let is_backed = |cell: Cell, side: Side| terrain.is_full(cell.next(side.opposite()));
        if !(is_free(cell) && is_backed(cell, across) && is_backed(cell, down)) {
            return;
        }
        let ramp = self.ramp(across, down).filter(|&(along, ..)| {
            let next = cell.next(along);
            is_free(next) && is_backed(next, if along == across { down } else { across })
        });
        let tile = |family| Tile::facing(family, across, down);
        match ramp {
            Some((along, thick, thin)) => {
                terrain.set(cell, tile(thick));
                terrain.set(cell.next(along), tile(thin));
            }
            None if self == Trim::Curved => terrain.set(cell, tile(Family::Concave)),
            None => terrain.set(cell, tile(Family::Diagonal)),
        }
    }

    /// Cuts an outer corner off. The end of a ledge or a post has two, and loses only one.
    fn cut_edge(self, terrain: &mut Terrain, cell: Cell, across: Side, down: Side) {
        let is_bare = |cell: Cell, side| terrain.is_full(cell) && terrain.is_empty(cell.next(side));
        let is_backed = |side: Side| terrain.is_full(cell.next(side.opposite()));
        let is_ledge = down == Side::Down && terrain.is_empty(cell.next(Side::Up));
        let is_edge = is_bare(cell, across) && is_bare(cell, down);
        if !(is_edge && is_backed(across) && (is_backed(down) || is_ledge)) {
            return;
        }
        let ramp = self.ramp(across, down).filter(|&(along, ..)| {
            let (next, side) = (cell.moved(along, -1), if along == across { down } else { across });
            is_bare(next, side) && terrain.is_full(next.moved(along, -1))
        });
        let tile = |family| Tile::facing(family, across, down);
        match ramp {
            Some((along, thick, thin)) => {
                terrain.set(cell, tile(thin));
                terrain.set(cell.moved(along, -1), tile(thick));
            }
            None if self == Trim::Curved => terrain.set(cell, tile(Family::Convex)),
            None => terrain.set(cell, tile(Family::Diagonal)),
        }
    }

    /// For a slope of two cells: the way from its thick tile to its thin one, and those two.
    fn ramp(self, across: Side, down: Side) -> Option<(Side, Family, Family)> {
        match self {
            Trim::Shallow => Some((across, Family::ThickShallow, Family::ThinShallow)),
            Trim::Steep => Some((down, Family::ThickSteep, Family::ThinSteep)),
            _ => None,
        }
    }
}
