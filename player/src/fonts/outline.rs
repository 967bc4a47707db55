//! The shape of a glyph of DejaVu, as a set of glyphs holds it.

use tiny_skia::{Path, PathBuilder};

// A step is one of these numbers, and then the x and y of each of its points.
pub(super) const CLOSE: i16 = 0;
pub(super) const MOVE: i16 = 1;
pub(super) const LINE: i16 = 2;
pub(super) const CURVE: i16 = 3;

/// Numbers of two bytes: the height of a line, the glyph's width, and its steps. They count halves
/// of the font's unit, because TrueType puts points midway between others.
pub(super) struct Outline<'a>(&'a [u8]);

impl Outline<'_> {
    pub(super) fn new(bytes: &[u8]) -> Outline<'_> {
        Outline(bytes)
    }

    /// The height of a line of its font.
    pub(super) fn line_height(&self) -> f32 {
        self.numbers().next().map_or(1.0, f32::from)
    }

    /// How far the pen moves on.
    pub(super) fn advance(&self) -> f32 {
        self.numbers().nth(1).map_or(0.0, f32::from)
    }

    /// With `y` upwards from the baseline; `None` if the glyph is blank.
    pub(super) fn path(&self) -> Option<Path> {
        let (mut numbers, mut path) = (self.numbers().skip(2), PathBuilder::new());
        while let Some(step) = numbers.next() {
            let mut next = || numbers.next().map(f32::from);
            match step {
                MOVE => path.move_to(next()?, next()?),
                LINE => path.line_to(next()?, next()?),
                CURVE => path.quad_to(next()?, next()?, next()?, next()?),
                CLOSE => path.close(),
                _ => return None,
            }
        }
        path.finish()
    }

    fn numbers(&self) -> impl Iterator<Item = i16> {
        self.0.as_chunks().0.iter().map(|&bytes| i16::from_be_bytes(bytes))
    }
}
