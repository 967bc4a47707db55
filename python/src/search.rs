//! The solver, with threads and Ctrl-C.

use mapc_collection::Playtest;
use mapc_replay::Tape;
use mapc_solver::{Error, Goal, Host, Job, Objective, Options, Point, Reach, Verdict};
use mapc_vm::{Machine, Program};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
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

/// The goal of some keywords. `reach` is `(x, y)` or `(x, y, radius)`.
pub(crate) fn goal(
    all_gold: bool,
    touch: Vec<Point>,
    avoid: Vec<Point>,
    reach: Option<Vec<f64>>,
) -> PyResult<Goal> {
    let reach = match reach.as_deref() {
        None => None,
        Some(&[x, y]) => Some(Reach { at: [x, y], radius: None }),
        Some(&[x, y, radius]) => Some(Reach { at: [x, y], radius: Some(radius) }),
        Some(_) => return Err(PyValueError::new_err("reach is (x, y) or (x, y, radius)")),
    };
    Ok(Goal { all_gold, touch, avoid, reach })
}

pub(crate) fn objective(name: &str) -> PyResult<Objective> {
    Objective::from_name(name)
        .ok_or_else(|| PyValueError::new_err("the objective is \"time\" or \"score\""))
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
    options.check(program).map_err(refusal)?;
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
    let (gold, gold_total) = win.as_ref().map(|win| (win.gold, win.gold_total)).unzip();
    let splits = PyTuple::new(py, win.iter().flat_map(|win| &win.splits).collect::<Vec<_>>())?;
    record(py, "Solution")?.call1((
        verdict,
        win.map(|win| win.text),
        ticks,
        score,
        reason,
        searched,
        gold,
        gold_total,
        splits,
    ))
}

pub(crate) fn review<'py>(
    py: Python<'py>,
    program: &Program,
    budget: u64,
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let pool = pool(threads)?;
    let playtest = interruptible(py, |interrupt| {
        Playtest::of(program, budget, seed, &SearchHost { interrupt, pool })
    })?;
    let fields = py.import("json")?.call_method1("loads", (mapc_media::json(&playtest),))?;
    // A level does not know where it stood.
    fields.del_item("level").and(fields.del_item("file"))?;
    record(py, "Review")?.call((), Some(fields.cast()?))
}

pub(crate) fn improve<'py>(
    py: Python<'py>,
    fresh: &Machine,
    runs: &[Tape],
    options: &Options,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyAny>> {
    let pool = pool(threads)?;
    let improved = interruptible(py, |interrupt| {
        let runs: Vec<_> = runs.iter().map(|run| run.inputs(fresh)).collect();
        mapc_solver::improve_all(
            fresh.program(),
            &runs.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            options,
            &SearchHost { interrupt, pool },
        )
    })?;
    let mapc_solver::Improvement { win, was_ticks, was_score, searched, .. } =
        improved.map_err(|error| match error {
            Error::NoWin(_) => InputError::new_err(error.to_string()),
            _ => refusal(error),
        })?;
    record(py, "Improvement")?.call1((
        win.text,
        win.ticks,
        win.score,
        was_ticks,
        was_score,
        searched,
        win.gold,
        win.gold_total,
        PyTuple::new(py, win.splits)?,
    ))
}
