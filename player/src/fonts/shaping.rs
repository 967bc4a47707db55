//! From text as it is stored to the pieces that are drawn, from left to right.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::Fonts;
use super::words::{self, Word};

/// A part of a line.
#[derive(Debug, PartialEq)]
pub(crate) enum Piece {
    /// One character. A mark follows the letter that it stands on.
    Character(char),
    /// A word whose letters join or change places.
    Word(Word),
}

/// One line in the order of drawing.
pub(crate) fn pieces(fonts: &Fonts, line: &str, is_leftwards: bool) -> Vec<Piece> {
    let line = mapc_media::printable(line);
    if line.is_ascii() && !is_leftwards {
        return line.chars().map(Piece::Character).collect();
    }
    let line: String = line.nfc().collect();
    if line.is_empty() {
        return Vec::new();
    }
    let paragraph = ParagraphBidiInfo::new(&line, is_leftwards.then(Level::rtl));
    let (levels, runs) = paragraph.visual_runs(0..line.len());
    let mut drawn = Vec::new();
    for run in runs {
        let is_reversed = levels[run.start].is_rtl();
        let mut pieces = Vec::new();
        for part in words::split(&line[run]) {
            match fonts.word(part) {
                Some(word) => pieces.push(Piece::Word(word)),
                None => {
                    let visible = part.chars().filter(|&c| !is_invisible(c));
                    let turned = visible.map(|c| if is_reversed { mirrored(c) } else { c });
                    pieces.extend(turned.map(Piece::Character));
                }
            }
        }
        if is_reversed {
            let is_marked =
                |_: &Piece, next: &Piece| matches!(*next, Piece::Character(c) if is_mark(c));
            pieces.chunk_by_mut(is_marked).for_each(<[_]>::reverse);
            pieces.reverse();
        }
        drawn.extend(pieces);
    }
    drawn
}

/// The characters that a line is drawn with, besides its shaped words.
pub(super) fn shape(fonts: &Fonts, line: &str) -> Vec<char> {
    let character = |piece| if let Piece::Character(c) = piece { Some(c) } else { None };
    pieces(fonts, line, false).into_iter().filter_map(character).collect()
}

/// Whether the character takes no room of its own.
pub(crate) fn is_mark(character: char) -> bool {
    character.width() == Some(0)
}

/// Whether the first letter is of a script that is read from right to left.
pub(crate) fn is_right_to_left(text: &str) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hebrew_is_reversed_but_not_its_numbers() {
        assert_eq!(String::from_iter(shape(&Fonts::default(), "אב (12)")), "(12) בא");
    }

    #[test]
    #[cfg(feature = "shaper")]
    fn arabic_words_are_shaped_whole_and_run_leftwards() {
        let fonts = Fonts::default();
        let word = |text| Piece::Word(fonts.word(text).unwrap());
        let [space, one, two] = [' ', '١', '٢'].map(Piece::Character);
        let expected = [one, two, space, word("بَيت"), Piece::Character(' '), word("سلام")];
        assert_eq!(pieces(&fonts, "سلام بَيت ١٢", false), expected);
    }
}
