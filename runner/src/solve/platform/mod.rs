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

pub(super) fn strategy(start: &Machine) -> Box<dyn Strategy> {
    let survey = |(platform, _)| Level {
        lattice: Lattice::new(platform),
        switches: Switches::new(platform, start.program().scene()),
        threats: Threats::new(platform),
    };
    Box::new(Explorer(look(start).map(survey)))
}

/// It has no level to explore if there is no ninja.
struct Explorer(Option<Level>);

/// What is known of a level before any tick is played.
struct Level {
    lattice: Lattice,
    switches: Switches,
    threats: Threats,
}

impl Strategy for Explorer {
    fn find(&mut self, search: &mut Search) -> Finding {
        let Some(level) = &self.0 else {
            return Finding::Impossible("the level has no ninja".into());
        };
        proof::impossibility(search)
            .map_or_else(|| explore::find(level, search), Finding::Impossible)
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
