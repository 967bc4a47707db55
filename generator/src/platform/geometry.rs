//! Cells, pixels and directions. Cells are numbered as in N, where row and column 0 are the border.

/// The side of a cell, in pixels.
pub(super) const CELL: i32 = 24;

/// The cells that a level's text has.
pub(super) const MAP: Rect = Rect { x: 1, y: 1, width: 31, height: 23 };

/// The column about which a level is mirrored.
pub(super) const AXIS: i32 = 16;

/// In the order of N's direction codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Right,
    Down,
    Left,
    Up,
}

impl Side {
    pub(super) const ALL: [Side; 4] = [Side::Right, Side::Down, Side::Left, Side::Up];

    pub(super) fn step(self) -> (i32, i32) {
        [(1, 0), (0, 1), (-1, 0), (0, -1)][self as usize]
    }

    /// After so many quarter turns clockwise.
    pub(super) fn turned(self, quarters: usize) -> Side {
        Side::ALL[(self as usize + quarters) % 4]
    }

    pub(super) fn opposite(self) -> Side {
        self.turned(2)
    }

    pub(super) fn is_level(self) -> bool {
        matches!(self, Side::Left | Side::Right)
    }

    pub(super) fn mirrored(self) -> Side {
        if self.is_level() { self.opposite() } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Cell {
    pub(super) fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    pub(super) fn moved(self, side: Side, cells: i32) -> Cell {
        Cell::new(self.x + side.step().0 * cells, self.y + side.step().1 * cells)
    }

    pub(super) fn next(self, side: Side) -> Cell {
        self.moved(side, 1)
    }

    pub(super) fn mirrored(self) -> Cell {
        Cell::new(2 * AXIS - self.x, self.y)
    }

    pub(super) fn centre(self) -> Point {
        Point { x: self.x * CELL + CELL / 2, y: self.y * CELL + CELL / 2 }
    }

    pub(super) fn steps_to(self, other: Cell) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Its place in a level's text, unless it is off the map.
    pub(super) fn index(self) -> Option<usize> {
        MAP.contains(self).then(|| ((self.x - MAP.x) * MAP.height + self.y - MAP.y) as usize)
    }
}

/// A position in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Point {
    pub(super) fn offset(self, across: i32, down: i32) -> Point {
        Point { x: self.x + across, y: self.y + down }
    }

    pub(super) fn moved(self, side: Side, pixels: i32) -> Point {
        self.offset(side.step().0 * pixels, side.step().1 * pixels)
    }

    pub(super) fn mirrored(self) -> Point {
        Point { x: (2 * AXIS + 1) * CELL - self.x, y: self.y }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    pub(super) fn distance(self, other: Point) -> i32 {
        ((self.x - other.x).pow(2) + (self.y - other.y).pow(2)).isqrt()
    }

    /// `count` points in a line towards a side, `gap` apart, with this one in their middle.
    pub(super) fn row(self, side: Side, count: i32, gap: i32) -> impl Iterator<Item = Point> {
        (0..count).map(move |place| self.moved(side, (2 * place + 1 - count) * gap / 2))
    }
}

/// A block of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl Rect {
    pub(super) fn new(x: i32, y: i32, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// The first column past it.
    pub(super) fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row below it.
    pub(super) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(super) fn centre(self) -> Point {
        Point { x: (self.x + self.right()) * CELL / 2, y: (self.y + self.bottom()) * CELL / 2 }
    }

    /// A block of that size in its middle.
    pub(super) fn middle(self, width: i32, height: i32) -> Rect {
        let (across, down) = ((self.width - width) / 2, (self.height - height) / 2);
        Rect::new(self.x + across, self.y + down, width, height)
    }

    pub(super) fn shrunk(self, margin: i32) -> Rect {
        self.middle(self.width - 2 * margin, self.height - 2 * margin)
    }

    /// The least block that holds both.
    pub(super) fn joined(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(super) fn overlaps(self, other: Rect) -> bool {
        let both = self.joined(other);
        both.width < self.width + other.width && both.height < self.height + other.height
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    /// Column by column.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let column = move |x| (self.y..self.bottom()).map(move |y| Cell::new(x, y));
        (self.x..self.right()).flat_map(column)
    }
}
