//! Searching a level from nothing.

use mapc_vm::spec::KnownRules;
use mapc_vm::{Input, Program, Rules};

use crate::play::Status;
use crate::search::Search;
use crate::{Goal, Host, Item, Objective, Options, Win, cave, dungeon, platform};

/// What [`solve`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the goal can be met.
    pub verdict: Verdict,
    /// How much of the budget that took.
    pub searched: u64,
    /// If the verdict is unknown, what the furthest run lacked of all that the goal asks it to touch.
    pub missed: Vec<Item>,
}

/// Whether a goal can be met. A reason is a clause, such as "the level has no exit".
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

    /// The proof, or how far the search got.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Verdict::Solved(_) => None,
            Verdict::Impossible(reason) | Verdict::Unknown(reason) => Some(reason),
        }
    }

    /// The run, if it is solved.
    pub fn win(&self) -> Option<&Win> {
        if let Verdict::Solved(win) = self { Some(win) } else { None }
    }
}

/// Why a game's search has no win to give.
pub(crate) enum Failure {
    Impossible(String),
    /// How far it got, in words and as the run that came furthest.
    Unknown(String, Vec<Input>),
}

impl Failure {
    pub(crate) fn unknown(reason: impl Into<String>) -> Failure {
        Failure::Unknown(reason.into(), Vec::new())
    }
}

/// What a game's search is to start from and aim at.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The first inputs, after which the goal is neither met nor failed.
    pub(crate) opening: &'a [Input],
    pub(crate) objective: Objective,
    /// Runs that do not meet the goal, but show ways through the level.
    pub(crate) hints: &'a [&'a [Input]],
    /// The most ticks that are spent on making the first win better.
    pub(crate) polish: u64,
    /// Whether a part of the budget goes to trying every input, which may prove that there is no win.
    pub(crate) seeks_proof: bool,
}

impl Request<'_> {
    /// The first run that is found, however it dawdles.
    pub(crate) fn rough() -> Self {
        Request { polish: 0, seeks_proof: false, ..Request::default() }
    }
}

impl Default for Request<'_> {
    fn default() -> Self {
        Request {
            opening: &[],
            objective: Objective::Time,
            hints: &[],
            polish: u64::MAX,
            seeks_proof: true,
        }
    }
}

/// Searches for a good run that meets the goal, or for a proof that there is none. Options that fail
/// their [check](Options::check) give the verdict unknown, with that error as the reason.
pub fn solve(program: &Program, options: &Options, host: &dyn Host) -> Answer {
    let terms = match options.terms(program) {
        Ok(terms) => terms,
        Err(error) => {
            return Answer { verdict: Verdict::Unknown(error.0), searched: 0, missed: Vec::new() };
        }
    };
    let is_plain = options.goal == Goal::default() && options.objective == Objective::Time;
    let usual = match program.rules() {
        Rules::Platform if is_plain => 10_000_000,
        Rules::Platform => 20_000_000,
        _ => 200_000_000,
    };
    let budget = options.budget.unwrap_or(usual);
    let request =
        Request { opening: &options.opening, objective: options.objective, ..Request::default() };
    answer(&mut Search::new(program, &terms, budget, options.seed, host), request)
}

pub(crate) fn answer(search: &mut Search, request: Request) -> Answer {
    let mut missed = Vec::new();
    let verdict = match find(search, request) {
        Ok(win) => Verdict::Solved(win),
        Err(Failure::Impossible(proof)) => Verdict::Impossible(proof),
        Err(Failure::Unknown(reason, furthest)) => {
            let end_of = |run: &[Input]| {
                let mut end = search.fresh();
                run.iter().for_each(|&input| end.tick(input));
                end
            };
            // A run that was given may lack less than any that the search has found.
            let own = end_of(if furthest.is_empty() { request.opening } else { &furthest });
            let given = request.hints.iter().filter(|run| run.starts_with(request.opening));
            let given = given.map(|run| end_of(run)).filter(|end| !end.is_spoilt && end.to_go > 0);
            let end = given.fold(own, |best, end| if end.to_go < best.to_go { end } else { best });
            missed.extend(end.missed());
            let interrupted = search.is_cancelled().then(|| "interrupted".into());
            let clauses = [interrupted, end.shortfall(search.terms), Some(reason)];
            let clauses: Vec<_> =
                clauses.into_iter().flatten().filter(|it| !it.is_empty()).collect();
            Verdict::Unknown(clauses.join("; "))
        }
    };
    Answer { verdict, searched: search.spent(), missed }
}

fn find(search: &mut Search, request: Request) -> Result<Win, Failure> {
    let mut play = search.fresh();
    for (&input, ticks) in request.opening.iter().zip(1..) {
        play.tick(input);
        match play.status() {
            Status::Running => {}
            Status::Met => return Win::confirm(search, &request.opening[..ticks], Win::replay),
            Status::Failed => {
                let end = mapc_replay::describe(&play.machine);
                let why =
                    play.shortfall(search.terms).map_or(String::new(), |it| format!("; {it}"));
                return Err(Failure::Impossible(format!(
                    "the kept inputs already fail: {end}{why}"
                )));
            }
        }
    }
    match search.start().program().rules().known() {
        KnownRules::Cave => cave::solve(search, request),
        KnownRules::Platform => platform::solve(search, request),
        KnownRules::Dungeon => dungeon::solve(search),
    }
}
