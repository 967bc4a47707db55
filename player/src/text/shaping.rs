//! From text as it is stored to the characters that are drawn, from left to right.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

const TATWEEL: char = '\u{640}';

/// The shapes of each Arabic letter, and of lam with each alef: alone, final, and for those that
/// join on both sides, initial and medial. Unicode lists them in that order.
static ARABIC_FORMS: LazyLock<FxHashMap<Vec<char>, Vec<char>>> = LazyLock::new(|| {
    let mut forms = FxHashMap::<_, Vec<char>>::default();
    for form in ('\u{fe80}'..='\u{fefc}').chain('\u{fb50}'..='\u{fbff}') {
        forms.entry(std::iter::once(form).nfkc().collect()).or_default().push(form);
    }
    forms.insert(vec![TATWEEL], vec![TATWEEL; 4]);
    forms
});

/// One line in the order of drawing. A mark follows the letter that it stands on.
pub(crate) fn shape(line: &str) -> Vec<char> {
    let line = mapc_media::printable(line);
    if line.is_ascii() {
        return line.chars().collect();
    }
    let line = join_arabic(&line.nfc().collect::<Vec<_>>());
    let paragraph = ParagraphBidiInfo::new(&line, None);
    let (levels, runs) = paragraph.visual_runs(0..line.len());
    let mut drawn = Vec::new();
    for run in runs {
        let is_reversed = levels[run.start].is_rtl();
        let run: Vec<char> = line[run].chars().filter(|&c| !is_invisible(c)).collect();
        if is_reversed {
            let clusters = run.chunk_by(|_, &next| is_mark(next));
            drawn.extend(clusters.rev().flatten().map(|&c| mirrored(c)));
        } else {
            drawn.extend(run);
        }
    }
    drawn
}

/// Whether the character takes no room of its own.
pub(super) fn is_mark(character: char) -> bool {
    character.width() == Some(0)
}

/// Whether the first letter is of a script that is read from right to left.
pub(super) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

/// Joiners, direction marks and variation selectors, for which the font has boxes with letters in.
fn is_invisible(character: char) -> bool {
    let is_selector = matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{200e}' | '\u{200f}');
    is_selector || bidi_class(character) == BidiClass::BN
}

fn mirrored(character: char) -> char {
    let pairs = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('«', '»')];
    let other = |(open, close)| match character {
        c if c == open => Some(close),
        c if c == close => Some(open),
        _ => None,
    };
    pairs.into_iter().find_map(other).unwrap_or(character)
}

fn join_arabic(mut rest: &[char]) -> String {
    let is_transparent = |c: char| bidi_class(c) == BidiClass::NSM;
    let (mut joined, mut is_reached) = (String::new(), false);
    while let Some(&first) = rest.first() {
        let found = [2, 1].into_iter().find_map(|n| Some((n, ARABIC_FORMS.get(rest.get(..n)?)?)));
        rest = &rest[found.map_or(1, |(length, _)| length)..];
        let Some((_, forms)) = found else {
            is_reached &= is_transparent(first);
            joined.push(first);
            continue;
        };
        let next = rest.iter().find(|&&c| !is_transparent(c));
        let next = next.and_then(|&c| ARABIC_FORMS.get(&[c][..]));
        let reaches = forms.len() >= 4 && next.is_some_and(|forms| forms.len() > 1);
        let form = usize::from(is_reached) + 2 * usize::from(reaches);
        joined.push(*forms.get(form).unwrap_or(&first));
        is_reached = reaches;
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hebrew_is_reversed_but_not_its_numbers() {
        assert_eq!(String::from_iter(shape("אב (12)")), "(12) בא");
    }

    #[test]
    fn arabic_letters_join() {
        // Seen (initial), lam with alef (final), and meem, which stands alone after an alef.
        assert_eq!(shape("سلام"), ['\u{fee1}', '\u{fefc}', '\u{feb3}']);
        // A vowel mark neither breaks a join nor leaves its letter.
        assert_eq!(shape("بَيت"), ['\u{fe96}', '\u{fef4}', '\u{fe91}', '\u{64e}']);
    }
}
