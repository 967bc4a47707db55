//! A beam search: many runs advance a tick at a time, and after each tick the best go on.
//!
//! The keys are read only at the end of a tick. So each state is kept in mid-tick, where all its
//! keys can be tried at almost no cost, and only the keys that are selected get a fork.

mod select;
mod weights;

use mapc_vm::Machine;
use mapc_vm::platform::{Keys, Mode, NinjaView, Platform};

use super::trail::{Trail, Trails};
use super::{Level, WAYS, can_jump, look, with_jump};
use crate::play::Status;
use crate::random::mix;
use crate::search::{Search, Spent};
use select::{Candidate, Selector};
use weights::Odds;
pub(super) use weights::Weights;

/// The most keys that a state tries, and how many it is taken to try until that is known.
const MOST_TRIES: u64 = 7;
const USUAL_TRIES: u64 = 4;

/// About how many states are one job for the host's threads.
const STATES_IN_A_JOB: usize = 64;

/// What a beam holds for each state beside its machine: candidates and tallies.
const BYTES_PER_STATE: usize = 1024;

/// Tells a beam how far on a state is.
pub(super) trait Guide: Sync {
    /// What it remembers of the way that a state has come.
    type Progress: Copy + Default + Send + Sync;

    /// The progress of a state, given what it was a tick before.
    fn follow(&self, before: Self::Progress, state: &Platform, ninja: &NinjaView)
    -> Self::Progress;

    /// Rates a ninja that has just been given its keys. `place` is that of the tick before.
    fn rate(&self, progress: Self::Progress, place: u32, ninja: &NinjaView) -> Rating;

    /// The place of the run that is followed, after so many ticks.
    fn start(&self, _tick: usize) -> u32 {
        0
    }

