//! Which of the keys that a beam has tried go on: the best, but not many that are alike.
//!
//! This runs for every try, so nothing is sorted by comparison. Costs are counted into buckets, which
//! are fine near the best cost and coarse far from it.

use mapc_vm::platform::Keys;

use super::Rating;
use super::weights::{Strictness, Weights};
use crate::tally::Tally;

/// How many places are counted apart.
const PLACES: usize = 1 << 10;

/// The buckets of costs: so many for each doubling of the gap from the best, and in all.
const BUCKETS_IN_AN_OCTAVE: u32 = 32;
const BUCKETS: usize = 10 * BUCKETS_IN_AN_OCTAVE as usize;

/// The most candidates in a tick, so that an index takes 16 bits.
pub(super) const MOST_CANDIDATES: u64 = u16::MAX as u64;

/// Keys that a state has tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate {
    pub(super) parent: u16,
    pub(super) keys: Keys,
    pub(super) rating: Rating,
    /// Hashes of its cells in the two grids.
    pub(super) twins: u32,
    pub(super) neighbours: u32,
}

/// A candidate that is the best of its twins.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The part of its cost that both halves of the beam share. Progress lowers it.
    cost: f32,
    gap: f32,
    neighbours: u32,
    place: u16,
    /// Its index among the candidates.
    index: u16,
}

pub(super) struct Selector {
    pub(super) weights: Weights,
    /// For each place, the ticks that a whole beam has spent there.
    lingering: Box<[f32; PLACES]>,
    arrivals: Arrivals,
    /// For each cell of twins, the cost and the index of its best candidate. Between ticks, all ones.
    best_twins: Vec<u64>,
    entries: Vec<Entry>,
    is_chosen: Vec<bool>,
    ranking: Ranking,
}

impl Selector {
    pub(super) fn new(weights: Weights) -> Selector {
        let (best_twins, entries, is_chosen, ranking) = Default::default();
        let (lingering, arrivals) = (Box::new([0.0; PLACES]), Arrivals::new(&weights));
        Selector { weights, lingering, arrivals, best_twins, entries, is_chosen, ranking }
    }

    /// Keeps about `width` candidates and the one at the index `paced`, in the order in which they came.
    pub(super) fn select(
        &mut self,
        candidates: &mut Vec<Candidate>,
        width: usize,
        paced: Option<usize>,
    ) {
        self.drop_twins(candidates);
        let Selector { weights, lingering, arrivals, entries, is_chosen, ranking, .. } = self;
        arrivals.now = arrivals.now.wrapping_add(1);
        for it in entries.iter_mut() {
            it.cost += weights.lingering_cost * lingering[usize::from(it.place) % PLACES];
        }
        if weights.delay_cost > 0.0 {
            for it in entries.iter_mut() {
                it.cost += weights.delay_cost
                    * f32::from(arrivals.delay(it.neighbours)).min(weights.longest_delay);
            }
        }

        is_chosen.clear();
        is_chosen.resize(candidates.len(), false);
        let mut room = width;
        for (strictness, share) in weights.halves.into_iter().zip([2, 1]) {
            ranking.rank(entries, strictness, weights.neighbour_cost, width);
            room -= ranking.choose(room / share, is_chosen);
        }
        paced.into_iter().for_each(|index| is_chosen[index] = true);
        let kept = keep_if(candidates, |index, _| is_chosen[index]);

        let share = 1.0 / kept as f32;
        candidates.iter().for_each(|it| lingering[place(&it.rating)] += share);
        if weights.delay_cost > 0.0 {
            candidates.iter().for_each(|it| arrivals.note(it.neighbours));
        }
    }

    /// Makes an entry of the best candidate in each cell of twins.
    fn drop_twins(&mut self, candidates: &[Candidate]) {
        let size = (8 * candidates.len()).next_power_of_two();
        if self.best_twins.len() < size {
            self.best_twins.resize(size, u64::MAX);
        }
        let (best, gap_cost) = (&mut self.best_twins[..size], self.weights.twin_gap_cost);
        let slot = |it: &Candidate| it.twins as usize & (size - 1);
        for (it, index) in candidates.iter().zip(0..) {
            let bits = (gap_cost * it.rating.gap - it.rating.ticks).to_bits();
            // A float's bits, turned so that they are in its order.
            let cost = bits ^ (bits.cast_signed() >> 31).cast_unsigned() >> 1 ^ 1 << 31;
            best[slot(it)] = best[slot(it)].min(u64::from(cost) << 32 | index);
        }
        self.entries.resize(candidates.len(), Entry::default());
        // Without a branch, since there is no telling which are twins.
        let mut kept = 0;
        for (it, index) in candidates.iter().zip(0u16..) {
            let Candidate { rating, neighbours, .. } = *it;
            let place = place(&rating) as u16;
            self.entries[kept] =
                Entry { cost: -rating.ticks, gap: rating.gap, neighbours, place, index };
            let is_best = best[slot(it)] as u16 == index;
            best[slot(it)] |= 0u64.wrapping_sub(is_best.into());
            kept += usize::from(is_best);
        }
        self.entries.truncate(kept);
    }
}

