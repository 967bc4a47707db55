//! The keyboard as a game sees it: one state a tick, with no press lost between two ticks.

use std::collections::VecDeque;

use crate::event::Key;

const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

/// Changes that may wait for their tick. Beyond this, the player is drumming on the keys, and a
/// game that lags behind would be worse than a lost tap.
const BACKLOG: usize = 12;

#[derive(Default)]
pub(crate) struct Keyboard {
    held: Vec<Key>,
    fresh: Vec<Key>,
    /// Keys that went down (`true`) or up, and that no tick has seen yet.
    waiting: VecDeque<(Key, bool)>,
}

impl Keyboard {
    /// Whether the key is down in this tick. Even the shortest tap is down for one.
    pub(crate) fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Whether the key went down for this tick. At most one arrow does.
    pub(crate) fn is_fresh(&self, key: Key) -> bool {
        self.fresh.contains(&key)
    }

    /// Notes that a key went down or up.
    pub(crate) fn push(&mut self, key: Key, is_down: bool) {
        self.waiting.push_back((key, is_down));
        if self.waiting.len() > BACKLOG {
            self.apply_next();
        }
    }

    /// Moves on to the next tick. A change that would hide an earlier one waits for the tick after.
    pub(crate) fn advance(&mut self) {
        self.fresh.clear();
        let before = self.held.clone();
        while let Some(&(key, is_down)) = self.waiting.front() {
            let must_wait = match (is_down, ARROWS.contains(&key)) {
                (false, _) => !self.fresh.is_empty(),
                (true, true) => ARROWS.iter().any(|&arrow| self.is_fresh(arrow)),
                // Two jumps need a tick between them in which the key is up.
                (true, false) => before.contains(&key) && !self.is_held(key),
            };
            if must_wait {
                break;
            }
            self.apply_next();
        }
    }

    /// Forgets the taps made while no game was running, and keeps the keys that are still down.
    pub(crate) fn settle(&mut self) {
        while !self.waiting.is_empty() {
            self.apply_next();
        }
    }

    fn apply_next(&mut self) {
        match self.waiting.pop_front() {
            Some((key, true)) if !self.is_held(key) => {
                self.held.push(key);
                self.fresh.push(key);
            }
            Some((key, false)) => self.held.retain(|&held| held != key),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Key::{Right, Space, Up, Z};

    #[track_caller]
    fn check(changes: &[(Key, bool)], ticks: &[&[Key]]) {
        let mut keyboard = Keyboard::default();
        changes.iter().for_each(|&(key, is_down)| keyboard.push(key, is_down));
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
        let snap = [(Space, true), (Up, true), (Space, false), (Up, false)];
        check(&snap, &[&[Space, Up], &[]]);
    }

    #[test]
    fn two_jumps_stay_apart() {
        check(&[(Z, true), (Z, false), (Z, true), (Z, false)], &[&[Z], &[], &[Z], &[]]);
    }
}
