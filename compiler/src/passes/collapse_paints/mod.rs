//! Paints the grid, forgets how, and covers the result with the cheapest instructions. So sources
//! that paint the same grid compile to the same bytes.
//!
//! Instructions start and end only where the tile changes. That makes the search many times
//! quicker, and costs little: what a copy could cover of a run, the `run` itself covers as cheaply.
//!
//! Which copy fits next is nothing that a processor can predict, so the inner loops do not branch.
//! They pack a price and a choice into one number, and keep the least.

mod copies;
mod grid;
mod prices;

use mapc_spec::Op;

use super::cheapest::Paths;
use crate::ir::Level;
use copies::{Copies, Offer};
use grid::Grid;
use prices::Prices;

pub(super) fn run(level: &Level) -> Vec<Op> {
    let (grid, prices) = (&Grid::new(level), Prices::of(level.rules));
    let (mut copies, folds) = (Copies::new(grid, prices), grid.folds());
    let mut paths = Paths::<Option<Offer>>::new(grid.runs());
    for run in (0..grid.runs()).rev() {
        paths.offer(run, run + 1, grid.own_op(run).bits(level.rules), || None);
        let (line, mut axes) = (grid.starts[run] / grid.line, folds[run]);
        let (cheapest, mut best) = (copies.starting_at(run), (u32::MAX, run, Offer::NONE));
        for end in run + 2..=grid.runs() {
            axes &= folds[end - 1];
            let copy = cheapest.get(end - run - 1).copied().unwrap_or(Offer::NONE);
            if copy == Offer::NONE && axes == 0 {
                break;
            }
            let length = grid.starts[end] - grid.starts[run];
            let copy = copy.min(Offer::fold(axes, line, prices)).dearer_by(prices.length[length]);
            let copy = copy.min(Offer::mirror(axes, grid, prices.mirror[length]));
            let bits = paths.bits_from(end) + copy.bits();
            best = std::hint::select_unpredictable(bits < best.0, (bits, end, copy), best);
        }
        let (bits, end, copy) = best;
        if bits < u32::MAX {
            paths.offer(run, end, copy.bits(), || Some(copy));
        }
    }
    let op = |(runs, copy): (std::ops::Range<usize>, Option<Offer>)| match copy {
        Some(copy) => copy.op(grid, runs),
        None => grid.own_op(runs.start),
    };
    paths.into_path().map(op).collect()
}

#[cfg(test)]
mod tests {
    use mapc_spec::Rules;

    #[test]
    fn every_canvas_fits_the_bit_sets_and_the_operands() {
        for canvas in Rules::ALL.iter().map(|rules| rules.canvas()) {
            assert!(
                canvas.lines() <= u32::BITS as usize
                    && canvas.cells() < 1 << super::copies::OPERAND_BITS
            );
        }
    }
}
