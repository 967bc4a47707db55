//! Which of the keys that a beam has tried go on: the best, but not many that are alike.

use mapc_vm::platform::{Keys, Mode, NinjaView};

use super::Rating;
use crate::random::{Random, mix};
use crate::search::Search;
use crate::tally::Tally;

/// How many places are counted apart.
const PLACES: usize = 1 << 10;
const CELLS: usize = 1 << 16;

/// How one pass weighs progress against variety. No one taste suits all levels, so each pass draws
/// its own. Costs are in ticks.
#[derive(Clone, Copy)]
pub(in crate::platform) struct Taste {
    /// Of states in one cell of this grid, only the best is kept.
    twins: Grid,
    /// A state pays for the better ones in its cell of this grid.
    neighbours: Grid,
    neighbour_cost: f32,
    /// What it pays for each tick that a whole beam has spent at its place.
    lingering_cost: f32,
    /// Each half of the beam is filled by one of these.
    halves: [Strictness; 2],
    pub(super) odds: [f32; 5],
    pub(super) salt: u64,
    delay_cost: f32,
    delay_cap: f32,
    share: f32,
}

/// Cells to a pixel, and to a pixel a tick.
#[derive(Clone, Copy)]
struct Grid {
    position: f64,
    velocity: f64,
}

#[derive(Clone, Copy)]
struct Strictness {
    /// For each pixel that a state has strayed.
    gap_cost: f32,
    /// For the better states at its place, if they were a whole beam.
    crowd_cost: f32,
}

impl Taste {
    /// For finding small gains near a run. One half of the beam may stray and rush ahead. The other
    /// stays near the run and spreads along it, to be there when the first comes to grief.
    pub(in crate::platform) fn fine(random: &mut Random) -> Taste {
        let mut around = |usual| random.around(usual);
        let (gap_cost, crowd_cost) = (around(0.12), around(6.0));
        Taste {
            twins: Grid::new(around(0.5), around(0.07)),
            neighbours: Grid::new(around(4.0), around(0.7)),
            neighbour_cost: around(1.5),
            lingering_cost: around(0.0),
            halves: [
                Strictness { gap_cost: around(0.84), crowd_cost: around(108.0) },
                Strictness { gap_cost, crowd_cost },
            ],
            odds: [
                1.0,
                around(2.0).min(1.0),
                around(2.0).min(1.0),
                around(2.0).min(1.0),
                around(2.0).min(1.0),
            ],
            delay_cost: around(0.0),
            delay_cap: around(10.0),
            salt: random.bits(),
            share: 0.5,
        }
    }

    /// For finding a way, where the guide knows little of what the ninja can do.
    pub(in crate::platform) fn coarse(random: &mut Random) -> Taste {
        let mut around = |usual| random.around(usual);
        Taste {
            twins: Grid::new(around(2.0), around(0.15)),
            neighbours: Grid::new(around(12.0), around(1.5)),
            neighbour_cost: around(10.0),
            lingering_cost: around(1.5),
            halves: [
                Strictness { gap_cost: 0.0, crowd_cost: around(400.0) },
                Strictness { gap_cost: 0.0, crowd_cost: around(60.0) },
            ],
            odds: [
                1.0,
                around(0.25).min(1.0),
                around(0.1).min(1.0),
                around(0.25).min(1.0),
                around(0.6).min(1.0),
            ],
            delay_cost: around(1.0),
            delay_cap: around(40.0),
            salt: random.bits(),
            share: 0.5,
        }
    }
}

impl Grid {
    fn new(pixels: f32, pixels_a_tick: f32) -> Grid {
        Grid { position: f64::from(1.0 / pixels), velocity: f64::from(1.0 / pixels_a_tick) }
    }

    /// A hash of the ninja's cell, and of `rest`.
    #[inline]
    fn cell(self, ninja: &NinjaView, rest: u64) -> u32 {
        // Adding this rounds a number, and leaves it in the low bits.
        const ROUND: f64 = (3u64 << 51) as f64;
        let (at, velocity) = (ninja.position * self.position, ninja.velocity * self.velocity);
        let bits = |part: f64| (part + ROUND).to_bits() & 0xffff;
        let cell = bits(at.x) << 48 | bits(at.y) << 32 | bits(velocity.x) << 16 | bits(velocity.y);
        mix(cell ^ rest.wrapping_mul(0x9e37_79b9_7f4a_7c15)) as u32
    }
}

