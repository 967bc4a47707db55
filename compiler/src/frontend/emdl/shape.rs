//! The cells that `put`, `line` and `rect` stand for.

use std::fmt;
use std::ops::Range;

use mapc_spec::Rules;

/// Rows, and columns, border included.
pub(crate) const SIDE: usize = Rules::Cave.canvas().width;

/// The rows, and the columns, that can be drawn on.
pub(crate) const INTERIOR: Range<usize> = 1..SIDE - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Point {
    /// The point of an index in reading order.
    pub(crate) fn at(index: usize) -> Point {
        Point { row: index / SIDE, column: index % SIDE }
    }

    /// Its index in reading order.
    pub(crate) fn index(self) -> usize {
        self.row * SIDE + self.column
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Put(Point),
    Line(Point, Point),
    Rect { corner: Point, height: usize, width: usize },
}

/// A filled rectangle of cells.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
}

impl Block {
    pub(crate) fn of(Point { row, column }: Point) -> Block {
        Block { rows: row..row + 1, columns: column..column + 1 }
    }

    pub(crate) fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// The part that is not on the border or beyond it.
    pub(crate) fn interior(&self) -> Block {
        let cut =
            |range: &Range<usize>| range.start.max(INTERIOR.start)..range.end.min(INTERIOR.end);
        Block { rows: cut(&self.rows), columns: cut(&self.columns) }
    }

    /// Its cells' indices in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> + use<> {
        let Block { rows, columns } = self.clone();
        rows.flat_map(move |row| columns.clone().map(move |column| row * SIDE + column))
    }
}

impl Shape {
    /// The indices of the cells that it draws, which are all in the interior.
    pub(crate) fn cells(self) -> Vec<usize> {
        self.blocks().iter().flat_map(|block| block.interior().cells()).collect()
    }

    /// What it covers, which may overhang the grid.
    pub(crate) fn blocks(self) -> Vec<Block> {
        match self {
            Shape::Put(point) => vec![Block::of(point)],
            Shape::Rect { corner: Point { row, column }, height, width } => {
                vec![Block { rows: row..row + height, columns: column..column + width }]
            }
            Shape::Line(from, to) => line(from, original_end(from, to).unwrap_or(to)),
        }
    }
}

/// Where the original ends a line, which is not `to` for most slopes. Shipped maps rely on that.
/// `None` where it draws nothing, which nobody can have wanted.
pub(crate) fn original_end(from: Point, to: Point) -> Option<Point> {
    if to.row >= from.row + 2 {
        let column = to.column.clamp(from.column, from.column + to.row - from.row);
        Some(Point { column, ..to })
    } else {
        (to.column >= from.column + 2).then_some(Point { row: from.row, ..to })
    }
}

/// The true line, with halves rounded up.
fn line(from: Point, to: Point) -> Vec<Block> {
    let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
    if from.row == to.row || from.column == to.column {
        return vec![Block { rows: span(from.row, to.row), columns: span(from.column, to.column) }];
    }
    let steps = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column));
    let between = |a, b, step| (2 * (a * (steps - step) + b * step) + steps) / (2 * steps);
    let point = |step| Point {
        row: between(from.row, to.row, step),
        column: between(from.column, to.column, step),
    };
    (0..=steps).map(point).map(Block::of).collect()
}
