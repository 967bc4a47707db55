//! What is drawn alike over every game: the path that the player takes, and the ghosts' names.

use super::{Frame, player};
use crate::camera::Placement;
use crate::canvas::{Canvas, Colour, Point};
use crate::text::Style;

/// The ticks of the path that are drawn on either side of the one on show.
const REACH: usize = 1500;

/// Points that are closer than this, in the canvas's units, cost time and show nothing more.
const FINEST: f32 = 4.0;

/// More would hide the level.
const NAMES_SHOWN: usize = 8;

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

/// Draws each ghost's name above it. Each has a height of its own, since ghosts mostly run close
/// together. `place` gives a level point in the canvas's units.
pub(super) fn draw_names(canvas: &mut Canvas, frame: &Frame, place: impl Fn(Point) -> Point) {
    const TAG: Style = Style::new(12.0, Colour::WHITE).within(140.0).centred();
    const HEIGHT: f32 = 15.0;
    let named = frame.ghosts.iter().filter(|ghost| !ghost.name.is_empty()).take(NAMES_SHOWN);
    for (number, ghost) in named.enumerate() {
        let Frame { machine, previous, fraction, .. } = ghost.frame;
        let [from, to] = [previous, machine].map(|machine| place(player(machine)));
        let (x, y) = (from.0 + (to.0 - from.0) * fraction, from.1 + (to.1 - from.1) * fraction);
        let width = canvas.width_of(ghost.name, TAG) + 8.0;
        let (x, away) = (x.max(width / 2.0), 20.0 + number as f32 * (HEIGHT + 1.0));
        // Near the top edge there is room only below the ghost.
        let top = if y > away + HEIGHT { y - away - HEIGHT } else { y + away };
        let colour = ghost.colour.mixed(Colour::BLACK, 0.25).faded(0.8);
        canvas.rounded_rect((x - width / 2.0, top, width, HEIGHT), 4.0, colour);
        canvas.text(ghost.name, (x, top + 1.0), TAG);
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
