//! Searching N levels.
//!
//! The first job is to find any win. For a plain win that is Go-Explore ([`explore`]): it goes back to
//! a state that is near the next switch or little tried, plays random keys from there, and keeps the
//! states that are new. Where gold or switches must be touched, their order is planned first, as a
//! [`tour`]. A [`beam`] search, which advances some hundreds of runs a tick at a time, then follows
//! that [`route`]. For a high score, the tour takes the gold that seems worth its time.
//!
//! The second job is to make the win better, and `improve` starts here. [`optimise`] spends the rest
//! of the budget on four uses of the beam, in turns:
//!
//! - A refining [`pass`] follows the best run closely, for small gains.
//! - A [`shortcut`] is any faster way through one part of the run.
//! - A race tries other orders of switches and gold, and other ways round. It drops the slower half of
//!   those routes and improves the rest, several times over.
//! - A [`splice`] joins the fastest parts of all the runs that were given or found.
//!
//! Trying an input costs 1.5 to 2 times as much as a tick of a plain replay. About a quarter of that
//! goes to playing the states that go on, and a fifth to copying them.
//!
//! Only `+`, `-`, `*`, `/` and square roots touch a float here, since they alone round the same
//! way on every machine.

mod beam;
mod course;
mod explore;
mod lattice;
mod level;
pub(crate) mod navigator;
mod optimise;
mod pass;
mod proof;
mod reference;
mod route;
mod shortcut;
mod splice;
mod switches;
mod tour;
mod trace;
mod trail;

use mapc_vm::platform::{Keys, NinjaView, Platform};
use mapc_vm::{Input, Machine, View};

use crate::Win;
use crate::search::Search;
use crate::solve::{Failure, Request};
use crate::win::Best;
use level::Level;
use optimise::Optimiser;
use route::Router;

/// The keys that steer: none, left or right. Both together would steer as none does.
pub(crate) const WAYS: [Keys; 3] = [Keys::NONE, Keys::LEFT, Keys::RIGHT];

pub(crate) fn solve(search: &mut Search, request: Request) -> Result<Win, Failure> {
    let Request { opening, objective, hints, polish, .. } = request;
    let Some(level) = &Level::new(search, opening, objective) else {
        return Err(Failure::Impossible("the level has no ninja".into()));
    };
    if let Some(reason) = proof::impossibility(level, opening, search) {
        return Err(Failure::Impossible(reason));
    } else if search.left() == 0 {
        return Err(Failure::unknown("nothing was tried"));
    }
    let mut router = Router::new(level);
    for hint in hints {
        let _ = router.learn(search, &keys(&hint[opening.len().min(hint.len())..]));
    }
    let found = match level.switches.required.is_empty() {
        true => explore::find(level, search, 0),
        false => router.find(search),
    };
    let whole = |run: &[Keys]| [opening, &inputs(run)].concat();
    let run = found.map_err(|miss| Failure::Unknown(miss.reason, whole(&miss.furthest)))?;
    let mut best = Best::first(search, &whole(&run), objective, opening.len())?;
    if polish > 0 {
        let _ = search.within(polish, |search| {
            Optimiser::new(level, router, &mut best, search.left()).shorten(search)
        });
    }
    Ok(best.win)
}

/// `others` are worse runs, whose parts may be better.
pub(crate) fn improve(search: &mut Search, best: &mut Best, others: &[&[Input]]) {
    let opening = best.win.inputs[..best.head].to_vec();
    if let Some(level) = &Level::new(search, &opening, best.objective) {
        let _ =
            Optimiser::new(level, Router::new(level), best, search.left()).improve(search, others);
    }
}

/// How far a search has got that found no win.
#[derive(Default)]
struct Miss {
    reason: String,
    furthest: Vec<Keys>,
}

/// The state and its ninja, if it has one.
#[inline]
pub(crate) fn look(machine: &Machine) -> Option<(&Platform, NinjaView)> {
    let View::Platform(platform) = machine.view() else { return None };
    Some((platform, platform.ninja()?))
}

/// Whether there is a floor or a wall to jump off.
fn can_jump(ninja: &NinjaView) -> bool {
    ninja.floor.is_some() || ninja.wall.is_some()
}

pub(crate) fn with_jump(way: Keys, jumps: bool) -> Keys {
    if jumps { way | Keys::JUMP } else { way }
}

fn inputs(run: &[Keys]) -> Vec<Input> {
    run.iter().copied().map(Input::Platform).collect()
}

fn keys(run: &[Input]) -> Vec<Keys> {
    let keys = |input: &Input| if let Input::Platform(keys) = input { *keys } else { Keys::NONE };
    run.iter().map(keys).collect()
}
