//! Searching caves: many beam searches, mostly narrow, each of which avoids the dead ends of
//! those before it.

mod beam;
mod cells;
mod critic;
mod finish;
mod improve;
mod map;
mod proof;
mod survey;

use mapc_vm::cave::Cave;
use mapc_vm::{Input, Machine, View};

use crate::search::Search;
use crate::win::{Best, has_won};
use crate::{Verdict, Win};
use beam::Reached;
use critic::Critic;
use finish::Finish;
pub(crate) use improve::improve;
use proof::Exhausted;

/// The width of every second attempt. Each double width is tried half as often.
const NARROWEST: usize = 64;
const MOST_DOUBLINGS: u32 = 7;

/// For so many ticks, attempts start from the beginning. After that, most branch off an earlier failure.
const FRESH_TICKS: u64 = 16_000_000;

/// A failure is resumed until so many attempts in a row have scored no more than it.
const LEAD_PATIENCE: u64 = 64;

/// The exhaustive search gets one part in this many of the budget, and at most so many ticks. It
/// gives up at once on a cave with more states in one tick than this.
const EXHAUSTION_SHARE: u64 = 4;
const EXHAUSTION_TICKS: u64 = 2_000_000;
const EXHAUSTION_STATES: usize = 5_000;

/// More than this buys few ticks, and keeps an author waiting.
const SHORTENING_TICKS: u64 = 1_500_000;

/// What a beam keeps for each state beside its machine: branches, tallies and history.
const BYTES_PER_STATE: usize = 8 << 10;

pub(crate) fn solve(search: &mut Search) -> Verdict {
    if let Some(reason) = proof::at_a_glance(view(search.start())) {
        return Verdict::Impossible(reason);
    }
    let share = (search.budget() / EXHAUSTION_SHARE).min(EXHAUSTION_TICKS);
    let states = room(search).min(EXHAUSTION_STATES);
    match search.within(share, |search| proof::exhaust(search, states)) {
        Ok(Some(Exhausted::Win(run))) => return Win::confirm(search, &run, has_won),
        Ok(Some(Exhausted::NoWin { states })) => {
            return Verdict::Impossible(format!(
                "the search was exhaustive: no win in {states} states"
            ));
        }
        _ => {}
    }
    let target = view(search.start()).target();
    match dig(search) {
        Ok(run) => Best::shortened(search, &run, |search, best| {
            search.within(SHORTENING_TICKS, |search| improve(search, best))
        }),
        Err(score) if score >= target => {
            Verdict::Unknown("the exit was opened, but not reached".into())
        }
        Err(score) => Verdict::Unknown(format!("{score} of {target} points at best")),
    }
}

/// Makes attempts until one wins. Without a win, it gives the highest score that was reached.
fn dig(search: &mut Search) -> Result<Vec<Input>, u32> {
    let start = search.start().clone();
    let (mut critic, mut best_score) = (Critic::new(view(&start)), 0);
    // The failure that came furthest lately, and the attempt that last raised its score.
    let (mut lead, mut lead_score, mut gained_in) = (Vec::new(), 0, 0);
    for attempt in 1u64.. {
        let width = NARROWEST << attempt.trailing_zeros().min(MOST_DOUBLINGS);
        let (width, spent) = (width.min(room(search)), search.spent());
        let resumes = spent > FRESH_TICKS && !search.random.one_in(4);
        let opening = if resumes { &lead[..search.random.below(lead.len())] } else { &[] };
        let mut finish = Finish::new(None);
        let end = beam::attempt(search, &mut critic, width, opening, &mut finish);
        if let Some(run) = finish.winner {
            return Ok(run);
        }
        // One that ends at once would end so for ever, and the budget would be slow to tell.
        let is_hopeless = !resumes && search.spent() - spent < NARROWEST as u64;
        let Some(Reached { state, run }) = end.ok().filter(|_| !is_hopeless) else { break };
        best_score = best_score.max(state.score());
        critic.learn(view(&start), view(&state), &mut search.random);
        let is_stale = !resumes && attempt - gained_in > LEAD_PATIENCE;
        if state.score() > lead_score || is_stale {
            gained_in = attempt;
        }
        if state.score() >= lead_score || is_stale {
            (lead, lead_score) = (run, state.score());
        }
    }
    Err(best_score)
}

/// How many states one tick of a search may have, given that the tick before is held too.
fn room(search: &Search) -> usize {
    search.room_for_forks(BYTES_PER_STATE) / 2
}

fn view(machine: &Machine) -> &Cave {
    match machine.view() {
        View::Cave(cave) => cave,
        _ => unreachable!("this module is given only caves"),
    }
}
