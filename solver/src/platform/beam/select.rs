//! Which of the keys that a beam has tried go on: the best, but not many that are alike.

use mapc_vm::platform::{Keys, Mode, NinjaView};

use super::Rating;
use super::weights::{Strictness, Weights};
use crate::search::Search;
use crate::tally::Tally;

/// How many places are counted apart.
const PLACES: usize = 1 << 10;

/// Keys that a state has tried.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) parent: u32,
    pub(super) keys: Keys,
    pub(super) rating: Rating,
    /// What both halves of the beam hold against it, less how far on it is.
    cost: f32,
    /// Hashes of its cells.
    twins: u32,
    neighbours: u32,
}

impl Candidate {
    #[inline]
    pub(super) fn new(
        parent: usize,
        keys: Keys,
        ninja: &NinjaView,
        rating: Rating,
        weights: &Weights,
    ) -> Candidate {
        let is_jumping = ninja.mode == Mode::Jumping;
        let jump = if is_jumping { u64::from(ninja.jump_ticks / 8) } else { 0 };
        let stretch = u64::from(rating.stretch) << 32;
        Candidate {
            parent: parent as u32,
            keys,
            rating,
            cost: 0.0,
            twins: weights.twins.cell(ninja, stretch | jump << 8 | ninja.mode as u64),
            neighbours: weights.neighbours.cell(ninja, stretch | u64::from(is_jumping)),
        }
    }

    #[inline]
    fn place(&self) -> usize {
        self.rating.place.wrapping_add(self.rating.stretch.wrapping_mul(389)) as usize % PLACES
    }
}

pub(super) struct Selector {
    pub(super) weights: Weights,
    rankings: [Ranking; 2],
    /// For each place, the ticks that a whole beam has spent there.
    lingering: Vec<f32>,
    arrivals: Arrivals,
    candidates: Vec<Candidate>,
    is_chosen: Vec<bool>,
}

impl Selector {
    pub(super) fn new(weights: Weights) -> Selector {
        let (candidates, is_chosen) = Default::default();
        let rankings = weights.halves.map(Ranking::new);
        Selector {
            weights,
            rankings,
            lingering: vec![0.0; PLACES],
            arrivals: Arrivals::new(),
            candidates,
            is_chosen,
        }
    }

    /// At most `width` candidates and the one that is `paced`, in the order in which they came.
    pub(super) fn select(
        &mut self,
        search: &Search,
        tried: &[Vec<Candidate>],
        width: usize,
        paced: Option<(usize, Keys)>,
    ) -> &[Candidate] {
        let Selector { weights, rankings, lingering, arrivals, candidates, is_chosen } = self;
        arrivals.now = arrivals.now.wrapping_add(1);
        candidates.clear();
        tried.iter().for_each(|tried| candidates.extend_from_slice(tried));
        let minds_delay = weights.delay_cost > 0.0;
        for it in candidates.iter_mut() {
            let delay = if minds_delay { arrivals.delay(it.neighbours).unwrap_or(0) } else { 0 };
            it.cost = weights.lingering_cost * lingering[it.place()]
                + weights.delay_cost * f32::from(delay).min(weights.longest_delay)
                - it.rating.ticks;
        }
        search.for_each(rankings, |it| it.rank(candidates, weights, width));

        is_chosen.clear();
        is_chosen.resize(candidates.len(), false);
        let [strict, loose] = rankings;
        let taken = strict.choose(width / 2, is_chosen);
        loose.choose(width - taken, is_chosen);
        let mut is_chosen = is_chosen.iter();
        candidates.retain(|it| {
            is_chosen.next() == Some(&true) || paced == Some((it.parent as usize, it.keys))
        });
        let share = 1.0 / candidates.len() as f32;
        for it in candidates.iter() {
            lingering[it.place()] += share;
            if minds_delay {
                arrivals.note(it.neighbours);
            }
        }
        candidates
    }
}

/// When the beam first came to each cell of neighbours.
struct Arrivals {
    /// By the low half of a cell's hash: the high half, and the tick.
    cells: Vec<(u16, u16)>,
    now: u16,
}

impl Arrivals {
    fn new() -> Arrivals {
        Arrivals { cells: vec![(u16::MAX, u16::MAX); 1 << 16], now: 0 }
    }

    /// The ticks since the first came to this cell, unless none has.
    #[inline]
    fn delay(&self, cell: u32) -> Option<u16> {
        let (high, tick) = self.cells[usize::from(cell as u16)];
        (high == (cell >> 16) as u16).then(|| self.now.wrapping_sub(tick))
    }

    #[inline]
    fn note(&mut self, cell: u32) {
        if self.delay(cell).is_none() {
            self.cells[usize::from(cell as u16)] = ((cell >> 16) as u16, self.now);
        }
    }
}

/// The candidates in the eyes of one half of the beam.
struct Ranking {
    strictness: Strictness,
    /// Each has a cost in its high bits and a candidate's index in its low ones, so none are equal.
    entries: Vec<u64>,
    twins: Tally,
    neighbours: Tally,
}

impl Ranking {
    fn new(strictness: Strictness) -> Ranking {
        let (entries, twins, neighbours) = Default::default();
        Ranking { strictness, entries, twins, neighbours }
    }

    fn rank(&mut self, candidates: &[Candidate], weights: &Weights, width: usize) {
        let Strictness { gap_cost, crowd_cost } = self.strictness;
        let cost = |it: &Candidate| gap_cost * it.rating.gap + it.cost;
        self.entries.clear();
        self.entries.extend(candidates.iter().zip(0..).map(|(it, index)| entry(cost(it), index)));
        self.entries.sort_unstable();

        self.twins.reset(16 * candidates.len());
        self.neighbours.reset(4 * candidates.len());
        let (mut crowds, crowd_cost) = ([0.0; PLACES], crowd_cost / width as f32);
        // Without a branch, since there is no telling which are twins.
        let mut kept = 0;
        for at in 0..self.entries.len() {
            let index = self.entries[at] as u32;
            self.entries[kept] = index.into();
            kept += usize::from(self.twins.add(candidates[index as usize].twins.into()) == 0);
        }
        self.entries.truncate(kept);
        for slot in &mut self.entries {
            let it = &candidates[*slot as usize];
            let neighbours = self.neighbours.add(it.neighbours.into()) as f32;
            let crowd = &mut crowds[it.place()];
            *slot =
                entry(cost(it) + weights.neighbour_cost * neighbours.sqrt() + *crowd, *slot as u32);
            *crowd += crowd_cost;
        }
    }

    /// Marks the best `count` of those that are not chosen yet, and says how many there were.
    fn choose(&mut self, count: usize, is_chosen: &mut [bool]) -> usize {
        self.entries.retain(|&entry| !is_chosen[entry as u32 as usize]);
        if count < self.entries.len() {
            self.entries.select_nth_unstable(count);
            self.entries.truncate(count);
        }
        self.entries.iter().for_each(|&entry| is_chosen[entry as u32 as usize] = true);
        self.entries.len()
    }
}

#[inline]
fn entry(cost: f32, index: u32) -> u64 {
    u64::from(((cost * 256.0) as i32).cast_unsigned() ^ 1 << 31) << 32 | u64::from(index)
}
