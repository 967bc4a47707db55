//! The tiles, and the edges between cells through which most things meet them.

use mapc_spec::tile::Shape;

use super::geometry::{CELLS, COLUMNS, Cell, Direction, Vec2};
use super::surface::Surface;

/// What lies on the way from a cell to a neighbour. The way back may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// Nothing.
    Off,
    /// A shaped tile, or the end of the grid.
    Interesting,
    /// A flat wall or a closed door.
    Solid,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Terrain {
    tiles: [u8; CELLS],
    /// Two bits for each direction.
    edges: [u8; CELLS],
}

/// The edge into a tile, given whether each of the two touching sides is sealed.
fn natural_edge(from_sealed: bool, to_sealed: bool, to_tile: u8) -> Edge {
    if to_sealed {
        if from_sealed { Edge::Off } else { Edge::Solid }
    } else if Shape(to_tile) == Shape::EMPTY {
        Edge::Off
    } else {
        Edge::Interesting
    }
}

impl Terrain {
    pub(super) fn new(grid: &[u8]) -> Terrain {
        // With a margin of tiles that are interesting from every side, all cells are alike, and
        // the loop below runs on whole vectors of them. A row's ends lie next to the wrong cells,
        // and are mended afterwards.
        let mut tiles = [Shape::ODD.0; CELLS + 2 * COLUMNS];
        tiles[COLUMNS..].iter_mut().zip(grid).take(CELLS).for_each(|(tile, given)| *tile = *given);
        let sealed = tiles.map(|tile| Surface::of(Shape(tile)).sealed);
        let mut terrain = Terrain { tiles: [0; CELLS], edges: [0; CELLS] };
        terrain.tiles.copy_from_slice(&tiles[COLUMNS..][..CELLS]);
        for (side, start) in [COLUMNS + 1, 2 * COLUMNS, COLUMNS - 1, 0].into_iter().enumerate() {
            let (own, back) = (1 << side, 1 << (side ^ 2));
            let neighbours = tiles[start..].iter().zip(&sealed[start..]);
            for ((edges, from), (&tile, to)) in
                terrain.edges.iter_mut().zip(&sealed[COLUMNS..]).zip(neighbours)
            {
                *edges |= (natural_edge(from & own != 0, to & back != 0, tile) as u8) << (2 * side);
            }
        }
        for row in terrain.edges.chunks_exact_mut(COLUMNS) {
            set_bits(&mut row[0], Direction::Left, Edge::Interesting);
            set_bits(&mut row[COLUMNS - 1], Direction::Right, Edge::Interesting);
        }
        terrain
    }

    pub(super) fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    pub(super) fn tile(&self, cell: Cell) -> Shape {
        Shape(self.tiles[cell.index()])
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        self.tile(cell) == Shape::EMPTY
    }

    pub(super) fn edge(&self, cell: Cell, direction: Direction) -> Edge {
        match self.edges[cell.index()] >> (2 * direction as u8) & 3 {
            0 => Edge::Off,
            1 => Edge::Interesting,
            _ => Edge::Solid,
        }
    }

    /// The neighbour that a drone can go on to.
    pub(super) fn passage(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.neighbour(direction).filter(|_| self.edge(cell, direction) == Edge::Off)
    }

    /// The edges across one side of a cell: outwards, then inwards.
    pub(super) fn side(&self, cell: Cell, direction: Direction) -> [Edge; 2] {
        let inwards = cell.neighbour(direction).map(|other| self.edge(other, direction.turned(2)));
        [self.edge(cell, direction), inwards.unwrap_or(Edge::Interesting)]
    }

    pub(super) fn set_side(
        &mut self,
        cell: Cell,
        direction: Direction,
        [outwards, inwards]: [Edge; 2],
    ) {
        if let Some(other) = cell.neighbour(direction) {
            set_bits(&mut self.edges[cell.index()], direction, outwards);
            set_bits(&mut self.edges[other.index()], direction.turned(2), inwards);
        }
    }

    /// Replaces a tile, and gives its four sides the edges that they would have had at load.
    pub(super) fn lay(&mut self, cell: Cell, shape: Shape) {
        self.tiles[cell.index()] = shape.0;
        let seals =
            |shape: Shape, side: Direction| Surface::of(shape).sealed >> side as u8 & 1 != 0;
        for direction in Direction::ALL {
            let Some(other) = cell.neighbour(direction).map(|other| self.tile(other)) else {
                continue;
            };
            let (own, theirs) = (seals(shape, direction), seals(other, direction.turned(2)));
            self.set_side(
                cell,
                direction,
                [natural_edge(own, theirs, other.0), natural_edge(theirs, own, shape.0)],
            );
        }
    }

    /// Whether a point is inside a tile. Doors do not count.
    #[inline]
    pub(super) fn contains(&self, point: Vec2) -> bool {
        let shaped = Cell::at(point).filter(|&cell| !self.is_empty(cell));
        shaped.is_some_and(|cell| Surface::of(self.tile(cell)).contains(cell.centre(), point))
    }
}

fn set_bits(edges: &mut u8, direction: Direction, edge: Edge) {
    let shift = 2 * direction as u8;
    *edges = *edges & !(3 << shift) | (edge as u8) << shift;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loading_a_grid_gives_the_edges_that_laying_it_tile_by_tile_gives() {
        let grid: Vec<u8> =
            (0..CELLS).map(|index| (index * index / 7 % 50).saturating_sub(15) as u8).collect();
        let mut laid = Terrain { tiles: [0; CELLS], edges: [0b0101_0101; CELLS] };
        Cell::all().for_each(|cell| laid.lay(cell, Shape(grid[cell.index()])));
        assert_eq!(Terrain::new(&grid).edges, laid.edges);
    }
}
