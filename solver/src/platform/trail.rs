//! The keys that led to each state that a search keeps, as a tree in which runs share their start.

use mapc_vm::platform::Keys;

/// The end of one run in a [`Trails`]. The default is the run of no ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    /// The number, from 1, of the trail that it goes on from.
    before: u32,
    /// The keys that it has held since, which join the tree only when they change.
    keys: Keys,
    ticks: u16,
}

#[derive(Default)]
pub(super) struct Trails(Vec<Trail>);

impl Trails {
    /// 32 MiB of them.
    pub(super) const ROOM: usize = 4 << 20;

    /// The run that goes on from `trail` with these keys, one for each tick.
    pub(super) fn extend(&mut self, trail: Trail, keys: &[Keys]) -> Trail {
        keys.iter().fold(trail, |trail, &keys| self.push(trail, keys))
    }

    /// The run that goes on from `trail` for one tick.
    #[inline]
    pub(super) fn push(&mut self, trail: Trail, keys: Keys) -> Trail {
        if keys == trail.keys && trail.ticks < u16::MAX {
            return Trail { ticks: trail.ticks + 1, ..trail };
        }
        self.0.push(trail);
        Trail { before: self.0.len() as u32, keys, ticks: 1 }
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= Trails::ROOM
    }

    /// The keys of each tick.
    pub(super) fn keys(&self, trail: Trail) -> Vec<Keys> {
        let before = |it: &Trail| Some(self.0[it.before.checked_sub(1)? as usize]);
        let holds = std::iter::successors(Some(trail), before);
        let mut keys: Vec<_> =
            holds.flat_map(|it| std::iter::repeat_n(it.keys, it.ticks.into())).collect();
        keys.reverse();
        keys
    }
}
