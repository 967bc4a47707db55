//! How the budget is spent once there is a win.
//!
//! Many passes of the beam beat one wide one: each starts from what the last has gained, and has weights
//! of its own. But passes along one run soon gain no more. So they take turns with races, in which new
//! routes are found, the slower half is dropped, the rest are improved, and so on. The faster parts of all
//! that a race has found are then spliced into the best run.

use std::cmp::Reverse;

use mapc_vm::Input;

use super::beam::Weights;
use super::course::Course;
use super::pass::{Pass, Run};
use super::reference::Reference;
use super::route::Router;
use super::trace::Trace;
use super::{Level, explore, inputs, keys, splice};
use crate::Objective;
use crate::play::Status;
use crate::search::{Search, Spent};
use crate::win::Best;

/// About how many passes a budget is spent on.
const PASSES: u64 = 24;

/// How many passes in a row may gain nothing before `improve` gives up. `solve` allows one for each
/// so many tries of its budget, since an author may be waiting for the answer to an easy level.
const PATIENCE: u64 = 64;
const TRIES_FOR_PATIENCE: u64 = 2_500_000;

/// The tries that a pass spends for each tick of a run: the least, and the most. A small budget is
/// better spent on few passes, and a large one on many.
const NARROWEST: u64 = 40;
const WIDEST: u64 = 20_000;

/// The same for the pass that finds a route, and for one that refines when the budget is modest.
const ROUTE_WIDTH: u64 = 400;
const REFINE_WIDTH: u64 = 1_000;

/// The most routes in a race, and the most runs that are kept for splicing.
const ENTRANTS: u64 = 24;
const POOL: usize = 12;

/// How many patches of gold in a row may fail to pay before no more are fetched.
const GOLD_PATIENCE: u32 = 4;

/// A pass starts this many ticks before the place at which it is to leave the run.
const RUN_UP: usize = 60;

pub(super) struct Optimiser<'a> {
    level: &'a Level,
    router: Router,
    best: &'a mut Best,
    /// The run that passes follow. One that only ties replaces it too, since a run that has drifted
    /// offers other gains.
    leader: Run,
    /// Other runs, for splicing.
    pool: Vec<Run>,
    /// The passes since the last that gained.
    in_vain: u64,
}

