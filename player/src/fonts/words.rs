//! Words of the scripts whose letters join, stack or change places: Arabic, and those of South and
//! South-East Asia. Each is shaped as a whole, into an outline.
//!
//! A host that must be small has no shaper. It [`unpack`]s the words that another has [`pack`]ed.

use std::collections::BTreeSet;
use std::sync::Arc;

use tiny_skia::{Path, PathBuilder};
use unicode_normalization::UnicodeNormalization;

use super::shaping::is_mark;

/// Thai has no spaces, so a run of letters is cut after about this many bytes.
const LONGEST: usize = 240;

/// The numbers of an outline count these parts of a dot of the bitmap font.
pub(super) const PER_DOT: f32 = 32.0;

// A step is one of these numbers, and then the x and y of each of its points. Points are measured
// from the pen, so a letter has the same numbers wherever it stands, and a pack compresses well.
pub(super) const CLOSE: i16 = 0;
pub(super) const MOVE: i16 = 1;
pub(super) const LINE: i16 = 2;
pub(super) const QUAD: i16 = 3;
pub(super) const CUBIC: i16 = 4;
pub(super) const MOVE_PEN: i16 = 5;

/// The outline of a word, in dots from the left end of its baseline, with `y` upwards.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Word {
    pub(crate) path: Option<Arc<Path>>,
    pub(crate) width: f32,
}

/// Which script a character is of, if it is one that needs shaping. Digits and signs need none.
pub(super) fn script(character: char) -> Option<u32> {
    let is_letter = character.is_alphabetic() || is_mark(character);
    match character {
        '\u{600}'..'\u{700}' | '\u{750}'..'\u{780}' | '\u{8a0}'..'\u{900}' if is_letter => Some(0),
        // Each of these scripts starts at a multiple of 128.
        '\u{900}'..'\u{f00}' | '\u{1780}'..'\u{1800}' if is_letter => Some(character as u32 / 128),
        '\u{f00}'..'\u{10a0}' if is_letter => Some(character as u32 / 256 * 2),
        _ => None,
    }
}

/// Cuts a text into the words that need shaping, and what lies between them.
pub(crate) fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let own = script(text.chars().next()?);
        let ends = |&(at, c): &(usize, char)| match c {
            _ if at >= 2 * LONGEST || at >= LONGEST && !is_mark(c) => true,
            '\u{200c}' | '\u{200d}' => false,
            _ => script(c) != own,
        };
        let part;
        (part, text) =
            text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
        Some(part)
    })
}

/// The shaped words of some texts. Each is its length and its UTF-8, then the count of its numbers
/// and those, with two bytes to every number. This passes between parts of one release only.
pub(super) fn pack<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    steps: impl Fn(&str) -> Option<Vec<i16>>,
) -> Vec<u8> {
    let parts =
        texts.into_iter().flat_map(split).filter(|it| it.starts_with(|c| script(c).is_some()));
    let words: BTreeSet<String> = parts.map(|word| word.nfc().collect()).collect();
    let mut packed = Vec::new();
    for word in words {
        let Some(steps) = steps(&word).filter(|steps| steps.len() <= u16::MAX.into()) else {
            continue;
        };
        packed.extend((word.len() as u16).to_be_bytes().into_iter().chain(word.bytes()));
        packed.extend((steps.len() as u16).to_be_bytes());
        packed.extend(steps.into_iter().flat_map(i16::to_be_bytes));
    }
    packed
}

pub(super) fn unpack(mut packed: &[u8]) -> impl Iterator<Item = (String, Vec<i16>)> {
    let mut take = move |size: usize| {
        let (&count, rest) = packed.split_first_chunk()?;
        let taken;
        (taken, packed) = rest.split_at_checked(size * usize::from(u16::from_be_bytes(count)))?;
        Some(taken)
    };
    std::iter::from_fn(move || {
        let word = String::from_utf8(take(1)?.into()).ok()?;
        Some((word, take(2)?.as_chunks().0.iter().map(|&it| i16::from_be_bytes(it)).collect()))
    })
}

impl Word {
    pub(super) fn of(steps: &[i16]) -> Option<Word> {
        let (mut numbers, mut path, mut pen) = (steps.iter(), PathBuilder::new(), (0.0, 0.0));
        while let Some(&step) = numbers.next() {
            let mut next = || numbers.next().map(|&number| f32::from(number) / PER_DOT);
            let mut point = || Some((pen.0 + next()?, pen.1 + next()?));
            if step == CLOSE {
                path.close();
                continue;
            }
            let (x, y) = point()?;
            match step {
                MOVE => path.move_to(x, y),
                LINE => path.line_to(x, y),
                QUAD => point().map(|end| path.quad_to(x, y, end.0, end.1))?,
                CUBIC => {
                    let (second, end) = (point()?, point()?);
                    path.cubic_to(x, y, second.0, second.1, end.0, end.1);
                }
                MOVE_PEN => pen = (x, y),
                _ => return None,
            }
        }
        Some(Word { path: path.finish().map(Arc::new), width: pen.0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_a_run_of_one_script_with_its_marks_and_joiners() {
        let parts: Vec<&str> = split("a: क्\u{200d}षবাং، مِن2").collect();
        assert_eq!(parts, ["a: ", "क्\u{200d}ष", "বাং", "، ", "مِن", "2"]);
    }

    #[test]
    #[cfg(feature = "shaper")]
    fn letters_join_and_lam_and_alef_become_one() {
        let width = |word| crate::Fonts::default().word(word).unwrap().width;
        assert!(width("بب") < 1.5 * width("ب"));
        assert!(width("لا") < width("ل"));
    }

    #[test]
    #[cfg(feature = "shaper")]
    fn packed_words_come_back_as_they_were_shaped() {
        let steps = |word: &str| crate::Fonts::default().steps(word);
        let unpacked: Vec<_> = unpack(&pack(["باب, key", "سلام باب"], steps)).collect();
        assert_eq!(unpacked, ["باب", "سلام"].map(|word| (word.to_owned(), steps(word).unwrap())));
    }
}
