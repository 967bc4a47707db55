//! Telling a video's ghosts apart by name.

use mapc_media::printable;

use crate::canvas::{Canvas, Colour, Point};
use crate::games::player;
use crate::run::Ghost;
use crate::text::Style;

const BACKDROP: Colour = Colour::rgb(0x14171f);
const LEGEND: Style = Style::new(16.0, Colour::rgb(0xeceff4));
const TAG: Style = Style::new(12.0, Colour::rgb(0xffffff));

/// The height of a row of the legend, in pixels.
const ROW: u32 = 24;

/// A strip with each ghost's colour and name, in as many rows as they need, unless there are none.
pub(super) fn legend(ghosts: &[Ghost], names: &[String], width: u32) -> Option<Canvas> {
    const DOT: f32 = 28.0;
    let (room, mut left, mut row) = (width as f32 - 8.0, 0.0, 0);
    let mut entries = Vec::new();
    for (ghost, name) in ghosts.iter().zip(names) {
        let name = LEGEND.shorten(&printable(name), room - DOT);
        let length = DOT + LEGEND.width(&name);
        if left > 0.0 && left + length > room {
            (left, row) = (0.0, row + 1);
        }
        entries.push((ghost.colour, name, (left, (row * ROW) as f32)));
        left += length;
    }
    let mut canvas = (!entries.is_empty()).then(|| Canvas::new(width, (row + 1) * ROW))?;
    canvas.clear(BACKDROP);
    for (colour, name, (left, top)) in entries {
        canvas.circle((left + 17.0, top + 12.0), 5.0, colour);
        canvas.text(&name, (left + DOT, top + 4.0), LEGEND);
    }
    Some(canvas)
}

/// Draws each ghost's name above it. Each has a height of its own, since ghosts mostly run close
/// together. `place` gives a level point in pixels.
pub(super) fn draw_tags(
    canvas: &mut Canvas,
    ghosts: &[Ghost],
    names: &[String],
    place: impl Fn(Point) -> Point,
) {
    const WIDEST: f32 = 140.0;
    const HEIGHT: f32 = 15.0;
    for (number, (ghost, name)) in ghosts.iter().zip(names).enumerate() {
        let name = TAG.shorten(&printable(name), WIDEST);
        let ((x, y), width) = (place(player(ghost.machine())), TAG.width(&name) + 8.0);
        let left = (x - width / 2.0).min(canvas.size().0 - width).max(0.0).round();
        // Near the top edge there is room only below the ghost.
        let away = 18.0 + number as f32 * (HEIGHT + 1.0);
        let top = if y > away + HEIGHT { y - away - HEIGHT } else { y + away }.round();
        let colour = ghost.colour.mixed(BACKDROP, 0.25).faded(0.85);
        canvas.rounded_rect((left, top, width, HEIGHT), 4.0, colour);
        canvas.text(&name, (left + 4.0, top + 1.0), TAG);
    }
}
