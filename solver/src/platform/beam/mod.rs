//! A beam search: many runs advance a tick at a time, and after each tick the best go on.
//!
//! The keys are read only at the end of a tick. So each state is kept in mid-tick, where all its
//! keys can be tried at almost no cost, and only the keys that are selected get a fork.

mod select;
mod weights;

use mapc_vm::Machine;
use mapc_vm::platform::{Keys, Mode, NinjaView, Platform};
use wide::f32x4;

use super::trail::{Trail, Trails};
use super::{Level, can_jump, look};
use crate::play::Status;
use crate::search::{Search, Spent};
use select::{Candidate, MOST_CANDIDATES, Selector};
pub(super) use weights::{Likeness, Weights};

/// The most keys that a state tries, and how many it is taken to try until that is known.
const MOST_TRIES: u64 = 7;
const USUAL_TRIES: u64 = 4;

/// About how many states are one job for the host's threads.
const STATES_IN_A_JOB: usize = 64;

/// What a beam holds for each state beside its machine: candidates and tallies.
const BYTES_PER_STATE: usize = 1024;

/// A ninja that is further out or faster than this is dropped. So no float overflows, and none is NaN,
/// which vector instructions treat differently on each processor.
const LOST: f32 = 1e6;

/// A ninja's x and y, and those of its velocity.
pub(super) type Motion = f32x4;

/// Tells a beam how far on a state is.
pub(super) trait Guide: Sync {
    /// What it remembers of the way that a state has come.
    type Progress: Copy + Default + Send + Sync;

    /// Brings a state's progress up to date, after a tick.
    fn follow(&self, progress: &mut Self::Progress, state: &Platform, ninja: &NinjaView);

    /// Rates a ninja that has just been given its keys. `place` is that of the tick before.
    fn rate(&self, progress: &Self::Progress, place: u32, motion: Motion) -> Rating;

    /// The place of the run that is followed, after so many ticks.
    fn start(&self, _tick: usize) -> u32 {
        0
    }

    /// The ticks that a state has earned with gold that the run left.
    fn bonus(&self, _progress: &Self::Progress) -> u32 {
        0
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Rating {
    /// Where it is along the way. The beam spreads over several places.
    pub(super) place: u32,
    /// Stands for the switches that it has pressed. States that differ in this are never alike.
    pub(super) stage: u32,
    /// How far on it is. Only differences matter.
    pub(super) ticks: f32,
    /// How many pixels it has strayed.
    pub(super) gap: f32,
}

pub(super) struct Beam<'a, G: Guide> {
    level: &'a Level,
    guide: &'a G,
    /// A run that is never dropped, so that the beam gets past whatever that run got past.
    pace: &'a [Keys],
    /// Which state plays it.
    pacer: Option<usize>,
    /// How many ticks' keys each state has been given.
    tick: usize,
    states: Vec<State<G::Progress>>,
    /// The list of the tick before, for its memory.
    parents: Vec<State<G::Progress>>,
    /// What the states have tried: by each job, and then all together.
    batches: Vec<Batch>,
    candidates: Vec<Candidate>,
    selector: Selector,
    /// Machines whose memory can be used again.
    spares: Vec<Machine>,
    widest: u64,
    /// The states so far and the keys that they tried, which tell what a wider beam would cost.
    played: u64,
    tries: u64,
}

pub(super) struct State<P> {
    pub(super) machine: Machine,
    pub(super) status: Status,
    pub(super) trail: Trail,
    pub(super) progress: P,
    pub(super) rating: Rating,
    /// The keys that it is to get, and whether it must first copy the machine of an earlier sibling.
    keys: Keys,
    is_fork: bool,
}

/// The tries of one job. They are rated all together, which a processor does much faster than between
/// the branches of a tick.
#[derive(Default)]
struct Batch {
    tries: Vec<Try>,
    candidates: Vec<Candidate>,
}

struct Try {
    motion: Motion,
    /// The state's index in its job.
    state: u16,
    keys: Keys,
    mode: Mode,
    /// How long a jump has been held, coarsely.
    jump: u8,
}

impl<'a, G: Guide> Beam<'a, G> {
    /// A beam of one state, which has played the first `from` ticks of `pace`.
    pub(super) fn new(
        (level, guide): (&'a Level, &'a G),
        (pace, from): (&'a [Keys], usize),
        weights: Weights,
        search: &mut Search,
        trails: &mut Trails,
    ) -> Result<Beam<'a, G>, Spent> {
        let mut machine = level.start.clone();
        machine.begin_tick();
        let mut progress = G::Progress::default();
        search.spend(from as u64)?;
        for &keys in &pace[..from] {
            step(&mut machine, keys);
            if let Some((platform, ninja)) = look(&machine) {
                guide.follow(&mut progress, platform, &ninja);
            }
        }
        let trail = trails.extend(Trail::default(), &pace[..from]);
        let rating = Rating { place: guide.start(from), ..Rating::default() };
        let (status, keys) = (Status::Running, Keys::NONE);
        let mut states =
            vec![State { machine, status, trail, progress, rating, keys, is_fork: false }];
        let mut batch = Batch::default();
        states[0].try_keys(0, level, guide, &weights, pace.get(from).copied(), &mut batch.tries);
        batch.rate(&states, 0, guide, &weights);
        search.spend(batch.candidates.len() as u64)?;
        // There may be as many spares as states, and an archive beside them.
        let in_memory = search.room_for_forks(BYTES_PER_STATE) / 4;
        let widest = in_memory.min(Trails::ROOM / (pace.len() - from).max(200)) as u64;
        Ok(Beam {
            level,
            guide,
            pace,
            pacer: Some(0),
            tick: from,
            states,
            parents: Vec::new(),
            batches: Vec::new(),
            candidates: batch.candidates,
            selector: Selector::new(weights),
            spares: Vec::new(),
            widest: widest.clamp(1, MOST_CANDIDATES / MOST_TRIES - 1),
            played: 1,
            tries: USUAL_TRIES,
        })
    }

