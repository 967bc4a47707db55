//! The enemies that are not drones. Each lights up when it has noticed the ninja.

use mapc_vm::platform::Phase;

use super::palette::{ALARM, BLOOD, FLAME, GAUSS, INK, IRON, PALE, STEEL, ZAP};
use super::{CENTRE, disc, plate, polar, square};
use crate::canvas::{Canvas, Colour};

fn spark(phase: Phase) -> Colour {
    if phase == Phase::Chasing { ZAP.mixed(PALE, 0.6) } else { ZAP }
}

/// The deadly side is the right.
pub(super) fn thwump(canvas: &mut Canvas, phase: Phase) {
    for y in [-6.0, 0.0, 6.0] {
        canvas.polygon(
            &[(4.0, y - 3.0), (6.5, y - 3.0), (9.5, y), (6.5, y + 3.0), (4.0, y + 3.0)],
            ZAP,
        );
    }
    plate(canvas, (-9.0, -9.0, 14.0, 18.0), 1.5, STEEL.mixed(IRON, 0.35), IRON);
    canvas.line(&[(-5.5, -5.0), (-5.5, 5.0)], 1.0, IRON);
    let eye = if phase == Phase::Chasing { spark(phase) } else { IRON };
    for side in [-1.0, 1.0] {
        canvas.line(&[(-0.5, 5.0 * side), (1.5, 2.0 * side)], 2.0, eye);
    }
}

/// Its surface is below.
pub(super) fn guard(canvas: &mut Canvas, phase: Phase) {
    let crest = [
        (-4.5, 1.0),
        (-4.5, -4.0),
        (-2.0, -2.0),
        (0.0, -6.0),
        (2.0, -2.0),
        (4.5, -4.0),
        (4.5, 1.0),
    ];
    canvas.polygon(&crest, ZAP);
    canvas.rounded_rect((-6.0, -2.0, 12.0, 8.0), 4.0, INK);
    canvas.rounded_rect((-6.0, 3.0, 12.0, 3.0), 0.0, INK);
    canvas.line(&[(-3.0, 2.0), (3.0, 2.0)], 1.8, spark(phase));
}

pub(super) fn turret(canvas: &mut Canvas, phase: Phase) {
    disc(canvas, 6.0, PALE, INK);
    canvas.ring(CENTRE, 4.1, 1.2, GAUSS);
    match phase {
        Phase::Idle => canvas.circle(CENTRE, 1.5, INK),
        Phase::Prefire => canvas.circle(CENTRE, 3.6, ALARM),
        _ => canvas.line(&[CENTRE, (4.5, 0.0)], 3.0, INK),
    }
}

/// The rocket's nose shows in the middle until it is fired.
pub(super) fn launcher(canvas: &mut Canvas, phase: Phase) {
    plate(canvas, square(12.0), 4.0, BLOOD.mixed(INK, 0.35), INK);
    canvas.circle(CENTRE, 3.4, INK);
    let nose = [-90.0, 30.0, 150.0].map(|degrees| polar(3.4, degrees));
    match phase {
        Phase::Flying => {}
        Phase::Prefire => canvas.circle(CENTRE, 3.4, FLAME.mixed(PALE, 0.4)),
        _ => canvas.polygon(&nose, FLAME),
    }
}
