//! Threads to lend to the compiler.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

/// How many threads `--jobs` comes to: never more than there are cores.
pub fn threads(wanted: Option<NonZeroUsize>) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    wanted.map_or(cores, |wanted| cores.min(wanted.get()))
}

/// Calls each job once, on this thread and on more up to `threads`. Where the system refuses a thread,
/// the others do its share.
pub fn run_all(threads: usize, jobs: &mut [impl FnMut() + Send]) {
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    let queue = Mutex::new(jobs.iter_mut());
    let next = || queue.lock().ok()?.next();
    let work = || std::iter::from_fn(next).for_each(|job| job());
    thread::scope(|scope| {
        (0..helpers).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
}