/// Keys that a state has tried.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) parent: u32,
    pub(super) keys: Keys,
    pub(super) rating: Rating,
    cost: f32,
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
        taste: &Taste,
    ) -> Candidate {
        let is_jumping = ninja.mode == Mode::Jumping;
        let jump = if is_jumping { u64::from(ninja.jump_ticks / 8) } else { 0 };
        let stretch = u64::from(rating.stretch) << 32;
        Candidate {
            parent: parent as u32,
            keys,
            rating,
            cost: 0.0,
            twins: taste.twins.cell(ninja, stretch | jump << 8 | ninja.mode as u64),
            neighbours: taste.neighbours.cell(ninja, stretch | u64::from(is_jumping)),
        }
    }

    #[inline]
    fn place(&self) -> usize {
        self.rating.place.wrapping_add(self.rating.stretch.wrapping_mul(389)) as usize % PLACES
    }
}

pub(super) struct Selector {
    pub(super) taste: Taste,
    rankings: [Ranking; 2],
    /// For each place, the ticks that a whole beam has spent there.
    lingering: Vec<f32>,
    /// For each cell of neighbours, the tick at which the beam first came there.
    arrivals: Vec<u32>,
    tick: u32,
    candidates: Vec<Candidate>,
    is_chosen: Vec<bool>,
}

impl Selector {
    pub(super) fn new(taste: Taste) -> Selector {
        let (candidates, is_chosen) = Default::default();
        let rankings = taste.halves.map(Ranking::new);
        Selector {
            taste,
            rankings,
            lingering: vec![0.0; PLACES],
            arrivals: vec![u32::MAX; CELLS],
            tick: 0,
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
        let Selector { taste, rankings, lingering, arrivals, tick, candidates, is_chosen } = self;
        *tick += 1;
        candidates.clear();
        tried.iter().for_each(|tried| candidates.extend_from_slice(tried));
        for it in candidates.iter_mut() {
            let arrival = arrivals[it.neighbours as usize % CELLS];
            let delay = tick.saturating_sub(arrival);
            let delay = if arrival >> 16 == it.neighbours >> 16 {
                tick.wrapping_sub(arrival) & 0xffff
            } else {
                delay * 0
            };
            it.cost = taste.lingering_cost * lingering[it.place()]
                + taste.delay_cost * (delay as f32).min(taste.delay_cap)
                - it.rating.ticks;
        }
        search.for_each(rankings, |it| it.rank(candidates, taste, width));

        is_chosen.clear();
        is_chosen.resize(candidates.len(), false);
        let [strict, loose] = rankings;
        let taken = strict.choose((width as f32 * taste.share) as usize, is_chosen);
        loose.choose(width - taken, is_chosen);
        let mut is_chosen = is_chosen.iter();
        candidates.retain(|it| {
            is_chosen.next() == Some(&true) || paced == Some((it.parent as usize, it.keys))
        });
        let share = 1.0 / candidates.len() as f32;
        for it in candidates.iter() {
            lingering[it.place()] += share;
            let arrival = &mut arrivals[it.neighbours as usize % CELLS];
            if *arrival >> 16 != it.neighbours >> 16 {
                *arrival = it.neighbours & !0xffff | *tick & 0xffff;
            }
        }
        candidates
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

    fn rank(&mut self, candidates: &[Candidate], taste: &Taste, width: usize) {
        let Strictness { gap_cost, crowd_cost } = self.strictness;
        let cost = |it: &Candidate| gap_cost * it.rating.gap + it.cost;
        self.entries.clear();
        self.entries.extend(candidates.iter().zip(0..).map(|(it, index)| entry(cost(it), index)));
        self.entries.sort_unstable();

        self.twins.reset(16 * candidates.len());
        self.neighbours.reset(4 * candidates.len());
        let (mut crowds, crowd_cost) = ([0.0; PLACES], crowd_cost / width as f32);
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
                entry(cost(it) + taste.neighbour_cost * neighbours.sqrt() + *crowd, *slot as u32);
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
