//! Which passes the beam makes over a win. Many passes beat one wide one: each starts from what the
//! last has gained, and has a taste of its own.

use mapc_vm::Input;
use mapc_vm::platform::Keys;

use super::beam::Taste;
use super::course::Course;
use super::line::Line;
use super::pass::{Pass, Run};
use super::record::Record;
use super::{Level, explore, inputs};
use crate::Objective;
use crate::search::{Search, Spent};
use crate::win::Best;

/// About how many passes a budget is spent on.
const PASSES: u64 = 24;

/// How many passes in a row may gain nothing before `improve` gives up, and before `solve` does.
const IMPROVE_PATIENCE: u32 = 64;
const SOLVE_PATIENCE: u32 = 4;

/// The least that a pass spends for each tick of a run. A small budget is better spent on few passes.
const NARROWEST: u64 = 40;

/// The most that a pass spends for each tick of a run: any pass, and those of `solve` that straighten,
/// reroute and refine. More gains little, and an author is waiting for the answer to an easy level.
const WIDEST: u64 = 20_000;
const STRAIGHTEN_WIDTH: u64 = 400;
const REROUTE_WIDTH: u64 = 2_000;
const REFINE_WIDTH: u64 = 1_000;

/// How many more wins `solve` looks for, in case one goes a shorter way.
const OTHER_WINS: usize = 4;

/// How many patches of gold in a row may fail to pay before no more are fetched.
const GOLD_PATIENCE: u32 = 4;

/// A pass that fetches gold leaves the run this many ticks before it is nearest to that gold.
const RUN_UP: usize = 60;

/// Spends the budget on passes along the best run.
pub(super) fn improve(level: &Level, search: &mut Search, best: &mut Best) -> Result<(), Spent> {
    let mut passes = Passes::new(level, best);
    // What a short run or a large budget has to spare goes half into width and half into more passes.
    let (even, enough) = (search.left() / PASSES, passes.bounded(u64::MAX, REFINE_WIDTH));
    let allowance = even.min(even.saturating_mul(enough).isqrt());
    // Only a pass that stays near the run can come back to a kept end.
    if passes.best.tail == 0 {
        while passes.reroute(search, allowance / 2, 2)? {}
        let mut in_vain = 0;
        while passes.best.objective == Objective::Score
            && in_vain < GOLD_PATIENCE
            && search.left() > search.budget() / 4
        {
            in_vain = if passes.fetch_gold(search, allowance / 4)? { 0 } else { in_vain + 1 };
        }
    }
    passes.refine_until_stale(search, allowance, IMPROVE_PATIENCE)
}

/// Shortens a win that was found with random keys, which dawdles and may go the long way round.
pub(super) fn shorten(level: &Level, search: &mut Search, best: &mut Best) -> Result<(), Spent> {
    let (total, cost_of_a_win) = (search.left(), search.spent());
    let mut passes = Passes::new(level, best);

    // Up to a third goes into a few wins, each roughly straightened, of which the fastest is kept.
    let rough = total / PASSES / 2;
    passes.straighten(search, rough)?;
    for _ in 0..OTHER_WINS {
        let spare = search.left().saturating_sub(total / 3 * 2);
        if spare < cost_of_a_win + 2 * rough {
            break;
        }
        let Ok(keys) = search.within(spare, |search| explore::find(level, search)) else { break };
        let fastest = std::mem::replace(&mut passes.run, Run { keys, score: 0 });
        passes.straighten(search, rough)?;
        if fastest.keys.len() <= passes.run.keys.len() {
            passes.run = fastest;
        }
    }

    // Wide passes look for other ways, until two in a row gain less than a hundredth.
    let mut in_vain = 0;
    while in_vain < 2 && search.left() > total / 5 * 2 {
        let before = passes.run.keys.len();
        passes.reroute(search, passes.bounded(2 * total / PASSES, REROUTE_WIDTH), 1 + in_vain)?;
        in_vain = if passes.run.keys.len() + before / 100 < before { 0 } else { in_vain + 1 };
    }
    passes.refine_until_stale(search, passes.bounded(total / PASSES, REFINE_WIDTH), SOLVE_PATIENCE)
}

struct Passes<'a> {
    level: &'a Level,
    best: &'a mut Best,
    /// What the next pass follows. A run that only ties replaces it too, since a run that has
    /// drifted offers other gains.
    run: Run,
}

