//! Playtesting: the questions that an author has of a level, each asked as a goal.
//!
//! They share one budget. What a question does not need is left to those after it, and every win that
//! is found for one is tried as an answer to the others.

mod danger;
mod difficulty;
mod dungeon;
mod gold;
mod inquiry;
mod keys;

use mapc_vm::{Program, Rules};

use crate::goal::{Demand, Item, Terms};
use crate::play::Play;
use crate::solve::Request;
use crate::{Host, Verdict, Win, items};
pub use danger::Danger;
use danger::Slips;
pub use difficulty::{Difficulty, difficulty};
use gold::Gold;
pub use gold::Unreached;
use inquiry::Inquiry;
pub use keys::DoorKey;
use keys::Keys;

/// Where there are many like questions, each first gets so many ticks. Most that have an answer need fewer.
const FIRST_TRY: u64 = 200_000;

/// None gets fewer than these, or the time would all go into setting searches up.
const LEAST_TRY: u64 = 40_000;

/// What [`review`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// Whether the level can be won, with the fastest win that was found.
    pub verdict: Verdict,
    /// See [`difficulty`].
    pub difficulty: f64,
    /// How much gold there is, or how many gems a cave starts with.
    pub gold_total: usize,
    /// Whether it can be won with all of that.
    pub all_gold: Verdict,
    /// What no search has touched of it.
    pub unreached: Vec<Unreached>,
    /// The switches and keys that open doors. A level with no win has none.
    pub keys: Vec<DoorKey>,
    /// The worst first.
    pub dangers: Vec<Danger>,
    /// The ticks that were searched, with those of the difficulty.
    pub searched: u64,
}

impl Review {
    /// The budget that the commands give it.
    pub const BUDGET: u64 = 60_000_000;
}

/// Playtests a level, until every question is answered or has had its share of the budget. The difficulty has a
/// budget of its own, besides. `None` if it is cancelled, since half a review would mislead.
///
/// ```
/// let cave = "put player (1,1); put exit (1,3); put emerald (9,9);
///     put steel (8,9); put steel (10,9); put steel (9,8); put steel (9,10);";
/// let program = mapc::compile(&[mapc::Source::new("cave", cave)], &Default::default()).level(0)?;
///
/// let review = mapc_solver::review(&program, 100_000, 0, &()).unwrap();
/// assert_eq!((review.unreached[0].at, review.unreached[0].is_proved), ([9.0, 9.0], true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn review(program: &Program, budget: u64, seed: u64, host: &dyn Host) -> Option<Review> {
    let inquiry = &mut Inquiry::new(program, seed, host);
    let difficulty = difficulty::measure(inquiry);
    let review = match program.rules() {
        Rules::Dungeon => dungeon::review(inquiry, budget, difficulty.value),
        _ => of_action_game(inquiry, budget, difficulty),
    };
    (!inquiry.is_cancelled()).then_some(review)
}

fn of_action_game(inquiry: &mut Inquiry, budget: u64, difficulty: Difficulty) -> Review {
    let (program, items) = (inquiry.program, &items(inquiry.program));
    let (mut gold, mut keys) = (Gold::new(inquiry, items), Keys::new(program, items));
    let gold_total = items.iter().filter(|item| item.kind.is_gold()).count();
    inquiry.grant(budget);

    // Only the search for a first win may take most of the budget, as the rest depends on it.
    let ticks = if difficulty.win.is_some() { budget / 6 } else { budget / 6 * 5 };
    let request = Request { polish: budget / 6, ..Request::default() };
    let verdict = inquiry.ask(&Terms::any_win(items), ticks, request).verdict;
    let mut wins = Vec::from_iter(verdict.win().cloned().into_iter().chain(difficulty.win));
    let has_all = |win: &&Win| win.gold as usize == gold_total;

    let mut all_gold = verdict.clone();
    if wins.is_empty() {
        keys = Keys::new(program, &[]);
    } else if !wins.iter().any(|win| has_all(&win)) {
        all_gold = gold.take_all(inquiry, inquiry.left() / 5 * 3);
        wins.extend(all_gold.win().cloned());
    }
    for win in &wins {
        gold.note(inquiry, win);
        keys.note(inquiry, win);
    }
    // Sealed gold and a switch that is really needed are never answered, so neither gets all the rest.
    gold.reach_rest(inquiry, (inquiry.left() / 2).min(budget / 4));
    for win in keys.try_skipping(inquiry, budget / 8) {
        gold.note(inquiry, &win);
        wins.push(win);
    }

    wins.sort_by_key(|win| win.ticks);
    let (fastest, richest) = (wins.first(), wins.iter().find(has_all));
    let mut shown = Vec::from_iter(fastest.into_iter().chain(richest));
    shown.dedup();
    Review {
        verdict: fastest.cloned().map_or(verdict, Verdict::Solved),
        difficulty: difficulty.value,
        gold_total,
        all_gold: richest.cloned().map_or(all_gold, Verdict::Solved),
        unreached: gold.unreached(),
        keys: keys.finish(),
        dangers: Slips::along(program, &shown, &mut inquiry.random).dangers(),
        searched: inquiry.spent(),
    }
}

/// Those of a level's items that a win does not touch, by a replay on a fresh machine.
fn left_by(program: &Program, items: &[Item], win: &Win) -> Vec<Item> {
    let mut play = Play::new(program, &Terms::demanding(items, |_| Demand::Required));
    win.inputs.iter().for_each(|&input| play.tick(input));
    play.missed().copied().collect()
}
