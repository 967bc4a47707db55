//! How the budget is spent once there is a win.
//!
//! Many passes of the beam beat one wide one: each starts from what the last has gained, and has weights
//! of its own. But passes along one run soon gain no more. So they take turns with searches for shortcuts
//! and with races, in which new routes are found, the slower half is dropped, the rest are improved, and
//! so on. The faster parts of all that a race has found are then spliced into the best run.

use std::cmp::Reverse;

use mapc_vm::Input;
use mapc_vm::platform::{Keys, Vec2};

use super::beam::Weights;
use super::course::Course;
use super::pass::{FoundWin, Pass};
use super::reference::Reference;
use super::route::Router;
use super::splice::Splice;
use super::trace::Trace;
use super::{Level, explore, inputs, keys, shortcut};
use crate::Objective;
use crate::play::Status;
use crate::search::{Search, Spent};
use crate::win::Best;

/// About how many passes a modest budget is spent on.
const PASSES: u64 = 24;

/// How many passes in a row may gain nothing before the search gives up. For the fastest plain win,
/// `solve` allows one for each so many tries of its budget, since an author may be waiting.
const PATIENCE: u64 = 100;
const TRIES_FOR_PATIENCE: u64 = 1_000_000;

/// The tries that a pass spends for each tick of a run: the least, and the most. A small budget is
/// better spent on few passes, and a large one on many.
const NARROWEST: u64 = 40;
const WIDEST: u64 = 20_000;

/// The same for the pass that finds a route, and for one that refines when the budget is modest.
const ROUTE_WIDTH: u64 = 500;
const REFINE_WIDTH: u64 = 1_000;

/// The most routes in a race, the most that go on to its second round, and how many rounds follow.
const ENTRANTS: usize = 64;
const QUALIFIERS: usize = 8;
const ROUNDS: u64 = 4;

/// A race other than the first costs as much as so many passes.
const RACE_PASSES: u64 = 8;

/// The most runs in a splice. Twice as many are kept to choose from.
const POOL: usize = 12;

/// How many failed joins are remembered.
const FAILED_JOINS: usize = 12;

/// How many patches of gold in a row may fail to pay before no more are fetched.
const GOLD_PATIENCE: u32 = 4;

/// A pass starts this many ticks before the place at which it is to leave the run.
const RUN_UP: usize = 60;

/// A run that ties may take the lead though it ends up to so many pixels less far into the exit.
const DRIFT: f64 = 0.3;

pub(super) struct Optimiser<'a> {
    level: &'a Level,
    router: Router,
    best: &'a mut Best,
    /// The run that passes follow. One that only ties may replace it too, since a run that has drifted
    /// offers other gains.
    leader: FoundWin,
    /// Other runs, for splicing.
    pool: Vec<FoundWin>,
    /// The latest places at which a splice did not gain.
    failed_joins: Vec<Vec2>,
    /// What one pass that refines may spend.
    allowance: u64,
    /// The passes since the last that gained.
    in_vain: u64,
}

