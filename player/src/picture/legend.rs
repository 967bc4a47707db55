//! The strip below a video that tells its ghosts apart, also while they are out of sight.

use crate::canvas::Canvas;
use crate::overlay::{PANEL, PLAIN};
use crate::run::Ghost;

/// The height of a row, in pixels.
const ROW: u32 = 24;

/// Each ghost's colour and name, in as many rows as they need, unless there are none.
pub(super) fn below(picture: &Canvas, ghosts: &[Ghost]) -> Option<Canvas> {
    const DOT: f32 = 28.0;
    let (width, mut left, mut row) = (picture.size().0, 0.0, 0);
    let style = PLAIN.within(width - 8.0 - DOT);
    let mut entries = Vec::new();
    for ghost in ghosts {
        let length = DOT + picture.width_of(&ghost.name, style);
        if left > 0.0 && left + length > width - 8.0 {
            (left, row) = (0.0, row + 1);
        }
        entries.push((ghost, (left, (row * ROW) as f32)));
        left += length;
    }
    let strip = || Canvas::with_fonts(width as u32, (row + 1) * ROW, &picture.fonts);
    let mut canvas = (!entries.is_empty()).then(strip)?;
    canvas.clear(PANEL);
    for (ghost, (left, top)) in entries {
        canvas.circle((left + 17.0, top + 12.0), 5.0, ghost.colour);
        canvas.text(&ghost.name, (left + DOT, top + 4.0), style);
    }
    Some(canvas)
}
