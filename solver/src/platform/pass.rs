//! One pass of the beam over a win: where it starts, how it ends, and which winner it gives.

use mapc_vm::platform::Keys;

use super::beam::{Beam, Guide, State, Weights, step};
use super::trace::Trace;
use super::trail::{Trail, Trails};
use super::{Level, look};
use crate::Objective;
use crate::play::Status;
use crate::search::{Search, Spent};

/// A state this many pixels from the run cannot take the run's keys over, or has lost its way.
const NEAR: f64 = 12.0;
const ASTRAY: f64 = 30.0;

/// The pixels that one pixel a tick of difference in velocity counts for there.
const VELOCITY_WEIGHT: f64 = 10.0;

/// A win that has not been replayed yet.
#[derive(Clone)]
pub(super) struct FoundWin {
    pub(super) keys: Vec<Keys>,
    pub(super) score: u32,
    /// How far from the middle of the exit it ends, if that is known. Of two runs that tie, the one that
    /// is further in is ahead by a part of a tick, and later passes build on such leads.
    pub(super) gap: f64,
}

impl FoundWin {
    pub(super) fn new(keys: Vec<Keys>, score: u32) -> FoundWin {
        FoundWin { keys, score, gap: f64::MAX }
    }

    pub(super) fn merit(&self, objective: Objective) -> (i64, i64) {
        objective.merit(self.keys.len() as u32, self.score)
    }
}

pub(super) struct Pass<'a> {
    pub(super) level: &'a Level,
    /// The run to beat.
    pub(super) run: &'a FoundWin,
    /// The keys that the beam starts with and never drops: those of the run, unless it is a splice.
    pub(super) pace: &'a [Keys],
    pub(super) trace: &'a Trace<'a>,
    /// How many of the run's keys are kept at its start, and at its end.
    pub(super) from: usize,
    pub(super) tail: usize,
    /// About how many ticks to spend.
    pub(super) allowance: u64,
    /// Whether a win that is somewhat worse than the run is wanted too.
    pub(super) is_rival: bool,
}

/// The best win of a pass so far.
struct Winner {
    trail: Trail,
    score: u32,
    /// The first part of its merit, and its gap with the sign turned.
    rank: (i64, f64),
}

