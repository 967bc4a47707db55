//! Searching a level from nothing.

use mapc_vm::spec::KnownRules;
use mapc_vm::{Machine, Program, Rules};

use crate::search::Search;
use crate::{Host, Options, Win, cave, dungeon, platform};

/// What [`solve`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the level can be finished.
    pub verdict: Verdict,
    /// How much of the budget that took.
    pub searched: u64,
}

/// Whether a level can be finished. A reason is a clause, such as "the level has no exit".
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// It can, by this run. In a dungeon with no goal, the run enters every room.
    Solved(Win),
    /// The proof that it cannot.
    Impossible(String),
    /// Neither was found; this says how far the search got.
    Unknown(String),
}

impl Verdict {
    /// `solved`, `impossible` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Solved(_) => "solved",
            Verdict::Impossible(_) => "impossible",
            Verdict::Unknown(_) => "unknown",
        }
    }
}

/// Searches for a short win, or for a proof that there is none.
pub fn solve(program: &Program, options: &Options, host: &dyn Host) -> Answer {
    let usual = if program.rules() == Rules::Platform { 10_000_000 } else { 200_000_000 };
    let budget = options.budget.unwrap_or(usual);
    let mut search = Search::new(Machine::new(program), budget, options.seed, host);
    let verdict = match program.rules().known() {
        KnownRules::Cave => cave::solve(&mut search),
        KnownRules::Platform => platform::solve(&mut search),
        KnownRules::Dungeon => dungeon::solve(&mut search),
    };
    let verdict = match verdict {
        Verdict::Unknown(reason) if search.is_cancelled() => {
            Verdict::Unknown(format!("interrupted; {reason}"))
        }
        verdict => verdict,
    };
    Answer { verdict, searched: search.spent() }
}
