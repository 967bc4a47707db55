//! Many searches of one level, on one budget and behind one progress bar.

use mapc_vm::Program;

use crate::goal::Terms;
use crate::random::Random;
use crate::search::Search;
use crate::solve::{Request, answer};
use crate::{Answer, Host, Job};

/// What setting up a search counts as, so that many which end at once still use the budget up.
const LEAST_COST: u64 = 1_000;

pub(super) struct Inquiry<'a> {
    pub(super) program: &'a Program,
    pub(super) random: Random,
    host: &'a dyn Host,
    spent: u64,
    ceiling: u64,
}

impl<'a> Inquiry<'a> {
    /// It may spend nothing until it is [granted](Inquiry::grant) some ticks.
    pub(super) fn new(program: &'a Program, seed: u64, host: &'a dyn Host) -> Inquiry<'a> {
        Inquiry { program, random: Random::new(seed), host, spent: 0, ceiling: 0 }
    }

    /// Sets what may be spent from now on.
    pub(super) fn grant(&mut self, ticks: u64) {
        self.ceiling = self.spent.saturating_add(ticks);
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn left(&self) -> u64 {
        if self.is_cancelled() { 0 } else { self.ceiling - self.spent }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.host.is_cancelled()
    }

    /// Searches for a run that meets some terms, for at most `ticks`.
    pub(super) fn ask(&mut self, terms: &Terms, ticks: u64, request: Request) -> Answer {
        self.search(terms, ticks, |search| answer(search, request))
    }

    /// Runs any search, with a seed of its own.
    pub(super) fn search<T>(
        &mut self,
        terms: &Terms,
        ticks: u64,
        work: impl FnOnce(&mut Search) -> T,
    ) -> T {
        let host = Part { host: self.host, before: self.spent };
        let (budget, seed) = (ticks.min(self.left()), self.random.bits());
        let mut search = Search::new(self.program, terms, budget, seed, &host);
        let result = work(&mut search);
        self.spent += search.spent().max(LEAST_COST).min(self.ceiling - self.spent);
        result
    }
}

/// The host of one of the searches. Their wins answer different questions, so it passes none on.
struct Part<'a> {
    host: &'a dyn Host,
    before: u64,
}

impl Host for Part<'_> {
    fn progress(&self, searched: u64) {
        self.host.progress(self.before + searched);
    }

    fn is_cancelled(&self) -> bool {
        self.host.is_cancelled()
    }

    fn run_all(&self, jobs: &mut [Job]) {
        self.host.run_all(jobs);
    }
}
