//! The desktop's side of a search, for `solve` and `improve`: threads, the budget and Ctrl-C.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mapc::console::{Failure, Result};
use mapc_solver::{Host, Job, Win};
use rayon::prelude::*;

use crate::cli::args::jobs;

/// The exit status of a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// How often the progress is redrawn.
const REDRAW: Duration = Duration::from_millis(100);

/// The reason for a level that Ctrl-C came before. A table only counts these, since a row for each
/// would scroll away what was found.
pub(crate) const NOT_STARTED: &str = "interrupted before its turn";

/// What all the searches of a command share.
#[derive(Default)]
pub(crate) struct Jobs {
    is_cancelled: AtomicBool,
    /// Every task has been started, so a thread that is free may help with another's.
    is_draining: AtomicBool,
    searched: AtomicU64,
    /// The ticks and the score of the latest win.
    latest: Mutex<Option<(u32, u32)>>,
}

/// What [`Jobs::run`] tells the main thread.
pub(crate) enum News<R> {
    /// The result of the next task in order.
    Done(R),
    Progress {
        searched: u64,
        latest: Option<(u32, u32)>,
    },
}

impl Jobs {
    /// The first Ctrl-C cancels the searches, and a second ends the process.
    pub(crate) fn until_ctrl_c() -> Arc<Jobs> {
        let jobs = Arc::new(Jobs::default());
        let shared = Arc::clone(&jobs);
        // Where no handler can be set, Ctrl-C simply keeps its usual meaning.
        let _ = ctrlc::set_handler(move || {
            if shared.is_cancelled.swap(true, Relaxed) {
                std::process::exit(INTERRUPTED);
            }
        });
        jobs
    }

    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Ends the process if it was cancelled. This comes last, when all that was found is written.
    pub(crate) fn exit_if_cancelled(&self) {
        if self.is_cancelled.load(Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    }

    /// Works on the tasks side by side. Each is made only when a thread is free for it.
    pub(crate) fn run<T, R: Send>(
        &self,
        wanted: Option<NonZeroUsize>,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &dyn Host) -> R + Sync,
        mut hear: impl FnMut(News<R>),
    ) -> Result {
        let start = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        // The answers do not depend on the number of threads, so one is enough.
        let pool = start(jobs(wanted)).or_else(|_| start(1));
        let pool = pool.map_err(|error| Failure::Input(format!("cannot start a job: {error}")))?;
        let (tasks, work) = (&Mutex::new(tasks.enumerate()), &work);
        let (sender, finished) = mpsc::channel();
        pool.in_place_scope(|scope| {
            for sender in std::iter::repeat_n(sender, pool.current_num_threads()) {
                scope.spawn(move |_| {
                    let next = || tasks.lock().ok()?.next();
                    while let Some((index, task)) = next() {
                        let host = JobHost { jobs: self, searched: Cell::new(0) };
                        let _ = sender.send((index, work(task, &host)));
                    }
                    self.is_draining.store(true, Relaxed);
                });
            }

            let (mut early, mut due) = (BTreeMap::new(), 0);
            loop {
                match finished.recv_timeout(REDRAW) {
                    Ok(result) => early.extend([result]),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                while let Some(result) = early.remove(&due) {
                    hear(News::Done(result));
                    due += 1;
                }
                let latest = self.latest.lock().ok().and_then(|latest| *latest);
                hear(News::Progress { searched: self.searched.load(Relaxed), latest });
            }
        })
    }
}

/// The host of one level's search.
struct JobHost<'a> {
    jobs: &'a Jobs,
    searched: Cell<u64>,
}

impl Host for JobHost<'_> {
    fn progress(&self, searched: u64) {
        self.jobs.searched.fetch_add(searched - self.searched.replace(searched), Relaxed);
    }

    fn found(&self, win: &Win) {
        if let Ok(mut latest) = self.jobs.latest.lock() {
            *latest = Some((win.ticks, win.score));
        }
    }

    fn is_cancelled(&self) -> bool {
        self.jobs.is_cancelled.load(Relaxed)
    }

    fn run_all(&self, jobs: &mut [Job]) {
        if self.jobs.is_draining.load(Relaxed) {
            jobs.par_iter_mut().for_each(|job| job());
        } else {
            jobs.iter_mut().for_each(|job| job());
        }
    }
}

/// Parses a budget: a count, with `_` between its digits or with `k`, `M` or `G` after them.
pub(crate) fn ticks(text: &str) -> std::result::Result<u64, &'static str> {
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['g', 'G'], 1_000_000_000)];
    let scaled = units.iter().find_map(|&(marks, unit)| Some((text.strip_suffix(marks)?, unit)));
    let (digits, unit) = scaled.unwrap_or((text, 1));
    let count = digits.replace('_', "").parse::<u64>().ok();
    count
        .and_then(|count| count.checked_mul(unit))
        .ok_or("give a whole number, such as 500000 or 20M")
}
