//! One tick's input.

use std::ops::BitOr;

/// The keys that are down, as the four bits that a demo stores for a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u8);

impl Keys {
    /// No key.
    pub const NONE: Keys = Keys(0);
    /// Left is held.
    pub const LEFT: Keys = Keys(1);
    /// Right is held.
    pub const RIGHT: Keys = Keys(2);
    /// Jump is held, which sustains a jump.
    pub const JUMP: Keys = Keys(4);
    /// Jump is newly pressed, which starts one. A keyboard gives this only with [`Keys::JUMP`], in
    /// the first tick of a press; edited demos give it at any time, and the game obeys them.
    pub const TRIGGER: Keys = Keys(8);

    /// The keys of the low four bits.
    pub const fn from_bits(bits: u8) -> Keys {
        Keys(bits & 15)
    }

    /// The four bits.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether all of `keys` are down.
    pub const fn contains(self, keys: Keys) -> bool {
        self.0 & keys.0 == keys.0
    }

    /// These held keys as a keyboard gives them in the tick after `previous`: with the trigger
    /// exactly when jump is newly down.
    pub const fn after(self, previous: Keys) -> Keys {
        let is_new = self.contains(Keys::JUMP) && !previous.contains(Keys::JUMP);
        Keys(self.0 & !Keys::TRIGGER.0 | if is_new { Keys::TRIGGER.0 } else { 0 })
    }

    /// −1 for left alone, 1 for right alone, and otherwise 0.
    #[inline]
    pub(super) fn steering(self) -> f64 {
        const STEERING: &[f64; 4] = &[0.0, -1.0, 1.0, 0.0];
        STEERING[usize::from(self.0 & 3)]
    }
}

impl BitOr for Keys {
    type Output = Keys;

    fn bitor(self, other: Keys) -> Keys {
        Keys(self.0 | other.0)
    }
}
