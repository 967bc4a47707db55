//! Blocks of cells, and the tiles in them.

use mapc_spec::tile::CaveTile::{self, *};

/// A row and a column.
pub(super) type Cell = (i32, i32);

pub(super) const SIDES: [Cell; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The steps between two cells, if nothing is in the way.
pub(super) fn distance(one: Cell, other: Cell) -> i32 {
    (one.0 - other.0).abs() + (one.1 - other.1).abs()
}

/// A block of cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) top: i32,
    pub(super) left: i32,
    pub(super) height: i32,
    pub(super) width: i32,
}

impl Area {
    pub(super) fn new((top, height): (i32, i32), (left, width): (i32, i32)) -> Area {
        Area { top, left, height, width }
    }

    /// A cell and its eight neighbours.
    pub(super) fn around((row, column): Cell) -> Area {
        Area::new((row, 1), (column, 1)).grown(1)
    }

    /// The first row below it.
    pub(super) fn bottom(self) -> i32 {
        self.top + self.height
    }

    /// The first column to its right.
    pub(super) fn right(self) -> i32 {
        self.left + self.width
    }

    pub(super) fn centre(self) -> Cell {
        (self.top + self.height / 2, self.left + self.width / 2)
    }

    pub(super) fn grown(self, by: i32) -> Area {
        Area::new((self.top - by, self.height + 2 * by), (self.left - by, self.width + 2 * by))
    }

    pub(super) fn contains(self, (row, column): Cell) -> bool {
        (self.top..self.bottom()).contains(&row) && (self.left..self.right()).contains(&column)
    }

    /// In reading order.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let row = move |row| (self.left..self.right()).map(move |column| (row, column));
        (self.top..self.bottom()).flat_map(row)
    }
}

/// The tiles of a room or of a whole cave. All around it is steel.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) height: i32,
    pub(super) width: i32,
    tiles: Vec<CaveTile>,
}

/// A cell as a pattern sees it. A pattern that uses `out` and not `column` is symmetric.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) row: i32,
    pub(super) column: i32,
    /// The rows that are below it.
    pub(super) up: i32,
    /// How far it is from the middle column.
    pub(super) out: i32,
    /// The columns between it and the nearer side.
    pub(super) margin: i32,
}

impl Spot {
    /// The cells between it and the nearest edge.
    pub(super) fn depth(self) -> i32 {
        self.row.min(self.up).min(self.margin)
    }
}

impl Grid {
    pub(super) fn new(height: i32, width: i32, tile: CaveTile) -> Grid {
        Grid { height, width, tiles: vec![tile; (height * width) as usize] }
    }

    pub(super) fn area(&self) -> Area {
        Area::new((0, self.height), (0, self.width))
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.area().contains(cell).then(|| (cell.0 * self.width + cell.1) as usize)
    }

    pub(super) fn get(&self, cell: Cell) -> CaveTile {
        self.index(cell).map_or(Steel, |index| self.tiles[index])
    }

    pub(super) fn set(&mut self, cell: Cell, tile: CaveTile) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }

    /// Sets a cell and its mirror image.
    pub(super) fn set_both(&mut self, (row, column): Cell, tile: CaveTile) {
        self.set((row, column), tile);
        self.set((row, self.width - 1 - column), tile);
    }

    /// Gives every cell the tile that a pattern has for it.
    pub(super) fn paint(&mut self, mut pattern: impl FnMut(Spot) -> CaveTile) {
        for (row, column) in self.area().cells() {
            let (up, margin) = (self.height - 1 - row, column.min(self.width - 1 - column));
            let out = (self.width - 1) / 2 - margin;
            self.set((row, column), pattern(Spot { row, column, up, out, margin }));
        }
    }

    /// Turns to grass whatever would fall or roll before the player has touched anything.
    pub(super) fn steady(&mut self) {
        for (row, column) in self.area().cells() {
            let is_free = |cell| self.get(cell) == Empty || is_monster(self.get(cell));
            let is_round = |tile| is_loose(tile) || tile == Wood;
            let is_open = |column| is_free((row, column)) && is_free((row + 1, column));
            let below = (row + 1, column);
            let rolls = is_round(self.get(below)) && (is_open(column - 1) || is_open(column + 1));
            if is_loose(self.get((row, column))) && (is_free(below) || rolls) {
                self.set((row, column), Grass);
            }
        }
    }
}

fn is_loose(tile: CaveTile) -> bool {
    matches!(tile, Boulder | Emerald | Sapphire | Flintstone)
}

pub(super) fn is_monster(tile: CaveTile) -> bool {
    matches!(tile, TomatoUp | TomatoRight | TomatoDown | TomatoLeft)
        || matches!(tile, PeperonUp | PeperonRight | PeperonDown | PeperonLeft)
}
