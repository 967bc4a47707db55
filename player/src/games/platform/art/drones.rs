//! Drones. Each kind has a shape of its own as well as a colour; the special ones have the colours
//! that NReality's authors know them by.

use mapc_spec::Kind;
use mapc_vm::platform::Phase;

use super::palette::{ALARM, BEAM, FIELD, FLAME, GOLD_EDGE, INK, IRON, PALE, STEEL, TILE, ZAP};
use super::{CENTRE, Pose, disc, plain_size, plate, polar, square, star, turned};
use crate::canvas::{Canvas, Colour};

const ROTATING_LASER: Colour = Colour::rgb(0x333a7e);
const FORCE_FIELD: Colour = Colour::rgb(0x5eb46d);
const ROCK: Colour = Colour::rgb(0x373737);
const ALARM_DRONE: Colour = Colour::rgb(0x660000);
const GREEDY: Colour = Colour::rgb(0xffcc00);

pub(super) fn draw(canvas: &mut Canvas, kind: Kind, pose: Pose) {
    if pose.is_seeker {
        aerial(canvas, -plain_size(kind) / 2.0, pose.phase == Phase::Chasing);
    }
    let is_attacking = matches!(pose.phase, Phase::Prefire | Phase::Firing);
    let lit = |colour: Colour| if is_attacking { colour.mixed(PALE, 0.55) } else { colour };
    match kind {
        Kind::ZapDrone => {
            star(canvas, 12, 9.5, 7.4, ZAP);
            canvas.circle(CENTRE, 7.0, INK.mixed(ZAP, 0.22));
            eye(canvas, pose, if pose.phase == Phase::Chasing { ALARM } else { ZAP });
        }
        Kind::LaserDrone => {
            disc(canvas, 9.0, IRON, INK);
            canvas.ring(CENTRE, 6.6, 1.4, BEAM);
            eye(canvas, pose, lit(BEAM));
        }
        Kind::ChaingunDrone => chaingun(canvas, pose, lit(FLAME)),
        Kind::RotatingLaser => {
            disc(canvas, 9.0, ROTATING_LASER, INK);
            for step in [90.0, 180.0, 270.0] {
                canvas.circle(polar(5.5, f32::from(pose.degrees) + step), 1.1, PALE);
            }
            eye(canvas, pose, BEAM);
        }
        Kind::ForceField => {
            disc(canvas, 9.0, FORCE_FIELD, FIELD.mixed(INK, 0.4));
            canvas.ring(CENTRE, 4.2, 1.2, PALE);
            canvas.circle(CENTRE, 1.8, if pose.phase == Phase::Postfire { FIELD } else { PALE });
        }
        Kind::Ghost | Kind::FadingGhost | Kind::SolidGhost => ghost(canvas, kind, pose),
        Kind::RockyDrone => {
            plate(canvas, square(18.0), 1.5, ROCK, INK);
            for (x, y) in [(-6.0, -6.0), (6.0, -6.0), (-6.0, 6.0), (6.0, 6.0)] {
                canvas.circle((x, y), 0.9, STEEL);
            }
            eye(canvas, pose, STEEL);
        }
        Kind::TileDrone => canvas.rounded_rect(square(24.0), 0.0, TILE),
        Kind::AlarmDrone => {
            disc(canvas, 9.0, ALARM_DRONE, ALARM);
            eye(canvas, pose, lit(ALARM));
        }
        Kind::GreedyDrone => {
            disc(canvas, 9.0, GREEDY, GOLD_EDGE);
            let hourglass = [(-3.2, -4.5), (3.2, -4.5), (-3.2, 4.5), (3.2, 4.5)];
            canvas.polygon(&hourglass, GOLD_EDGE.mixed(INK, 0.5));
        }
        _ => {
            disc(canvas, 9.0, STEEL, IRON);
            eye(canvas, pose, INK);
        }
    }
}

/// It looks where the drone is going or aiming, and is shut while the drone waits for a trigger.
fn eye(canvas: &mut Canvas, pose: Pose, iris: Colour) {
    if !pose.is_active {
        return canvas.line(&[(-3.0, 0.0), (0.0, 1.2), (3.0, 0.0)], 1.4, iris);
    }
    let degrees = f32::from(pose.degrees);
    canvas.circle(polar(2.0, degrees), 3.5, PALE);
    canvas.circle(polar(3.0, degrees), 2.2, iris);
    canvas.circle(polar(3.3, degrees), 1.0, INK);
}

fn aerial(canvas: &mut Canvas, top: f32, is_chasing: bool) {
    canvas.line(&[(0.0, top + 2.0), (0.0, top - 4.0)], 1.3, INK);
    canvas.circle((0.0, top - 5.0), if is_chasing { 2.4 } else { 1.6 }, ALARM);
}

fn chaingun(canvas: &mut Canvas, pose: Pose, heat: Colour) {
    turned(canvas, 22.5, |canvas| {
        star(canvas, 4, 9.6, 9.6, INK);
        star(canvas, 4, 8.2, 8.2, IRON);
    });
    turned(canvas, f32::from(pose.degrees), |canvas| {
        for y in [-1.7, 1.7] {
            canvas.line(&[(0.0, y), (10.0, y)], 2.6, INK);
            canvas.line(&[(0.0, y), (9.5, y)], 1.0, STEEL);
        }
        if pose.phase == Phase::Firing {
            canvas.at((13.0, 0.0), |canvas| star(canvas, 5, 4.0, 1.8, FLAME));
        }
    });
    disc(canvas, 4.8, if pose.is_active { heat } else { IRON }, INK);
}

/// One that is stopped shuts its eyes; the solid one also squares up, to show that it can be stood on.
fn ghost(canvas: &mut Canvas, kind: Kind, pose: Pose) {
    let is_stopped = pose.phase == Phase::Idle;
    let (sheet, outline, eyes) = match kind {
        Kind::Ghost => (Colour::WHITE, INK, ALARM),
        Kind::FadingGhost => (Colour::WHITE, ZAP, IRON),
        _ => (ROCK, INK, PALE),
    };
    if kind == Kind::SolidGhost && is_stopped {
        plate(canvas, square(18.0), 1.5, sheet, outline);
    } else {
        let dome = (0..=12_u8).map(|step| polar(8.3, 180.0 + f32::from(step) * 15.0));
        let points = if kind == Kind::FadingGhost { 3_u8 } else { 2 };
        let hem = (0..=2 * points).map(|step| {
            let x = 8.3 - 8.3 * f32::from(step) / f32::from(points);
            (x, if step.is_multiple_of(2) { 8.3 } else { 5.0 })
        });
        let edge: Vec<_> = dome.chain(hem).chain([(-8.3, 0.0)]).collect();
        canvas.polygon(&edge, sheet);
        canvas.line(&edge, 1.3, outline);
    }
    let (x, y) = polar(1.8, f32::from(pose.degrees));
    for x in [x - 3.0, x + 3.0] {
        if is_stopped {
            canvas.line(&[(x - 1.4, y - 1.0), (x + 1.4, y - 1.0)], 1.3, eyes);
        } else {
            canvas.line(&[(x, y - 2.4), (x, y - 1.0)], 3.0, eyes);
        }
    }
}
