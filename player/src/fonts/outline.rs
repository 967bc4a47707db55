//! The shape of a glyph of DejaVu, as a set of glyphs holds it.

use tiny_skia::{Path, PathBuilder};

use super::numbers;

// A step is one of these numbers, and then the x and y of each of its points. A point is measured from
// the one before, so the numbers are small, and repeat wherever a shape does.
pub(super) const CLOSE: i32 = 0;
pub(super) const MOVE: i32 = 1;
pub(super) const LINE: i32 = 2;
pub(super) const CURVE: i32 = 3;

/// Some [`numbers`]: the height of a line, the glyph's width, and its steps. They count halves
/// of the font's unit, because TrueType puts points midway between others.
pub(super) struct Outline<'a>(&'a [u8]);

impl Outline<'_> {
    pub(super) fn new(bytes: &[u8]) -> Outline<'_> {
        Outline(bytes)
    }

    /// The height of a line of its font.
    pub(super) fn line_height(&self) -> f32 {
        self.numbers().next().map_or(1.0, |height| height as f32)
    }

    /// How far the pen moves on.
    pub(super) fn advance(&self) -> f32 {
        self.numbers().nth(1).map_or(0.0, |width| width as f32)
    }

    /// With `y` upwards from the baseline; `None` if the glyph is blank.
    pub(super) fn path(&self) -> Option<Path> {
        let (mut numbers, mut path) = (self.numbers().skip(2), PathBuilder::new());
        let mut pen = [0.0; 2];
        while let Some(step) = numbers.next() {
            let mut next = |axis: usize| {
                pen[axis] += numbers.next()? as f32;
                Some(pen[axis])
            };
            match step {
                MOVE => path.move_to(next(0)?, next(1)?),
                LINE => path.line_to(next(0)?, next(1)?),
                CURVE => path.quad_to(next(0)?, next(1)?, next(0)?, next(1)?),
                CLOSE => path.close(),
                _ => return None,
            }
        }
        path.finish()
    }

    fn numbers(&self) -> impl Iterator<Item = i32> {
        let mut bytes = self.0;
        std::iter::from_fn(move || numbers::read(&mut bytes))
    }
}
