//! Points, directions and cells.
//!
//! Recorded runs depend on the last bit of every result. So throughout the platform rules, formulas
//! keep the original's bracketing, and a division is never turned into a multiplication.

use std::fmt;
use std::num::NonZeroU32;
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub};

/// The side of a cell, in pixels.
pub(super) const CELL: f64 = 24.0;
pub(super) const HALF_CELL: f64 = 12.0;
pub(super) const COLUMNS: usize = 33;
pub(super) const ROWS: usize = 25;
pub(super) const CELLS: usize = COLUMNS * ROWS;

/// A point or a vector, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Grows to the right.
    pub x: f64,
    /// Grows downwards.
    pub y: f64,
}

pub(super) const fn vec2(x: f64, y: f64) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    pub(super) const ZERO: Vec2 = vec2(0.0, 0.0);
    pub(super) const NOWHERE: Vec2 = vec2(f64::NAN, f64::NAN);

    pub(super) const fn splat(both: f64) -> Vec2 {
        vec2(both, both)
    }

    /// The dot product.
    pub fn dot(self, other: Vec2) -> f64 {
        (self.x * other.x) + (self.y * other.y)
    }

    /// The distance from the origin.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Whether an offset from the middle of a cell is clearly inside that cell.
    #[inline(always)]
    pub(super) fn is_within_cell(self) -> bool {
        (self.x.abs() < HALF_CELL) & (self.y.abs() < HALF_CELL)
    }

    /// A quarter turn clockwise on the screen.
    pub fn turned(self) -> Vec2 {
        vec2(-self.y, self.x)
    }

    /// The unit vector at an angle in degrees, clockwise from right.
    pub(super) fn at_angle(degrees: f64) -> Vec2 {
        let (sin, cos) = libm::sincos(libm::fmod(degrees, 360.0) * (std::f64::consts::PI / 180.0));
        vec2(cos, sin)
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Vec2) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Vec2;
    fn neg(self) -> Vec2 {
        vec2(-self.x, -self.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: f64) -> Vec2 {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Vec2 {
    type Output = Vec2;
    fn div(self, divisor: f64) -> Vec2 {
        vec2(self.x / divisor, self.y / divisor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(super) fn other(self) -> Axis {
        if self == Axis::X { Axis::Y } else { Axis::X }
    }

    /// The direction along this axis, backwards or forwards.
    pub(super) fn direction(self, is_negative: bool) -> Direction {
        Direction::from_number(self as u8 + 2 * u8::from(is_negative))
    }
}

impl Index<Axis> for Vec2 {
    type Output = f64;
    fn index(&self, axis: Axis) -> &f64 {
        if axis == Axis::X { &self.x } else { &self.y }
    }
}

impl IndexMut<Axis> for Vec2 {
    fn index_mut(&mut self, axis: Axis) -> &mut f64 {
        if axis == Axis::X { &mut self.x } else { &mut self.y }
    }
}

/// One of the four ways along the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// 0 in a level.
    Right,
    /// 1.
    Down,
    /// 2.
    Left,
    /// 3.
    Up,
}

impl Direction {
    /// All four, clockwise from right.
    pub const ALL: [Direction; 4] =
        [Direction::Right, Direction::Down, Direction::Left, Direction::Up];

    /// The vector of length 1.
    #[inline]
    pub fn unit(self) -> Vec2 {
        const UNITS: &[Vec2; 4] =
            &[vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)];
        UNITS[self as usize]
    }

    pub(super) fn shift(self) -> Shift {
        const SHIFTS: &[Shift; 4] =
            &[Shift::new(1, 0), Shift::new(0, 1), Shift::new(-1, 0), Shift::new(0, -1)];
        SHIFTS[self as usize]
    }

    pub(super) fn from_number(number: u8) -> Direction {
        match number & 3 {
            0 => Direction::Right,
            1 => Direction::Down,
            2 => Direction::Left,
            _ => Direction::Up,
        }
    }

    /// The direction that a level's value stands for, if it is 0, 1, 2 or 3.
    pub(super) fn from_value(value: f64) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| f64::from(direction as u8) == value)
    }

    /// After that many quarter turns clockwise.
    pub(super) fn turned(self, quarters: u8) -> Direction {
        Direction::from_number(self as u8 + quarters)
    }

    pub(super) fn axis(self) -> Axis {
        if self as u8 & 1 == 0 { Axis::X } else { Axis::Y }
    }

    pub(super) fn sign(self) -> f64 {
        if (self as u8) < 2 { 1.0 } else { -1.0 }
    }
}

/// One of the 33 by 25 cells, border included.
// From the low end: its index in 16 bits, its column, and its row plus one. Every tick finds several
// cells, so one fits a register even as an `Option`, and has its index ready.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell(NonZeroU32);

/// So many columns and rows, as what they add to a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift(i32);

impl Shift {
    pub(super) const fn new(columns: i32, rows: i32) -> Shift {
        Shift(columns * (1 << 16 | 1) + rows * (1 << 24 | COLUMNS as i32))
    }
}

impl Add for Shift {
    type Output = Shift;
    fn add(self, other: Shift) -> Shift {
        Shift(self.0 + other.0)
    }
}

impl Cell {
    pub(super) const TOP_LEFT: Option<Cell> = Cell::new(0, 0);

