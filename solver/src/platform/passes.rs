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

/// `improve` gives up after so many passes in a row have gained nothing.
const IMPROVE_PATIENCE: u32 = 64;

/// More ticks than this for each tick of a run gain no more than another pass would.
const MOST_PER_TICK: u64 = 20_000;

/// Spends the budget on passes along the best run.
pub(super) fn improve(level: &Level, search: &mut Search, best: &mut Best) {
    let mut passes = Passes::new(level, best);
    let allowance = search.left() / 24;
    let _ = (|| {
        if passes.best.tail == 0 {
            while passes.reroute(search, allowance / 4, 2)? {}
        }
        passes.refine_until_stale(search, allowance, IMPROVE_PATIENCE)
    })();
}

/// Shortens a win that was found with random keys, which dawdles and may go the long way round. So
/// a few other wins are found and straightened first, and only the fastest is refined.
pub(super) fn shorten(level: &Level, search: &mut Search, best: &mut Best) {
    let (total, cost_of_a_win) = (search.left(), search.spent());
    let mut passes = Passes::new(level, best);
    let rough = total / 100;
    let _ = (|| {
        passes.straighten(search, rough)?;
        let reserve = (total as f32 * 0.6) as u64;
        for _ in 0..8 {
            let spare = search.left().saturating_sub(reserve);
            if spare < cost_of_a_win + 3 * rough {
                break;
            }
            let Ok(keys) = search.within(spare, |search| explore::find(level, search)) else {
                break;
            };
            let fastest = std::mem::replace(&mut passes.run, Run { keys, score: 0 });
            passes.straighten(search, rough)?;
            if fastest.keys.len() <= passes.run.keys.len() {
                passes.run = fastest;
            }
        }
        for detour in [1, 2].into_iter().take(2) {
            passes.reroute(search, total / 20, detour)?;
        }
        let allowance = total / 24;
        passes.refine_until_stale(search, allowance, 5)
    })();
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

    fn straighten(&mut self, search: &mut Search, allowance: u64) -> Result<(), Spent> {
        let allowance = allowance.min(400 * self.run.keys.len() as u64);
        self.reroute(search, allowance, 3)?;
        self.reroute(search, allowance, 1)?;
        for _ in 0..1 {
            self.refine(search, allowance, false)?;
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
            let starts_late = search.random.below(100) < 50;
            in_vain = if self.refine(search, allowance, starts_late)? { 0 } else { in_vain + 1 };
        }
        Ok(())
    }

    /// A pass that stays near the run. Says whether it gained.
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
        let allowance = self.cap(allowance) / free as u64 * (free - skipped) as u64;
        let taste = Taste::fine(&mut search.random);
        let found = self.pass(&record, skipped, allowance).run(search, &line, taste)?;
        Ok(self.take(search, found))
    }

    /// A pass that makes for the run's switches by any way, and for more gold if that counts.
    /// Leaving the run's path costs `detour` times as much as following it. Says whether it gained.
    fn reroute(&mut self, search: &mut Search, allowance: u64, detour: u16) -> Result<bool, Spent> {
        let record = Record::new(&self.level.switches.all, search, &self.run.keys)?;
        let course = Course::new(self.level, &record, &record.needed_presses(), detour);
        let taste = Taste::coarse(&mut search.random);
        let found = self.pass(&record, 0, self.cap(allowance)).run(search, &course, taste)?;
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

    fn cap(&self, allowance: u64) -> u64 {
        allowance.min(MOST_PER_TICK * self.free_ticks() as u64)
    }

    fn take(&mut self, search: &mut Search, found: Option<Run>) -> bool {
        let Some(found) = found else { return false };
        let objective: Objective = self.best.objective;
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
