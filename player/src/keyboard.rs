//! The controls as a game sees them: one state a tick, with no press lost between two ticks.

use std::collections::VecDeque;

use crate::action::Action;

/// Changes that may wait for their tick. Beyond this, the player is drumming on the keys, and a
/// game that lags behind would be worse than a lost tap.
const BACKLOG: usize = 12;

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<Action>,
    fresh: Vec<Action>,
    /// Controls that went down (`true`) or up, and that no tick has seen yet.
    waiting: VecDeque<(Action, bool)>,
}

impl Keyboard {
    /// Whether the control is down in this tick. Even the shortest tap is down for one.
    pub(crate) fn is_held(&self, control: Action) -> bool {
        self.held.contains(&control)
    }

    /// Whether the control went down for this tick. At most one direction does.
    pub(crate) fn is_fresh(&self, control: Action) -> bool {
        self.fresh.contains(&control)
    }

    /// Notes that a control went down or up.
    pub(crate) fn push(&mut self, control: Action, is_down: bool) {
        self.waiting.push_back((control, is_down));
        if self.waiting.len() > BACKLOG {
            self.apply_next();
        }
    }

    /// Moves on to the next tick. A change that would hide an earlier one waits for the tick after.
    pub(crate) fn advance(&mut self) {
        self.fresh.clear();
        let before = self.held.clone();
        while let Some(&(control, is_down)) = self.waiting.front() {
            let must_wait = match (is_down, control.is_direction()) {
                (false, _) => !self.fresh.is_empty(),
                (true, true) => self.fresh.iter().any(|fresh| fresh.is_direction()),
                // Two jumps need a tick between them in which the key is up.
                (true, false) => before.contains(&control) && !self.is_held(control),
            };
            if must_wait {
                break;
            }
            self.apply_next();
        }
    }

    /// Forgets the taps made while no game was running, and keeps the controls that are still down.
    pub(crate) fn settle(&mut self) {
        while !self.waiting.is_empty() {
            self.apply_next();
        }
    }

    fn apply_next(&mut self) {
        match self.waiting.pop_front() {
            Some((control, true)) if !self.is_held(control) => {
                self.held.push(control);
                self.fresh.push(control);
            }
            Some((control, false)) => self.held.retain(|&held| held != control),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Jump, Right, Snap, Up};

    #[track_caller]
    fn check(changes: &[(Action, bool)], ticks: &[&[Action]]) {
        let mut keyboard = Keyboard::default();
        changes.iter().for_each(|&(control, is_down)| keyboard.push(control, is_down));
        for &held in ticks {
            keyboard.advance();
            assert_eq!(keyboard.held, held);
        }
    }

    #[test]
    fn taps_between_two_ticks_get_a_tick_each() {
        check(&[(Right, true), (Right, false), (Up, true), (Up, false)], &[&[Right], &[Up], &[]]);
        check(&[(Up, true), (Up, false), (Up, true), (Up, false)], &[&[Up], &[Up], &[]]);
    }

    #[test]
    fn a_chord_stays_together() {
        let snap = [(Snap, true), (Up, true), (Snap, false), (Up, false)];
        check(&snap, &[&[Snap, Up], &[]]);
    }

    #[test]
    fn two_jumps_stay_apart() {
        let jumps = [(Jump, true), (Jump, false), (Jump, true), (Jump, false)];
        check(&jumps, &[&[Jump], &[], &[Jump], &[]]);
    }
}