impl<'a> Optimiser<'a> {
    pub(super) fn new(level: &'a Level, router: Router, best: &'a mut Best) -> Optimiser<'a> {
        let leader = Run { keys: keys(&best.win.inputs[best.head..]), score: best.win.score };
        Optimiser { level, router, best, leader, pool: Vec::new(), in_vain: 0 }
    }

    /// Improves a user's run. `others` are worse runs, whose parts may be better.
    pub(super) fn improve(
        &mut self,
        search: &mut Search,
        others: &[&[Input]],
    ) -> Result<(), Spent> {
        let (total, allowance) = (search.left(), self.allowance(search.left()));
        // Only a pass that stays near the run can come back to a kept end.
        if self.best.tail > 0 {
            return self.refine_until_stale(search, allowance, PATIENCE);
        }
        self.router.learn(search, &self.leader.keys)?;
        self.splice_given(search, others, allowance)?;
        while self
            .improve_leader(search, |it, search, run| it.reroute(search, run, allowance / 2, 2))?
        {
        }
        self.fetch_gold(search, allowance / 4, total / 4)?;
        self.alternate(search, total, PATIENCE)
    }

    /// Improves a first win, which dawdles and may go the long way round.
    pub(super) fn shorten(&mut self, search: &mut Search) -> Result<(), Spent> {
        let total = search.left();
        self.router.learn(search, &self.leader.keys)?;
        for detour in [3, 1] {
            let allowance = (total / PASSES / 2).min(ROUTE_WIDTH * self.leader.keys.len() as u64);
            self.improve_leader(search, |it, search, run| {
                it.reroute(search, run, allowance, detour)
            })?;
        }
        self.race(search, total / 100 * 50, true)?;
        self.fetch_gold(search, self.allowance(total) / 4, total / 4)?;
        self.in_vain = 0;
        let patience = (search.budget() / TRIES_FOR_PATIENCE).clamp(4, PATIENCE);
        self.alternate(search, total, if self.level.wants_gold { PATIENCE } else { patience })
    }

    /// What one pass that refines may spend. What a short run or a large budget has to spare goes half
    /// into width and half into more passes.
    fn allowance(&self, total: u64) -> u64 {
        let (even, enough) = (total / PASSES, REFINE_WIDTH * self.free_ticks(&self.leader));
        even.min(even.saturating_mul(enough).isqrt())
    }

    /// Refines the leader while that pays, and then holds a race, and so on.
    fn alternate(&mut self, search: &mut Search, total: u64, patience: u64) -> Result<(), Spent> {
        let allowance = self.allowance(total);
        while self.in_vain < patience {
            self.refine_until_stale(search, allowance, patience.min(self.in_vain + 3))?;
            let share = (7 * allowance).min(search.left().saturating_sub(2 * allowance));
            if share >= 3 * allowance && self.in_vain + 2 < patience {
                self.race(search, share, false)?;
            }
        }
        Ok(())
    }

    /// Refines until so many passes in a row have gained nothing.
    fn refine_until_stale(
        &mut self,
        search: &mut Search,
        allowance: u64,
        mut limit: u64,
    ) -> Result<(), Spent> {
        let patience = limit - self.in_vain;
        while self.in_vain < limit {
            let is_late = search.random.one_in(2);
            if self.improve_leader(search, |it, search, run| {
                it.refine(search, run, allowance, is_late)
            })? {
                limit = patience;
            }
        }
        Ok(())
    }

    /// Finds new routes, and improves the better half of them again and again. In the first race the
    /// leader is as rough as they are, and takes part.
    fn race(&mut self, search: &mut Search, share: u64, is_first: bool) -> Result<(), Spent> {
        let ticks = self.free_ticks(&self.leader);
        let share = if is_first && !self.level.wants_gold {
            share.min(share.saturating_mul(8 * REFINE_WIDTH * ticks).isqrt())
        } else {
            share
        };
        let stage = share / 4;
        let width = (stage / ticks / 8).clamp(NARROWEST * 3, 800);
        let mut entrants = Vec::from_iter(is_first.then(|| self.leader.clone()));
        let end = search.spent() + stage * 3 / 2;
        for _ in 0..ENTRANTS {
            if search.spent() >= end {
                break;
            }
            let found = search.within(stage, |search| self.new_route(search, width, is_first));
            if let Ok(Some(run)) = found {
                self.consider(search, &run);
                entrants.push(run);
            }
        }
        for round in 0..3 {
            entrants.sort_by_key(|run| Reverse(run.merit(self.level.objective)));
            entrants.dedup_by(|a, b| a.keys == b.keys);
            let dropped = entrants.split_off(entrants.len().div_ceil(2).min(6));
            if round > 0 {
                self.pool.extend(dropped);
            }
            let allowance = stage * 5 / 6 / entrants.len().max(1) as u64;
            for run in &mut entrants {
                let found = match round {
                    0 => self.reroute(search, run, allowance, 2)?,
                    _ => self.refine(search, run, allowance, false)?,
                };
                if let Some(found) = found {
                    self.consider(search, &found);
                    *run = found;
                }
            }
        }
        self.pool.extend(entrants);
        self.splice(search, stage.min(self.allowance(search.budget())))?;
        Ok(())
    }

    /// A run that differs from the leader: by a new plan, by another way round, or only in its moves.
    fn new_route(
        &mut self,
        search: &mut Search,
        width: u64,
        is_first: bool,
    ) -> Result<Option<Run>, Spent> {
        let (leader, kind) = (self.leader.clone(), search.random.below(6));
        let trace = Trace::new(self.level, search, &leader.keys)?;
        let has_plan = self.level.wants_gold || !self.level.switches.required.is_empty();
        if kind == 0 && is_first && !has_plan {
            // Random keys find ways that the lattice does not know.
            let Ok(keys) = explore::find(self.level, search, 0) else { return Ok(None) };
            self.router.learn(search, &keys)?;
            let run = Run { score: self.level.after(search, &keys)?.start.score(), keys };
            let straight = self.reroute(search, &run, width * leader.keys.len() as u64, 3)?;
            return Ok(straight.or(Some(run)));
        }
        if kind < 3 && !is_first && (!has_plan || kind == 0) {
            let course = Course::along(
                self.level,
                &trace,
                &trace.needed_presses(),
                trace.goal(),
                1 + kind as u16,
            );
            search.spend(course.cost())?;
            let pass = Pass {
                is_rival: true,
                pace: &[],
                ..self.pass(&leader, &trace, 0, width * leader.keys.len() as u64)
            };
            let weights = Weights::coarse(&mut search.random);
            return pass.run(search, &course, weights);
        }
        let tick = search.random.below(trace.path.len());
        let shunned =
            if kind == 5 { &trace.path[tick..(tick + 12).min(trace.path.len())] } else { &[] };
        let kept = if kind == 4 && !is_first { tick * 3 / 4 } else { 0 };
        self.router.route(search, &leader.keys[..kept], shunned, width, 4)
    }

    /// Splices the parts of the user's other runs into the leader.
    fn splice_given(
        &mut self,
        search: &mut Search,
        others: &[&[Input]],
        allowance: u64,
    ) -> Result<(), Spent> {
        for other in others.iter().take(4 * POOL) {
            let run = keys(other.get(self.best.head..).unwrap_or_default());
            // After another opening than its own, a run is unlikely to win.
            let end = self.level.after(search, &run)?.start;
            if self.level.status(&end) == Status::Met {
                self.router.learn(search, &run)?;
                self.pool.push(Run { keys: run, score: end.score() });
            }
        }
        let mut tries = if self.pool.is_empty() { 0 } else { 2 };
        while tries > 0 {
            tries = if self.splice(search, allowance)? { 2 } else { tries - 1 };
        }
        Ok(())
    }

    /// A pass along the fastest parts of the leader and the pool. Says whether it gained.
    fn splice(&mut self, search: &mut Search, allowance: u64) -> Result<bool, Spent> {
        let objective = self.level.objective;
        let runs: Vec<Run> = [&self.leader].into_iter().chain(&self.pool).cloned().collect();
        let traces = runs.iter().map(|run| Trace::new(self.level, search, &run.keys));
        let traces = traces.collect::<Result<Vec<_>, _>>()?;
        self.pool.sort_by_key(|run| Reverse(run.merit(objective)));
        self.pool.truncate(POOL);
        let Some(splice) = splice::best(&traces, objective, &mut search.random) else {
            return Ok(false);
        };
        let (first, join) = splice.first;
        let reference = Reference::new(&splice.trace, &splice.trace.presses, &mut search.random);
        // The first run sets the pace only as far as the path is its own.
        let pace = &runs[first].keys[..join];
        let pass = Pass {
            is_rival: true,
            pace,
            ..self.pass(&self.leader, &splice.trace, join.saturating_sub(RUN_UP / 2), allowance)
        };
        let weights = Weights::fine(&mut search.random);
        let found = pass.run(search, &reference, weights)?;
        let Some(found) = found else { return Ok(false) };
        let has_gained = self.consider(search, &found);
        self.pool.push(found);
        Ok(has_gained)
    }

    /// A pass that stays near a run, from its start or from a random tick.
    fn refine(
        &self,
        search: &mut Search,
        run: &Run,
        allowance: u64,
        is_late: bool,
    ) -> Result<Option<Run>, Spent> {
        let trace = Trace::new(self.level, search, &run.keys)?;
        // A switch that seems to be of no use may have shut an enemy in.
        let presses =
            if search.random.one_in(3) { trace.presses.clone() } else { trace.needed_presses() };
        let reference = Reference::new(&trace, &presses, &mut search.random);
        let free = self.free_ticks(run);
        let skipped = if is_late { search.random.below(free as usize) } else { 0 };
        let weights = Weights::fine(&mut search.random);
        let pass = self.pass(run, &trace, skipped, allowance);
        Pass { allowance: pass.allowance / free * (free - skipped as u64), ..pass }
            .run(search, &reference, weights)
    }

    /// A pass that makes for a run's switches by any way. Leaving the run's path costs `detour` times
    /// as much as following it.
    fn reroute(
        &self,
        search: &mut Search,
        run: &Run,
        allowance: u64,
        detour: u16,
    ) -> Result<Option<Run>, Spent> {
        let trace = Trace::new(self.level, search, &run.keys)?;
        let course =
            Course::along(self.level, &trace, &trace.needed_presses(), trace.goal(), detour);
        let weights = Weights::coarse(&mut search.random);
        self.pass(run, &trace, 0, allowance).run(search, &course, weights)
    }

    /// For a high score, passes that leave the leader for gold that it lacks, while more than `reserve`
    /// of the budget is left.
    fn fetch_gold(
        &mut self,
        search: &mut Search,
        allowance: u64,
        reserve: u64,
    ) -> Result<(), Spent> {
        let fetch = |it: &Self, search: &mut Search, run: &Run| {
            let trace = Trace::new(it.level, search, &run.keys)?;
            let Some((presses, tick)) = trace.with_more_gold(&mut search.random) else {
                return Ok(None);
            };
            let course = Course::along(it.level, &trace, &presses, trace.goal(), 2);
            let weights = Weights::coarse(&mut search.random);
            it.pass(run, &trace, tick.saturating_sub(RUN_UP), allowance)
                .run(search, &course, weights)
        };
        let mut in_vain = 0;
        while self.level.objective == Objective::Score
            && in_vain < GOLD_PATIENCE
            && search.left() > reserve
        {
            in_vain = if self.improve_leader(search, fetch)? { 0 } else { in_vain + 1 };
        }
        self.in_vain = 0;
        Ok(())
    }

    fn pass<'p>(&self, run: &'p Run, trace: &'p Trace, from: usize, allowance: u64) -> Pass<'p>
    where
        'a: 'p,
    {
        let (level, tail, ticks) = (self.level, self.best.tail, self.free_ticks(run));
        let allowance = allowance.clamp(NARROWEST * ticks, WIDEST * ticks);
        Pass { level, run, pace: &run.keys, trace, from, tail, allowance, is_rival: false }
    }

    /// How many of a run's inputs may change.
    fn free_ticks(&self, run: &Run) -> u64 {
        run.keys.len().saturating_sub(self.best.tail).max(1) as u64
    }

    /// Makes a pass over the leader, and says whether it gained.
    fn improve_leader(
        &mut self,
        search: &mut Search,
        pass: impl FnOnce(&Self, &mut Search, &Run) -> Result<Option<Run>, Spent>,
    ) -> Result<bool, Spent> {
        self.in_vain += 1;
        let found = pass(self, search, &self.leader)?;
        Ok(found.is_some_and(|found| self.consider(search, &found)))
    }

    /// Makes a run the leader unless it is worse, and says whether it is better.
    fn consider(&mut self, search: &mut Search, found: &Run) -> bool {
        let (objective, head) = (self.level.objective, self.best.head);
        let (merit, before) = (found.merit(objective), self.leader.merit(objective));
        if objective.merit((head + found.keys.len()) as u32, found.score) > self.best.merit() {
            let run = [&self.best.win.inputs[..head], &inputs(&found.keys)].concat();
            self.best.offer(search, &run);
        }
        if merit.0 >= before.0 {
            self.leader = found.clone();
        }
        if merit.0 > before.0 {
            self.in_vain = 0;
        }
        merit.0 > before.0
    }
}
