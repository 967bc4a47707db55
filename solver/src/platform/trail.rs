//! The keys that led to each state that a search keeps, as a tree in which runs share their start.

use mapc_vm::platform::Keys;

/// The end of one run in a [`Trails`]. The default is the run of no ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail(u32);

/// Keys that are held for some ticks.
#[derive(Clone, Copy, Debug)]
struct Hold {
    keys: Keys,
    ticks: u8,
}

#[derive(Default)]
pub(super) struct Trails(Vec<(Trail, Hold)>);

impl Trails {
    /// 32 MiB of holds.
    pub(super) const ROOM: usize = 4 << 20;

    /// The run that goes on from `trail` with these keys, one for each tick.
    pub(super) fn extend(&mut self, mut trail: Trail, keys: &[Keys]) -> Trail {
        for run in keys.chunk_by(Keys::eq).flat_map(|run| run.chunks(u8::MAX.into())) {
            self.0.push((trail, Hold { keys: run[0], ticks: run.len() as u8 }));
            trail = Trail(self.0.len() as u32);
        }
        trail
    }

    /// The run that goes on from `trail` for one tick.
    #[inline]
    pub(super) fn push(&mut self, trail: Trail, keys: Keys) -> Trail {
        self.0.push((trail, Hold { keys, ticks: 1 }));
        Trail(self.0.len() as u32)
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= Trails::ROOM
    }

    /// The keys of each tick.
    pub(super) fn keys(&self, mut trail: Trail) -> Vec<Keys> {
        let mut backwards = Vec::new();
        while let Some(index) = trail.0.checked_sub(1) {
            let (before, hold) = self.0[index as usize];
            backwards.extend(std::iter::repeat_n(hold.keys, hold.ticks.into()));
            trail = before;
        }
        backwards.reverse();
        backwards
    }
}
