//! Counting how many states are alike, faster than a hash map can.

/// Counts hashes in a fixed space. Two that collide share a count, which a beam can bear.
#[derive(Default)]
pub(crate) struct Tally(Vec<u8>);

impl Tally {
    pub(crate) fn new(size: usize) -> Tally {
        Tally(vec![0; size.next_power_of_two()])
    }

    #[inline]
    fn slot(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64) -> u32 {
        self.0[self.slot(hash)].into()
    }

    /// Counts one more, and gives the count before.
    #[inline]
    pub(crate) fn add(&mut self, hash: u64) -> u32 {
        let slot = self.slot(hash);
        let before = self.0[slot];
        self.0[slot] = before.saturating_add(1);
        before.into()
    }

    /// Forgets every count, and takes a new size.
    pub(crate) fn reset(&mut self, size: usize) {
        self.0.clear();
        self.0.resize(size.next_power_of_two(), 0);
    }
}
