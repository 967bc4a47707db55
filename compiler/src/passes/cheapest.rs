//! The cheapest series of steps that covers a sequence, found as a shortest path.

/// The best way from each place in a sequence to its end. Places are filled in from the last.
pub(super) struct Paths<Step> {
    /// The bits needed from each place on.
    bits: Vec<u32>,
    /// The step to take at each place, and where it leads.
    steps: Vec<Option<(Step, usize)>>,
}

impl<Step: Clone> Paths<Step> {
    pub(super) fn new(length: usize) -> Paths<Step> {
        let mut bits = vec![u32::MAX; length + 1];
        bits[length] = 0;
        Paths { bits, steps: vec![None; length + 1] }
    }

    /// The bits needed from a place on.
    #[inline]
    pub(super) fn bits_from(&self, place: usize) -> u32 {
        self.bits[place]
    }

    /// Considers a step of so many bits that covers `from..to`. Of two that are as good, the first stays.
    #[inline]
    pub(super) fn offer(&mut self, from: usize, to: usize, bits: u32, step: impl FnOnce() -> Step) {
        let bits = self.bits[to].saturating_add(bits);
        if bits < self.bits[from] {
            (self.bits[from], self.steps[from]) = (bits, Some((step(), to)));
        }
    }

    /// Each step of the best path from the start, with the places that it covers.
    pub(super) fn into_path(mut self) -> impl Iterator<Item = (std::ops::Range<usize>, Step)> {
        let mut place = 0;
        std::iter::from_fn(move || {
            let (step, next) = self.steps[place].take()?;
            Some((std::mem::replace(&mut place, next)..next, step))
        })
    }
}
