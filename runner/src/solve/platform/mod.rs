//! The strategy for N: Go-Explore finds a win, and a beam that races along that win shortens it.
//!
//! Only `+`, `-`, `*`, `/` and square roots touch a float here, since they alone round the same
//! way on every machine.

mod archive;
mod course;
mod explore;
mod guide;
mod lattice;
mod proof;
mod race;
mod stage;
mod switches;
mod threats;
mod trail;

use mapc_vm::platform::{Keys, NinjaView, Platform};
use mapc_vm::{Input, Machine, View};

use super::search::Search;
use super::{Finding, Strategy};
use lattice::Lattice;
use switches::Switches;
use threats::Threats;

/// The keys that steer: none, left or right. Both together would steer as none does.
const WAYS: [Keys; 3] = [Keys::NONE, Keys::LEFT, Keys::RIGHT];

pub(super) fn strategy(_start: &Machine) -> Box<dyn Strategy> {
    Box::new(Explorer(None))
}

/// The level is surveyed only once it is known that there will be a search.
struct Explorer(Option<Level>);

/// What is known of a level before it is searched.
struct Level {
    lattice: Lattice,
    switches: Switches,
    threats: Threats,
}

impl Strategy for Explorer {
    fn find(&mut self, search: &mut Search) -> Finding {
        let start = search.start().clone();
        let Some((platform, _)) = look(&start) else {
            return Finding::Impossible("the level has no ninja".into());
        };
        if let Some(reason) = proof::impossibility(search) {
            return Finding::Impossible(reason);
        } else if search.left() == 0 {
            return Finding::Unknown("nothing was tried".into());
        }
        let level = Level {
            lattice: Lattice::new(platform),
            switches: Switches::new(platform, start.program().scene()),
            threats: Threats::new(platform),
        };
        explore::find(self.0.insert(level), search)
    }

    fn shorten(&mut self, search: &mut Search, win: &mut Vec<Input>) {
        if let Some(level) = &self.0 {
            race::shorten(level, search, win);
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
