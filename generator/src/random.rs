//! The solver's random numbers, with the draws that designing a level needs.

use std::ops::{Deref, DerefMut};

#[derive(Clone, Debug)]
pub(crate) struct Random(mapc_solver::Random);

impl Deref for Random {
    type Target = mapc_solver::Random;

    fn deref(&self) -> &mapc_solver::Random {
        &self.0
    }
}

impl DerefMut for Random {
    fn deref_mut(&mut self) -> &mut mapc_solver::Random {
        &mut self.0
    }
}

impl Random {
    /// A stream that depends on every one of some numbers.
    pub(crate) fn new(seeds: &[u64]) -> Random {
        let stream = mapc_solver::Random::new;
        Random(seeds.iter().fold(stream(0), |mut random, seed| stream(random.bits() ^ seed)))
    }

    /// A number from `least` to `most`; `least` if that is the greater.
    pub(crate) fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1).max(0) as usize) as i32
    }

    /// True so many times in a hundred.
    pub(crate) fn chance(&mut self, percent: i32) -> bool {
        self.between(0, 99) < percent
    }

    /// One of some choices, which may be none.
    pub(crate) fn choose<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
