//! `maprun solve`: looks for a winning input, with nothing but the VM's public API.
//!
//! [`solve`] is the driver. It owns the budget and the verdict, and believes no win that it has not
//! replayed. Each game has a [`Strategy`], which only proposes.

mod cave;
mod dungeon;
mod platform;
mod random;
mod search;

use mapc_spec::Program;
use mapc_vm::{Input, Machine, Outcome, Rules};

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

/// The confirmed finding for a level, and the ticks that it took.
struct Answer {
    finding: Finding,
    searched: u64,
}

fn solve(program: &Program, limits: Limits, watch: &Watch) -> Answer {
    let mut search = Search::new(program, limits, watch);
    let mut strategy = match program.rules() {
        Rules::Cave => cave::strategy(search.start()),
        Rules::Platform => platform::strategy(search.start()),
        _ => dungeon::strategy(search.start()),
    };
    let finding = match strategy.find(&mut search) {
        Finding::Win(win) => match confirm(&*strategy, &mut search, win) {
            Ok(win) => Finding::Win(shorten(&mut *strategy, &mut search, win)),
            Err(reason) => Finding::Unknown(reason.into()),
        },
        other => other,
    };
    Answer { finding, searched: search.spent() }
}

/// The shorter win if there is one that stands, and otherwise the one given.
fn shorten(strategy: &mut dyn Strategy, search: &mut Search, win: Vec<Input>) -> Vec<Input> {
    let to_confirm = win.len() as u64;
    let share = (search.budget() / SHORTENING_SHARE).min(search.left().saturating_sub(to_confirm));
    let mut shorter = win.clone();
    search.within(share, |search| strategy.shorten(search, &mut shorter));
    if shorter.len() >= win.len() {
        return win;
    }
    confirm(strategy, search, shorter).unwrap_or(win)
}

/// Replays a win on a fresh machine, and cuts it at the tick that wins.
fn confirm(
    strategy: &dyn Strategy,
    search: &mut Search,
    mut win: Vec<Input>,
) -> Result<Vec<Input>, &'static str> {
    let mut machine = Machine::new(search.start().program());
    let mut is_done = strategy.judge();
    let mut ticks = 0;
    while !is_done(&machine) {
        let &input = win.get(ticks).ok_or("the run that was found does not win when replayed")?;
        search
            .charge()
            .map_err(|_| "a win was found, with too little budget left to confirm it")?;
        machine.tick(input);
        ticks += 1;
    }
    win.truncate(ticks);
    Ok(win)
}