#[inline]
fn place(rating: &Rating) -> usize {
    rating.place.wrapping_add(rating.stage.wrapping_mul(389)) as usize % PLACES
}

/// `retain` without a branch. Gives how many are left.
#[inline]
fn keep_if<T: Copy>(items: &mut Vec<T>, keeps: impl Fn(usize, &T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(keeps(index, &item));
    }
    items.truncate(kept);
    kept
}

/// When the beam first came to each cell of neighbours.
struct Arrivals {
    /// By the low half of a cell's hash: the high half, and the tick.
    cells: Vec<(u16, u16)>,
    now: u16,
}

impl Arrivals {
    fn new(weights: &Weights) -> Arrivals {
        let size = if weights.delay_cost > 0.0 { 1 << 16 } else { 0 };
        Arrivals { cells: vec![(u16::MAX, u16::MAX); size], now: 0 }
    }

    /// The ticks since the first came to this cell, or 0 if none has.
    #[inline]
    fn delay(&self, cell: u32) -> u16 {
        let (high, tick) = self.cells[usize::from(cell as u16)];
        u16::from(high == (cell >> 16) as u16) * self.now.wrapping_sub(tick)
    }

    #[inline]
    fn note(&mut self, cell: u32) {
        self.cells[usize::from(cell as u16)] =
            ((cell >> 16) as u16, self.now.wrapping_sub(self.delay(cell)));
    }
}

/// The entries as one half of the beam sees them.
#[derive(Default)]
struct Ranking {
    /// Each entry's bucket.
    buckets: Vec<u16>,
    /// The entries by their own cost, and then each with the bucket of its cost in a crowd.
    order: Vec<u16>,
    ranked: Vec<(u16, u16)>,
    neighbours: Tally,
}

impl Ranking {
    fn rank(
        &mut self,
        entries: &[Entry],
        strictness: Strictness,
        neighbour_cost: f32,
        width: usize,
    ) {
        let Strictness { gap_cost, crowd_cost } = strictness;
        let cost = |it: &Entry| gap_cost * it.gap + it.cost;
        // In four lanes, so that one comparison need not wait for the last.
        let mut least = [f32::MAX; 4];
        for chunk in entries.chunks(4) {
            least.iter_mut().zip(chunk).for_each(|(least, it)| *least = lesser(cost(it), *least));
        }
        let least = least.into_iter().fold(f32::MAX, lesser);

        let mut starts = [0u16; BUCKETS];
        self.buckets.clear();
        self.buckets.extend(entries.iter().map(|it| bucket(cost(it) - least)));
        self.buckets.iter().for_each(|&bucket| starts[usize::from(bucket)] += 1);
        starts.iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
        self.order.resize(entries.len(), 0);
        for (&bucket, index) in self.buckets.iter().zip(0..) {
            let start = &mut starts[usize::from(bucket)];
            self.order[usize::from(*start)] = index;
            *start += 1;
        }

        self.neighbours.reset(4 * entries.len());
        let (mut crowds, crowd_cost) = ([0u16; PLACES], crowd_cost / width as f32);
        self.ranked.clear();
        self.ranked.extend(self.order.iter().map(|&index| {
            let it = &entries[usize::from(index)];
            let neighbours = self.neighbours.add(it.neighbours.into()) as f32;
            let crowd = &mut crowds[usize::from(it.place) % PLACES];
            *crowd += 1;
            let crowding = neighbour_cost * neighbours.sqrt() + crowd_cost * f32::from(*crowd - 1);
            (it.index, bucket(cost(it) - least + crowding))
        }));
    }

    /// Marks the best `count` of those that are not chosen yet, and says how many there were.
    fn choose(&mut self, count: usize, is_chosen: &mut [bool]) -> usize {
        let mut sizes = [0u16; BUCKETS];
        for &(index, bucket) in &self.ranked {
            sizes[usize::from(bucket)] += u16::from(!is_chosen[usize::from(index)]);
        }
        // The bucket in which the room runs out, and the room that is left for it.
        let (mut last, mut room) = (0, count);
        while let Some(left) = sizes.get(last).and_then(|&size| room.checked_sub(size.into())) {
            (last, room) = (last + 1, left);
        }
        for &(index, bucket) in &self.ranked {
            let (is_chosen, bucket) = (&mut is_chosen[usize::from(index)], usize::from(bucket));
            let fits = (bucket == last) & (room > 0) & !*is_chosen;
            room -= usize::from(fits);
            *is_chosen |= (bucket < last) | fits;
        }
        count - room
    }
}

#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The bucket of a cost that is so many ticks above the best: about its logarithm.
#[inline]
fn bucket(excess: f32) -> u16 {
    const ONE: u32 = 1f32.to_bits();
    let steps = (excess + 1.0).to_bits().wrapping_sub(ONE) / ((1 << 23) / BUCKETS_IN_AN_OCTAVE);
    steps.min(BUCKETS as u32 - 1) as u16
}