    pub(super) fn tick(&self) -> usize {
        self.tick
    }

    /// Those that have just won or lost are among them, until the next tick.
    pub(super) fn states(&self) -> &[State<G::Progress>] {
        &self.states
    }

    pub(super) fn is_pacer(&self, index: usize) -> bool {
        self.pacer == Some(index)
    }

    /// Moves on a tick, as widely as about so many `tries` permit. False if no state is left.
    pub(super) fn advance(
        &mut self,
        search: &mut Search,
        trails: &mut Trails,
        tries: u64,
    ) -> Result<bool, Spent> {
        // The pacer comes on top of the width.
        let affordable = (search.left() / MOST_TRIES).checked_sub(1).ok_or(Spent)?;
        let width =
            (tries.saturating_mul(self.played) / self.tries).clamp(1, self.widest).min(affordable);
        let paced = self.pacer.zip(self.pace.get(self.tick).copied());
        let find_paced = |candidates: &[Candidate]| {
            let (pacer, keys) = paced?;
            let first = candidates.partition_point(|it| usize::from(it.parent) < pacer);
            let mut own =
                candidates[first..].iter().take_while(|it| usize::from(it.parent) == pacer);
            Some(first + own.position(|it| it.keys == keys)?)
        };
        let index = find_paced(&self.candidates);
        self.selector.select(&mut self.candidates, width as usize, index);
        self.pacer = find_paced(&self.candidates);
        self.branch(trails);
        self.tick += 1;
        self.play(search);
        let tries = self.candidates.len() as u64;
        (self.played, self.tries) = (self.played + self.states.len() as u64, self.tries + tries);
        search.spend(tries)?;
        Ok(!self.states.is_empty() && !trails.is_full())
    }

    /// Makes a state of each candidate. A state's first child takes over its machine.
    fn branch(&mut self, trails: &mut Trails) {
        std::mem::swap(&mut self.states, &mut self.parents);
        let mut candidates = self.candidates.iter().peekable();
        for (State { machine, trail, progress, .. }, index) in self.parents.drain(..).zip(0..) {
            let mut child = |machine, &Candidate { keys, rating, .. }: &Candidate, is_fork| {
                let (status, trail) = (Status::Running, trails.push(trail, keys));
                State { machine, status, trail, progress, rating, keys, is_fork }
            };
            let Some(first) = candidates.next_if(|it| it.parent == index) else {
                self.spares.push(machine);
                continue;
            };
            self.states.push(child(machine, first, false));
            while let Some(other) = candidates.next_if(|it| it.parent == index) {
                let spare = self.spares.pop().unwrap_or_else(|| self.level.start.clone());
                self.states.push(child(spare, other, true));
            }
        }
    }

