//! Finding the cheapest copy for each stretch of runs.
//!
//! A copy that covers two runs has the same change of tile in its source, which leaves few sources to
//! try. How far it goes on from there is known from the run after, since runs are taken from the last.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use mapc_spec::{Op, Turn, tile};

use super::grid::Grid;
use super::prices::{self, IMPOSSIBLE, Prices};

/// A copy with its price, which is in the high half so that the least offer is the cheapest. The low half
/// has the [`Way`], and below that its distance, offset or lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer(u32);

/// How a copy reads its source.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Forwards,
    Backwards,
    BackwardsAcross,
    Fold,
    Mirror,
}

const WAYS: [Way; 5] =
    [Way::Forwards, Way::Backwards, Way::BackwardsAcross, Way::Fold, Way::Mirror];
pub(super) const OPERAND_BITS: u32 = 12;

impl Offer {
    pub(super) const NONE: Offer = Offer(IMPOSSIBLE << 16);

    #[inline]
    fn new(bits: u32, way: Way, operand: usize) -> Offer {
        Offer(bits << 16 | (way as u32) << OPERAND_BITS | operand as u32)
    }

    /// The fold about the nearest of some [axes](Grid::folds), from a line.
    #[inline]
    pub(super) fn fold(axes: u64, line: usize, prices: &Prices) -> Offer {
        let lines = 2 * line - (axes | 1).ilog2() as usize;
        select(axes != 0, Offer::new(prices.fold[lines], Way::Fold, lines), Offer::NONE)
    }

    /// The mirror, if the middle of the grid is among the axes.
    #[inline]
    pub(super) fn mirror(axes: u64, grid: &Grid, bits: u32) -> Offer {
        select(axes >> (grid.lines - 1) & 1 == 1, Offer::new(bits, Way::Mirror, 0), Offer::NONE)
    }

    #[inline]
    pub(super) fn bits(self) -> u32 {
        self.0 >> 16
    }

    #[inline]
    pub(super) fn dearer_by(self, bits: u32) -> Offer {
        Offer(self.0 + (bits << 16))
    }

    /// The instruction that covers these runs.
    pub(super) fn op(self, grid: &Grid, runs: Range<usize>) -> Op {
        let length = (grid.starts[runs.end] - grid.starts[runs.start]) as u32;
        let operand = (self.0 % (1 << OPERAND_BITS)) as usize;
        match WAYS[(self.0 as u16 >> OPERAND_BITS) as usize] {
            Way::Forwards => prices::forwards(operand, length, grid.line),
            Way::Fold => Op::Fold { lines: operand as u32, length },
            Way::Mirror => Op::Mirror { length },
            way => {
                let offset = operand as isize - grid.line as isize;
                prices::backwards(offset, way == Way::BackwardsAcross, length, grid.line)
            }
        }
    }
}

/// Where one run ends and the next begins.
#[derive(Clone, Copy, Default)]
struct Change {
    /// The number of the run that begins.
    run: u16,
    cell: u16,
    /// The lengths of the two runs.
    before: u16,
    after: u16,
}

/// How many runs after its first a copy covers, if that first is `run`.
#[derive(Clone, Copy, Default)]
struct Reach {
    run: u16,
    runs: u16,
}

pub(super) struct Copies<'a> {
    grid: &'a Grid,
    prices: &'a Prices,
    tiles: usize,
    /// All changes, grouped by their two tiles.
    changes: Vec<Change>,
    /// For each pair of tiles, those of its changes that a copy can still read.
    groups: Vec<Range<u16>>,
    /// For each way but the folds, and each change: the last copy that was tried from there.
    reaches: [Vec<Reach>; 3],
    cheapest: Vec<Offer>,
}

