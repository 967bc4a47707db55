//! Shapes a word with HarfRust, in DejaVu Sans, which has Arabic, or else in a font of the host's.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use harfrust::{Buffer, Font, ShapeOptions, ShaperFont};
use ttf_parser::{Face, GlyphId, OutlineBuilder, Tag};

use super::words::{CLOSE, CUBIC, LINE, MOVE, MOVE_PEN, PER_DOT, QUAD, script};

/// The size of the letters, in dots. At this they look as large as the others of a line.
const EM: f32 = 15.0;

/// Looks through the host's fonts, the best first, for one that `suits` accepts. A font is given as
/// the bytes of its file and its index in that file.
pub type FontFinder = fn(suits: &dyn Fn(&[u8], u32) -> bool) -> Option<(Vec<u8>, u32)>;

/// The bytes of a font's file, and its index there.
type FontFile = (Arc<dyn AsRef<[u8]> + Send + Sync>, u32);

#[derive(Default)]
pub(super) struct Shaper {
    finder: Option<FontFinder>,
    /// What the host has answered for each script.
    found: Mutex<BTreeMap<u32, Option<FontFile>>>,
}

impl Shaper {
    pub(super) fn new(finder: FontFinder) -> Shaper {
        Shaper { finder: Some(finder), ..Shaper::default() }
    }

    /// The steps of a word's outline, if some font has its letters.
    pub(super) fn shape(&self, word: &str) -> Option<Vec<i16>> {
        shape_in((Arc::new(dejavu::sans::regular()), 0), word)
            .or_else(|| shape_in(self.font_of_host(word)?, word))
    }

    fn font_of_host(&self, word: &str) -> Option<FontFile> {
        let (finder, script) = (self.finder?, script(word.chars().next()?)?);
        // A font with no table of substitutions has the letters, but cannot join or order them.
        let can_shape = |face: &Face| face.raw_face().table(Tag::from_bytes(b"GSUB")).is_some();
        let suits = |file: &[u8], index| {
            Face::parse(file, index).is_ok_and(|face| can_shape(&face) && covers(&face, word))
        };
        let find = || finder(&suits).map(|(file, index)| (Arc::new(file) as _, index));
        self.found.lock().ok()?.entry(script).or_insert_with(find).clone()
    }
}

fn covers(face: &Face, word: &str) -> bool {
    word.chars().filter(|&c| script(c).is_some()).all(|c| face.glyph_index(c).is_some())
}

fn shape_in((file, index): FontFile, word: &str) -> Option<Vec<i16>> {
    let face = Face::parse((*file).as_ref(), index).ok().filter(|face| covers(face, word))?;
    let mut buffer = Buffer::new();
    buffer.push_str(word);
    buffer.guess_segment_properties();
    let font = Font::new(file.clone(), index)?;
    harfrust::shape(&ShaperFont::new(&font), &mut buffer, ShapeOptions::new()).ok()?;

    let scale = EM * PER_DOT / f32::from(face.units_per_em());
    let mut steps = Steps { numbers: Vec::new(), scale };
    for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let (x, y) = (place.x_offset as f32, place.y_offset as f32);
        steps.add(MOVE_PEN, &[x, y]);
        face.outline_glyph(GlyphId(glyph.glyph_id.try_into().ok()?), &mut steps);
        steps.add(MOVE_PEN, &[place.x_advance as f32 - x, -y]);
    }
    Some(steps.numbers)
}

struct Steps {
    numbers: Vec<i16>,
    /// From the font's units to those of the steps.
    scale: f32,
}

impl Steps {
    fn add(&mut self, step: i16, points: &[f32]) {
        self.numbers.push(step);
        self.numbers.extend(points.iter().map(|units| (units * self.scale).round() as i16));
    }
}

impl OutlineBuilder for Steps {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(MOVE, &[x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(LINE, &[x, y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(QUAD, &[x1, y1, x, y]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(CUBIC, &[x1, y1, x2, y2, x, y]);
    }

    fn close(&mut self) {
        self.add(CLOSE, &[]);
    }
}
