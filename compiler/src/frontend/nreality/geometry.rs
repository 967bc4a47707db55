//! The map's cells, and where on them a door is.

use super::vocabulary::whole_below;

/// An x and a y in pixels, or a column and a row.
pub(crate) type Point = [f64; 2];

/// The side of a cell, in pixels.
pub(crate) const CELL: f64 = 24.0;

/// The cells across the playing area, down it, and in all. The border is not counted.
pub(crate) const COLUMNS: usize = 31;
pub(crate) const ROWS: usize = 23;
pub(crate) const TILE_COUNT: usize = COLUMNS * ROWS;

/// The far corner of the map, with its border.
pub(crate) const MAP: Point = [(COLUMNS + 2) as f64 * CELL, (ROWS + 2) as f64 * CELL];

pub(crate) fn is_on_map([x, y]: Point) -> bool {
    (0.0..MAP[0]).contains(&x) && (0.0..MAP[1]).contains(&y)
}

/// The middle of the cell that holds `point`. Far enough out, a double is too coarse to have one.
pub(crate) fn cell_middle(point: Point) -> Point {
    point.map(|at| if at.abs() < 1e15 { (at / CELL).floor() * CELL + CELL / 2.0 } else { at })
}

/// Where a door is: on the right side of a cell, or flat below it.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) cell: Point,
    pub(crate) is_flat: bool,
}

impl Edge {
    /// The edge nearest to `point`, of those around the playing area's cells.
    pub(crate) fn nearest(point: Point) -> Edge {
        let [x, y] = point.map(|at| at / CELL);
        let is_flat = (y - y.round()).abs() < (x - x.round()).abs();
        let (columns, rows) = (COLUMNS as f64, ROWS as f64);
        let cell = match is_flat {
            true => [x.floor().clamp(1.0, columns), (y.round() - 1.0).clamp(0.0, rows)],
            false => [(x.round() - 1.0).clamp(0.0, columns), y.floor().clamp(1.0, rows)],
        };
        Edge { cell, is_flat }
    }

    pub(crate) fn with_middle(middle: Point, is_flat: bool) -> Edge {
        let first = Edge { cell: [0.0, 0.0], is_flat }.middle();
        Edge { cell: [0, 1].map(|axis| (middle[axis] - first[axis]) / CELL), is_flat }
    }

    pub(crate) fn middle(self) -> Point {
        let offset = if self.is_flat { [0.5, 1.0] } else { [1.0, 0.5] };
        [0, 1].map(|axis| (self.cell[axis] + offset[axis]) * CELL)
    }

    /// The middle of its cell, where N's editor puts the unused switch of a plain door.
    pub(crate) fn cell_middle(self) -> Point {
        self.cell.map(|index| (index + 0.5) * CELL)
    }

    /// Whether it is between two cells of the map.
    pub(crate) fn bars(self) -> bool {
        let is_whole = self.cell.iter().all(|&index| whole_below(index, u32::MAX).is_some());
        is_whole && is_on_map(self.middle())
    }
}
