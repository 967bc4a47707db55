//! Sets of cells, a word to a row, so that a flood fill takes a few hundred instructions.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use mapc_vm::cave::{Position, SIDE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells([u32; SIDE]);

impl Cells {
    pub(super) const NONE: Cells = Cells([0; SIDE]);

    pub(super) fn of(position: Position) -> Cells {
        let mut cells = Cells::NONE;
        cells.insert(position);
        cells
    }

    pub(super) fn insert(&mut self, Position { row, column }: Position) {
        self.0[row] |= 1 << column;
    }

    pub(super) fn contains(&self, Position { row, column }: Position) -> bool {
        self.0[row] >> column & 1 != 0
    }

    pub(super) fn count(&self) -> u32 {
        self.0.iter().filter(|&&row| row != 0).map(|row| row.count_ones()).sum()
    }

    /// The cells whose neighbour below is in the set.
    pub(super) fn above(&self) -> Cells {
        Cells(from_fn(|row| self.0.get(row + 1).copied().unwrap_or(0)))
    }

    /// The cells whose left or right neighbour is in the set.
    pub(super) fn beside(&self) -> Cells {
        Cells(self.0.map(|row| row << 1 | row >> 1))
    }

    /// The cells that share a side with one in the set.
    pub(super) fn around(&self) -> Cells {
        let below = Cells(from_fn(|row| if row > 0 { self.0[row - 1] } else { 0 }));
        self.above() | self.beside() | below
    }

    /// The set, and all that it is joined to through `open`. The border rows take no part.
    pub(super) fn spread(mut self, open: Cells) -> Cells {
        // A bit for each row that may have more to take.
        let mut pending =
            (0..SIDE).fold(0u32, |rows, row| rows | u32::from(self.0[row] != 0) << row);
        pending |= pending << 1 | pending >> 1;
        while let row @ 1..31 = (pending & !1).trailing_zeros() as usize {
            pending &= !(1 << row);
            let seeds = self.0[row] | (self.0[row - 1] | self.0[row + 1]) & open.0[row];
            let filled = fill(seeds, open.0[row]);
            if filled != self.0[row] {
                self.0[row] = filled;
                pending |= 0b101 << (row - 1);
            }
        }
        self
    }
}

/// `seeds`, and the runs of `open` bits that touch them.
fn fill(mut seeds: u32, open: u32) -> u32 {
    let (mut left, mut right) = (open, open);
    for shift in [1, 2, 4, 8, 16] {
        seeds |= seeds << shift & left | seeds >> shift & right;
        left &= left << shift;
        right &= right >> shift;
    }
    seeds
}

impl BitOr for Cells {
    type Output = Cells;

    fn bitor(self, other: Cells) -> Cells {
        Cells(from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    fn bitand(self, other: Cells) -> Cells {
        Cells(from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for Cells {
    type Output = Cells;

    fn sub(self, other: Cells) -> Cells {
        Cells(from_fn(|row| self.0[row] & !other.0[row]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn spreading_is_growing_until_nothing_changes() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let mut row = || (random.bits() | random.bits()) as u32 & 0x7fff_fffe;
            let open =
                Cells(from_fn(|index| if (1..SIDE - 1).contains(&index) { row() } else { 0 }));
            let seed =
                Cells::of(Position { row: 1 + random.below(30), column: 1 + random.below(30) });
            let grown = (0..SIDE * SIDE / 2).fold(seed, |set, _| set | set.around() & open);
            assert_eq!(seed.spread(open), grown);
        }
    }
}
