//! All that an answer depends on, apart from the level and the run.

use mapc_replay::Objective;
use mapc_vm::{Input, Program, Rules};

use crate::goal::{Goal, GoalError, Terms};

/// How to search.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The most ticks to try: each input that is tried for one tick counts one. By default
    /// [`improve`](crate::improve) has 20 million, and [`solve`](crate::solve) 10 million for N and
    /// 200 million otherwise.
    pub budget: Option<u64>,
    /// Another seed gives another search.
    pub seed: u64,
    /// What a run must do.
    pub goal: Goal,
    /// What makes one such run better than another.
    pub objective: Objective,
    /// The first inputs of `solve`'s answer, from which it goes on.
    pub opening: Vec<Input>,
    /// `improve` keeps the inputs before this tick, which counts from 0.
    pub from: u32,
    /// `improve` keeps the inputs from this tick on. They come sooner by the ticks that it saves.
    pub to: Option<u32>,
}

impl Options {
    /// Fails if the goal or the opening makes no sense in a level.
    pub fn check(&self, program: &Program) -> Result<(), GoalError> {
        self.terms(program).map(drop)
    }

    pub(crate) fn terms(&self, program: &Program) -> Result<Terms, GoalError> {
        if program.rules() == Rules::Dungeon && !self.opening.is_empty() {
            return Err(GoalError("only N levels and caves go on from a run".into()));
        }
        Terms::new(&self.goal, program)
    }
}
