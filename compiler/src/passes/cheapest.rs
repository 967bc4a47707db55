//! The cheapest series of instructions that covers a sequence, found as a shortest path.

use mapc_spec::{Op, Rules};

/// The best way from each place in a sequence to its end. Places are filled in from the last.
pub(super) struct Paths {
    rules: Rules,
    /// The bits needed from each place on.
    bits: Vec<u32>,
    /// The instruction to use at each place, and where it leads.
    steps: Vec<Option<(Op, usize)>>,
}

impl Paths {
    pub(super) fn new(rules: Rules, length: usize) -> Paths {
        let mut bits = vec![u32::MAX; length + 1];
        bits[length] = 0;
        Paths { rules, bits, steps: vec![None; length + 1] }
    }

    /// Considers an instruction that covers `from..to`, and costs `extra` bits beyond its own.
    #[inline]
    pub(super) fn offer(&mut self, from: usize, to: usize, extra: u32, op: Op) {
        let bits = self.bits[to].saturating_add(extra + op.bits(self.rules));
        if bits < self.bits[from] {
            (self.bits[from], self.steps[from]) = (bits, Some((op, to)));
        }
    }

    /// Whether an instruction of at least `bits` bits could improve on the best from `from`.
    pub(super) fn could_gain(&self, from: usize, to: usize, bits: u32) -> bool {
        self.bits[to].saturating_add(bits) < self.bits[from]
    }

    /// Each instruction of the best path from the start, with the place that it starts from.
    pub(super) fn into_path(mut self) -> impl Iterator<Item = (usize, Op)> {
        let mut place = 0;
        std::iter::from_fn(move || {
            let (op, next) = self.steps[place].take()?;
            Some((std::mem::replace(&mut place, next), op))
        })
    }
}
