//! What the inspector draws alike in every game: the path that the player takes.

use super::{Frame, player};
use crate::camera::Placement;
use crate::canvas::{Canvas, Colour, Point};

/// The ticks of the path that are drawn on either side of the one on show.
const REACH: usize = 1500;

/// Points that are closer than this, in the canvas's units, cost time and show nothing more.
const FINEST: f32 = 4.0;

const TAKEN: Colour = Colour::rgb(0xff8a1e);
const TO_COME: Colour = Colour::rgb(0x12a5e8);

/// What is drawn over a level besides its ghosts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// The path taken, and still to come.
    pub(crate) path: bool,
    /// What the rules see: hitboxes, aim and lines of sight.
    pub(crate) insides: bool,
    /// Leaves out the game's own gauges, which the host shows as text.
    pub(crate) is_bare: bool,
}

/// `place` gives a level point in the canvas's units.
pub(super) fn draw_path(canvas: &mut Canvas, frame: &Frame, place: impl Fn(Point) -> Point) {
    let (tick, path) = (frame.machine.ticks() as usize, frame.path);
    if !frame.marks.path || tick >= path.len() {
        return;
    }
    let parts = [
        (&path[tick..path.len().min(tick + REACH)], TO_COME),
        (&path[tick.saturating_sub(REACH)..=tick], TAKEN),
    ];
    for (part, colour) in parts {
        let mut points: Vec<Point> = part.iter().map(|&point| place(point)).collect();
        points.dedup_by(|next, kept| (next.0 - kept.0).abs() + (next.1 - kept.1).abs() < FINEST);
        canvas.trace(&points, colour);
    }
}

/// The path and the ghosts on a dungeon's whole map.
pub(crate) fn draw_on_map(canvas: &mut Canvas, frame: &Frame, placement: Placement) {
    draw_path(canvas, frame, |point| placement.to_canvas(point));
    for (number, ghost) in frame.ghosts.iter().enumerate() {
        let (x, y) = player(ghost.frame.machine);
        let corner = placement.to_canvas((x - 0.29 + 0.1 * (number % 6) as f32, y - 0.29));
        canvas.circle(corner, (0.045 * placement.scale()).max(2.0), ghost.colour);
    }
}
