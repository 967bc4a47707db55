//! Searching N levels. Go-Explore finds a win ([`explore`]), and [`passes`] of a [`beam`] search
//! make a win better.
//!
//! Only `+`, `-`, `*`, `/` and square roots touch a float here, since they alone round the same
//! way on every machine.

mod beam;
mod course;
mod explore;
mod lattice;
mod line;
mod pass;
mod passes;
mod proof;
mod record;
mod switches;
mod trail;

use mapc_vm::platform::{Keys, NinjaView, Platform};
use mapc_vm::{Input, Machine, View};

use crate::search::Search;
use crate::win::Best;
use crate::{Objective, Verdict};
use lattice::{Caution, Lattice};
use switches::Switches;

/// The keys that steer: none, left or right. Both together would steer as none does.
const WAYS: [Keys; 3] = [Keys::NONE, Keys::LEFT, Keys::RIGHT];

pub(crate) fn solve(search: &mut Search) -> Verdict {
    let start = search.start().clone();
    let Some((platform, _)) = look(&start) else {
        return Verdict::Impossible("the level has no ninja".into());
    };
    if let Some(reason) = proof::impossibility(search) {
        return Verdict::Impossible(reason);
    } else if search.left() == 0 {
        return Verdict::Unknown("nothing was tried".into());
    }
    let level = &Level::new(&start, platform, Objective::Time);
    match explore::find(level, search) {
        Ok(run) => Best::shortened(search, &inputs(&run), |search, best| {
            let _ = passes::shorten(level, search, best);
        }),
        Err(reach) => Verdict::Unknown(reach),
    }
}

pub(crate) fn improve(search: &mut Search, best: &mut Best) {
    let start = search.start().clone();
    if let Some((platform, _)) = look(&start) {
        let _ = passes::improve(&Level::new(&start, platform, best.objective), search, best);
    }
}

/// What is known of a level before it is searched.
struct Level {
    lattice: Lattice,
    switches: Switches,
    /// Whether a mod may let the ninja jump off nothing.
    has_air_jumps: bool,
}

impl Level {
    fn new(start: &Machine, platform: &Platform, objective: Objective) -> Level {
        let scene = start.program().scene();
        let ninja = platform.ninja().map(|ninja| &scene.entities[ninja.entity]);
        let jumps = ninja.and_then(|ninja| scene.number(ninja, mapc_vm::Property::MaxJumpCount));
        Level {
            lattice: Lattice::new(platform, Caution::BOLD),
            switches: Switches::new(platform, scene, objective),
            has_air_jumps: jumps.is_some_and(|count| count >= 2.0),
        }
    }
}

/// The state and its ninja, if it has one.
#[inline]
fn look(machine: &Machine) -> Option<(&Platform, NinjaView)> {
    let View::Platform(platform) = machine.view() else { return None };
    Some((platform, platform.ninja()?))
}

/// Whether there is a floor or a wall to jump off.
fn can_jump(ninja: &NinjaView) -> bool {
    ninja.floor.is_some() || ninja.wall.is_some()
}

fn with_jump(way: Keys, jumps: bool) -> Keys {
    if jumps { way | Keys::JUMP } else { way }
}

fn inputs(run: &[Keys]) -> Vec<Input> {
    run.iter().copied().map(Input::Platform).collect()
}
