//! A stream of bits, most significant first, and the two number codes built on it.

use crate::error::{Fault, ensure};

/// Takes bits: to keep them, or only to count them.
pub(crate) trait BitSink {
    /// Appends the low `width` bits of `value`, for a width up to 64.
    fn bits(&mut self, value: u64, width: u32);

    /// Appends a code written out in `0` and `1`.
    #[inline]
    fn code(&mut self, code: &str) {
        self.bits(value_of(code) as u64, code.len() as u32);
    }

    /// Appends an exponential Golomb code of the given order.
    fn golomb(&mut self, value: u64, order: u32) {
        let shifted = value + (1 << order);
        let width = shifted.ilog2() + 1;
        self.bits(0, width - 1 - order);
        self.bits(shifted, width);
    }

    /// Appends one of `count` values in a truncated binary code: the low ones are a bit shorter.
    fn choice(&mut self, value: u64, count: u64) {
        let (width, short) = choice_shape(count);
        if value < short { self.bits(value, width) } else { self.bits(value + short, width + 1) }
    }
}

/// The number that a code of `0` and `1` spells.
#[inline]
fn value_of(code: &str) -> usize {
    code.bytes().fold(0, |bits, digit| bits << 1 | usize::from(digit == b'1'))
}

/// The width of the short codes among `count` choices, and how many there are.
fn choice_shape(count: u64) -> (u32, u64) {
    let width = count.max(1).ilog2();
    (width, (2 << width) - count)
}

#[derive(Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    /// The bits that do not fill a word yet are the lowest `waiting` of these.
    last: u128,
    waiting: u32,
}

impl BitWriter {
    /// The bytes, of which the last is filled with zeros.
    pub(crate) fn finish(mut self) -> Vec<u8> {
        let word = (self.last << (64 - self.waiting)) as u64;
        self.bytes.extend_from_slice(&word.to_be_bytes()[..self.waiting.div_ceil(8) as usize]);
        self.bytes
    }
}

impl BitSink for BitWriter {
    #[inline]
    fn bits(&mut self, value: u64, width: u32) {
        self.last = self.last << width | u128::from(value) & ((1 << width) - 1);
        self.waiting += width;
        if self.waiting >= 64 {
            self.waiting -= 64;
            self.bytes.extend_from_slice(&((self.last >> self.waiting) as u64).to_be_bytes());
        }
    }
}

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        BitReader { bytes, position: 0 }
    }

    /// The next 32 bits, with zeros beyond the end.
    pub(crate) fn peek(&self) -> u32 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let window = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 8];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        (u64::from_be_bytes(window) << (self.position % 8) >> 32) as u32
    }

    pub(crate) fn skip(&mut self, width: u32) -> Result<(), Fault> {
        self.position += width as usize;
        ensure(self.position <= self.bytes.len() * 8, "the code ends too soon")
    }

    /// Reads up to 64 bits.
    pub(crate) fn bits(&mut self, width: u32) -> Result<u64, Fault> {
        let first = width.min(32);
        let mut value = u64::from(self.peek()) >> (32 - first);
        self.skip(first)?;
        if width > 32 {
            value = value << (width - 32) | u64::from(self.peek()) >> (64 - width);
            self.skip(width - 32)?;
        }
        Ok(value)
    }

    pub(crate) fn flag(&mut self) -> Result<bool, Fault> {
        Ok(self.bits(1)? == 1)
    }

    #[inline]
    pub(crate) fn golomb(&mut self, order: u32) -> Result<u64, Fault> {
        let next = self.peek();
        let zeros = next.leading_zeros();
        // Nearly every code fits in one peek.
        if let Some(spare) = 31u32.checked_sub(2 * zeros + order) {
            self.skip(32 - spare)?;
            return Ok(u64::from(next >> spare) - (1 << order));
        }
        self.skip(zeros)?;
        ensure(self.flag()?, "a number is too long")?;
        Ok((1 << (zeros + order)) + self.bits(zeros + order)? - (1 << order))
    }

    pub(crate) fn choice(&mut self, count: u64) -> Result<u64, Fault> {
        let (width, short) = choice_shape(count);
        let value = self.bits(width)?;
        Ok(if value < short { value } else { (value << 1 | self.bits(1)?) - short })
    }

    /// Whether all that is left is the zeros that fill the last byte.
    pub(crate) fn is_finished(&self) -> bool {
        self.bytes.len() * 8 - self.position < 8 && self.peek() == 0
    }
}

/// Finds which code of a prefix-free set starts a stream, by the stream's next eight bits.
pub(crate) struct Prefixes([(u8, u8); 256]);

impl Prefixes {
    /// `codes` pairs each code, written in `0` and `1`, with the number that it stands for.
    pub(crate) fn new<'a>(codes: impl Iterator<Item = (usize, &'a str)>) -> Prefixes {
        let mut table = [(0, 0); 256];
        for (number, code) in codes {
            let spare = 8 - code.len();
            let first = value_of(code);
            table[first << spare..(first + 1) << spare].fill((number as u8, code.len() as u8));
        }
        Prefixes(table)
    }

    pub(crate) fn read(&self, reader: &mut BitReader) -> Result<usize, Fault> {
        let (number, width) = self.0[(reader.peek() >> 24) as usize];
        ensure(width > 0, "unknown opcode")?;
        reader.skip(width.into())?;
        Ok(number.into())
    }
}
