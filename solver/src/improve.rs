//! Making a run better.

use mapc_vm::platform::Keys;
use mapc_vm::spec::KnownRules;
use mapc_vm::{Input, Machine, Program, Rules};

use crate::search::Search;
use crate::win::{Best, has_won};
use crate::{Host, Options, Win, cave, platform};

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

/// Searches for a better win near `run`, which has an input for each tick and must win.
///
/// The result is never worse than `run`, and what is new in it can be given on a keyboard.
pub fn improve(
    program: &Program,
    run: &[Input],
    options: &Options,
    host: &dyn Host,
) -> Result<Improvement, Error> {
    let improve = match program.rules().known() {
        KnownRules::Cave => cave::improve,
        KnownRules::Platform => platform::improve,
        KnownRules::Dungeon => return Err(Error::OtherGame),
    };
    let start = Machine::new(program);
    // Many demos in the archives end one tick before their win.
    let last = (program.rules() == Rules::Platform).then_some(Input::Platform(Keys::NONE));
    let given =
        Win::replay(program, &[run, last.as_slice()].concat(), has_won).ok_or_else(|| {
            let mut end = start.clone();
            end.play(run);
            Error::NoWin(mapc_replay::describe(&end))
        })?;
    let (was_ticks, was_score) = (given.ticks, given.score);
    let to = options.to.filter(|&to| to < was_ticks);
    let (end, reason) = to.map_or((was_ticks, "the run ends"), |to| (to, "the kept part starts"));
    if options.from >= end {
        return Err(Error::EmptyRange { from: options.from, end, reason });
    }

    let mut search = Search::new(start, options.budget.unwrap_or(USUAL_BUDGET), options.seed, host);
    let (head, tail) = (options.from as usize, (was_ticks - end) as usize);
    let mut best = Best { win: given, objective: options.objective, head, tail };
    improve(&mut search, &mut best);
    Ok(Improvement { win: best.win, was_ticks, was_score, searched: search.spent() })
}
