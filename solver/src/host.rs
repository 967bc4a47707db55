//! What a search asks of the program that runs it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Win;

/// A piece of work that shares nothing with the others of its batch. It is to be called once.
pub type Job<'a> = Box<dyn FnMut() + Send + 'a>;

/// Follows a search, stops it, and lends it threads. `()` is a host that does none of these.
///
/// Every method is called on the thread that started the search. Nothing that a host does changes
/// the answer, apart from cancelling.
pub trait Host {
    /// Hears how much of the budget is spent, about once in a thousand ticks.
    fn progress(&self, _searched: u64) {}

    /// Hears of each win that is better than all before it.
    fn found(&self, _win: &Win) {}

    /// Asked along with each [`progress`](Host::progress). A search that is cancelled soon returns
    /// the best that it has.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Calls each job once, in any order and on any threads, and returns when all are done.
    fn run_all(&self, jobs: &mut [Job]) {
        jobs.iter_mut().for_each(|job| job());
    }
}

impl Host for () {}

/// A flag that another thread sets to cancel the search.
impl Host for AtomicBool {
    fn is_cancelled(&self) -> bool {
        self.load(Relaxed)
    }
}
