//! `maprun solve`: looks for a winning input, with nothing but the VM's public API.
//!
//! [`solve`] is the driver. It owns the budget and the verdict, and believes no win that it has not
//! replayed. Each game has a [`Strategy`], which only proposes.

mod answers;
mod cave;
mod command;
mod dungeon;
mod platform;
mod random;
mod report;
mod search;

use mapc_spec::Program;
use mapc_vm::{Input, Machine, Outcome, Rules, View};

use crate::input::Tape;
pub(crate) use command::{Solve, run};
use search::{Limits, Search, Watch};

/// Shortening gets at most one part in this many of the budget.
const SHORTENING_SHARE: u64 = 4;

/// How one game is searched. One is made for each level, so `shorten` can use what `find` learnt.
///
/// A strategy ticks only through [`Search::tick`], draws only on [`Search::random`] and never looks
/// at a clock, so that its answer is the same everywhere.
trait Strategy {
    /// Searches until it has a win or a proof, or the budget is spent.
    fn find(&mut self, search: &mut Search) -> Finding;

    /// Makes a win shorter, in place, until it sees no way to or its share of the budget is spent.
    fn shorten(&mut self, _search: &mut Search, _win: &mut Vec<Input>) {}

    /// Whether the level is done. It is asked of a fresh machine, and then after each of its ticks.
    fn judge(&self) -> Judge<'_> {
        Box::new(|machine| machine.outcome() == Outcome::Won)
    }
}

type Judge<'a> = Box<dyn FnMut(&Machine) -> bool + 'a>;

/// What a search came to. A reason is a clause for a table, such as "the level has no exit".
#[derive(Clone, Debug, PartialEq)]
enum Finding {
    /// An input for each tick from the start.
    Win(Vec<Input>),
    /// The proof that there is no win.
    Impossible(String),
    /// How far it got.
    Unknown(String),
}

/// A finding that has been checked.
enum Verdict {
    Solved(Replay),
    Impossible(String),
    Unknown(String),
}

/// A win that has been played on a fresh machine.
struct Replay {
    /// The text of an input file.
    text: String,
    ticks: usize,
}

/// The verdict on a level, and the ticks that it took.
struct Answer {
    verdict: Verdict,
    searched: u64,
}

fn solve(program: &Program, limits: Limits, watch: &Watch) -> Answer {
    let mut search = Search::new(program, limits, watch);
    let mut strategy = match program.rules() {
        Rules::Cave => cave::strategy(search.start()),
        Rules::Platform => platform::strategy(search.start()),
        _ => dungeon::strategy(search.start()),
    };
    let verdict = match strategy.find(&mut search) {
        Finding::Win(win) => match confirm(&*strategy, &mut search, &win) {
            Ok(replay) => Verdict::Solved(shorten(&mut *strategy, &mut search, win, replay)),
            Err(reason) => Verdict::Unknown(reason.into()),
        },
        Finding::Impossible(reason) => Verdict::Impossible(reason),
        Finding::Unknown(reason) if search.is_cancelled() => {
            Verdict::Unknown(format!("interrupted; {reason}"))
        }
        Finding::Unknown(reason) => Verdict::Unknown(reason),
    };
    Answer { verdict, searched: search.spent() }
}

/// The replay of a shorter win if there is one that stands, and otherwise the one given.
fn shorten(
    strategy: &mut dyn Strategy,
    search: &mut Search,
    mut win: Vec<Input>,
    replay: Replay,
) -> Replay {
    win.truncate(replay.ticks);
    let to_spare = search.left().saturating_sub(replay.ticks as u64);
    let share = (search.budget() / SHORTENING_SHARE).min(to_spare);
    search.within(share, |search| strategy.shorten(search, &mut win));
    if win.len() >= replay.ticks {
        return replay;
    }
    confirm(strategy, search, &win).unwrap_or(replay)
}

/// Writes a win down and plays what is written on a fresh machine, up to the tick that wins.
fn confirm(
    strategy: &dyn Strategy,
    search: &mut Search,
    win: &[Input],
) -> Result<Replay, &'static str> {
    let program = search.start().program();
    let (mut machine, mut tape) = (Machine::new(program), Tape::new(program.rules()));
    let mut is_done = strategy.judge();
    while !is_done(&machine) {
        let tick = tape.len();
        let &input = win.get(tick).ok_or("the run that was found does not win when replayed")?;
        match (machine.view(), input) {
            (View::Dungeon(dungeon), Input::Dungeon(command)) => {
                tape.push_command(&dungeon.spell(command).unwrap_or_default())
            }
            (View::Dungeon(_), _) => return Err("the run that was found cannot be typed"),
            _ => tape.push(input),
        }
        search
            .charge()
            .map_err(|_| "a win was found, with too little budget left to confirm it")?;
        machine.tick(tape.input(tick, &machine));
    }
    Ok(Replay { text: tape.text(&machine), ticks: tape.len() })
}
