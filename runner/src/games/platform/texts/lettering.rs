//! Flash's three device fonts, for which DejaVu's stand in. `DEJAVU-LICENSE.txt` is their licence.

use std::sync::LazyLock;

use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::canvas::{Canvas, Point, Style};

static FACES: LazyLock<[Option<Face>; 3]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::serif::regular(), dejavu::sans_mono::regular()]
        .map(|file| Face::parse(file, 0).ok())
});

// As parts of a line's height.
const BASELINE: f32 = 0.8;
const BOLDNESS: f32 = 0.055;
const UNDERLINE: (f32, f32) = (0.9, 0.07);

const SLANT: f32 = 0.22;

/// A font with a style. A line that the font cannot set, because it lacks a letter or the script
/// needs shaping, is left to the canvas's own lettering.
pub(super) struct Lettering {
    face: Option<&'static Face<'static>>,
    pub(super) style: Style,
}

/// A line that the font can set.
struct Line {
    face: &'static Face<'static>,
    /// Pixels to a unit of the font.
    unit: f32,
    /// Each glyph, with its distance from the left.
    glyphs: Vec<(GlyphId, f32)>,
    width: f32,
}

impl Lettering {
    pub(super) fn new(font: &str, style: Style) -> Lettering {
        let [sans, serif, typewriter] = &*FACES;
        let face = match font {
            "_serif" => serif,
            "_typewriter" => typewriter,
            _ => sans,
        };
        Lettering { face: face.as_ref(), style }
    }

    pub(super) fn width(&self, text: &str) -> f32 {
        self.set(text).map_or_else(|| self.style.width(text), |line| line.width)
    }

    /// Draws one line with its top left corner at a point.
    pub(super) fn draw(&self, canvas: &mut Canvas, text: &str, (x, y): Point) {
        let Some(Line { face, unit, glyphs, width }) = self.set(text) else {
            canvas.text(text, (x, y), self.style);
            return;
        };
        let Style { size, colour, .. } = self.style;
        let slant = if self.style.is_italic { SLANT * unit } else { 0.0 };
        let baseline = y + (size * BASELINE).round();
        for (glyph, left) in glyphs {
            let mut outline = Outline(PathBuilder::new());
            face.outline_glyph(glyph, &mut outline);
            let place = Transform::from_row(unit, 0.0, slant, -unit, x + left, baseline);
            let path = outline.0.finish().and_then(|path| path.transform(place));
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
        let (face, Style { size, is_bold, .. }) = (self.face?, self.style);
        let unit = size / f32::from(face.height());
        let mut line = Line { face, unit, glyphs: Vec::new(), width: 0.0 };
        for character in mapc::text::printable(text).chars() {
            let glyph = face.glyph_index(character).filter(|_| stands_alone(character))?;
            line.glyphs.push((glyph, line.width));
            line.width += f32::from(face.glyph_hor_advance(glyph)?) * unit;
            line.width += if is_bold { size * BOLDNESS } else { 0.0 };
        }
        Some(line)
    }
}

/// Latin, Greek, Cyrillic, punctuation and symbols: what neither joins, stacks nor runs leftwards.
fn stands_alone(character: char) -> bool {
    matches!(character, ..'\u{300}' | '\u{370}'..'\u{530}' | '\u{1e00}'..'\u{2c00}')
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