impl<'a> Passes<'a> {
    fn new(level: &'a Level, best: &'a mut Best) -> Passes<'a> {
        let keys =
            |input: &Input| if let Input::Platform(keys) = input { *keys } else { Keys::NONE };
        let run = Run { keys: best.win.inputs.iter().map(keys).collect(), score: best.win.score };
        Passes { level, best, run }
    }

    /// Two narrow passes: the first only drops the dawdling, and the second looks for other ways.
    fn straighten(&mut self, search: &mut Search, allowance: u64) -> Result<(), Spent> {
        for detour in [3, 1] {
            self.reroute(search, self.bounded(allowance, STRAIGHTEN_WIDTH), detour)?;
        }
        Ok(())
    }

    fn refine_until_stale(
        &mut self,
        search: &mut Search,
        allowance: u64,
        patience: u32,
    ) -> Result<(), Spent> {
        let mut in_vain = 0;
        while in_vain < patience {
            let starts_late = search.random.one_in(2);
            in_vain = if self.refine(search, allowance, starts_late)? { 0 } else { in_vain + 1 };
        }
        Ok(())
    }

    /// A pass that stays near the run, from its start or from a random tick. Says whether it gained.
    fn refine(
        &mut self,
        search: &mut Search,
        allowance: u64,
        is_late: bool,
    ) -> Result<bool, Spent> {
        let record = Record::new(&self.level.switches.all, search, &self.run.keys)?;
        // A switch that seems to be of no use may have shut an enemy in.
        let presses =
            if search.random.one_in(3) { record.presses.clone() } else { record.needed_presses() };
        let line = Line::new(&record, &presses, &mut search.random);
        let free = self.free_ticks();
        let skipped = if is_late { search.random.below(free) } else { 0 };
        let allowance = self.bounded(allowance, WIDEST) / free as u64 * (free - skipped) as u64;
        let taste = Taste::fine(&mut search.random);
        let found = self.pass(&record, skipped, allowance).run(search, &line, taste)?;
        Ok(self.take(search, found))
    }

    /// A pass that makes for the run's switches by any way. Leaving the run's path costs `detour`
    /// times as much as following it. Says whether it gained.
    fn reroute(&mut self, search: &mut Search, allowance: u64, detour: u16) -> Result<bool, Spent> {
        let record = Record::new(&self.level.switches.all, search, &self.run.keys)?;
        let course =
            Course::new(self.level, &record, &record.needed_presses(), record.goal(), detour);
        let taste = Taste::coarse(&mut search.random);
        let found =
            self.pass(&record, 0, self.bounded(allowance, WIDEST)).run(search, &course, taste)?;
        Ok(self.take(search, found))
    }

    /// A pass that leaves the run for some gold that it lacks. Says whether it gained.
    fn fetch_gold(&mut self, search: &mut Search, allowance: u64) -> Result<bool, Spent> {
        let record = Record::new(&self.level.switches.all, search, &self.run.keys)?;
        let Some((presses, tick)) = record.with_more_gold(&mut search.random) else {
            return Ok(false);
        };
        let course = Course::new(self.level, &record, &presses, record.goal(), 2);
        let skipped = tick.saturating_sub(self.best.head + RUN_UP);
        let taste = Taste::coarse(&mut search.random);
        let found = self
            .pass(&record, skipped, self.bounded(allowance, WIDEST))
            .run(search, &course, taste)?;
        Ok(self.take(search, found))
    }

    fn pass<'p>(&'p self, record: &'p Record, skipped: usize, allowance: u64) -> Pass<'p> {
        let Best { objective, head, tail, .. } = *self.best;
        let (level, pace) = (self.level, &self.run);
        Pass { level, pace, record, objective, from: head + skipped, tail, allowance }
    }

    /// How many of the run's inputs may change.
    fn free_ticks(&self) -> usize {
        self.run.keys.len().saturating_sub(self.best.head + self.best.tail).max(1)
    }

    /// An allowance that is neither too narrow, nor wider than `width`.
    fn bounded(&self, allowance: u64, width: u64) -> u64 {
        let ticks = self.free_ticks() as u64;
        allowance.clamp(NARROWEST * ticks, width * ticks)
    }

    /// Follows `found` from now on unless it is worse, and says whether it is better.
    fn take(&mut self, search: &mut Search, found: Option<Run>) -> bool {
        let Some(found) = found else { return false };
        let objective = self.best.objective;
        let (merit, before) = (found.merit(objective), self.run.merit(objective));
        if merit > self.best.merit() {
            self.best.offer(search, &inputs(&found.keys));
        }
        if merit.0 >= before.0 {
            self.run = found;
        }
        merit.0 > before.0
    }
}