impl Pass<'_> {
    /// The best win that the beam comes to, unless that is the run itself.
    pub(super) fn run<G: Guide>(
        &self,
        search: &mut Search,
        guide: &G,
        weights: Weights,
    ) -> Result<Option<FoundWin>, Spent> {
        // Enough is left to confirm a win.
        let ticks = search.left().checked_sub(2 * self.run.keys.len() as u64).ok_or(Spent)?;
        let (mut trails, mut winner) = (Trails::default(), None);
        let end = search.within(ticks, |search| {
            self.advance_beam(search, guide, weights, &mut trails, &mut winner)
        });
        match winner {
            Some(Winner { trail, score, rank }) => {
                Ok(Some(FoundWin { keys: trails.keys(trail), score, gap: -rank.1 }))
            }
            None => end.map(|()| None),
        }
    }

    /// Goes on until no state can beat the best win so far, which it keeps in `winner`.
    fn advance_beam<G: Guide>(
        &self,
        search: &mut Search,
        guide: &G,
        weights: Weights,
        trails: &mut Trails,
        winner: &mut Option<Winner>,
    ) -> Result<(), Spent> {
        let (pace, end) = (self.pace, self.run.keys.len() - self.tail);
        let mut beam = Beam::new((self.level, guide), (pace, self.from), weights, search, trails)?;
        // A tenth is kept back, so that the last pass too comes to its end.
        let ceiling = search.spent() + self.allowance.min(search.left() / 10 * 9);
        let floor = if self.is_rival { self.allowance / 16 } else { 0 };
        let slack = if self.is_rival { end as i64 / 5 } else { 0 };
        // A state that lags needs some width too, so at least this many ticks are taken to be left.
        let (mut merit, mut least_to_go) =
            (self.run.merit(self.level.objective).0 - slack, end.saturating_sub(self.from) / 16);
        loop {
            let to_go = end.saturating_sub(beam.tick()).max(least_to_go).max(8);
            if !beam.advance(
                search,
                trails,
                ceiling.saturating_sub(search.spent()).max(floor) / to_go as u64,
            )? {
                return Ok(());
            }
            let rivals =
                beam.states().iter().enumerate().filter(|&(index, _)| !beam.is_pacer(index));
            let rivals = rivals.map(|(_, state)| state);
            let found = match self.tail {
                0 => self.best_winner(rivals, beam.tick(), trails),
                _ => self.rejoin(rivals, beam.tick(), search, trails)?,
            };
            if let Some(found) = found.filter(|it| it.rank.0 >= merit) {
                (merit, *winner) = (found.rank.0, Some(found));
            }

            // A state that finishes as the run does, but in the next tick, would have this merit.
            let bonus = beam.states().iter().map(|it| guide.bonus(&it.progress)).max().unwrap_or(0);
            let sooner = end as i64 - beam.tick() as i64 - 1 - i64::from(self.tail == 0);
            if self.run.merit(self.level.objective).0 + sooner + i64::from(bonus) < merit {
                return Ok(());
            }
            least_to_go = least_to_go.max(bonus as usize / 4);
        }
    }

    fn best_winner<'s, P: Copy + 's>(
        &self,
        states: impl Iterator<Item = &'s State<P>>,
        tick: usize,
        trails: &mut Trails,
    ) -> Option<Winner> {
        let winners = states.filter(|it| it.status == Status::Met).map(|it| {
            let score = self.level.score(&it.machine);
            let merit = self.level.objective.merit(tick as u32 + 1, score).0;
            let gap = look(&it.machine)
                .map_or(0.0, |(_, ninja)| (ninja.position - self.trace.goal()).length());
            Winner { trail: it.trail, score, rank: (merit, -gap) }
        });
        let best = winners.reduce(|best, it| if it.rank > best.rank { it } else { best })?;
        // The exit is touched before the last tick's keys are read.
        Some(Winner { trail: trails.push(best.trail, Keys::NONE), ..best })
    }

    /// Plays the kept end of the run from the states that are most like the run's own state there,
    /// until one of them wins.
    fn rejoin<'s, P: Copy + 's>(
        &self,
        states: impl Iterator<Item = &'s State<P>>,
        tick: usize,
        search: &mut Search,
        trails: &mut Trails,
    ) -> Result<Option<Winner>, Spent> {
        let joint = self.run.keys.len() - self.tail;
        let (before, tail) = (self.run.keys[joint - 1], &self.run.keys[joint..]);
        // A state is in mid-tick, and its keys will move it only if they start a jump.
        let path = &self.trace.path;
        let (at, velocity) = (path[joint + 1], path[joint + 1] - path[joint]);
        let gap = |state: &'s State<P>| {
            let (_, ninja) = look(&state.machine)?;
            let held = |keys: Keys| keys.contains(Keys::JUMP);
            let is_playable =
                held(ninja.keys) == held(before) || tail[0].after(ninja.keys) == tail[0];
            let gap = (ninja.position - at).length()
                + VELOCITY_WEIGHT * (ninja.velocity - velocity).length();
            (is_playable && gap < NEAR).then_some((gap, state))
        };
        let mut near: Vec<_> = states.filter_map(gap).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));

        let ceiling = search.spent() + self.allowance / 8;
        for (_, state) in near {
            let mut machine = state.machine.clone();
            let mut played = 1;
            for (&keys, &at) in tail.iter().zip(self.trace.path.iter().skip(joint + 2)) {
                let is_near = look(&machine)
                    .is_some_and(|(_, ninja)| (ninja.position - at).length() < ASTRAY);
                if !is_near || self.level.status(&machine) != Status::Running {
                    break;
                }
                search.spend(1)?;
                step(&mut machine, keys);
                played += 1;
            }
            // A win before the last of the kept keys would not keep them all.
            if self.level.status(&machine) == Status::Met && played == tail.len() {
                let score = self.level.score(&machine);
                let merit = self.level.objective.merit((tick + played) as u32, score).0;
                let trail = trails.extend(state.trail, tail);
                return Ok(Some(Winner { trail, score, rank: (merit, 0.0) }));
            } else if search.spent() > ceiling {
                break;
            }
        }
        Ok(None)
    }
}
