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
