//! Flashes, explosions, and the mark that each kind of death leaves around the ninja.

use mapc_vm::platform::Cause;

use super::palette::{ALARM, BEAM, BLOOD, FLAME, GOLD, PALE, SMOKE, ZAP};
use super::{CENTRE, polar, star, turned};
use crate::canvas::{Canvas, Colour};

pub(crate) fn flash(canvas: &mut Canvas, radius: f32, colour: Colour) {
    star(canvas, 4, radius, radius * 0.35, colour);
    canvas.circle(CENTRE, radius * 0.22, PALE);
}

pub(crate) fn explosion(canvas: &mut Canvas, radius: f32, opacity: f32) {
    canvas.circle(CENTRE, radius * 0.95, SMOKE.faded(0.25 * opacity));
    star(canvas, 9, radius, radius * 0.6, FLAME.faded(opacity));
    turned(canvas, 20.0, |canvas| {
        star(canvas, 7, radius * 0.65, radius * 0.38, GOLD.faded(opacity))
    });
    canvas.circle(CENTRE, radius * 0.25, PALE.faded(opacity));
}

pub(crate) fn death(canvas: &mut Canvas, cause: Cause) {
    match cause {
        Cause::Mine | Cause::Rocket => explosion(canvas, 26.0, 1.0),
        Cause::Zap | Cause::Thwump | Cause::FloorGuard => {
            canvas.circle(CENTRE, 14.0, PALE.mixed(ZAP, 0.2).faded(0.8));
            let bolt = [(10.0, 0.0), (16.0, -2.5), (17.0, 2.0), (24.0, -1.0)];
            for step in 0..7_u8 {
                turned(canvas, f32::from(step) * 51.4, |canvas| canvas.line(&bolt, 1.6, ZAP));
            }
        }
        Cause::Laser => {
            for (x, y, radius) in [(-2.0, -13.0, 4.5), (3.0, -19.0, 3.5), (-1.0, -25.0, 2.5)] {
                canvas.circle((x, y), radius, SMOKE.faded(0.4));
            }
            star(canvas, 11, 17.0, 11.0, BEAM.faded(0.75));
            canvas.circle(CENTRE, 9.5, GOLD.mixed(PALE, 0.5));
        }
        Cause::Chaingun | Cause::Gauss => {
            star(canvas, 6, 10.0, 4.0, ALARM);
            drops(canvas, 0.0, 40.0);
        }
        Cause::Fall => canvas.at((0.0, 10.0), |canvas| {
            canvas.line(&[(-13.0, 0.0), (13.0, 0.0)], 3.0, BLOOD);
            drops(canvas, 195.0, 19.0);
        }),
        Cause::Squish => drops(canvas, 10.0, 40.0),
        _ => {}
    }
}

/// A fan of nine, from an angle and a step apart.
fn drops(canvas: &mut Canvas, first: f32, step: f32) {
    for (drop, distance) in (0_u8..).zip([15.0, 11.0, 18.0, 13.0, 16.0, 10.0, 19.0, 12.0, 15.0]) {
        let ends =
            [distance - 2.5, distance].map(|along| polar(along, first + f32::from(drop) * step));
        canvas.line(&ends, 1.8, BLOOD);
    }
}
