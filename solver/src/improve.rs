//! Making a run better.

use std::cmp::Reverse;

use mapc_vm::spec::KnownRules;
use mapc_vm::{Input, Machine, Program};

use crate::goal::Terms;
use crate::search::Search;
use crate::solve::{Request, answer};
use crate::win::Best;
use crate::{Goal, GoalError, Host, Options, Verdict, Win, cave, platform};

const USUAL_BUDGET: u64 = 20_000_000;

/// What [`improve`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Improvement {
    /// The best run: the one given, up to its win, unless a better was found.
    pub win: Win,
    /// The ticks of the run that was given.
    pub was_ticks: u32,
    /// Its score.
    pub was_score: u32,
    /// Whether it met the goal.
    pub was_met: bool,
    /// How much of the budget was spent.
    pub searched: u64,
}

/// Why a run cannot be improved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The level is a dungeon.
    #[error("only runs of N levels and caves can be improved; solve a dungeon for a walkthrough")]
    OtherGame,
    /// The run does not win. This says how it ends.
    #[error("only a win can be improved, and this run ends: {0}")]
    NoWin(String),
    /// The goal makes no sense in the level.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The run wins but does not meet the goal, and no run was found that does.
    #[error("no run was found that meets the goal: {reason}")]
    #[non_exhaustive]
    Unmet {
        /// How far the search got, or the proof that there is none.
        reason: String,
        /// Whether it is that proof.
        is_impossible: bool,
        /// How much of the budget was spent.
        searched: u64,
    },
    /// [`Options::from`] and [`Options::to`] leave nothing to change.
    #[error("nothing is left to change: tick {from} is not before tick {end}, where {reason}")]
    #[non_exhaustive]
    EmptyRange {
        /// The first tick that may change.
        from: u32,
        /// The first that may not.
        end: u32,
        /// What ends the range there.
        reason: &'static str,
    },
}

/// Searches for a better win than `run`, which has an input for each tick.
///
/// If `run` meets the goal, the result is never worse. If it only wins, the result is a run that meets
/// the goal. What is new in it can be given on a keyboard.
pub fn improve(
    program: &Program,
    run: &[Input],
    options: &Options,
    host: &dyn Host,
) -> Result<Improvement, Error> {
    improve_all(program, &[run], options, host)
}

/// The same from the best of several runs, into which the faster parts of the others are spliced.
/// If none wins, the error is about the first.
pub fn improve_all(
    program: &Program,
    runs: &[&[Input]],
    options: &Options,
    host: &dyn Host,
) -> Result<Improvement, Error> {
    let improve = match program.rules().known() {
        KnownRules::Cave => cave::improve,
        KnownRules::Platform => platform::improve,
        KnownRules::Dungeon => return Err(Error::OtherGame),
    };
    let (terms, objective) = (Terms::new(&options.goal, program)?, options.objective);
    let ranked = |terms: &Terms| {
        let mut wins: Vec<Win> =
            runs.iter().filter_map(|run| Win::of_given(program, terms, run)).collect();
        wins.sort_by_key(|win| Reverse(objective.merit(win.ticks, win.score)));
        wins.dedup();
        wins
    };
    let mut wins = ranked(&terms);
    let is_met = !wins.is_empty();
    if !is_met {
        wins = ranked(&Terms::new(&Goal::default(), program)?);
    }
    let Some(given) = wins.first().cloned() else {
        let mut end = Machine::new(program);
        end.play(runs.first().copied().unwrap_or_default());
        return Err(Error::NoWin(mapc_replay::describe(&end)));
    };
    let (was_ticks, was_score) = (given.ticks, given.score);
    let to = options.to.filter(|&to| to < was_ticks);
    let has_arrived = is_met && options.goal.reach.is_some();
    let last = if has_arrived { "the run reaches its place" } else { "the run ends" };
    let (end, reason) = to.map_or((was_ticks, last), |to| (to, "the kept part starts"));
    if options.from >= end {
        return Err(Error::EmptyRange { from: options.from, end, reason });
    }

    let budget = options.budget.unwrap_or(USUAL_BUDGET);
    let search = &mut Search::new(program, &terms, budget, options.seed, host);
    let (head, tail) = (options.from as usize, (was_ticks - end) as usize);
    let runs: Vec<&[Input]> = wins.iter().map(|win| &win.inputs[..]).collect();
    let win = if is_met {
        let mut best = Best { win: given, objective, head, tail };
        improve(search, &mut best, &runs[1..]);
        best.win
    } else if tail > 0 {
        let reason = "a run whose end is kept must meet the goal from the start".into();
        return Err(GoalError(reason).into());
    } else {
        let request = Request {
            opening: &given.inputs[..head],
            objective,
            hints: &runs,
            ..Request::default()
        };
        let verdict = answer(search, request).verdict;
        let is_impossible = matches!(verdict, Verdict::Impossible(_));
        match verdict {
            Verdict::Solved(win) => win,
            Verdict::Impossible(reason) | Verdict::Unknown(reason) => {
                return Err(Error::Unmet { reason, is_impossible, searched: search.spent() });
            }
        }
    };
    Ok(Improvement { win, was_ticks, was_score, was_met: is_met, searched: search.spent() })
}
