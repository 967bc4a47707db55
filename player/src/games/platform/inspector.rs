//! What the rules see of a platform level: hitboxes, lines of sight, aim and the ninja's speed.

use mapc_spec::Kind;

use super::budget::Budget;
use super::moment::{Moment, point};
use crate::canvas::{Canvas, Colour};

const DEADLY: Colour = Colour::rgb(0xf0102c);
const HARMLESS: Colour = Colour::rgb(0x0a9e4a);
const BLIND: Colour = Colour::rgb(0x3a4258);
const NINJA: Colour = Colour::rgb(0x1458e0);

/// What the outline of a hitbox or a line of sight costs, for the [`Budget`].
const PIXELS_A_MARK: f32 = 20_000.0;

/// The arrow of speed shows how far the ninja would come in so many ticks.
const SPEED_TICKS: f64 = 8.0;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let (platform, mut budget) = (moment.now, Budget::new());
    for sight in platform.lines_of_sight().take_while(|_| budget.affords(PIXELS_A_MARK)) {
        let colour = if sight.is_clear { DEADLY.faded(0.8) } else { BLIND.faded(0.45) };
        canvas.hairline(&[point(sight.from), point(sight.to)], colour);
    }
    for hitbox in platform.hitboxes().take_while(|_| budget.affords(PIXELS_A_MARK)) {
        let ((x, y), (across, down)) = (point(hitbox.centre), point(hitbox.half_size));
        let colour = if hitbox.is_deadly { DEADLY } else { HARMLESS };
        match hitbox.is_round {
            true => canvas.hairline_ring((x, y), across.max(1.5), colour),
            false => canvas.frame(
                (x - across, y - down, 2.0 * across, 2.0 * down),
                1.0 / canvas.scale(),
                colour,
            ),
        }
    }
    let turrets = platform.objects().filter(|object| object.kind == Kind::Turret);
    for turret in turrets.take_while(|_| budget.affords(PIXELS_A_MARK)) {
        // Where a shot would go if it were fired now.
        if let Some(end) = turret.target.and_then(|aim| platform.cast_ray(turret.position, aim)) {
            canvas.hairline(&[point(turret.position), point(end)], Colour::rgb(0x6a2bd9));
        }
    }
    if let Some(ninja) = platform.ninja() {
        let (at, ahead) =
            (point(ninja.position), point(ninja.position + ninja.velocity * SPEED_TICKS));
        canvas.hairline_ring(at, ninja.radius as f32, NINJA);
        canvas.line(&[at, ahead], 1.2, NINJA);
        canvas.circle(ahead, 1.8, NINJA);
    }
}
