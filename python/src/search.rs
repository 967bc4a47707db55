//! The solver, with threads and Ctrl-C.

use mapc_replay::Tape;
use mapc_solver::{Error, Host, Job, Options, Verdict};
use mapc_vm::{Machine, Program};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{InputError, check_count, refusal};
use crate::interrupt::{Interrupt, interruptible};
use crate::record;

const MOST_THREADS: usize = 1024;

/// A pool of so many threads, or of one for each core. One thread needs no pool.
pub(crate) fn pool(threads: Option<i64>) -> PyResult<Option<ThreadPool>> {
    let threads =
        threads.map(|threads| check_count("threads", threads, MOST_THREADS)).transpose()?;
    let build = || ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    (threads != Some(1))
        .then(build)
        .transpose()
        .map_err(|error| PyOSError::new_err(error.to_string()))
}

struct SearchHost<'a> {
    interrupt: &'a Interrupt,
    pool: Option<ThreadPool>,
}

impl Host for SearchHost<'_> {
    fn is_cancelled(&self) -> bool {
        self.interrupt.is_raised()
    }

    fn run_all(&self, jobs: &mut [Job]) {
        match &self.pool {
            Some(pool) => pool.install(|| jobs.par_iter_mut().for_each(|job| job())),
            None => ().run_all(jobs),
        }
    }
}

pub(crate) fn solve<'py>(
    py: Python<'py>,
    program: &Program,
    options: &Options,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let pool = pool(threads)?;
    let answer = interruptible(py, |interrupt| {
        mapc_solver::solve(program, options, &SearchHost { interrupt, pool })
    })?;
    let (verdict, searched) = (answer.verdict.name(), answer.searched);
    let (win, reason) = match answer.verdict {
        Verdict::Solved(win) => (Some(win), None),
        Verdict::Impossible(reason) | Verdict::Unknown(reason) => (None, Some(reason)),
    };
    let (ticks, score) = win.as_ref().map(|win| (win.ticks, win.score)).unzip();
    record(py, "Solution")?.call1((
        verdict,
        win.map(|win| win.text),
        ticks,
        score,
        reason,
        searched,
    ))
}

pub(crate) fn improve<'py>(
    py: Python<'py>,
    fresh: &Machine,
    run: &Tape,
    options: &Options,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let pool = pool(threads)?;
    let improved = interruptible(py, |interrupt| {
        mapc_solver::improve(
            fresh.program(),
            &run.inputs(fresh),
            options,
            &SearchHost { interrupt, pool },
        )
    })?;
    let mapc_solver::Improvement { win, was_ticks, was_score, searched, .. } =
        improved.map_err(|error| match error {
            Error::NoWin(_) => InputError::new_err(error.to_string()),
            _ => refusal(error),
        })?;
    record(py, "Improvement")?
        .call1((win.text, win.ticks, win.score, was_ticks, was_score, searched))
}
