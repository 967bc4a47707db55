//! A bound on the work in one frame.

use super::{HEIGHT, WIDTH};
use crate::canvas::Area;

/// Enough for the most entities that a level can have, at the size of gold or mines. The busiest
/// real level takes a few per cent of it.
const PIXELS: f32 = 60e6;

/// What it takes to draw anything at all, counted in pixels.
const OVERHEAD: f32 = 300.0;

/// The playfield pixels that one pass may still paint. Without it, thousands of objects that each
/// fill the screen would take minutes a frame; with it, the later ones are left out.
pub(super) struct Budget(f32);

impl Budget {
    pub(super) fn new() -> Budget {
        Budget(PIXELS)
    }

    /// Spends as much as painting some pixels takes, if there is that much left.
    pub(super) fn affords(&mut self, pixels: f32) -> bool {
        let left = self.0 - pixels - OVERHEAD;
        if left >= 0.0 {
            self.0 = left;
        }
        left >= 0.0
    }

    pub(super) fn affords_area(&mut self, (_, _, width, height): Area) -> bool {
        self.affords(width.abs().min(WIDTH) * height.abs().min(HEIGHT))
    }
}