    /// The cell in that column and row, if there is one.
    #[inline]
    pub const fn new(column: i32, row: i32) -> Option<Cell> {
        if (column as u32) < COLUMNS as u32 && (row as u32) < ROWS as u32 {
            Cell::inside(column as u32, row as u32)
        } else {
            None
        }
    }

    const fn inside(column: u32, row: u32) -> Option<Cell> {
        match NonZeroU32::new(Shift::new(column as i32, row as i32).0 as u32 + (1 << 24)) {
            Some(bits) => Some(Cell(bits)),
            None => None,
        }
    }

    /// The cell that holds a point. One on a boundary belongs to the right or below.
    #[inline(always)]
    pub fn at(point: Vec2) -> Option<Cell> {
        // This is `floor(x / 24)`: the double just below a multiple of 24 is more than half a unit in
        // the last place short of it, so its quotient never rounds up to the next cell.
        let is_within = |at: f64, lines: usize| (0.0..lines as f64 * CELL).contains(&at);
        if is_within(point.x, COLUMNS) && is_within(point.y, ROWS) {
            Cell::inside(point.x as u32 / CELL as u32, point.y as u32 / CELL as u32)
        } else {
            None
        }
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Cell> {
        (0..ROWS as i32)
            .flat_map(|row| (0..COLUMNS as i32).filter_map(move |column| Cell::new(column, row)))
    }

    /// From 0 to 32.
    #[inline]
    pub fn column(self) -> i32 {
        (self.0.get() >> 16 & 0xff) as i32
    }

    /// From 0 to 24.
    #[inline]
    pub fn row(self) -> i32 {
        (self.0.get() >> 24) as i32 - 1
    }

    /// Its place among [`Cell::all`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0.get() as u16)
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> Vec2 {
        // By a column's or a row's number plus one. Any byte can index it, which spares a check.
        static MIDDLES: [f64; 257] = {
            let (mut middles, mut line) = ([0.0; _], 0);
            while line < middles.len() {
                middles[line] = line as f64 * CELL - HALF_CELL;
                line += 1;
            }
            middles
        };
        vec2(MIDDLES[self.column() as usize + 1], MIDDLES[self.0.get() as usize >> 24])
    }

    /// The next cell that way, if there is one.
    #[inline]
    pub fn neighbour(self, direction: Direction) -> Option<Cell> {
        self.near(direction.shift())
    }

    /// One of the eight cells around it, if it is on the grid.
    #[inline]
    pub(super) fn near(self, shift: Shift) -> Option<Cell> {
        let next = Cell(NonZeroU32::new(self.0.get().wrapping_add_signed(shift.0))?);
        (next.column() < COLUMNS as i32 && (next.row() as u32) < ROWS as u32).then_some(next)
    }

    /// The same without the check, for a cell that is known to be there.
    #[inline]
    pub(super) fn shifted(self, shift: Shift) -> Cell {
        debug_assert!(self.near(shift).is_some());
        NonZeroU32::new(self.0.get().wrapping_add_signed(shift.0)).map_or(self, Cell)
    }

    /// Its column or its row.
    pub(super) fn on(self, axis: Axis) -> i32 {
        if axis == Axis::X { self.column() } else { self.row() }
    }

    /// The cells beyond this one, up to the edge of the grid.
    pub(super) fn beyond(self, direction: Direction) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.neighbour(direction), move |cell| cell.neighbour(direction))
    }

    pub(super) fn is_border(self) -> bool {
        Direction::ALL.into_iter().any(|direction| self.neighbour(direction).is_none())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cell").field(&self.column()).field(&self.row()).finish()
    }
}

/// The column or row of a coordinate, on the grid or off it.
pub(super) fn line_of(coordinate: f64) -> i32 {
    (coordinate / CELL).floor() as i32
}

/// The middle of the cell that holds a point, on the grid or off it.
pub(super) fn snapped(point: Vec2) -> Vec2 {
    let snap = |coordinate: f64| (coordinate / CELL).floor() * CELL + HALF_CELL;
    vec2(snap(point.x), snap(point.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finding_a_cell_without_dividing_agrees_with_the_division_at_every_boundary() {
        let odd = [1e-300, 1024.0, 2048.0, 65536.0, 1e300, f64::INFINITY];
        for boundary in (0..=34).map(|line| f64::from(line) * CELL).chain(odd) {
            for near in [boundary.next_down(), boundary, boundary.next_up(), -boundary] {
                // The least double's quotient would be −0.
                let line = if near < 0.0 { -1 } else { line_of(near) };
                assert_eq!(Cell::at(vec2(near, 1.0)), Cell::new(line, 0), "{near}");
                assert_eq!(Cell::at(vec2(1.0, near)), Cell::new(0, line), "{near}");
            }
        }
        for nan in [f64::NAN, -f64::NAN] {
            assert_eq!(Cell::at(vec2(nan, 1.0)), None);
        }
    }

    #[test]
    fn shifting_a_cell_agrees_with_counting_columns_and_rows() {
        for (cell, way) in Cell::all().flat_map(|cell| (0..9).map(move |way| (cell, way))) {
            let (columns, rows) = (way % 3 - 1, way / 3 - 1);
            let counted = Cell::new(cell.column() + columns, cell.row() + rows);
            assert_eq!(cell.near(Shift::new(columns, rows)), counted);
        }
    }
}
