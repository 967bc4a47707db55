//! Glyphs from the font files themselves. `FONT-LICENSE.txt` and `DEJAVU-LICENSE.txt` are their
//! licences.

use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

use ttf_parser::{Face, OutlineBuilder};
use unifont_bitmap::Unifont;

use super::outline::{CLOSE, CURVE, LINE, MOVE};
use super::{Font, numbers};

static FACES: LazyLock<[Option<Face>; 3]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::serif::regular(), dejavu::sans_mono::regular()]
        .map(|file| Face::parse(file, 0).ok())
});

/// The characters among which a font has its glyphs.
pub(super) fn range(font: Font) -> Range<char> {
    '\0'..if font == Font::Dots { '\u{20000}' } else { '\u{2c00}' }
}

/// Unifont is unpacked a page at a time, once it is needed.
#[derive(Default)]
pub(super) struct Embedded(Mutex<Option<Box<Unifont>>>);

impl Embedded {
    pub(super) fn glyph(&self, font: Font, character: char) -> Option<Vec<u8>> {
        let [sans, serif, typewriter] = &*FACES;
        match font {
            Font::Dots => self.dots(character),
            Font::Sans => outline(sans.as_ref()?, character),
            Font::Serif => outline(serif.as_ref()?, character),
            Font::Typewriter => outline(typewriter.as_ref()?, character),
        }
    }

    fn dots(&self, character: char) -> Option<Vec<u8>> {
        let mut unifont = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let unifont = unifont.get_or_insert_with(|| Box::new(Unifont::open()));
        let mut rows = |character: char| unifont.load_bitmap(character.into()).get_bytes().to_vec();
        // That is what the font gives for a character that it lacks.
        let replacement = char::REPLACEMENT_CHARACTER;
        Some(rows(character)).filter(|own| character == replacement || *own != rows(replacement))
    }
}

fn outline(face: &Face, character: char) -> Option<Vec<u8>> {
    let glyph = face.glyph_index(character).filter(|_| stands_alone(character))?;
    let mut steps = Steps::default();
    for units in [face.height().into(), face.glyph_hor_advance(glyph)?.into()] {
        numbers::write(&mut steps.bytes, halves(units));
    }
    face.outline_glyph(glyph, &mut steps);
    Some(steps.bytes)
}

/// Latin, Greek, Cyrillic, punctuation and symbols: what neither joins, stacks nor runs leftwards.
fn stands_alone(character: char) -> bool {
    matches!(character, ..'\u{300}' | '\u{370}'..'\u{530}' | '\u{1e00}'..'\u{2c00}')
}

fn halves(units: f32) -> i32 {
    (units * 2.0).round() as i32
}

#[derive(Default)]
struct Steps {
    bytes: Vec<u8>,
    pen: [i32; 2],
}

impl Steps {
    /// `points` has an x and a y for each.
    fn step(&mut self, step: i32, points: &[f32]) {
        numbers::write(&mut self.bytes, step);
        for (index, &units) in points.iter().enumerate() {
            let before = std::mem::replace(&mut self.pen[index % 2], halves(units));
            numbers::write(&mut self.bytes, halves(units) - before);
        }
    }
}

impl OutlineBuilder for Steps {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step(MOVE, &[x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step(LINE, &[x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step(CURVE, &[x1, y1, x, y]);
    }

    /// TrueType has no cubic curves.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {
        self.step(CLOSE, &[]);
    }
}
