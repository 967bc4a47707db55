//! The cells that `put`, `line` and `rect` stand for.

use std::fmt;
use std::ops::Range;

use mapc_spec::Rules;

/// Rows, and columns, border included.
pub(crate) const SIDE: usize = Rules::Cave.canvas().width;

/// The rows, and the columns, that can be drawn on.
const INTERIOR: Range<usize> = 1..SIDE - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Point {
    /// The point of an index in reading order.
    pub(super) fn at(index: usize) -> Point {
        Point { row: index / SIDE, column: index % SIDE }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Put(Point),
    Line(Point, Point),
    Rect { corner: Point, height: usize, width: usize },
}

/// A filled rectangle of cells.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Block {
    pub(super) fn of(Point { row, column }: Point) -> Block {
        Block { rows: row..row + 1, columns: column..column + 1 }
    }

    pub(super) fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// The part that is not on the border or beyond it.
    pub(super) fn interior(&self) -> Block {
        let cut =
            |range: &Range<usize>| range.start.max(INTERIOR.start)..range.end.min(INTERIOR.end);
        Block { rows: cut(&self.rows), columns: cut(&self.columns) }
    }

    /// Its cells' indices in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.rows
            .clone()
            .flat_map(|row| self.columns.clone().map(move |column| row * SIDE + column))
    }
}

impl Shape {
    /// What it covers, which may overhang the grid.
    pub(super) fn blocks(self) -> Vec<Block> {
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
pub(super) fn original_end(from: Point, to: Point) -> Option<Point> {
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
