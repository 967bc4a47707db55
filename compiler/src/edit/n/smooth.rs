//! The brush that rounds corners and turns steps into slopes.
//!
//! An inner corner is filled: with a slope if one of its walls is a step of one cell, and otherwise
//! with a curve. An outer corner is rounded off, unless such a filling leans on it.

use std::collections::BTreeSet;

use mapc_spec::tile::{Family, Shape};

use super::tiles::Tiles;
use crate::edit::stroke::Cell;
use crate::frontend::nreality::geometry::{COLUMNS, ROWS};

/// A cell, seen so that its corner has the wall on the left and the floor below.
#[derive(Clone, Copy)]
struct Corner<'a> {
    tiles: &'a Tiles,
    cell: Cell,
    /// The way from the solid side to the open one, as in [`Shape::signs`].
    signs: (i8, i8),
}

/// So many cells away from the wall, and from the floor.
type Offset = [isize; 2];

/// The new tiles, wherever one of the `brushed` cells is in a corner or holds it up.
pub(super) fn smoothed(tiles: &Tiles, brushed: &BTreeSet<Cell>) -> Vec<(Cell, char)> {
    let cells = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| [column, row]));
    let corners = cells.flat_map(|cell| {
        [(1, -1), (-1, -1), (-1, 1), (1, 1)].map(|signs| Corner { tiles, cell, signs })
    });
    let (mut new, mut filled) = (Vec::new(), BTreeSet::new());
    for corner in corners.clone() {
        let filling = corner.filling();
        let cells =
            Vec::from_iter(filling.iter().filter_map(|&(offset, _)| corner.cell_at(offset)));
        if cells.is_empty() || cells.iter().any(|cell| filled.contains(cell)) {
            continue;
        }
        filled.extend(cells.iter().copied());
        let walls = [[-1, 0], [0, -1], [-1, -1]].into_iter().filter_map(|it| corner.cell_at(it));
        if walls.chain(cells.iter().copied()).any(|cell| brushed.contains(&cell)) {
            new.extend(
                cells.into_iter().zip(filling.iter().map(|&(_, family)| corner.symbol(family))),
            );
        }
    }
    for corner in corners.filter(|corner| brushed.contains(&corner.cell) && corner.juts()) {
        if [[1, 0], [0, 1]]
            .into_iter()
            .filter_map(|it| corner.cell_at(it))
            .all(|it| !filled.contains(&it))
        {
            new.push((corner.cell, corner.symbol(Family::Convex)));
        }
    }
    new
}

impl Corner<'_> {
    fn cell_at(self, [across, up]: Offset) -> Option<Cell> {
        let column = self.cell[0].checked_add_signed(across * isize::from(self.signs.0))?;
        let row = self.cell[1].checked_add_signed(up * isize::from(self.signs.1))?;
        (column < COLUMNS && row < ROWS).then_some([column, row])
    }

    /// The border is solid.
    fn shape(self, offset: Offset) -> Shape {
        self.cell_at(offset).map_or(Shape::FULL, |cell| Shape::from_symbol(self.tiles.at(cell)))
    }

    fn all(self, shape: Shape, offsets: &[Offset]) -> bool {
        offsets.iter().all(|&offset| self.shape(offset) == shape)
    }

    fn symbol(self, family: Family) -> char {
        let mut shapes = (0..Shape::ODD.0).map(Shape);
        shapes
            .find(|it| it.family() == family && it.signs() == self.signs)
            .unwrap_or(Shape::FULL)
            .symbol()
    }

    /// Whether it is an outer corner. The end of a ledge one cell thick is none: it would be cut to a point.
    fn juts(self) -> bool {
        self.all(Shape::FULL, &[[0, 0], [-1, 0], [0, -1]])
            && self.all(Shape::EMPTY, &[[1, 0], [0, 1], [1, 1]])
    }

    /// What goes into it, if it is an inner corner.
    fn filling(self) -> &'static [(Offset, Family)] {
        use Family::*;
        if !self.all(Shape::FULL, &[[-1, 0], [0, -1]])
            || !self.all(Shape::EMPTY, &[[0, 0], [1, 0], [0, 1]])
        {
            return &[];
        }
        let is_step = [self.shape([-1, 1]) == Shape::EMPTY, self.shape([1, -1]) == Shape::EMPTY];
        match is_step {
            [false, false] => &[([0, 0], Concave)],
            [true, false] if self.has_room(|along, out| [along, out]) => {
                &[([0, 0], ThickShallow), ([1, 0], ThinShallow)]
            }
            [false, true] if self.has_room(|along, out| [out, along]) => {
                &[([0, 0], ThickSteep), ([0, 1], ThinSteep)]
            }
            _ => &[([0, 0], Diagonal)],
        }
    }

    /// Whether a slope of two cells can lie along a wall, and leave room for one from its far end.
    fn has_room(self, at: fn(isize, isize) -> Offset) -> bool {
        let goes_on = self.shape(at(2, -1)) == Shape::FULL;
        self.all(Shape::FULL, &[at(1, -1)])
            && self.all(Shape::EMPTY, &[at(2, 0)])
            && (!goes_on || self.all(Shape::EMPTY, &[at(3, 0)]))
    }
}