impl<'a> Optimiser<'a> {
    pub(super) fn new(
        level: &'a Level,
        router: Router,
        best: &'a mut Best,
        budget: u64,
    ) -> Optimiser<'a> {
        let leader = FoundWin::new(keys(&best.win.inputs[best.head..]), best.win.score);
        // What a short run or a large budget has to spare goes half into width and half into more passes.
        let (even, enough) = (
            budget / PASSES,
            REFINE_WIDTH * leader.keys.len().saturating_sub(best.tail).max(1) as u64,
        );
        let allowance = even.min(even.saturating_mul(enough).isqrt());
        Optimiser {
            level,
            router,
            best,
            leader,
            pool: Vec::new(),
            failed_joins: Vec::new(),
            allowance,
            in_vain: 0,
        }
    }

    /// Improves a user's run. `others` are worse runs, whose parts may be better.
    pub(super) fn improve(
        &mut self,
        search: &mut Search,
        others: &[&[Input]],
    ) -> Result<(), Spent> {
        // Only a pass that stays near the run can come back to a kept end.
        if self.best.tail > 0 {
            return self.refine_until_stale(search, PATIENCE);
        }
        self.router.learn(search, &self.leader.keys)?;
        self.splice_given(search, others)?;
        while self.improve_leader(search, |it, search, run| {
            it.reroute(search, run, it.allowance / 2, 2)
        })? {}
        self.fetch_gold(search)?;
        self.alternate(search, PATIENCE)
    }

    /// Improves a first win, which dawdles and may go the long way round.
    pub(super) fn shorten(&mut self, search: &mut Search) -> Result<(), Spent> {
        let (total, ticks) = (search.left(), self.free_ticks(&self.leader));
        self.router.learn(search, &self.leader.keys)?;
        for detour in [3, 1] {
            let allowance = (total / PASSES / 2).min(ROUTE_WIDTH * self.free_ticks(&self.leader));
            self.improve_leader(search, |it, search, run| {
                it.reroute(search, run, allowance, detour)
            })?;
        }
        // A short run needs no more than so many passes in its first race.
        let (patience, passes) = match self.level.wants_gold {
            true => (PATIENCE, 200),
            false => ((search.budget() / TRIES_FOR_PATIENCE).clamp(6, PATIENCE), 24),
        };
        self.race(search, (total / 2).min(passes * REFINE_WIDTH * ticks), true)?;
        self.fetch_gold(search)?;
        self.in_vain = 0;
        self.alternate(search, patience)
    }

    /// Refines the leader while that pays, and then looks for something new, and so on.
    fn alternate(&mut self, search: &mut Search, patience: u64) -> Result<(), Spent> {
        let mut races_after = search.spent();
        while self.in_vain < patience {
            self.refine_until_stale(search, 2)?;
            // The last of the budget would not be enough to refine anything new.
            let spare = search.left().saturating_sub(2 * self.allowance);
            let share = (RACE_PASSES * self.allowance).min(spare);
            if spare < self.allowance || self.take_shortcut(search)? {
                continue;
            } else if !self.pool.is_empty() && search.random.one_in(3) {
                self.splice(search)?;
            } else if search.spent() >= races_after
                && share >= 5 * self.allowance
                && self.in_vain >= 5
                && self.in_vain + 5 < patience
            {
                self.race(search, share, false)?;
                races_after = search.spent() + share;
            }
        }
        Ok(())
    }

    /// Refines the leader until so many passes in a row have gained nothing.
    fn refine_until_stale(&mut self, search: &mut Search, patience: u64) -> Result<(), Spent> {
        let mut in_vain = 0;
        while in_vain < patience {
            let is_late = search.random.one_in(2);
            let refine = |it: &Self, search: &mut Search, run: &FoundWin| {
                it.refine(search, run, it.allowance, is_late)
            };
            in_vain = if self.improve_leader(search, refine)? { 0 } else { in_vain + 1 };
        }
        Ok(())
    }

    /// Searches a part of the leader for a shortcut, and says whether that gained.
    fn take_shortcut(&mut self, search: &mut Search) -> Result<bool, Spent> {
        let (run, length) = (&self.leader.keys, search.random.pick(&[100, 200, 400]));
        let trace = Trace::new(self.level, search, run)?;
        let end = length / 2 + search.random.below(run.len());
        let ticks = end.saturating_sub(length).min(run.len() - 1)..end.min(run.len());
        let width = (self.allowance / length.min(run.len()) as u64).clamp(NARROWEST, WIDEST);
        self.in_vain += 1;
        let Some(found) =
            shortcut::find(self.level, (run, &trace), ticks, width, &self.failed_joins, search)?
        else {
            return Ok(false);
        };
        let splice =
            Splice::of_shortcut(Trace::new(self.level, search, &found.keys)?, trace, found.joint);
        self.follow(search, &splice, &found.keys)
    }

    /// Finds new routes, and improves the better half of them again and again. In the first race the
    /// leader is as rough as they are, and takes part.
    fn race(&mut self, search: &mut Search, share: u64, is_first: bool) -> Result<(), Spent> {
        let (heats, each_round) = (share / 2, share / 2 / ROUNDS);
        let width = (heats / self.free_ticks(&self.leader) / 8).clamp(3 * NARROWEST, ROUTE_WIDTH);
        let (mut entrants, end) =
            (Vec::from_iter(is_first.then(|| self.leader.clone())), search.spent() + heats);
        for _ in 0..ENTRANTS {
            let found = search.within(heats / 2, |search| self.new_route(search, width, is_first));
            if let Ok(Some(run)) = found {
                self.consider(search, &run);
                entrants.push(run);
            }
            if search.spent() >= end {
                break;
            }
        }
        for round in 0..ROUNDS {
            entrants.sort_by_key(|run| Reverse(run.merit(self.level.objective)));
            self.pool.extend(entrants.split_off(entrants.len().div_ceil(2).min(QUALIFIERS)));
            let allowance = each_round / entrants.len().max(1) as u64;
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
        while self.splice(search)? {}
        Ok(())
    }

    /// A run that differs from the leader: by a new plan, by another way round, or only in its moves.
    fn new_route(
        &mut self,
        search: &mut Search,
        width: u64,
        is_first: bool,
    ) -> Result<Option<FoundWin>, Spent> {
        let (leader, kind) = (self.leader.clone(), search.random.below(6));
        let (trace, allowance) =
            (Trace::new(self.level, search, &leader.keys)?, width * leader.keys.len() as u64);
        let is_plain = !self.level.wants_gold && self.level.switches.required.is_empty();
        let tick = search.random.below(leader.keys.len());
        match kind {
            // Random keys find ways that the lattice does not know.
            0 | 1 if is_plain && is_first => {
                let Ok(keys) = explore::find(self.level, search, 0) else { return Ok(None) };
                self.router.learn(search, &keys)?;
                let score = self.level.after(search, &keys)?.start.score();
                let run = FoundWin::new(keys, score);
                let run = self.reroute(search, &run, allowance, 3)?.unwrap_or(run);
                Ok(self.reroute(search, &run, allowance, 1)?.or(Some(run)))
            }
            0 => {
                let course =
                    Course::along(self.level, &trace, &trace.needed_presses(), trace.goal(), 2);
                search.spend(course.cost())?;
                let weights = Weights::coarse(&mut search.random);
                let pass =
                    Pass { is_rival: true, pace: &[], ..self.pass(&leader, &trace, 0, allowance) };
                pass.run(search, &course, weights)
            }
            2 => self.router.route(
                search,
                &[],
                &trace.path[tick..(tick + 12).min(trace.path.len())],
                width,
            ),
            3 if !is_plain => self.router.route(search, &leader.keys[..tick * 3 / 4], &[], width),
            _ => self.router.route(search, &[], &[], width),
        }
    }

    /// Splices the parts of the user's other runs into the leader.
    fn splice_given(&mut self, search: &mut Search, others: &[&[Input]]) -> Result<(), Spent> {
        for other in others {
            let run = keys(other.get(self.best.head..).unwrap_or_default());
            // After another opening than its own, a run is unlikely to win.
            let end = self.level.after(search, &run)?.start;
            if self.level.status(&end) == Status::Met && !run.is_empty() {
                self.router.learn(search, &run)?;
                self.pool.push(FoundWin::new(run, end.score()));
            }
        }
        let mut in_vain = 0;
        while in_vain < self.pool.len().min(3) {
            in_vain = if self.splice(search)? { 0 } else { in_vain + 1 };
        }
        Ok(())
    }

    /// A pass along the fastest parts of the leader and some of the pool. Says whether it gained.
    fn splice(&mut self, search: &mut Search) -> Result<bool, Spent> {
        let objective = self.level.objective;
        self.pool.sort_by_key(|run| Reverse(run.merit(objective)));
        self.pool.dedup_by(|a, b| a.keys == b.keys);
        self.pool.truncate(2 * POOL);
        // One join that cannot be made spoils a whole splice, so each has other runs.
        let (mut runs, mut others) = (vec![self.leader.clone()], self.pool.clone());
        for _ in 0..search.random.pick(&[2, 4, POOL]).min(others.len()) {
            runs.push(others.swap_remove(search.random.below(others.len())));
        }
        let traces = runs.iter().map(|run| Trace::new(self.level, search, &run.keys));
        let traces = traces.collect::<Result<Vec<_>, _>>()?;
        let Some(splice) = Splice::best(&traces, objective, &self.failed_joins, &mut search.random)
        else {
            return Ok(false);
        };
        self.follow(search, &splice, &runs[splice.first.0].keys)
    }

    /// Makes a run of a splice, which starts with the keys `first`, and refines that for as long as it is
    /// catching up with the leader. Says whether it gained.
    fn follow(
        &mut self,
        search: &mut Search,
        splice: &Splice,
        first: &[Keys],
    ) -> Result<bool, Spent> {
        let (Splice { trace, first: (_, join), joins }, weights) =
            (splice, Weights::fine(&mut search.random));
        let reference = Reference::new(trace, &trace.presses, weights.likeness);
        let from = join.saturating_sub(RUN_UP / 2).min(self.leader.keys.len() - 1);
        let pass = self.late_pass(&self.leader, trace, from, self.allowance);
        let found = Pass { is_rival: true, pace: &first[..*join], ..pass }
            .run(search, &reference, weights)?;
        let objective = self.level.objective;
        if found.as_ref().is_none_or(|run| run.merit(objective).0 <= self.leader.merit(objective).0)
        {
            self.failed_joins.insert(0, joins[search.random.below(joins.len())]);
            self.failed_joins.truncate(FAILED_JOINS);
        }
        let Some(mut run) = found else { return Ok(false) };
        let lag = |it: &Self, run: &FoundWin| it.leader.merit(objective).0 - run.merit(objective).0;
        let mut hope = 1 + run.keys.len() as i64 / 100;
        while (0..=hope).contains(&lag(self, &run)) && hope > 0 {
            let Some(found) = self.refine(search, &run, self.allowance, false)? else { break };
            hope = 2 * (lag(self, &run) - lag(self, &found));
            run = found;
        }
        let has_gained = self.consider(search, &run);
        self.pool.push(run);
        Ok(has_gained)
    }

    /// A pass that stays near a run, from its start or from a random tick.
    fn refine(
        &self,
        search: &mut Search,
        run: &FoundWin,
        allowance: u64,
        is_late: bool,
    ) -> Result<Option<FoundWin>, Spent> {
        let (trace, weights) =
            (Trace::new(self.level, search, &run.keys)?, Weights::fine(&mut search.random));
        // A switch that seems to be of no use may have shut an enemy in.
        let presses =
            if search.random.one_in(3) { trace.presses.clone() } else { trace.needed_presses() };
        let reference = Reference::new(&trace, &presses, weights.likeness);
        let from = if is_late { search.random.below(self.free_ticks(run) as usize) } else { 0 };
        self.late_pass(run, &trace, from, allowance).run(search, &reference, weights)
    }

    /// A pass that makes for a run's switches by any way. Leaving the run's path costs `detour` times
    /// as much as following it.
    fn reroute(
        &self,
        search: &mut Search,
        run: &FoundWin,
        allowance: u64,
        detour: u16,
    ) -> Result<Option<FoundWin>, Spent> {
        let trace = Trace::new(self.level, search, &run.keys)?;
        let course =
            Course::along(self.level, &trace, &trace.needed_presses(), trace.goal(), detour);
        let weights = Weights::coarse(&mut search.random);
        self.pass(run, &trace, 0, allowance).run(search, &course, weights)
    }

    /// For a high score, passes that leave the leader for gold that it lacks.
    fn fetch_gold(&mut self, search: &mut Search) -> Result<(), Spent> {
        let fetch = |it: &Self, search: &mut Search, run: &FoundWin| {
            let trace = Trace::new(it.level, search, &run.keys)?;
            let Some((presses, tick)) = trace.with_more_gold(&mut search.random) else {
                return Ok(None);
            };
            let course = Course::along(it.level, &trace, &presses, trace.goal(), 2);
            let weights = Weights::coarse(&mut search.random);
            it.pass(run, &trace, tick.saturating_sub(RUN_UP), it.allowance / 4)
                .run(search, &course, weights)
        };
        let (mut in_vain, is_wanted) = (0, self.level.objective == Objective::Score);
        while is_wanted && in_vain < GOLD_PATIENCE && search.left() > search.budget() / 4 {
            in_vain = if self.improve_leader(search, fetch)? { 0 } else { in_vain + 1 };
        }
        self.in_vain = 0;
        Ok(())
    }

    fn pass<'p>(&self, run: &'p FoundWin, trace: &'p Trace, from: usize, allowance: u64) -> Pass<'p>
    where
        'a: 'p,
    {
        let (level, tail, ticks) = (self.level, self.best.tail, self.free_ticks(run));
        let allowance = allowance.clamp(NARROWEST * ticks, WIDEST * ticks);
        Pass { level, run, pace: &run.keys, trace, from, tail, allowance, is_rival: false }
    }

    /// The same, but only as wide as a pass over the whole run would be.
    fn late_pass<'p>(
        &self,
        run: &'p FoundWin,
        trace: &'p Trace,
        from: usize,
        allowance: u64,
    ) -> Pass<'p>
    where
        'a: 'p,
    {
        let (pass, ticks) = (self.pass(run, trace, from, allowance), self.free_ticks(run));
        Pass { allowance: pass.allowance / ticks * (ticks - from as u64), ..pass }
    }

    /// How many of a run's inputs may change.
    fn free_ticks(&self, run: &FoundWin) -> u64 {
        run.keys.len().saturating_sub(self.best.tail).max(1) as u64
    }

    /// Makes a pass over the leader, and says whether it gained.
    fn improve_leader(
        &mut self,
        search: &mut Search,
        pass: impl FnOnce(&Self, &mut Search, &FoundWin) -> Result<Option<FoundWin>, Spent>,
    ) -> Result<bool, Spent> {
        self.in_vain += 1;
        let found = pass(self, search, &self.leader)?;
        Ok(found.is_some_and(|found| self.consider(search, &found)))
    }

    /// Makes a run the leader unless it is worse, and says whether it is better.
    fn consider(&mut self, search: &mut Search, found: &FoundWin) -> bool {
        let (objective, head) = (self.level.objective, self.best.head);
        let (merit, before) = (found.merit(objective).0, self.leader.merit(objective).0);
        if objective.merit((head + found.keys.len()) as u32, found.score) > self.best.merit() {
            let run = [&self.best.win.inputs[..head], &inputs(&found.keys)].concat();
            self.best.offer(search, &run);
        }
        if merit > before || (merit == before && found.gap < self.leader.gap + DRIFT) {
            self.leader = found.clone();
        }
        if merit > before {
            self.in_vain = 0;
        }
        merit > before
    }
}
