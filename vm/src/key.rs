//! The hash behind a state's key.

use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher13};

/// SipHash with 128 bits of output. Lengths and enum variants reach a hasher as `usize` and
/// `isize`, so it widens those to get the same key on 32 and 64 bits.
#[derive(Default)]
pub(crate) struct KeyHasher(SipHasher13);

impl KeyHasher {
    pub(crate) fn key(&self) -> u128 {
        self.0.finish128().as_u128()
    }
}

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_u8(&mut self, number: u8) {
        self.0.write_u8(number);
    }

    fn write_u32(&mut self, number: u32) {
        self.0.write_u32(number);
    }

    fn write_u64(&mut self, number: u64) {
        self.0.write_u64(number);
    }

    fn write_usize(&mut self, number: usize) {
        self.0.write_u64(number as u64);
    }

    fn write_isize(&mut self, number: isize) {
        self.0.write_u64(number as i64 as u64);
    }

    fn finish(&self) -> u64 {
        self.key() as u64
    }
}

/// 128 bits that look random and depend only on `number`: two outputs of SplitMix64.
#[inline]
pub(crate) fn zobrist(number: u16) -> u128 {
    let output = |index: u64| {
        let mut bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        u128::from(bits ^ bits >> 31)
    };
    output(2 * u64::from(number) + 1) << 64 | output(2 * u64::from(number) + 2)
}
