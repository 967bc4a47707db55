//! Measuring, wrapping and drawing text in any script.

mod font;
#[cfg(feature = "shaper")]
pub(crate) mod shaper;
mod shaping;
pub(crate) mod words;

use tiny_skia::Transform;

use crate::canvas::{Canvas, Colour, Point, colour};
use font::Glyph;
pub(crate) use shaping::shape;
use shaping::{Piece, is_mark};
use words::Word;

/// Glyphs drawn larger than this many pixels to a dot are not worth caching.
const LARGEST_CACHED: f32 = 8.0;

/// How far below the top of a line a shaped word stands, in dots.
const BASELINE: f32 = 13.0;

/// No line on any screen is longer, and a level's text may be megabytes.
const LONGEST_LINE: usize = 2000;

/// Which part of a line stands at the point that it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The height of a line, which is twice the width of a Latin letter. Text is sharpest where
    /// this comes to a multiple of 16 pixels, and hard to read below 12.
    pub(crate) size: f32,
    pub(crate) colour: Colour,
    pub(crate) align: Align,
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
    pub(crate) is_underlined: bool,
    /// The line belongs to a paragraph that runs from right to left. Otherwise its first letter decides.
    pub(crate) is_leftwards: bool,
}

impl Style {
    pub(crate) const fn new(size: f32, colour: Colour) -> Style {
        let align = Align::Left;
        let [is_bold, is_italic, is_underlined, is_leftwards] = [false; 4];
        Style { size, colour, align, is_bold, is_italic, is_underlined, is_leftwards }
    }

    pub(crate) const fn bold(self) -> Style {
        Style { is_bold: true, ..self }
    }

    pub(crate) const fn centred(self) -> Style {
        Style { align: Align::Centre, ..self }
    }

    pub(crate) const fn right(self) -> Style {
        Style { align: Align::Right, ..self }
    }

    pub(crate) const fn coloured(self, colour: Colour) -> Style {
        Style { colour, ..self }
    }

    /// Whether a paragraph is read from right to left, and so belongs against the right margin.
    pub(crate) fn is_right_to_left(text: &str) -> bool {
        shaping::is_right_to_left(text)
    }

    /// The width of one line.
    pub(crate) fn width(&self, line: &str) -> f32 {
        shaping::pieces(head(line), self.is_leftwards)
            .iter()
            .map(|piece| self.width_of(piece))
            .sum()
    }

    /// Breaks text into lines no wider than `width`: at line ends, at spaces, and where there is no
    /// space, as in Chinese, between characters.
    pub(crate) fn wrap(self, text: &str, width: f32) -> impl Iterator<Item = &str> {
        text.split('\n').flat_map(move |paragraph| {
            let mut rest = Some(paragraph);
            std::iter::from_fn(move || {
                let (line, after) = rest?.split_at(self.line_end(rest?, width));
                rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
                Some(line)
            })
        })
    }

    /// The line, or as much of it as fits in `width` with an ellipsis.
    pub(crate) fn shorten(&self, line: &str, width: f32) -> String {
        match self.overflow(line, width).and_then(|_| self.overflow(line, width - self.size / 2.0))
        {
            Some(end) => format!("{}…", &line[..end]),
            None => line.to_owned(),
        }
    }

    fn line_end(&self, text: &str, width: f32) -> usize {
        let Some(end) = self.overflow(text, width) else { return text.len() };
        let space = if text[end..].starts_with(' ') { Some(end) } else { text[..end].rfind(' ') };
        space.filter(|&space| space > 0).unwrap_or(end).max(text.ceil_char_boundary(1))
    }

    /// The offset of the first character that does not fit in `width`.
    fn overflow(&self, text: &str, width: f32) -> Option<usize> {
        let (mut used, mut start) = (0.0, 0);
        for part in words::split(text) {
            // A shaped word's width is shared out among its letters, to find where it must be cut.
            let plain = || part.chars().map(|character| self.advance(character)).sum::<f32>();
            let shaped = words::shaped(part).map(|word| self.width_of(&Piece::Word(word)));
            let scale = shaped.map_or(1.0, |shaped| shaped / plain().max(1.0));
            for (offset, character) in part.char_indices() {
                used += self.advance(character) * scale;
                if used > width {
                    return Some(start + offset);
                }
            }
            start += part.len();
        }
        None
    }

    fn width_of(&self, piece: &Piece) -> f32 {
        match piece {
            Piece::Character(character) => self.advance(*character),
            Piece::Word(word) => word.width * self.size / font::HEIGHT,
        }
    }

    fn advance(&self, character: char) -> f32 {
        if is_mark(character) { 0.0 } else { font::width(character) * self.size / font::HEIGHT }
    }
}

impl Canvas {
    /// Draws one line with its top at a point, and gives its width.
    pub(crate) fn text(&mut self, line: &str, (x, y): Point, style: Style) -> f32 {
        let Style { size, colour, is_bold, is_italic, .. } = style;
        let pieces = shaping::pieces(head(line), style.is_leftwards);
        let width: f32 = pieces.iter().map(|piece| style.width_of(piece)).sum();
        let left = match style.align {
            Align::Left => x,
            Align::Centre => x - width / 2.0,
            Align::Right => x - width,
        };
        let (dot, mut pen) = (size / font::HEIGHT, left);
        for piece in pieces {
            let start = pen;
            pen += style.width_of(&piece);
            match piece {
                Piece::Word(word) => self.word(&word, (start, y), style),
                Piece::Character(character) => {
                    // Measured back from the pen, so that a mark lands on the letter before it.
                    let corner = (pen - font::width(character) * dot, y);
                    self.glyph(Glyph { character, is_bold, is_italic }, corner, dot, colour);
                }
            }
        }
        if style.is_underlined {
            self.rect((left, y + size - dot, width, dot), colour);
        }
        width
    }

    fn word(&mut self, word: &Word, (x, y): Point, style: Style) {
        let dot = style.size / font::HEIGHT;
        let slant = if style.is_italic { font::SLANT * dot } else { 0.0 };
        let place = Transform::from_row(dot, 0.0, slant, -dot, x, y + BASELINE * dot);
        self.transformed(place, |canvas| {
            canvas.fill(word.path.as_deref(), style.colour);
            if style.is_bold {
                canvas.stroke(word.path.as_deref(), 0.5, style.colour);
            }
        });
    }

    fn glyph(&mut self, glyph: Glyph, (x, y): Point, dot: f32, colour: Colour) {
        let Transform { sx, sy, .. } = self.transform;
        let is_upright = !self.transform.has_skew() && sx > 0.0 && (sx - sy).abs() < sx / 20.0;
        if !is_upright || !(0.1..=LARGEST_CACHED).contains(&(dot * sx)) {
            return self.transformed(Transform::from_row(dot, 0.0, 0.0, dot, x, y), |canvas| {
                canvas.fill(glyph.outline().as_ref(), colour);
            });
        }
        let ink = colour.premultiplied();
        glyph.with_mask(dot * sx, |mask| {
            let Some(area) = self.place((x, y), mask.width(), mask.height()) else { return };
            self.blend_rows(area, mask.data(), 1, |row, coverage| {
                let pixels = row.as_chunks_mut().0.iter_mut().zip(coverage);
                for (pixel, &coverage) in pixels.filter(|(_, coverage)| **coverage > 0) {
                    colour::blend(pixel, colour::scaled(ink, coverage));
                }
            });
        });
    }
}

fn head(line: &str) -> &str {
    &line[..line.floor_char_boundary(LONGEST_LINE)]
}
