//! Things that have no will of their own. Those that have a direction face right.

use mapc_spec::Kind;

use super::palette::{ALARM, BLOOD, GO, GOLD, GOLD_EDGE, INK, IRON, LIME, LOCK, PALE, STEEL, TRAP};
use super::{CENTRE, plate, square, star};
use crate::canvas::{Area, Canvas};

pub(crate) const SWITCH_AREA: Area = (-7.0, -5.0, 14.0, 10.0);

pub(super) fn gold(canvas: &mut Canvas) {
    canvas.rounded_rect(square(6.0), 1.5, GOLD_EDGE);
    canvas.rounded_rect(square(4.6), 1.0, GOLD);
    canvas.polygon(&[(-1.8, -1.8), (0.8, -1.8), (-1.8, 0.8)], PALE.faded(0.75));
}

pub(super) fn mine(canvas: &mut Canvas) {
    star(canvas, 8, 4.5, 2.7, INK.mixed(BLOOD, 0.5));
    canvas.circle(CENTRE, 3.0, BLOOD);
    canvas.circle(CENTRE, 1.4, ALARM.mixed(PALE, 0.15));
}

pub(super) fn exit(canvas: &mut Canvas, is_open: bool) {
    canvas.rounded_rect(square(24.0), 3.0, IRON);
    if is_open {
        canvas.rounded_rect((-9.5, -7.0, 19.0, 18.0), 1.5, GO);
        canvas.rounded_rect((-7.0, -4.5, 14.0, 15.5), 1.5, GO.mixed(PALE, 0.75));
        canvas.line(&[(-3.5, 3.5), (0.0, 0.0), (3.5, 3.5)], 1.8, GO);
        canvas.line(&[(0.0, 0.5), (0.0, 7.5)], 1.8, GO);
    } else {
        for (leaf, handle) in [(-9.5, -2.5), (0.5, 2.5)] {
            canvas.rounded_rect((leaf, -7.0, 9.0, 18.0), 1.0, STEEL);
            canvas.line(&[(handle, 0.5), (handle, 4.5)], 1.2, IRON);
        }
    }
    canvas.line(&[(-3.0, -9.5), (3.0, -9.5)], 2.0, if is_open { GO } else { STEEL });
}

/// A switch has the colour of what it works, and pales when it has been used.
pub(crate) fn switch(canvas: &mut Canvas, kind: Kind, is_used: bool) {
    let (area, colour) = match kind {
        Kind::Exit => ((-6.5, -4.5, 13.0, 9.0), GO),
        Kind::LockedDoor => (square(8.0), LOCK),
        _ => (square(6.0), TRAP),
    };
    if is_used {
        return canvas.rounded_rect(area, 2.0, STEEL.faded(0.55));
    }
    plate(canvas, area, 2.0, colour, IRON);
    match kind {
        Kind::Exit => canvas.line(&[(-2.5, 0.0), (2.5, 0.0)], 2.4, PALE),
        Kind::LockedDoor => {
            canvas.circle((0.0, -0.7), 1.3, INK);
            canvas.line(&[CENTRE, (0.0, 1.7)], 1.1, INK);
        }
        _ => {}
    }
}

/// A closed door.
pub(super) fn barrier(canvas: &mut Canvas, kind: Kind) {
    match kind {
        Kind::LockedDoor => {
            plate(canvas, (-2.0, -12.0, 4.0, 24.0), 0.0, STEEL, IRON);
            plate(canvas, (-3.5, -4.5, 7.0, 9.0), 2.0, LOCK, IRON);
        }
        Kind::TrapDoor => plate(canvas, (-3.0, -12.0, 6.0, 24.0), 0.0, TRAP.mixed(IRON, 0.4), INK),
        _ => {
            for top in [-12.0, 0.5] {
                canvas.rounded_rect((-1.0, top, 2.0, 11.5), 0.0, IRON);
            }
        }
    }
}

pub(super) fn bounce_block(canvas: &mut Canvas) {
    plate(canvas, square(19.2), 3.0, PALE.mixed(STEEL, 0.2), IRON.mixed(STEEL, 0.3));
    let spring = [(-3.5, -4.5), (3.5, -2.7), (-3.5, -0.9), (3.5, 0.9), (-3.5, 2.7), (3.5, 4.5)];
    canvas.line(&spring, 1.1, STEEL);
}

/// It stands on its centre.
pub(super) fn launch_pad(canvas: &mut Canvas) {
    canvas.polygon(&[(0.0, -7.5), (5.0, -5.0), (5.0, 5.0), (0.0, 7.5)], IRON);
    canvas.polygon(&[(0.8, -6.0), (4.2, -4.4), (4.2, 4.4), (0.8, 6.0)], LIME);
    canvas.polygon(&[(0.8, -2.5), (3.8, 0.0), (0.8, 2.5)], IRON);
}

/// Teeth fade away behind the side that is solid.
pub(super) fn one_way(canvas: &mut Canvas) {
    for y in [-8.0, 0.0, 8.0] {
        canvas.polygon(&[(11.0, y - 4.0), (5.5, y), (11.0, y + 4.0)], STEEL);
    }
    canvas.rounded_rect((10.0, -12.0, 2.0, 24.0), 0.0, IRON);
}
