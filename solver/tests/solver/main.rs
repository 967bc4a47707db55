//! What `solve` makes of each game, and what `improve` promises.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod cave;
mod dungeon;
mod goal;
mod improve;
mod platform;
mod review;

use mapc_solver::{Answer, Options, Verdict, Win};
use mapc_vm::Program;

fn solve(program: &Program, budget: impl Into<Option<u64>>) -> Answer {
    let mut options = Options::default();
    options.budget = budget.into();
    mapc_solver::solve(program, &options, &())
}

#[track_caller]
fn win(verdict: Verdict) -> Win {
    let Verdict::Solved(win) = verdict else { panic!("{verdict:?}") };
    win
}

/// Why a level is impossible.
#[track_caller]
fn proof(verdict: Verdict) -> String {
    let Verdict::Impossible(reason) = verdict else { panic!("{verdict:?}") };
    reason
}
