//! How hard a level is, by playing it. Only the level's rules are read: no name, author or demo.

use mapc_vm::{Program, Rules};

use super::danger::Slips;
use super::inquiry::Inquiry;
use crate::goal::Terms;
use crate::solve::Request;
use crate::{Host, Verdict, Win, dungeon, items};

/// The ticks in which a first win must be found.
pub(super) const BUDGET: u64 = 5_000_000;

/// One route may by chance pass an enemy that the next does not, so the mean of a few is taken. No
/// further one is begun after so many ticks.
const ROUTES: u64 = 5;
const ENOUGH: u64 = 400_000;

/// The ticks that the search of an easy level takes. Only what it takes beyond them counts.
const EASY_N: u64 = 12_000;
const EASY_CAVE: u64 = 20_000;

/// What [`difficulty`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 1 to 10, with one decimal. It is 10 if no win was found.
    pub value: f64,
    /// The shortest of the wins that it was measured along. It has not been improved, and dawdles.
    pub win: Option<Win>,
    /// The ticks that were searched.
    pub searched: u64,
}

/// Measures a level on a small budget of its own. If it is cancelled, it gives no win.
///
/// In N and in a cave, it is mostly the share of random slips off a win that are deadly, and a little
/// how long the search for that win took. A dungeon's comes from the commands, keys and dead ends of its walk.
pub fn difficulty(program: &Program, seed: u64, host: &dyn Host) -> Difficulty {
    measure(&mut Inquiry::new(program, seed, host))
}

pub(super) fn measure(inquiry: &mut Inquiry) -> Difficulty {
    inquiry.grant(BUDGET);
    let measured = match inquiry.program.rules() {
        Rules::Dungeon => of_dungeon(inquiry),
        _ => by_slips(inquiry),
    };
    let (value, win) = measured.filter(|_| !inquiry.is_cancelled()).unzip();
    let value = value.map_or(10.0, |value| (value.clamp(1.0, 10.0) * 10.0).round() / 10.0);
    Difficulty { value, win, searched: inquiry.spent() }
}

fn by_slips(inquiry: &mut Inquiry) -> Option<(f64, Win)> {
    let program = inquiry.program;
    let (terms, mut wins) = (Terms::any_win(&items(program)), Vec::new());
    let (mut routes, request) = (0, Request::rough());
    while routes < ROUTES && inquiry.spent() < ENOUGH {
        // Once there is a win, a search that goes astray must not cost the whole budget.
        let ticks = if routes == 0 { BUDGET } else { ENOUGH };
        routes += 1;
        match inquiry.ask(&terms, ticks, request).verdict {
            Verdict::Solved(win) => wins.push(win),
            _ => break,
        }
    }
    let shortest = wins.iter().min_by_key(|win| win.ticks)?.clone();
    let slips = Slips::along(program, &Vec::from_iter(&wins), &mut inquiry.random);
    let (danger, effort) = (slips.deadly_share(), |easy| doublings(inquiry.spent() / routes, easy));
    // The weights spread the real levels over the scale, and so does N's power of three quarters.
    let value = match program.rules() {
        Rules::Cave => 1.0 + 14.0 * danger + 0.6 * effort(EASY_CAVE),
        _ => 1.0 + 15.0 * (danger * danger.sqrt()).sqrt() + 0.25 * effort(EASY_N),
    };
    Some((value, shortest))
}

fn of_dungeon(inquiry: &mut Inquiry) -> Option<(f64, Win)> {
    let survey = inquiry.search(&Terms::default(), BUDGET, dungeon::survey);
    let win = survey.win.ok()?;
    let (locks, dead_ends) = (survey.locks as f64, survey.dead_ends.len().min(4) as f64);
    Some((0.45 * f64::from(win.ticks).sqrt() + 0.4 * locks + 0.5 * dead_ends, win))
}

/// How often `unit` doubles on the way to `count`, in eighths and at most 8 times. It takes no logarithm from `std`, which
/// may round differently on another machine.
fn doublings(count: u64, unit: u64) -> f64 {
    let ratio = u128::from((count * 16 / unit).clamp(16, 16 << 8));
    f64::from(ratio.pow(8).ilog2()) / 8.0 - 4.0
}
