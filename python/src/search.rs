//! The solver, with threads and Ctrl-C.

use mapc_replay::Tape;
use mapc_solver::{Host, Job, Objective, Options, Verdict};
use mapc_vm::{Machine, Program};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{check_count, refusal};
use crate::interrupt::{Interrupt, interruptible};

const MOST_THREADS: usize = 1024;

/// A pool of so many threads, or of one for each core. One thread needs no pool.
pub(crate) fn pool(threads: Option<usize>) -> PyResult<Option<ThreadPool>> {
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

pub(crate) fn objective(name: &str) -> PyResult<Objective> {
    match name {
        "time" => Ok(Objective::Time),
        "score" => Ok(Objective::Score),
        _ => Err(PyValueError::new_err("the objective is \"time\" or \"score\"")),
    }
}

pub(crate) fn solve(
    py: Python,
    program: &Program,
    options: &Options,
    threads: Option<usize>,
) -> PyResult<Solution> {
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
    Ok(Solution { verdict, input: win.map(|win| win.text), ticks, score, reason, searched })
}

pub(crate) fn improve(
    py: Python,
    fresh: &Machine,
    run: &Tape,
    options: &Options,
    threads: Option<usize>,
) -> PyResult<Improvement> {
    let pool = pool(threads)?;
    let improved = interruptible(py, |interrupt| {
        let inputs: Vec<_> = (0..run.len()).map(|tick| run.input(tick, fresh)).collect();
        mapc_solver::improve(fresh.program(), &inputs, options, &SearchHost { interrupt, pool })
    })?;
    let mapc_solver::Improvement { win, was_ticks, was_score, searched, .. } =
        improved.map_err(refusal)?;
    Ok(Improvement {
        input: win.text,
        ticks: win.ticks,
        score: win.score,
        was_ticks,
        was_score,
        searched,
    })
}

/// What Level.solve() found.
#[pyclass(frozen, get_all, module = "mapc")]
pub(crate) struct Solution {
    /// "solved", "impossible" or "unknown".
    verdict: &'static str,
    /// The text of an input file that wins, if it is solved.
    input: Option<String>,
    /// That win's ticks.
    ticks: Option<u32>,
    /// That win's score.
    score: Option<u32>,
    /// Why it is impossible, or how far the search got.
    reason: Option<String>,
    /// The ticks that were tried.
    searched: u64,
}

#[pymethods]
impl Solution {
    fn __repr__(&self) -> String {
        match (self.ticks, &self.reason) {
            (Some(ticks), _) => format!("<mapc.Solution solved in {ticks} ticks>"),
            (_, reason) => {
                format!("<mapc.Solution {}: {}>", self.verdict, reason.as_deref().unwrap_or(""))
            }
        }
    }
}

/// What Level.improve() found. It is never worse than the run that it started from.
#[pyclass(frozen, get_all, module = "mapc")]
pub(crate) struct Improvement {
    /// The text of an input file that wins.
    input: String,
    /// Its ticks.
    ticks: u32,
    /// Its score.
    score: u32,
    /// The ticks of the run that it started from.
    was_ticks: u32,
    /// That run's score.
    was_score: u32,
    /// The ticks that were tried.
    searched: u64,
}

#[pymethods]
impl Improvement {
    fn __repr__(&self) -> String {
        let Improvement { ticks, score, was_ticks, was_score, .. } = self;
        format!(
            "<mapc.Improvement from {was_ticks} to {ticks} ticks, and from {was_score} to {score} points>"
        )
    }
}