    /// The ticks that a state has earned with gold that the run left.
    fn bonus(&self, _progress: Self::Progress) -> u32 {
        0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rating {
    /// Where it is along the way. The beam spreads over several places.
    pub(super) place: u32,
    /// Stands for the switches that it has pressed. States that differ in this are never alike.
    pub(super) stretch: u32,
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
    /// What the states have tried, a list for each job.
    tried: Vec<Vec<Candidate>>,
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
    /// The state of the tick before, and the keys that led from it.
    parent: u32,
    keys: Keys,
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
                progress = guide.follow(progress, platform, &ninja);
            }
        }
        let trail = trails.extend(Trail::default(), &pace[..from]);
        let rating = Rating { place: guide.start(from), stretch: 0, ticks: 0.0, gap: 0.0 };
        let mut state = State {
            machine,
            status: Status::Running,
            trail,
            progress,
            rating,
            parent: 0,
            keys: Keys::NONE,
        };
        let mut tried = Vec::new();
        state.try_keys(0, level, guide, &weights, pace.get(from).copied(), &mut tried);
        search.spend(tried.len() as u64)?;
        // There may be as many spares as states, and an archive beside them.
        let in_memory = search.room_for_forks(BYTES_PER_STATE) / 4;
        let widest = in_memory.min(Trails::ROOM / 2 / (pace.len() - from).max(200)).max(1) as u64;
        Ok(Beam {
            level,
            guide,
            pace,
            pacer: Some(0),
            tick: from,
            states: vec![state],
            tried: vec![tried],
            selector: Selector::new(weights),
            spares: Vec::new(),
            widest,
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

    /// Moves on a tick, as widely as about so many `tries` permit.
    /// False if no state is left.
    pub(super) fn advance(
        &mut self,
        search: &mut Search,
        trails: &mut Trails,
        tries: u64,
    ) -> Result<bool, Spent> {
        // The pacer comes on top of the width.
        let affordable = (search.left() / MOST_TRIES).checked_sub(1).ok_or(Spent)?;
        let width = tries * self.played / self.tries;
        let width = width.clamp(1, self.widest);
        let paced = self.pacer.zip(self.pace.get(self.tick).copied());
        let chosen =
            self.selector.select(search, &self.tried, width.min(affordable) as usize, paced);

        let mut parents = std::mem::take(&mut self.states).into_iter().enumerate();
        self.pacer = None;
        for family in chosen.chunk_by(|a, b| a.parent == b.parent) {
            let Some(parent) = parents.find_map(|(index, state)| {
                if index == family[0].parent as usize {
                    return Some(state);
                }
                self.spares.push(state.machine);
                None
            }) else {
                break;
            };
            // The first child takes over its parent's machine, and the others will copy that.
            let mut own = Some(parent.machine);
            for &Candidate { parent: index, keys, rating, .. } in family {
                let machine = own.take().or_else(|| self.spares.pop());
                let machine = machine.unwrap_or_else(|| self.states[0].machine.clone());
                if paced == Some((index as usize, keys)) {
                    self.pacer = Some(self.states.len());
                }
                let (trail, progress) = (trails.push(parent.trail, keys), parent.progress);
                self.states.push(State {
                    machine,
                    status: Status::Running,
                    trail,
                    progress,
                    rating,
                    parent: index,
                    keys,
                });
            }
        }
        self.spares.extend(parents.map(|(_, state)| state.machine));
        self.tick += 1;
        self.play(search);
        let tries = self.tried.iter().map(|tried| tried.len() as u64).sum();
        (self.played, self.tries) = (self.played + self.states.len() as u64, self.tries + tries);
        search.spend(tries)?;
        Ok(!self.states.is_empty() && !trails.is_full())
    }

    /// Gives each state its keys, plays its next tick up to the keys, and tries those.
    fn play(&mut self, search: &Search) {
        let Beam { level, guide, pacer, .. } = *self;
        let (weights, paced) = (&self.selector.weights, self.pace.get(self.tick).copied());
        self.tried.resize_with(self.states.len().div_ceil(STATES_IN_A_JOB), Vec::new);
        let (mut rest, mut first, mut jobs) = (&mut self.states[..], 0, Vec::new());
        for tried in &mut self.tried {
            // Siblings stay together.
            let is_boundary = |&end: &usize| rest[end].parent != rest[end - 1].parent;
            let end = (STATES_IN_A_JOB..rest.len()).find(is_boundary).unwrap_or(rest.len());
            let states;
            (states, rest) = rest.split_at_mut(end);
            jobs.push((first, states, tried));
            first += end;
        }
        search.for_each(&mut jobs, |(first, states, tried)| {
            tried.clear();
            let mut index = *first;
            for family in states.chunk_by_mut(|a, b| a.parent == b.parent) {
                if let [eldest, others @ ..] = family {
                    others.iter_mut().for_each(|it| it.machine.clone_from(&eldest.machine));
                }
                for state in family {
                    step(&mut state.machine, state.keys);
                    let paced = paced.filter(|_| pacer == Some(index));
                    state.try_keys(index, level, guide, weights, paced, tried);
                    index += 1;
                }
            }
        });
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
        tried: &mut Vec<Candidate>,
    ) {
        self.status = level.status(&self.machine);
        let Some((platform, ninja)) = look(&self.machine) else { return };
        self.progress = guide.follow(self.progress, platform, &ninja);
        if self.status != Status::Running {
            return;
        }
        let mut try_one = |keys: Keys| {
            let Some(ninja) = self.machine.preview(keys) else { return };
            let rating = guide.rate(self.progress, self.rating.place, &ninja);
            tried.push(Candidate::new(index, keys, &ninja, rating, weights));
        };
        let can_start = !ninja.keys.contains(Keys::JUMP)
            && (can_jump(&ninja) || level.has_air_jumps)
            && !level.is_on_the_brink(ninja.position);
        let may_jump = can_start || ninja.mode == Mode::Jumping;
        // A bit for each way without jump, and then for each with it, set by lot.
        let mut lots =
            mix(ninja.position.x.to_bits() ^ ninja.velocity.y.to_bits() << 1 ^ weights.salt);
        let mut wanted = 0u32;
        let Odds { turn, stop_steering, end_jump, start_jump } = weights.odds;
        let jump_odds =
            if ninja.mode == Mode::Jumping { [end_jump, 1.0] } else { [1.0, start_jump] };
        let mut way_odds = [stop_steering, turn, turn];
        way_odds[usize::from(ninja.keys.bits() & 3) % WAYS.len()] = 1.0;
        for index in 0..if may_jump { 6 } else { 3 } {
            let odds = way_odds[index % 3] * jump_odds[index / 3];
            wanted |= u32::from(f32::from(lots as u8) < odds * 256.0) << index;
            lots >>= 8;
        }
        while wanted != 0 {
            let index = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            let keys = with_jump(WAYS[index % 3], index >= 3).after(ninja.keys);
            if Some(keys) != paced {
                try_one(keys);
            }
        }
        paced.into_iter().for_each(try_one);
    }
}
