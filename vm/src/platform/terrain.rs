//! The tiles, and the edges between cells through which most things meet them.

use std::sync::OnceLock;

use mapc_spec::tile::Shape;

use super::geometry::{CELLS, COLUMNS, Cell, Direction, Vec2};
use super::surface::Surface;

/// What lies on the way from a cell to a neighbour. The way back may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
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

/// The edges that could stop a circle, for each set of sides that it is over: those out of its own
/// cell, then those that lead on to a corner from the neighbour in each direction.
static IN_THE_WAY: [(u8, [u8; 4]); 16] = {
    let mut table = [(0, [0; 4]); 16];
    let mut sides = 0u8;
    while sides < 16 {
        let [right, down, left, up] = [sides & 1, sides >> 1 & 1, sides >> 2 & 1, sides >> 3];
        let across = right * mask(Direction::Right) + left * mask(Direction::Left);
        let upright = down * mask(Direction::Down) + up * mask(Direction::Up);
        table[sides as usize] =
            (across | upright, [right * upright, down * across, left * upright, up * across]);
        sides += 1;
    }
    table
};

fn seals(shape: Shape, side: Direction) -> bool {
    Surface::of(shape).sealed >> side as u8 & 1 != 0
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
        static INTO: OnceLock<[u8; 64]> = OnceLock::new();
        // For each tile, the edges that lead into it from a side that is not sealed, by their direction.
        let into = |tile: u8| {
            let edge =
                |way: Direction| natural_edge(false, seals(Shape(tile), way.turned(2)), tile);
            Direction::ALL
                .into_iter()
                .fold(0, |edges, way| edges | (edge(way) as u8) << (2 * way as u8))
        };
        let into: [u8; 64] = *INTO.get_or_init(|| std::array::from_fn(|tile| into(tile as u8)));

        let mut terrain = Terrain { tiles: [0; CELLS], edges: [0; CELLS] };
        terrain.tiles.iter_mut().zip(grid).for_each(|(tile, given)| *tile = *given);
        // With a margin above and below, all cells are alike, and the loop runs on whole vectors of
        // them. A row's ends lie next to the wrong cells, and are mended afterwards.
        let mut entries = [into[usize::from(Shape::ODD.0)]; CELLS + 2 * COLUMNS];
        entries[COLUMNS..]
            .iter_mut()
            .zip(&terrain.tiles)
            .for_each(|(entry, &tile)| *entry = into[usize::from(tile) % 64]);
        for (index, edges) in terrain.edges.iter_mut().enumerate() {
            let from = |offset: usize, way| entries[index + offset] & mask(way);
            let open = from(COLUMNS + 1, Direction::Right)
                | from(2 * COLUMNS, Direction::Down)
                | from(COLUMNS - 1, Direction::Left)
                | from(0, Direction::Up);
            // A sealed side is solid from the opposite direction, and turns off a solid edge out of it.
            *edges = open & !(entries[index + COLUMNS].rotate_left(4) & 0b1010_1010);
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

    #[inline]
    pub(super) fn edge(&self, cell: Cell, direction: Direction) -> Edge {
        match self.edges[cell.index()] >> (2 * direction as u8) & 3 {
            0 => Edge::Off,
            1 => Edge::Interesting,
            _ => Edge::Solid,
        }
    }

    /// Whether a cell is empty, and so is the way into each neighbour that a circle in it reaches.
    /// `is_over` tells, for each direction, whether the circle is over that side. In the top and the
    /// bottom row the answer is always no.
    #[inline(always)]
    pub(super) fn is_open_around(&self, cell: Cell, is_over: [bool; 4]) -> bool {
        let sides =
            is_over.into_iter().rev().fold(0, |sides, is_over| sides << 1 | usize::from(is_over));
        let ((own, [right, down, left, up]), index) = (IN_THE_WAY[sides], cell.index());
        (COLUMNS..CELLS - COLUMNS).contains(&index)
            && self.tiles[index]
                | self.edges[index] & own
                | self.edges[index + 1] & right
                | self.edges[index + COLUMNS] & down
                | self.edges[index - 1] & left
                | self.edges[index - COLUMNS] & up
                == 0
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
    #[inline(always)]
    pub(super) fn contains(&self, point: Vec2) -> bool {
        let shaped = Cell::at(point).filter(|&cell| !self.is_empty(cell));
        shaped.is_some_and(|cell| Surface::of(self.tile(cell)).contains(cell.centre(), point))
    }
}

/// A direction's bits among a cell's edges.
const fn mask(direction: Direction) -> u8 {
    3 << (2 * direction as u8)
}

fn set_bits(edges: &mut u8, direction: Direction, edge: Edge) {
    *edges = *edges & !mask(direction) | (edge as u8) << (2 * direction as u8);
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
