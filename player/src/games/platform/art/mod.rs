//! The drawings. Each is made around (0, 0), at its kind's plain size.

pub(super) mod blasts;
mod drones;
pub(super) mod fixtures;
pub(super) mod ninja;
pub(super) mod palette;
mod sentries;
pub(super) mod skeleton;

use mapc_spec::Kind;
use mapc_vm::platform::Phase;
use tiny_skia::Transform;

use crate::canvas::{Area, Canvas, Colour, Point};

const CENTRE: Point = (0.0, 0.0);

/// All that the drawing of a kind depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub(super) phase: Phase,
    /// The way that it faces or looks, clockwise from right.
    pub(super) degrees: i16,
    pub(super) is_active: bool,
    pub(super) is_seeker: bool,
    /// In per cent.
    pub(super) opacity: u8,
}

/// The width and the height that NReality's display properties are measured against.
pub(super) fn plain_size(kind: Kind) -> f32 {
    match kind {
        Kind::Gold => 6.0,
        Kind::Mine => 8.0,
        Kind::Guard | Kind::Turret | Kind::Launcher => 12.0,
        Kind::LaunchPad => 15.0,
        Kind::BounceBlock => 19.2,
        Kind::Ninja => 20.0,
        Kind::TileDrone => 24.0,
        _ if kind == Kind::Thwump || kind.is_drone() => 18.0,
        _ => 24.0,
    }
}

/// How far from its centre a drawing goes, with its aerial, barrel or flying limbs.
pub(super) fn reach(kind: Kind) -> f32 {
    match kind {
        Kind::TextDrone => 0.0,
        Kind::Ninja => 28.0,
        Kind::LaunchPad => 9.0,
        _ if kind.is_drone() => plain_size(kind) / 2.0 + 8.0,
        _ => plain_size(kind) / 2.0 + 0.5,
    }
}

pub(super) fn draw(canvas: &mut Canvas, kind: Kind, pose: Pose) {
    let (phase, degrees) = (pose.phase, f32::from(pose.degrees));
    match kind {
        Kind::Ninja => ninja::Figure::bystander().draw(canvas),
        Kind::Gold => fixtures::gold(canvas),
        Kind::Mine => fixtures::mine(canvas),
        Kind::Exit => fixtures::exit(canvas, phase == Phase::Open),
        Kind::BounceBlock => fixtures::bounce_block(canvas),
        Kind::LaunchPad => turned(canvas, degrees, fixtures::launch_pad),
        Kind::OneWay => turned(canvas, degrees, fixtures::one_way),
        Kind::Door | Kind::LockedDoor | Kind::TrapDoor => {
            turned(canvas, degrees, |canvas| fixtures::barrier(canvas, kind));
        }
        Kind::Thwump => turned(canvas, degrees, |canvas| sentries::thwump(canvas, phase)),
        Kind::Guard => turned(canvas, degrees - 90.0, |canvas| sentries::guard(canvas, phase)),
        Kind::Turret => turned(canvas, degrees, |canvas| sentries::turret(canvas, phase)),
        Kind::Launcher => sentries::launcher(canvas, phase),
        _ => drones::draw(canvas, kind, pose),
    }
}

pub(super) fn turned(canvas: &mut Canvas, degrees: f32, draw: impl FnOnce(&mut Canvas)) {
    canvas.transformed(Transform::from_rotate(degrees), draw);
}

/// The point at a distance from the centre, clockwise from right. A ragdoll starts from such points
/// and magnifies any difference in them, so the trigonometry is the same on every machine.
fn polar(distance: f32, degrees: f32) -> Point {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    (distance * cos, distance * sin)
}

fn square(side: f32) -> Area {
    (-side / 2.0, -side / 2.0, side, side)
}

/// A rounded rectangle, with an outline inside its edge.
fn plate(canvas: &mut Canvas, area: Area, radius: f32, fill: Colour, outline: Colour) {
    let (left, top, width, height) = area;
    canvas.rounded_rect(area, radius, outline);
    let inner = (left + 1.0, top + 1.0, width - 2.0, height - 2.0);
    canvas.rounded_rect(inner, (radius - 1.0).max(0.0), fill);
}

/// A circle, likewise.
fn disc(canvas: &mut Canvas, radius: f32, fill: Colour, outline: Colour) {
    canvas.circle(CENTRE, radius, outline);
    canvas.circle(CENTRE, radius - 1.3, fill);
}

/// With equal radii, a regular polygon of twice as many corners as `points`.
fn star(canvas: &mut Canvas, points: u8, outer: f32, inner: f32, colour: Colour) {
    let corner = |corner: u8| {
        let radius = if corner.is_multiple_of(2) { outer } else { inner };
        polar(radius, f32::from(corner) * 180.0 / f32::from(points))
    };
    canvas.polygon(&(0..2 * points).map(corner).collect::<Vec<_>>(), colour);
}