    /// Gives each state its keys, plays its next tick up to the keys, and tries those.
    fn play(&mut self, search: &Search) {
        let Beam { level, guide, pacer, .. } = *self;
        let (weights, paced) = (&self.selector.weights, self.pace.get(self.tick).copied());
        self.batches.resize_with(self.states.len().div_ceil(STATES_IN_A_JOB), Batch::default);
        let (mut rest, mut first, mut jobs) = (&mut self.states[..], 0, Vec::new());
        for batch in &mut self.batches {
            // Siblings stay together.
            let end = (STATES_IN_A_JOB..rest.len()).find(|&end| !rest[end].is_fork);
            let states;
            (states, rest) = rest.split_at_mut(end.unwrap_or(rest.len()));
            let count = states.len();
            jobs.push((first, states, batch));
            first += count;
        }
        search.for_each(&mut jobs, |(first, states, batch)| {
            let mut index = 0;
            for family in states.chunk_by_mut(|_, next| next.is_fork) {
                if let [eldest, others @ ..] = family {
                    others.iter_mut().for_each(|it| it.machine.clone_from(&eldest.machine));
                }
                for state in family {
                    step(&mut state.machine, state.keys);
                    let paced = paced.filter(|_| pacer == Some(*first + index));
                    state.try_keys(index, level, guide, weights, paced, &mut batch.tries);
                    index += 1;
                }
            }
            batch.rate(states, *first, guide, weights);
        });
        self.candidates.clear();
        self.batches.iter().for_each(|batch| self.candidates.extend_from_slice(&batch.candidates));
    }
}

impl Batch {
    /// Turns the tries into candidates. `first` is the index in the beam of the first of `states`.
    fn rate<G: Guide>(
        &mut self,
        states: &[State<G::Progress>],
        first: usize,
        guide: &G,
        weights: &Weights,
    ) {
        self.candidates.clear();
        self.candidates.extend(self.tries.iter().map(
            |&Try { motion, state, keys, mode, jump }| {
                let State { progress, rating, .. } = &states[usize::from(state)];
                let rating = guide.rate(progress, rating.place, motion);
                let stage = u64::from(rating.stage) << 16;
                Candidate {
                    parent: first as u16 + state,
                    keys,
                    rating,
                    twins: weights.twins.cell(motion, stage | u64::from(jump) << 8 | mode as u64),
                    neighbours: weights
                        .neighbours
                        .cell(motion, stage | u64::from(mode == Mode::Jumping)),
                }
            },
        ));
        self.tries.clear();
    }
}

/// Finishes a tick with these keys, and plays the next up to its keys.
#[inline]
pub(super) fn step(machine: &mut Machine, keys: Keys) {
    machine.tick(keys);
    machine.begin_tick();
}

impl<P: Copy> State<P> {
    /// Tries each way, with jump only where that would start or sustain one, and the `paced` keys.
    #[inline]
    fn try_keys(
        &mut self,
        index: usize,
        level: &Level,
        guide: &impl Guide<Progress = P>,
        weights: &Weights,
        paced: Option<Keys>,
        tries: &mut Vec<Try>,
    ) {
        self.status = level.status(&self.machine);
        let Some((platform, ninja)) = look(&self.machine) else { return };
        guide.follow(&mut self.progress, platform, &ninja);
        if self.status != Status::Running {
            return;
        }
        let can_start = !ninja.keys.contains(Keys::JUMP)
            && (can_jump(&ninja) || level.has_air_jumps)
            && !level.is_on_the_brink(ninja.position);
        // A bit for each value of the keys.
        let mut wanted =
            weights.draw_keys(&ninja, can_start) | paced.map_or(0, |it| 1 << it.bits());
        while wanted != 0 {
            let keys = Keys::from_bits(wanted.trailing_zeros() as u8);
            wanted &= wanted - 1;
            let Some(NinjaView { position, velocity, mode, jump_ticks, .. }) =
                self.machine.preview(keys)
            else {
                return;
            };
            let motion = Motion::from_array(
                [position.x, position.y, velocity.x, velocity.y].map(|it| it as f32),
            );
            let jump = if mode == Mode::Jumping { (jump_ticks / 8) as u8 } else { 0 };
            if motion.abs().simd_lt(Motion::splat(LOST)).all() {
                tries.push(Try { motion, state: index as u16, keys, mode, jump });
            }
        }
    }
}
