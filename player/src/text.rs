//! Measuring, wrapping and drawing text in any script.

use tiny_skia::{IntRect, Transform};

use crate::canvas::{Canvas, Colour, Point, colour};
use crate::fonts::glyph::{BASELINE, LINE, Letter, SLANT, SUBPIXELS};
use crate::fonts::shaping::{self, Piece, is_mark};
use crate::fonts::words::{self, Word};
use crate::fonts::{Font, Fonts};

/// Glyphs drawn larger than this many pixels to a dot are not worth caching.
const LARGEST_CACHED: f32 = 8.0;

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
    /// The height of a line, which is about twice the width of a Latin letter. Text is hard to read
    /// where this comes to less than 12 pixels.
    pub(crate) size: f32,
    pub(crate) colour: Colour,
    /// What it lacks is drawn in [`Font::Dots`].
    pub(crate) font: Font,
    pub(crate) align: Align,
    /// A line that is wider than this is cut, and ends in an ellipsis.
    pub(crate) room: Option<f32>,
    pub(crate) is_bold: bool,
    pub(crate) is_italic: bool,
    pub(crate) is_underlined: bool,
    /// The line belongs to a paragraph that runs from right to left. Otherwise its first letter decides.
    pub(crate) is_leftwards: bool,
}

impl Style {
    pub(crate) const fn new(size: f32, colour: Colour) -> Style {
        let (font, align, room) = (Font::Sans, Align::Left, None);
        let [is_bold, is_italic, is_underlined, is_leftwards] = [false; 4];
        Style { size, colour, font, align, room, is_bold, is_italic, is_underlined, is_leftwards }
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

    pub(crate) const fn within(self, room: f32) -> Style {
        Style { room: Some(room), ..self }
    }

    /// Whether a paragraph is read from right to left, and so belongs against the right margin.
    pub(crate) fn is_right_to_left(text: &str) -> bool {
        shaping::is_right_to_left(text)
    }

    fn letter(&self, character: char) -> Letter {
        Letter { character, font: self.font, is_bold: self.is_bold, is_italic: self.is_italic }
    }
}

/// Lays text out in one style.
struct Ruler {
    fonts: Fonts,
    style: Style,
}

impl Ruler {
    /// The pieces of as much of a line as there is room for.
    fn pieces(&self, line: &str) -> Vec<Piece> {
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        let room = self.style.room.filter(|&room| self.overflow(line, room).is_some());
        let end = room.and_then(|room| self.overflow(line, room - self.advance('…')));
        let cut = end.map(|end| format!("{}…", &line[..end]));
        shaping::pieces(&self.fonts, cut.as_deref().unwrap_or(line), self.style.is_leftwards)
    }

    fn line_end(&self, text: &str, width: f32) -> usize {
        let Some(end) = self.overflow(text, width) else { return text.len() };
        let space = if text[end..].starts_with(' ') { Some(end) } else { text[..end].rfind(' ') };
        space.filter(|&space| space > 0).unwrap_or(end).max(text.ceil_char_boundary(1))
    }

    /// The offset of the first character that does not fit in `width`.
    fn overflow(&self, text: &str, width: f32) -> Option<usize> {
        // A line must fit in the width that was measured for it, however the sum was rounded.
        let (mut room, mut start) = (width + 0.01, 0);
        for part in words::split(text) {
            // A shaped word's width is shared out among its letters, to find where it must be cut.
            let plain = || part.chars().map(|character| self.advance(character)).sum::<f32>();
            let shaped = self.fonts.word(part).map(|word| self.width(&Piece::Word(word)));
            let scale = shaped.map_or(1.0, |shaped| shaped / plain().max(1.0));
            for (offset, character) in part.char_indices() {
                room -= self.advance(character) * scale;
                if room < 0.0 {
                    return Some(start + offset);
                }
            }
            start += part.len();
        }
        None
    }

    fn width(&self, piece: &Piece) -> f32 {
        match piece {
            Piece::Character(character) => self.advance(*character),
            Piece::Word(word) => word.width * self.style.size / LINE,
        }
    }

    fn advance(&self, character: char) -> f32 {
        match is_mark(character) {
            true => 0.0,
            false => {
                self.fonts.glyph(self.style.letter(character)).advance * self.style.size / LINE
            }
        }
    }
}

impl Canvas {
    /// The width of one line.
    pub(crate) fn width_of(&self, line: &str, style: Style) -> f32 {
        let ruler = self.ruler(style);
        ruler.pieces(line).iter().map(|piece| ruler.width(piece)).sum()
    }

