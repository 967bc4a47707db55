//! What a search may spend: ticks, memory, random numbers and the host's threads.

use mapc_vm::{Input, Machine, Program};

use crate::goal::Terms;
use crate::play::{Play, Status};
use crate::random::Random;
use crate::{Host, Job};

/// The bytes that a search may hold. The rest of a job's gigabyte is for the level, for
/// collections that double, and for the allocator.
pub(crate) const MEMORY: usize = 256 << 20;

/// The ticks between two reports to the host.
const REPORT_EVERY: u64 = 1 << 10;

/// The budget is used up, or the search has been cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

/// The search of one level. Each game pays here for every tick that it tries, and draws only on
/// these random numbers, so that its answer is the same everywhere.
pub(crate) struct Search<'a> {
    pub(crate) random: Random,
    pub(crate) host: &'a dyn Host,
    pub(crate) terms: &'a Terms,
    start: Play,
    budget: u64,
    /// Where `spent` must stop for now: the budget, or less inside [`Search::within`].
    ceiling: u64,
    spent: u64,
    next_report: u64,
    is_cancelled: bool,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        program: &Program,
        terms: &'a Terms,
        budget: u64,
        seed: u64,
        host: &'a dyn Host,
    ) -> Search<'a> {
        Search {
            random: Random::new(seed),
            host,
            terms,
            start: Play::for_search(program, terms),
            budget,
            ceiling: budget,
            spent: 0,
            next_report: REPORT_EVERY,
            is_cancelled: host.is_cancelled(),
        }
    }

    /// The level before its first tick.
    pub(crate) fn start(&self) -> &Machine {
        &self.start.machine
    }

    /// The same, to be played against the goal.
    pub(crate) fn fresh(&self) -> Play {
        self.start.clone()
    }

    /// Plays a tick against the goal, and pays for it.
    #[inline]
    pub(crate) fn play(&mut self, play: &mut Play, input: Input) -> Result<Status, Spent> {
        self.spend(1)?;
        play.tick(input);
        Ok(play.status())
    }

    /// Plays a tick and pays for it.
    #[inline]
    pub(crate) fn tick(
        &mut self,
        machine: &mut Machine,
        input: impl Into<Input>,
    ) -> Result<(), Spent> {
        self.spend(1)?;
        machine.tick(input);
        Ok(())
    }

    /// Pays for ticks that are about to be tried.
    #[inline]
    pub(crate) fn spend(&mut self, ticks: u64) -> Result<(), Spent> {
        if self.is_cancelled { Err(Spent) } else { self.charge(ticks) }
    }

    /// Pays even after a cancellation, so that what was found can still be confirmed.
    #[inline]
    pub(crate) fn charge(&mut self, ticks: u64) -> Result<(), Spent> {
        if ticks > self.ceiling - self.spent {
            return Err(Spent);
        }
        self.spent += ticks;
        if self.spent >= self.next_report {
            self.report();
        }
        Ok(())
    }

    #[cold]
    fn report(&mut self) {
        self.next_report = self.spent.saturating_add(REPORT_EVERY);
        self.host.progress(self.spent);
        self.is_cancelled |= self.host.is_cancelled();
    }

    /// Runs a part of the search that may spend at most `ticks`.
    pub(crate) fn within<T>(&mut self, ticks: u64, part: impl FnOnce(&mut Search) -> T) -> T {
        let ceiling = self.ceiling;
        self.ceiling = ceiling.min(self.spent.saturating_add(ticks));
        let result = part(self);
        self.ceiling = ceiling;
        result
    }

    /// Calls `work` on each item, on as many threads as the host has.
    pub(crate) fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        let work = &work;
        if let [only] = items {
            return work(only);
        }
        let jobs = items.iter_mut().map(|item| Box::new(move || work(item)) as Job);
        self.host.run_all(&mut jobs.collect::<Vec<_>>());
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    pub(crate) fn budget(&self) -> u64 {
        self.budget
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// The ticks that the present part of the search may still play.
    pub(crate) fn left(&self) -> u64 {
        if self.is_cancelled { 0 } else { self.ceiling - self.spent }
    }

    /// How many forks of this level fit in [`MEMORY`], each with `extra` bytes beside it.
    pub(crate) fn room_for_forks(&self, extra: usize) -> usize {
        (MEMORY / (self.start.fork_size() + extra)).max(2)
    }
}
