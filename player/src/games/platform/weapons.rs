//! What enemies send out: beams, shots, crosshairs, rockets and rings. No display property hides
//! these, because they kill.

use mapc_spec::{Kind, Property};
use mapc_vm::platform::{Object, Phase, Vec2};

use super::art::palette::{ALARM, BEAM, FIELD, FLAME, GAUSS, INK, PALE};
use super::art::{blasts, turned};
use super::budget::Budget;
use super::looks::Looks;
use super::moment::{Moment, degrees, point};
use super::{HEIGHT, WIDTH};
use crate::canvas::{Canvas, Colour, Point};

/// The ticks for which a shot, or a force field's push, can still be seen.
const AFTERGLOW: f32 = 8.0;

/// About what the dearest weapon costs: a few strokes across the whole playfield.
const PIXELS_A_WEAPON: f32 = 40_000.0;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment, objects: &[Object], looks: &Looks) {
    let mut budget = Budget::new();
    let is_armed = |object: &&Object| match object.kind {
        Kind::Exit | Kind::Door | Kind::LockedDoor | Kind::TrapDoor => false,
        Kind::ForceField => object.is_active,
        _ => object.target.is_some() || object.ring.is_some(),
    };
    for object in objects.iter().filter(is_armed).take_while(|_| budget.affords(PIXELS_A_WEAPON)) {
        let Object { kind, phase, position, timer, .. } = *object;
        let number = |property| {
            moment.scene.number(&moment.scene.entities[object.entity], property).unwrap_or(0.0)
                as f32
        };
        let glow = (1.0 - timer as f32 / AFTERGLOW).max(0.0);
        match (kind, object.target) {
            (Kind::LaserDrone, Some(end)) if phase == Phase::Prefire => {
                let charge = (timer as f32 / number(Property::LaserPrefireDelay)).clamp(0.0, 1.0);
                streak(canvas, position, end, &[(1.0, BEAM.faded(0.35 + 0.45 * charge))]);
            }
            (Kind::LaserDrone | Kind::RotatingLaser, Some(end)) => {
                let flicker = (moment.since(0) * 1.7).sin();
                streak(canvas, position, end, &burning(flicker));
                canvas.at(point(end), |canvas| blasts::flash(canvas, 6.0 + flicker, BEAM));
            }
            (Kind::ChaingunDrone, Some(end)) => shot(canvas, position, end, FLAME, glow),
            (Kind::Turret, Some(aim)) => {
                if phase == Phase::Postfire
                    && let Some(end) = moment.now.cast_ray(position, aim)
                {
                    shot(canvas, position, end, GAUSS, glow);
                }
                let miss = moment.ninja().map_or(0.0, |ninja| (ninja.position - aim).length());
                canvas.at(point(aim), |canvas| crosshair(canvas, phase, miss as f32));
            }
            (Kind::Launcher, Some(place)) => {
                // In its first tick a rocket has no speed yet, and points at the ninja.
                let aim = moment.ninja().filter(|_| object.velocity.length() == 0.0);
                let heading = aim.map_or(object.velocity, |ninja| ninja.position - place);
                canvas.at(point(place), |canvas| turned(canvas, degrees(heading), rocket));
            }
            (Kind::ForceField, _) => {
                let (range, power) = (number(Property::DetectRadius), number(Property::ForcePower));
                let colour = FIELD.faded(looks.of(object.entity).presence());
                let is_ready = phase != Phase::Postfire;
                let edge = colour.faded(if is_ready { 0.6 } else { 0.2 });
                canvas.ring(point(position), range, 1.0, edge);
                if !is_ready && glow > 0.0 {
                    let share = if power < 0.0 { glow * 0.9 } else { 1.0 - glow * 0.8 };
                    canvas.ring(
                        point(position),
                        range * share,
                        4.0,
                        colour.faded(0.3 + glow / 2.0),
                    );
                }
            }
            _ => {}
        }
        if let Some(radius) = object.ring {
            canvas.ring(point(position), radius as f32, 6.0, ALARM.faded(0.25));
            canvas.ring(point(position), radius as f32, 1.8, ALARM);
        }
    }
}

fn burning(flicker: f32) -> [(f32, Colour); 3] {
    [(7.0 + flicker, BEAM.faded(0.25)), (3.2, BEAM), (1.0, PALE)]
}

fn shot(canvas: &mut Canvas, start: Vec2, end: Vec2, colour: Colour, glow: f32) {
    if glow > 0.0 {
        streak(canvas, start, end, &[(4.0, colour.faded(glow * 0.25)), (1.4, colour.faded(glow))]);
        canvas.at(point(end), |canvas| blasts::flash(canvas, 8.0 * glow, colour));
    }
}

/// Lines of some widths and colours, one over another, from the rim of a drone's eye.
fn streak(canvas: &mut Canvas, start: Vec2, end: Vec2, coats: &[(f32, Colour)]) {
    if let Some(ends) = near_playfield(start, end) {
        coats.iter().for_each(|&(width, colour)| canvas.line(&ends, width, colour));
    }
}

/// The part of a line that could show. The whole of it may be too long to draw.
fn near_playfield(start: Vec2, end: Vec2) -> Option<[Point; 2]> {
    const EYE: f64 = 5.0;
    let (half_width, half_height) = (f64::from(WIDTH / 2.0), f64::from(HEIGHT / 2.0));
    let length = (end.x - start.x).hypot(end.y - start.y);
    let way = (end - start) / length;
    let middle = (half_width - start.x) * way.x + (half_height - start.y) * way.y;
    let reach = half_width.hypot(half_height);
    let (from, to) = ((middle - reach).max(EYE), (middle + reach).min(length));
    (from < to).then(|| [from, to].map(|along| point(start + way * along)))
}

/// It tightens as it closes in, and turns red when the shot is coming.
fn crosshair(canvas: &mut Canvas, phase: Phase, miss: f32) {
    let (gap, colour) = match phase {
        Phase::Prefire => (3.0, ALARM),
        Phase::Postfire => (6.0, INK.faded(0.35)),
        _ => ((3.0 + miss / 16.0).min(9.0), INK.faded(0.8)),
    };
    canvas.ring((0.0, 0.0), gap + 1.5, 1.0, colour);
    for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
        canvas.line(&[gap, gap + 4.0].map(|along| (x * along, y * along)), 1.4, colour);
    }
}

fn rocket(canvas: &mut Canvas) {
    canvas.polygon(&[(-6.0, -2.5), (-24.0, 0.0), (-6.0, 2.5)], FLAME.faded(0.35));
    canvas.polygon(&[(-5.0, -1.8), (-14.0, 0.0), (-5.0, 1.8)], FLAME);
    canvas.polygon(&[(-1.5, 0.0), (-7.5, -4.0), (-5.5, 0.0), (-7.5, 4.0)], ALARM);
    canvas.line(&[(-4.5, 0.0), (0.0, 0.0)], 3.6, INK);
    canvas.polygon(&[(0.5, -1.8), (4.5, 0.0), (0.5, 1.8)], ALARM);
}