    /// The width of the widest of some lines.
    pub(crate) fn widest(&self, lines: impl IntoIterator<Item: AsRef<str>>, style: Style) -> f32 {
        lines.into_iter().map(|line| self.width_of(line.as_ref(), style)).fold(0.0, f32::max)
    }

    /// Breaks text into lines no wider than `width`: at line ends, at spaces, and where there is no
    /// space, as in Chinese, between characters.
    pub(crate) fn wrap<'a>(
        &self,
        text: &'a str,
        width: f32,
        style: Style,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let (ruler, mut paragraphs, mut rest) = (self.ruler(style), text.split('\n'), None);
        std::iter::from_fn(move || {
            let text = rest.or_else(|| paragraphs.next())?;
            let (line, after) = text.split_at(ruler.line_end(text, width));
            rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
            Some(line)
        })
    }

    /// Draws one line with its top at a point, and gives its width.
    pub(crate) fn text(&mut self, line: &str, (x, y): Point, style: Style) -> f32 {
        let ruler = self.ruler(style);
        let pieces = ruler.pieces(line);
        let width: f32 = pieces.iter().map(|piece| ruler.width(piece)).sum();
        let left = match style.align {
            Align::Left => x,
            Align::Centre => x - width / 2.0,
            Align::Right => x - width,
        };
        let (dot, mut pen) = (style.size / LINE, left);
        let baseline = y + BASELINE * dot;
        for piece in pieces {
            let start = pen;
            pen += ruler.width(&piece);
            match piece {
                Piece::Word(word) => self.word(&word, (start, baseline), style),
                Piece::Character(character) => self.letter(character, (pen, baseline), style),
            }
        }
        if style.is_underlined {
            self.rect((left, y + style.size - dot, width, dot), style.colour);
        }
        width
    }

    fn ruler(&self, style: Style) -> Ruler {
        Ruler { fonts: self.fonts.clone(), style }
    }

    fn word(&mut self, word: &Word, (x, y): Point, style: Style) {
        let dot = style.size / LINE;
        let slant = if style.is_italic { SLANT * dot } else { 0.0 };
        self.transformed(Transform::from_row(dot, 0.0, slant, -dot, x, y), |canvas| {
            canvas.fill(word.path.as_deref(), style.colour);
            if style.is_bold {
                canvas.stroke(word.path.as_deref(), 0.5, style.colour);
            }
        });
    }

    /// It ends at a point of the baseline, so that a mark lands on the letter before it.
    fn letter(&mut self, character: char, (end, y): Point, style: Style) {
        let (letter, dot) = (style.letter(character), style.size / LINE);
        let glyph = self.fonts.glyph(letter);
        let x = end - glyph.advance * dot;
        let Transform { sx, sy, .. } = self.transform;
        let is_upright = !self.transform.has_skew() && sx > 0.0 && (sx - sy).abs() < sx / 20.0;
        if !is_upright || !(0.1..=LARGEST_CACHED).contains(&(dot * sx)) {
            return self.transformed(Transform::from_row(dot, 0.0, 0.0, dot, x, y), |canvas| {
                glyph.paths.iter().for_each(|path| canvas.fill(Some(path), style.colour));
            });
        }
        let Some((x, y)) = self.pixel((x, y)) else { return };
        let x = if glyph.is_dotted { x.round() } else { (x * SUBPIXELS).round() / SUBPIXELS };
        let subpixel = ((x - x.floor()) * SUBPIXELS) as u8;
        let Some(coverage) = self.fonts.coverage(letter, dot * sx, subpixel) else { return };
        let (mask, (left, top)) = (&coverage.mask, coverage.corner);
        let (left, top) = (x.floor() as i32 + left, y.round() as i32 + top);
        let Some(area) = IntRect::from_xywh(left, top, mask.width(), mask.height()) else { return };
        let ink = style.colour.premultiplied();
        self.blend_rows(area, mask.data(), 1, |row, coverage| {
            let pixels = row.as_chunks_mut().0.iter_mut().zip(coverage);
            for (pixel, &coverage) in pixels.filter(|(_, coverage)| **coverage > 0) {
                colour::blend(pixel, colour::scaled(ink, coverage));
            }
        });
    }
}
