//! The cave strategy: many beam searches, mostly narrow, each of which avoids the dead ends of
//! those before it.

mod beam;
mod cells;
mod critic;
mod map;
mod proof;
mod survey;

use mapc_vm::cave::Cave;
use mapc_vm::{Input, Machine, Outcome, View};

use super::search::{Search, Spent};
use super::{Finding, Strategy};
use beam::Attempt;
use critic::Critic;

/// The width of every second attempt. Each double width is tried half as often.
const NARROWEST: usize = 64;
const MOST_DOUBLINGS: u32 = 7;

/// The exhaustive search gets one part in this many of the budget, and at most so many ticks. It
/// gives up at once on a cave with more states in one tick than this.
const EXHAUSTION_SHARE: u64 = 4;
const EXHAUSTION_TICKS: u64 = 2_000_000;
const EXHAUSTION_STATES: usize = 5_000;

/// More than this buys few ticks, and keeps an author waiting.
const SHORTENING_TICKS: u64 = 1_500_000;

/// What a beam keeps for each state beside its machine: branches, tallies and history.
const BYTES_PER_STATE: usize = 8 << 10;

pub(super) fn strategy(start: &Machine) -> Box<dyn Strategy> {
    Box::new(Digger { critic: Critic::new(view(start)), attempts: 0, best_score: 0 })
}

struct Digger {
    critic: Critic,
    attempts: u32,
    best_score: u32,
}

impl Strategy for Digger {
    fn find(&mut self, search: &mut Search) -> Finding {
        if let Some(reason) = proof::at_a_glance(view(search.start())) {
            return Finding::Impossible(reason);
        }
        let share = (search.budget() / EXHAUSTION_SHARE).min(EXHAUSTION_TICKS);
        let states = room(search).min(EXHAUSTION_STATES);
        if let Ok(Some(finding)) = search.within(share, |search| proof::exhaust(search, states)) {
            return finding;
        }
        let target = view(search.start()).target();
        match self.dig(search, usize::MAX) {
            Ok(Some(win)) => Finding::Win(win),
            _ if self.best_score >= target => {
                Finding::Unknown("the exit was opened, but not reached".into())
            }
            _ => Finding::Unknown(format!("{} of {target} points at best", self.best_score)),
        }
    }

    fn shorten(&mut self, search: &mut Search, win: &mut Vec<Input>) {
        let _ = search.within(SHORTENING_TICKS, |search| {
            trim(search, win)?;
            while let Some(shorter) = self.dig(search, win.len() - 1)? {
                *win = shorter;
                trim(search, win)?;
            }
            Ok::<(), Spent>(())
        });
    }
}

impl Digger {
    /// Makes attempts until one wins within `deadline` ticks. `None` if none can even start.
    fn dig(&mut self, search: &mut Search, deadline: usize) -> Result<Option<Vec<Input>>, Spent> {
        let start = search.start().clone();
        loop {
            self.attempts = self.attempts.wrapping_add(1);
            let width = NARROWEST << self.attempts.trailing_zeros().min(MOST_DOUBLINGS);
            let (width, spent) = (width.min(room(search)), search.spent());
            match beam::attempt(search, &mut self.critic, width, deadline)? {
                Attempt::Win(win) => return Ok(Some(win)),
                // One that ends at once would end so for ever, and the budget would be slow to tell.
                Attempt::Failure(_) if search.spent() - spent < NARROWEST as u64 => {
                    return Ok(None);
                }
                Attempt::Failure(end) => {
                    self.best_score = self.best_score.max(end.score());
                    self.critic.learn(view(&start), view(&end), &mut search.random);
                }
            }
        }
    }
}

/// Drops each wait, and each step there and back, that the win can do without.
fn trim(search: &mut Search, win: &mut Vec<Input>) -> Result<(), Spent> {
    let (mut machine, mut trial) = (search.start().clone(), search.start().clone());
    let mut tick = 0;
    'ticks: while tick < win.len() {
        for end in (tick + 1..=tick + 2).filter(|&end| end < win.len()) {
            trial.clone_from(&machine);
            for &input in &win[end..] {
                search.tick(&mut trial, input)?;
                if trial.outcome() != Outcome::Running {
                    break;
                }
            }
            if trial.outcome() == Outcome::Won {
                win.drain(tick..end);
                win.truncate(trial.ticks() as usize);
                continue 'ticks;
            }
        }
        search.tick(&mut machine, win[tick])?;
        tick += 1;
    }
    Ok(())
}

/// How many states one tick of a search may have, given that the tick before is held too.
fn room(search: &Search) -> usize {
    search.room_for_forks(BYTES_PER_STATE) / 2
}

fn view(machine: &Machine) -> &Cave {
    match machine.view() {
        View::Cave(cave) => cave,
        _ => unreachable!("this strategy is given only caves"),
    }
}
