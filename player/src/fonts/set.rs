//! The bytes of a set of glyphs. They pass between parts of one release, and are never stored.
//!
//! A set is the count of its records, each record's key and length, and then all their bytes. A key is
//! written as its distance from the one before. Pages carry a set gzipped, so what is alike lies
//! together: a wide glyph of dots is two records, and all the right halves follow the fonts.

use std::borrow::Cow;

use super::{Font, numbers};

/// In place of a font's number: the right half of a glyph of dots.
const RIGHT_HALVES: u8 = 0x7e;

/// Likewise: the one record of the shaped words, such as Arabic ones.
const WORDS: u8 = 0x7f;

/// The bytes of a glyph of dots whose rows have two each.
const WIDE: usize = 32;

pub(super) struct Set {
    bytes: Vec<u8>,
    /// In rising order.
    keys: Vec<i32>,
    /// Where each record starts, and where the last one ends.
    starts: Vec<usize>,
}

fn key(font: u8, character: char) -> i32 {
    i32::from(font) << 24 | character as i32
}

/// `glyphs` is in rising order.
pub(super) fn write(
    glyphs: impl Iterator<Item = (Font, char, Vec<u8>)>,
    words: Vec<u8>,
) -> Vec<u8> {
    let (mut records, mut right_halves) = (Vec::new(), Vec::new());
    for (font, character, mut bytes) in glyphs {
        if font == Font::Dots && bytes.len() == WIDE {
            let half = |side| bytes.iter().copied().skip(side).step_by(2).collect();
            right_halves.push((key(RIGHT_HALVES, character), half(1)));
            bytes = half(0);
        }
        records.push((key(font as u8, character), bytes));
    }
    records.extend(right_halves);
    records.push((key(WORDS, '\0'), words));

    let (mut set, mut previous) = (Vec::new(), 0);
    numbers::write(&mut set, records.len() as i32);
    for (key, bytes) in &records {
        numbers::write(&mut set, key - std::mem::replace(&mut previous, *key));
        numbers::write(&mut set, bytes.len() as i32);
    }
    records.iter().for_each(|(_, bytes)| set.extend(bytes));
    set
}

impl Set {
    /// A damaged set lacks some glyphs, or has wrong ones.
    pub(super) fn read(bytes: Vec<u8>) -> Set {
        let (mut rest, mut keys, mut starts) = (&bytes[..], Vec::new(), vec![0]);
        let (mut key, mut end) = (0_i32, 0_usize);
        for _ in 0..numbers::read(&mut rest).unwrap_or(0) {
            let Some((step, length)) = numbers::read(&mut rest).zip(numbers::read(&mut rest))
            else {
                break;
            };
            (key, end) = (key.wrapping_add(step), end.saturating_add(length as usize));
            keys.push(key);
            starts.push(end);
        }
        let heads = bytes.len() - rest.len();
        starts.iter_mut().for_each(|start| *start = start.saturating_add(heads));
        Set { bytes, keys, starts }
    }

    pub(super) fn glyph(&self, font: Font, character: char) -> Option<Cow<'_, [u8]>> {
        let own = self.record(font as u8, character)?;
        Some(match self.record(RIGHT_HALVES, character).filter(|_| font == Font::Dots) {
            Some(right) => {
                own.iter().zip(right).flat_map(|(&left, &right)| [left, right]).collect()
            }
            None => Cow::Borrowed(own),
        })
    }

    /// As [`pack`](super::words::pack) gave them.
    pub(super) fn words(&self) -> &[u8] {
        self.record(WORDS, '\0').unwrap_or_default()
    }

    fn record(&self, font: u8, character: char) -> Option<&[u8]> {
        let at = self.keys.binary_search(&key(font, character)).ok()?;
        self.bytes.get(self.starts[at]..self.starts[at + 1])
    }
}
