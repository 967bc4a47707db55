//! The cells that a pencil, a line, a rectangle or a fill covers.

use std::collections::BTreeSet;

use serde::Deserialize;

/// A cell of a [`Grid`](super::Grid), as `[column, row]`.
pub type Cell = [usize; 2];

/// One use of a brush.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stroke {
    /// The cells in which the pointer was seen, joined by lines.
    Pencil(Vec<Cell>),
    /// A straight line between two cells.
    Line(Cell, Cell),
    /// The filled rectangle with these opposite corners.
    Rectangle(Cell, Cell),
    /// The cell, and all of the same content that are joined to it by their sides.
    Fill(Cell),
}

impl Stroke {
    /// The cells that it covers in a grid of `[columns, rows]`, whose cells hold `content`. A cell
    /// beyond the grid stands for the nearest one in it.
    pub fn cells<T: PartialEq>(&self, size: Cell, content: impl Fn(Cell) -> T) -> BTreeSet<Cell> {
        let inside = |cell: &Cell| [0, 1].map(|axis| cell[axis].min(size[axis].saturating_sub(1)));
        match self {
            Stroke::Pencil(cells) => {
                let starts = cells.first().into_iter().chain(cells);
                starts.zip(cells).flat_map(|(from, to)| line(inside(from), inside(to))).collect()
            }
            Stroke::Line(from, to) => line(inside(from), inside(to)).collect(),
            Stroke::Rectangle(from, to) => {
                let (from, to) = (inside(from), inside(to));
                let between = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
                between(0).flat_map(|column| between(1).map(move |row| [column, row])).collect()
            }
            Stroke::Fill(start) => fill(inside(start), size, content),
        }
    }
}

fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])).max(1);
    (0..=steps).map(move |step| {
        [0, 1].map(|axis| (from[axis] * (steps - step) + to[axis] * step + steps / 2) / steps)
    })
}

fn fill<T: PartialEq>(start: Cell, size: Cell, content: impl Fn(Cell) -> T) -> BTreeSet<Cell> {
    let wanted = content(start);
    let (mut filled, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(cell @ [column, row]) = waiting.pop() {
        if column < size[0] && row < size[1] && content(cell) == wanted && filled.insert(cell) {
            // One less than 0 wraps to beyond the grid.
            waiting.extend([[column + 1, row], [column.wrapping_sub(1), row]]);
            waiting.extend([[column, row + 1], [column, row.wrapping_sub(1)]]);
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stroke on a grid of 5 by 3 whose middle column is a wall.
    fn drawn(stroke: Stroke) -> String {
        let cells = stroke.cells([5, 3], |[column, _]| column == 2);
        let mark = |column, row| if cells.contains(&[column, row]) { '#' } else { '.' };
        [0, 1, 2].map(|row| (0..5).map(|column| mark(column, row)).collect::<String>()).join(" ")
    }

    #[test]
    fn strokes_cover_their_cells() {
        assert_eq!(drawn(Stroke::Pencil(vec![[1, 1]])), "..... .#... .....");
        assert_eq!(drawn(Stroke::Pencil(vec![[0, 0], [3, 0], [3, 2]])), "####. ...#. ...#.");
        assert_eq!(drawn(Stroke::Line([4, 2], [0, 0])), "#.... .##.. ...##");
        assert_eq!(drawn(Stroke::Rectangle([usize::MAX, 1], [3, 0])), "...## ...## .....");
        assert_eq!(drawn(Stroke::Fill([0, 2])), "##... ##... ##...");
    }
}
