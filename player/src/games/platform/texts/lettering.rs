//! Flash's three device fonts, for which DejaVu's stand in.

use tiny_skia::Transform;

use crate::canvas::{Canvas, Point};
use crate::fonts::{self, Font, Outline};
use crate::text::Style;

// As parts of a line's height.
const BASELINE: f32 = 0.8;
const BOLDNESS: f32 = 0.055;
const UNDERLINE: (f32, f32) = (0.9, 0.07);

const SLANT: f32 = 0.22;

/// A font with a style. A line that the font cannot set, because it lacks a letter or the script
/// needs shaping, is left to the canvas's own lettering.
pub(super) struct Lettering {
    font: Font,
    pub(super) style: Style,
}

/// A line that the font can set.
struct Line {
    /// Each glyph, with its distance from the left.
    glyphs: Vec<(Outline, f32)>,
    width: f32,
}

impl Lettering {
    pub(super) fn new(font: &str, style: Style) -> Lettering {
        let font = match font {
            "_serif" => Font::Serif,
            "_typewriter" => Font::Typewriter,
            _ => Font::Sans,
        };
        Lettering { font, style }
    }

    pub(super) fn width(&self, text: &str) -> f32 {
        self.set(text).map_or_else(|| self.style.width(text), |line| line.width)
    }

    /// Draws one line with its top left corner at a point.
    pub(super) fn draw(&self, canvas: &mut Canvas, text: &str, (x, y): Point) {
        let Some(Line { glyphs, width }) = self.set(text) else {
            canvas.text(text, (x, y), self.style);
            return;
        };
        let Style { size, colour, .. } = self.style;
        let baseline = y + (size * BASELINE).round();
        for (glyph, left) in glyphs {
            let unit = self.unit(&glyph);
            let slant = if self.style.is_italic { SLANT * unit } else { 0.0 };
            let place = Transform::from_row(unit, 0.0, slant, -unit, x + left, baseline);
            let path = glyph.path().and_then(|path| path.transform(place));
            canvas.fill(path.as_ref(), colour);
            if self.style.is_bold {
                canvas.stroke(path.as_ref(), size * BOLDNESS, colour);
            }
        }
        if self.style.is_underlined {
            canvas.rect((x, y + size * UNDERLINE.0, width, size * UNDERLINE.1), colour);
        }
    }

    fn set(&self, text: &str) -> Option<Line> {
        let Style { size, is_bold, .. } = self.style;
        let mut line = Line { glyphs: Vec::new(), width: 0.0 };
        for character in mapc_media::printable(text).chars() {
            let glyph = fonts::outline(self.font, character)?;
            let advance = glyph.advance() * self.unit(&glyph);
            line.glyphs.push((glyph, line.width));
            line.width += advance;
            line.width += if is_bold { size * BOLDNESS } else { 0.0 };
        }
        Some(line)
    }

    /// Pixels to a unit of a glyph's outline.
    fn unit(&self, glyph: &Outline) -> f32 {
        self.style.size / glyph.line_height()
    }
}
