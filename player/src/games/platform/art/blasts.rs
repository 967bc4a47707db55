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

/// The explosion that throws a body, from its start (0) to its end (1): a fireball, the ring of its
/// shock, and then smoke.
pub(crate) fn fireball(canvas: &mut Canvas, age: f32) {
    let eased = |share: f32| 1.0 - (1.0 - share.min(1.0)).powi(3);
    let (spread, left) = (eased(age), 1.0 - age);
    for (puff, size) in (0_u8..).zip([1.0, 0.7, 0.9, 0.6, 1.0, 0.75, 0.85]) {
        let (x, y) = polar((7.0 + 13.0 * spread) * size, f32::from(puff) * 51.4);
        let glow = FLAME.mixed(SMOKE, (age * 3.5).min(1.0)).faded(0.5 * left * left);
        canvas.circle((x, y - 10.0 * age * age), (6.0 + 5.0 * spread) * size, glow);
    }
    let shock = age * 3.0;
    if shock < 1.0 {
        let (radius, left) = (20.0 + 28.0 * eased(shock), 1.0 - shock);
        canvas.ring(CENTRE, radius, 0.5 + 3.0 * left, PALE.faded(left));
        explosion(canvas, 27.0 * (1.0 - shock * shock), (3.0 * left).min(1.0));
    }
}

/// Bolts that leap from a body, the first of them at an angle.
pub(crate) fn arcs(canvas: &mut Canvas, degrees: f32, size: f32) {
    canvas.circle(CENTRE, 11.0 * size, PALE.mixed(ZAP, 0.25).faded(0.6));
    for (turn, length) in [(0.0, 1.0), (97.0, 0.7), (170.0, 0.9), (262.0, 0.75)] {
        let bolt = [(3.0, 0.0), (9.0, 2.0), (12.0, -2.5), (15.0, 2.0), (21.0, -1.0)];
        let bolt = bolt.map(|(x, y)| (x * length * size, y * size));
        turned(canvas, degrees + turn, |canvas| canvas.line(&bolt, 1.3, ZAP));
    }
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
