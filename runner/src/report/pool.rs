//! Tasks on all cores, with their results in order.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use mapc_host::console::{Failure, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often the listener is called while it waits for a result.
const PULSE: Duration = Duration::from_millis(100);

pub(crate) struct Pool {
    threads: ThreadPool,
    /// Every task has been started, so a thread that is free may help with another's.
    is_draining: AtomicBool,
}

impl Pool {
    pub(crate) fn new(jobs: Option<NonZeroUsize>) -> Result<Pool> {
        let start = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
        // No result depends on the number of threads, so one is enough.
        let threads = start(mapc_host::threads(jobs)).or_else(|_| start(1));
        let threads =
            threads.map_err(|error| Failure::Input(format!("cannot start a job: {error}")))?;
        Ok(Pool { threads, is_draining: AtomicBool::new(false) })
    }

    /// Works on the tasks side by side. Each is made only when a thread is free for it, and no thread
    /// gets more than `lead` results ahead of the listener, which bounds the memory. A thread keeps one
    /// `Scratch` from task to task. `hear` is given each result in order, and `None` now and then.
    pub(crate) fn run<Task, Scratch: Default, Done: Send>(
        &self,
        tasks: impl Iterator<Item = Task> + Send,
        lead: usize,
        work: impl Fn(Task, &mut Scratch) -> Done + Sync,
        mut hear: impl FnMut(Option<Done>) -> ControlFlow<()>,
    ) {
        let count = self.threads.current_num_threads();
        // Each task has a channel of its own, and those queue up in the order of the tasks.
        let (queue, results) = mpsc::sync_channel(lead * count);
        let (tasks, work) = (&Mutex::new(tasks.fuse()), &work);
        self.threads.in_place_scope(move |scope| {
            for queue in std::iter::repeat_n(queue, count) {
                scope.spawn(move |_| {
                    let next = || {
                        let mut tasks = tasks.lock().ok()?;
                        let (task, (sender, result)) = (tasks.next()?, mpsc::sync_channel(1));
                        queue.send(result).ok().map(|()| (task, sender))
                    };
                    let mut scratch = Scratch::default();
                    while let Some((task, sender)) = next() {
                        let _ = sender.send(work(task, &mut scratch));
                    }
                    self.is_draining.store(true, Relaxed);
                });
            }
            let _ = results.into_iter().try_for_each(|result| {
                loop {
                    match result.recv_timeout(PULSE) {
                        Err(RecvTimeoutError::Timeout) => hear(None)?,
                        done => return hear(done.ok()),
                    }
                }
            });
        });
    }

    /// Calls the jobs of one task, with the help of any threads that have run out of tasks.
    pub(crate) fn run_all(&self, jobs: &mut [impl FnMut() + Send]) {
        match self.is_draining.load(Relaxed) {
            true => jobs.par_iter_mut().for_each(|job| job()),
            false => jobs.iter_mut().for_each(|job| job()),
        }
    }
}