impl<'a> Copies<'a> {
    pub(super) fn new(grid: &'a Grid, prices: &'a Prices) -> Copies<'a> {
        let (tiles, runs) = (usize::from(grid.rules.canvas().tile_count), grid.runs());
        let pair =
            |run: usize| usize::from(grid.tile(run - 1)) * tiles + usize::from(grid.tile(run));
        let (mut groups, mut count) = (vec![0..0u16; tiles * tiles], 0);
        (1..runs).for_each(|run| groups[pair(run)].end += 1);
        for group in &mut groups {
            (*group, count) = (count..count, count + group.end);
        }
        let mut changes = vec![Change::default(); count.into()];
        for run in 1..runs {
            let [cell, before, after] =
                [grid.starts[run], grid.length(run - 1), grid.length(run)].map(|it| it as u16);
            let group = &mut groups[pair(run)];
            changes[usize::from(group.end)] = Change { run: run as u16, cell, before, after };
            group.end += 1;
        }
        let reaches = std::array::from_fn(|_| vec![Reach::default(); runs + 1]);
        Copies {
            grid,
            prices,
            tiles,
            changes,
            groups,
            reaches,
            cheapest: vec![Offer::NONE; runs + 1],
        }
    }

    /// For each number of further runs, the cheapest copy that covers this run and so many more, at the
    /// price of the shortest length. It must be asked of every run, from the last to the first.
    pub(super) fn starting_at(&mut self, run: usize) -> &[Offer] {
        if run + 1 == self.grid.runs() {
            return &[];
        }
        let (first, second) = (self.grid.tile(run), self.grid.tile(run + 1));
        let group =
            |tiles: usize, before: u8, after: u8| usize::from(before) * tiles + usize::from(after);
        let own = group(self.tiles, first, second);
        self.groups[own].end -= 1;
        self.cheapest.truncate(1);
        self.try_sources::<true>(run, Way::Forwards, own);
        for (way, turn) in [(Way::Backwards, Turn::Y), (Way::BackwardsAcross, Turn::Both)] {
            let [first, second] =
                [first, second].map(|own| tile::turned(self.grid.rules, own, turn));
            self.try_sources::<false>(run, way, group(self.tiles, second, first));
        }
        // A copy may stop short of all that it could cover.
        for runs in (1..self.cheapest.len()).rev() {
            self.cheapest[runs - 1] = self.cheapest[runs - 1].min(self.cheapest[runs]);
        }
        &self.cheapest
    }

    #[inline]
    fn try_sources<const FORWARDS: bool>(&mut self, run: usize, way: Way, group: usize) {
        let (grid, reaches) = (self.grid, &mut self.reaches[way as usize][..]);
        let (start, first, second) = (grid.starts[run], grid.length(run), grid.length(run + 1));
        let mirrored = start / grid.line * grid.line * 2 + grid.line - 1 - start;
        let prices = if FORWARDS { &self.prices.forwards } else { &self.prices.backwards };
        let Range { start: from, end: to } = self.groups[group];
        for change in &self.changes[from.into()..to.into()] {
            let (at, cell) = (usize::from(change.run), usize::from(change.cell));
            let (for_first, for_second, next) = match FORWARDS {
                true => (change.before, change.after, reaches[at + 1]),
                false => (change.after, change.before, reaches[at - 1]),
            };
            let goes_on = (usize::from(for_second) == second) & (usize::from(next.run) == run + 1);
            let runs = u16::from(usize::from(for_second) >= second) + select(goes_on, next.runs, 0);
            reaches[at] = Reach { run: run as u16, runs };

            let fits = (usize::from(for_first) >= first) & (FORWARDS | (cell + first <= start));
            let operand = match FORWARDS {
                true => start + first - cell,
                false => (mirrored + grid.line + 1).saturating_sub(cell + first),
            };
            let runs = usize::from(select(fits, runs, 0));
            if runs >= self.cheapest.len() {
                self.cheapest.resize(runs + 1, Offer::NONE);
            }
            self.cheapest[runs] =
                self.cheapest[runs].min(Offer::new(prices[operand], way, operand));
        }
    }
}
