//! Rewards. They come from counts in the state, since a crowded tick does not keep all its events.

use mapc_vm::{Machine, Outcome, View};

use super::platform::Landmarks;

/// Gold is worth as much as a point in a cave.
const POINT: f64 = 0.01;
const OPENED_EXIT: f64 = 0.5;

/// What an episode has been rewarded for so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    points: u32,
    open_exits: u32,
    /// The count of N's pressed switches when the exits were counted.
    switches: u32,
    ending: f64,
}

impl Tally {
    /// Catches up with a state, and gives the reward for what is new in it.
    #[inline]
    pub(super) fn collect(&mut self, machine: &Machine, landmarks: &Landmarks) -> f64 {
        let before = *self;
        match machine.view() {
            View::Cave(cave) => {
                self.points = cave.score();
                self.open_exits = (1..=cave.score()).contains(&cave.target()).into();
            }
            View::Platform(platform) => {
                (self.points, self.switches) = (platform.gold(), platform.switches());
                if self.switches != before.switches {
                    self.open_exits = landmarks.open_exits(platform);
                }
            }
            _ => {}
        }
        self.ending = match machine.outcome() {
            Outcome::Running => 0.0,
            Outcome::Won => 1.0,
            _ => -1.0,
        };
        let gain = |now: u32, before: u32| f64::from(now) - f64::from(before);
        POINT * gain(self.points, before.points)
            + OPENED_EXIT * gain(self.open_exits, before.open_exits)
            + (self.ending - before.ending)
    }
}
