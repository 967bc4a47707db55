//! What a strategy may spend: ticks, memory and random numbers.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use mapc_spec::Program;
use mapc_vm::{Input, Machine};

use super::random::Random;

/// The bytes that a strategy may hold. The rest of a job's gigabyte is for the level, for
/// collections that double, and for the allocator.
pub(super) const MEMORY: usize = 384 << 20;

/// The ticks between two reports to the [`Watch`].
const REPORT_EVERY: u64 = 1 << 10;

/// All that an answer depends on, apart from the level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) budget: u64,
    pub(super) seed: u64,
}

/// How the searches of a command are followed and stopped from outside.
#[derive(Debug, Default)]
pub(super) struct Watch {
    pub(super) is_cancelled: AtomicBool,
    /// Roughly the ticks that all of them have simulated.
    pub(super) ticks: AtomicU64,
}

/// The budget is used up, or the search has been cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

/// The search of one level.
pub(super) struct Search<'a> {
    pub(super) random: Random,
    start: Machine,
    budget: u64,
    /// Where `spent` must stop for now: the budget, or less inside [`Search::within`].
    ceiling: u64,
    spent: u64,
    watch: &'a Watch,
}

impl<'a> Search<'a> {
    pub(super) fn new(program: &Program, limits: Limits, watch: &'a Watch) -> Search<'a> {
        let Limits { budget, seed } = limits;
        let (random, start) = (Random::new(seed), Machine::new(program));
        Search { random, start, budget, ceiling: budget, spent: 0, watch }
    }

    /// The level before its first tick.
    pub(super) fn start(&self) -> &Machine {
        &self.start
    }

    /// Plays a tick and pays for it.
    #[inline]
    pub(super) fn tick(
        &mut self,
        machine: &mut Machine,
        input: impl Into<Input>,
    ) -> Result<(), Spent> {
        if self.is_cancelled() {
            return Err(Spent);
        }
        self.charge()?;
        machine.tick(input);
        Ok(())
    }

    /// Pays for a tick even after a cancellation, so that what was found can still be confirmed.
    #[inline]
    pub(super) fn charge(&mut self) -> Result<(), Spent> {
        if self.spent >= self.ceiling {
            return Err(Spent);
        }
        self.spent += 1;
        if self.spent.is_multiple_of(REPORT_EVERY) {
            self.watch.ticks.fetch_add(REPORT_EVERY, Relaxed);
        }
        Ok(())
    }

    /// Runs a part of the search that may spend at most `ticks`.
    pub(super) fn within<T>(&mut self, ticks: u64, part: impl FnOnce(&mut Search) -> T) -> T {
        let ceiling = self.ceiling;
        self.ceiling = ceiling.min(self.spent.saturating_add(ticks));
        let result = part(self);
        self.ceiling = ceiling;
        result
    }

    /// For work that takes long without a tick.
    #[inline]
    pub(super) fn is_cancelled(&self) -> bool {
        self.watch.is_cancelled.load(Relaxed)
    }

    pub(super) fn budget(&self) -> u64 {
        self.budget
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// The ticks that the present part of the search may still play.
    pub(super) fn left(&self) -> u64 {
        if self.is_cancelled() { 0 } else { self.ceiling - self.spent }
    }

    /// How many forks of this level fit in [`MEMORY`], each with `extra` bytes beside it.
    pub(super) fn room_for_forks(&self, extra: usize) -> usize {
        (MEMORY / (self.start.fork_size() + extra)).max(2)
    }
}
