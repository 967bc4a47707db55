//! Searching caves.
//!
//! A small cave is searched exhaustively, which gives its shortest win or a [`proof`] that it has none.
//!
//! Any other gets one [`beam`] search after another, most of them narrow. The [`critic`] judges a state
//! by the points that it still needs, and by the rocks, walls and doors that lie before each gem, each
//! key and the exit. When an attempt fails, the gems that it left count for more, so the next attempt
//! fetches them sooner. The first win is then shortened, as `improve` would do it.

mod beam;
mod cells;
mod critic;
mod finish;
mod improve;
mod map;
mod proof;
mod survey;
pub(crate) mod walk;

use std::cmp::Reverse;

use mapc_vm::cave::Cave;
use mapc_vm::{Input, Machine, View};

use crate::goal::written;
use crate::play::Play;
use crate::search::Search;
use crate::solve::{Failure, Request};
use crate::win::Best;
use crate::{Objective, Win};
use beam::Reached;
use critic::Critic;
use finish::Finish;
pub(crate) use improve::improve;
pub(crate) use map::{DOORS, KEYS};
use proof::Exhausted;
pub(crate) use proof::walled_off;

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

pub(crate) fn solve(search: &mut Search, request: Request) -> Result<Win, Failure> {
    let Request { opening, objective, polish, seeks_proof, .. } = request;
    if let Some(reason) = proof::at_a_glance(view(search.start()), search.terms) {
        return Err(Failure::Impossible(reason));
    }
    let share =
        if seeks_proof { (search.budget() / EXHAUSTION_SHARE).min(EXHAUSTION_TICKS) } else { 0 };
    let states = room(search).min(EXHAUSTION_STATES);
    let (run, shortening) = match search.within(share, |it| proof::exhaust(it, opening, states)) {
        Ok(Some(Exhausted::Win(run))) => (run, 0),
        Ok(Some(Exhausted::NoWin { states })) => {
            let proof = format!("the search was exhaustive: no win in {states} states");
            return Err(Failure::Impossible(proof));
        }
        _ => (dig(search, opening)?, SHORTENING_TICKS),
    };
    let mut best = Best::first(search, &run, objective, opening.len())?;
    let ticks = if objective == Objective::Score { search.left() } else { shortening };
    search.within(ticks.min(polish), |search| improve(search, &mut best, &[]));
    Ok(best.win)
}

/// Makes attempts until one meets the goal.
fn dig(search: &mut Search, kept: &[Input]) -> Result<Vec<Input>, Failure> {
    let start = search.start().clone();
    let mut critic = Critic::new(view(&start), search.terms);
    // What the goal asks for counts before the score.
    let progress = |state: &Play| (Reverse(state.to_go), state.machine.score());
    let none = progress(&search.fresh());
    let (mut furthest, mut best_progress) = (Vec::new(), none);
    // The failure that came furthest lately, and the attempt that last got further.
    let (mut lead, mut lead_progress, mut gained_in) = (kept.to_vec(), none, 0);
    for attempt in 1u64.. {
        let width = NARROWEST << attempt.trailing_zeros().min(MOST_DOUBLINGS);
        let (width, spent) = (width.min(room(search)), search.spent());
        let resumes = spent > FRESH_TICKS && !search.random.one_in(4);
        let resumed = if resumes { search.random.below(lead.len() - kept.len()) } else { 0 };
        let (opening, mut finish) = (&lead[..kept.len() + resumed], Finish::new(None));
        let end = beam::attempt(search, &mut critic, width, opening, &mut finish);
        if let Some(run) = finish.winner {
            return Ok(run);
        }
        // One that ends at once would end so for ever, and the budget would be slow to tell.
        let is_hopeless = !resumes && search.spent() - spent < (kept.len() + NARROWEST) as u64;
        let Some(Reached { state, run }) = end.ok().filter(|_| !is_hopeless) else { break };
        let now = progress(&state);
        if now > best_progress {
            (furthest, best_progress) = (run.clone(), now);
        }
        critic.learn(view(&start), view(&state.machine), &mut search.random);
        let is_stale = !resumes && attempt - gained_in > LEAD_PATIENCE;
        if now > lead_progress || is_stale {
            gained_in = attempt;
        }
        if now >= lead_progress || is_stale {
            (lead, lead_progress) = (run, now);
        }
    }
    let ((Reverse(missed), score), target) = (best_progress, view(&start).target());
    let reason = match search.terms.reach {
        _ if missed > 0 => String::new(),
        Some((at, _)) => format!("no way to {} was found", written(at)),
        None if score >= target => "the exit was opened, but not reached".into(),
        None => format!("{score} of {target} points at best"),
    };
    Err(Failure::Unknown(reason, furthest))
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
