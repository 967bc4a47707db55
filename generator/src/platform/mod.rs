//! Candidates for N.
//!
//! An [`architecture`] shapes the [`terrain`]. A [`route`] is laid through it, with the help of a rough
//! model of where the ninja can [`reach`]. Then the level is [`furnish`]ed, with the hazards last, so that
//! more pressure only adds to them. All arithmetic is in whole numbers.

mod architecture;
mod furnish;
mod gate;
mod geometry;
mod level;
mod object;
mod outline;
mod reach;
mod route;
mod terrain;
mod tile;
mod trim;

use crate::candidate::{Brief, Candidate};
use architecture::ARCHITECTURES;
use level::Level;
use route::Route;

/// Up to this difficulty, a level is low, and its route is short and needs no wall jump.
const GENTLE: i32 = 2;

pub(crate) fn candidate(mut brief: Brief) -> Option<Candidate> {
    let architecture = &ARCHITECTURES[brief.style as usize % ARCHITECTURES.len()];
    let level = design(architecture, &mut brief)?;
    let name = brief.serial.name(&Vec::from_iter(architecture.nouns.split(' ')));
    Some(Candidate { source: format!("${name}#mapc##{}#\n", level.text()), name })
}

fn design(architecture: &architecture::Architecture, brief: &mut Brief) -> Option<Level> {
    let &mut Brief { ref mut random, difficulty, pressure, .. } = brief;
    let mut level = architecture.build(difficulty <= GENTLE, random);
    let route = Route::lay(&mut level, difficulty, random)?;
    furnish::furnish(&mut level, &route, difficulty, pressure, random)?;
    Some(level)
}

#[cfg(test)]
mod tests;
