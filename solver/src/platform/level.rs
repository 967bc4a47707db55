//! What is known of a level and its goal before the search. Every run in this module starts at
//! [`Level::start`], so it does not have the inputs that the user keeps.

use mapc_vm::platform::{Keys, Vec2};
use mapc_vm::{Input, Machine, Outcome, Property, View};

use super::lattice::{Caution, Lattice};
use super::look;
use super::switches::Switches;
use crate::Objective;
use crate::play::Status;
use crate::search::{Search, Spent};

#[derive(Clone)]
pub(super) struct Level {
    pub(super) start: Machine,
    pub(super) lattice: Lattice,
    pub(super) switches: Switches,
    /// The circle that takes the place of the exit.
    pub(super) reach: Option<(Vec2, f64)>,
    pub(super) objective: Objective,
    /// Whether every piece of gold is of use.
    pub(super) wants_gold: bool,
    /// Whether a mod may let the ninja jump off nothing.
    pub(super) has_air_jumps: bool,
}

impl Level {
    /// None if it has no ninja.
    pub(super) fn new(search: &Search, opening: &[Input], objective: Objective) -> Option<Level> {
        let mut start = search.start().clone();
        start.play(opening);
        let ((platform, ninja), scene) = (look(&start)?, start.program().scene());
        let jumps = scene.number(&scene.entities[ninja.entity], Property::MaxJumpCount);
        let switches = Switches::new(platform, scene, search.terms, objective);
        Some(Level {
            lattice: Lattice::new(platform, &switches.forbidden, Caution::BOLD),
            switches,
            reach: search.terms.reach.map(|([x, y], radius)| (Vec2 { x, y }, radius)),
            objective,
            wants_gold: objective == Objective::Score || search.terms.all_gold,
            has_air_jumps: jumps.is_some_and(|count| count >= 2.0),
            start,
        })
    }

    /// The same goal, from the end of a run.
    pub(super) fn after(&self, search: &mut Search, run: &[Keys]) -> Result<Level, Spent> {
        search.spend(run.len() as u64)?;
        let mut level = self.clone();
        level.start.play(run);
        Ok(level)
    }

    /// Where the ninja starts.
    pub(super) fn origin(&self) -> Vec2 {
        look(&self.start).map_or(Vec2::default(), |(_, ninja)| ninja.position)
    }

    /// How a state stands with the goal: a quick forecast of what [`Play`](crate::play::Play) will say.
    #[inline]
    pub(super) fn status(&self, machine: &Machine) -> Status {
        let View::Platform(platform) = machine.view() else { return Status::Failed };
        let outcome = machine.outcome();
        if !matches!(outcome, Outcome::Running | Outcome::Won)
            || self.switches.forbidden.iter().any(|it| it.is_pressed(platform))
        {
            return Status::Failed;
        }
        let has_arrived = self.reach.map_or(outcome == Outcome::Won, |(at, radius)| {
            platform.ninja().is_some_and(|ninja| (ninja.position - at).length() <= radius)
        });
        if has_arrived && self.switches.required.iter().all(|it| it.is_pressed(platform)) {
            Status::Met
        } else if outcome == Outcome::Running {
            Status::Running
        } else {
            Status::Failed
        }
    }

    /// The score of a state that has met the goal in mid-tick. Unless it has won, the clock ticks once more.
    pub(super) fn score(&self, machine: &Machine) -> u32 {
        machine.score().saturating_sub(u32::from(machine.outcome() == Outcome::Running))
    }

    /// Whether the first step of a jump could carry the ninja into the circle that it is to reach. A
    /// demo cannot end on a new key, so such a jump is not tried.
    #[inline]
    pub(super) fn is_on_the_brink(&self, position: Vec2) -> bool {
        self.reach.is_some_and(|(at, radius)| ((position - at).length() - radius - 2.0).abs() < 2.0)
    }
}
