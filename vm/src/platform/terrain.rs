//! The tiles, and the edges between cells through which most things meet them.

use std::sync::{Arc, OnceLock};

use mapc_spec::tile::Shape;

use super::geometry::{CELLS, COLUMNS, Cell, Direction, Vec2};
use super::ninja::MOST_SHORT_REACH;
use super::surface::Surface;
use crate::machine::share;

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

#[derive(Debug)]
pub(super) struct Terrain {
    /// Shared between forks, unless `can_lay_tiles`.
    tiles: Arc<[u8; CELLS]>,
    /// Two bits for each direction.
    edges: [u8; CELLS],
    /// Each fork then has tiles of its own from the start, so that laying one allocates nothing.
    pub(super) can_lay_tiles: bool,
}

impl Clone for Terrain {
    fn clone(&self) -> Terrain {
        let tiles = if self.can_lay_tiles { Arc::new(*self.tiles) } else { self.tiles.clone() };
        Terrain { tiles, ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Terrain) {
        if source.can_lay_tiles {
            *Arc::make_mut(&mut self.tiles) = *source.tiles;
        } else {
            share(&mut self.tiles, &source.tiles);
        }
        self.edges = source.edges;
        self.can_lay_tiles = source.can_lay_tiles;
    }
}

/// The places in which no tile or edge can push a ninja of the usual size, or be felt by it. It is in
/// such a place in most ticks.
#[derive(Debug)]
pub(super) struct OpenSpace {
    /// For each cell, a bit for each of its sides and corners through which something can be met.
    /// A cell with a tile has all of them.
    closed: [u8; CELLS],
    /// How far the ninja may be from the middle of its cell without reaching over a side.
    play: f64,
}

impl OpenSpace {
    pub(super) const NONE: OpenSpace = OpenSpace { closed: [u8::MAX; CELLS], play: 0.0 };

    /// `reach` is the furthest that the ninja ever feels. The top and bottom rows count as closed.
    pub(super) fn of(Terrain { tiles, edges, .. }: &Terrain, reach: f64) -> OpenSpace {
        use Direction::{Down, Left, Right, Up};
        let mut space = OpenSpace { play: MOST_SHORT_REACH - reach, ..OpenSpace::NONE };
        for index in COLUMNS..CELLS - COLUMNS {
            let side = |way| u8::from(edges[index] & mask(way) != 0);
            let corner = |across, beside: usize, upright, over: usize| {
                u8::from(edges[beside] & mask(upright) | edges[over] & mask(across) != 0)
            };
            let closed = side(Right)
                | side(Left) << 1
                | side(Down) << 2
                | side(Up) << 3
                | corner(Right, index + 1, Down, index + COLUMNS) << 4
                | corner(Left, index - 1, Down, index + COLUMNS) << 5
                | corner(Right, index + 1, Up, index - COLUMNS) << 6
                | corner(Left, index - 1, Up, index - COLUMNS) << 7;
            space.closed[index] = if tiles[index] == 0 { closed } else { u8::MAX };
        }
        space
    }

    /// `offset` is from the middle of the cell.
    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell, offset: Vec2) -> bool {
        // The bits that matter in each part of a cell: in the middle, on the right and on the left,
        // then the same lower down and higher up.
        const ACROSS: [u8; 4] = [0b0000_1100, 0b0101_1101, 0b1010_1110, u8::MAX];
        const UPRIGHT: [u8; 4] = [0b0000_0011, 0b0011_0111, 0b1100_1011, u8::MAX];
        let part =
            |offset: f64| usize::from(offset > self.play) + 2 * usize::from(offset < -self.play);
        let reached = ACROSS[part(offset.x)] & UPRIGHT[part(offset.y)];
        let closed = self.closed[cell.index()];
        (closed & reached == 0) & (closed != u8::MAX)
    }
}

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

        let mut tiles = [0; CELLS];
        tiles.iter_mut().zip(grid).for_each(|(tile, number)| *tile = *number);
        let mut terrain =
            Terrain { tiles: Arc::new(tiles), edges: [0; CELLS], can_lay_tiles: false };
        // With a margin above and below, all cells are alike, and the loop runs on whole vectors of
        // them. A row's ends lie next to the wrong cells, and are mended afterwards.
        let mut entries = [into[usize::from(Shape::ODD.0)]; CELLS + 2 * COLUMNS];
        entries[COLUMNS..]
            .iter_mut()
            .zip(&tiles)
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

    pub(super) fn heap_bytes(&self) -> usize {
        if self.can_lay_tiles { CELLS } else { 0 }
    }

    pub(super) fn tiles(&self) -> &[u8] {
        &self.tiles[..]
    }

    #[inline]
    pub(super) fn tile(&self, cell: Cell) -> Shape {
        Shape(self.tiles[cell.index()])
    }

    #[inline]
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

    /// Whether that edge is [`Edge::Off`].
    #[inline(always)]
    pub(super) fn is_off(&self, cell: Cell, direction: Direction) -> bool {
        self.edges[cell.index()] & mask(direction) == 0
    }

    /// Whether the cell to the left or right of this one is empty. At the border it may be false.
    #[inline(always)]
    pub(super) fn is_empty_beside(&self, cell: Cell, is_left: bool) -> bool {
        let index = (cell.index() + 1).wrapping_sub(2 * usize::from(is_left));
        self.tiles.get(index) == Some(&Shape::EMPTY.0)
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
        Arc::make_mut(&mut self.tiles)[cell.index()] = shape.0;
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
        Cell::at(point).is_some_and(|cell| self.contains_in(cell, point))
    }

    /// The same for a point whose cell is known.
    #[inline(always)]
    pub(super) fn contains_in(&self, cell: Cell, point: Vec2) -> bool {
        !self.is_empty(cell) && Surface::of(self.tile(cell)).contains(cell.centre(), point)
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
        let mut laid = Terrain { edges: [0b0101_0101; CELLS], ..Terrain::new(&[]) };
        Cell::all().for_each(|cell| laid.lay(cell, Shape(grid[cell.index()])));
        assert_eq!(Terrain::new(&grid).edges, laid.edges);
    }
}
