//! The ninja: a jointed figure with a scarf. It is drawn facing right, with its feet 10 below its centre.

use mapc_vm::Outcome;
use mapc_vm::platform::{Cause, Mode, NinjaView};
use tiny_skia::Transform;

use super::palette::{ALARM, BACKDROP, INK, PALE};
use super::polar;
use crate::canvas::{Canvas, Point};

const LEG_BONE: f32 = 4.7;
const ARM_BONE: f32 = 3.7;
const SPINE: f32 = 5.6;
const HEAD: f32 = 2.7;
const HALO: f32 = 0.6;

/// The pixels covered in one cycle of the legs. They follow the ground, and so need no history.
const STRIDE: f64 = 58.0;

/// A limb's two bones, each in degrees from straight down, and positive forwards.
type Limb = [f32; 2];

#[derive(Clone, Copy)]
struct Stance {
    hip: Point,
    /// Of the spine, in degrees from straight up, and positive forwards.
    lean: f32,
    /// The far one first.
    arms: [Limb; 2],
    legs: [Limb; 2],
}

const fn stance(hip: Point, lean: f32, arms: [Limb; 2], legs: [Limb; 2]) -> Stance {
    Stance { hip, lean, arms, legs }
}

const STANDING: Stance =
    stance((0.0, -0.1), 2.0, [[-24.0, -8.0], [24.0, 14.0]], [[-14.0, -10.0], [18.0, 6.0]]);
const SKIDDING: Stance =
    stance((-1.5, 3.0), -22.0, [[-75.0, -45.0], [70.0, 105.0]], [[55.0, -35.0], [55.0, 45.0]]);
const RISING: Stance =
    stance((0.0, 0.5), 10.0, [[-45.0, -20.0], [125.0, 165.0]], [[-8.0, -25.0], [85.0, -15.0]]);
const FALLING: Stance =
    stance((0.0, 0.5), -4.0, [[-110.0, -150.0], [105.0, 145.0]], [[-15.0, -55.0], [42.0, 5.0]]);
const CLINGING: Stance =
    stance((3.0, 1.5), 2.0, [[-45.0, -15.0], [115.0, 150.0]], [[35.0, 45.0], [95.0, 20.0]]);
const CHEERING: Stance =
    stance((0.0, -0.5), 0.0, [[-125.0, -160.0], [125.0, 160.0]], [[-22.0, -14.0], [22.0, 14.0]]);
const SPREAD: Stance =
    stance((0.0, 1.5), 0.0, [[-110.0, -130.0], [110.0, 130.0]], [[-45.0, -30.0], [45.0, 30.0]]);
const STRUCK: Stance =
    stance((1.0, 2.0), -50.0, [[130.0, 95.0], [85.0, 60.0]], [[30.0, -20.0], [70.0, 30.0]]);
const PRONE: Stance =
    stance((-1.0, 8.0), 88.0, [[-130.0, -70.0], [80.0, 95.0]], [[-85.0, -140.0], [-80.0, -92.0]]);
const KNEELING: Stance =
    stance((-1.5, 5.0), 45.0, [[5.0, 15.0], [15.0, 30.0]], [[35.0, -90.0], [45.0, -85.0]]);

pub(crate) struct Figure {
    stance: Stance,
    /// From the figure, upright and facing right, to the way that it lies in the level.
    transform: Transform,
    /// The way that the scarf's end blows.
    wind: Point,
    /// The phase of the scarf's ripple.
    flutter: f32,
    /// How far an explosion has thrown the limbs, as a part of their distance from the centre.
    scatter: f32,
}

impl Figure {
    /// A ninja that is not played.
    pub(super) const BYSTANDER: Figure = Figure {
        stance: STANDING,
        transform: Transform { sx: 1.0, kx: 0.0, ky: 0.0, sy: 1.0, tx: 0.0, ty: 0.0 },
        wind: (-3.5, 4.0),
        flutter: 0.0,
        scatter: 0.0,
    };

    pub(crate) fn new(
        ninja: &NinjaView,
        outcome: Outcome,
        cause: Option<Cause>,
        time: f32,
    ) -> Figure {
        let forward = if ninja.faces_left { -1.0 } else { 1.0 };
        let (speed, fall) = (ninja.velocity.x as f32 * forward, ninja.velocity.y as f32);
        let stance = match (cause, ninja.mode) {
            _ if outcome == Outcome::Won => CHEERING,
            (Some(Cause::Chaingun | Cause::Gauss | Cause::Laser), _) => STRUCK,
            (Some(Cause::Fall), _) => PRONE,
            (Some(Cause::Timeout), _) => KNEELING,
            (Some(_), _) => SPREAD,
            (_, Mode::Running) => {
                let cycle = (ninja.position.x / STRIDE).fract() as f32 * forward;
                STANDING.towards(running(cycle), 0.55 + speed / 4.0)
            }
            (_, Mode::Skidding) => STANDING.towards(SKIDDING, 0.4 + speed / 2.0),
            (_, Mode::WallSliding) => CLINGING,
            (_, Mode::Jumping | Mode::Falling) => RISING.towards(FALLING, (fall + 0.5) / 2.0),
            _ => STANDING,
        };
        let tilt = match ninja.floor {
            Some(normal) if normal.y < 0.0 => 0.7 * normal.x.atan2(-normal.y).to_degrees() as f32,
            _ => 0.0,
        };
        let (across, down) = if cause == Some(Cause::Squish) { (1.6, 0.4) } else { (1.0, 1.0) };
        let drift = |rest: f32, speed: f32| (rest - 2.5 * speed).clamp(-9.0, 9.0);
        Figure {
            stance,
            transform: Transform::from_rotate(tilt).pre_scale(forward * across, down),
            wind: (drift(-3.5, speed), drift(4.0 - speed.abs().min(3.0), fall)),
            flutter: time * 0.6,
            scatter: if matches!(cause, Some(Cause::Mine | Cause::Rocket)) { 1.6 } else { 0.0 },
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let Stance { hip, lean, arms, legs } = self.stance;
        let up = |length| along(hip, length, 180.0 - lean);
        let (shoulder, neck, head) = (up(SPINE - 0.8), up(SPINE), up(SPINE + HEAD - 0.4));
        let far = INK.mixed(PALE, 0.22);
        let bones: [(&[Point], _, _); 5] = [
            (&limb(shoulder, ARM_BONE, arms[0]), 1.7, far),
            (&limb(hip, LEG_BONE, legs[0]), 2.1, far),
            (&[neck, hip], 3.3, INK),
            (&limb(hip, LEG_BONE, legs[1]), 2.1, INK),
            (&limb(shoulder, ARM_BONE, arms[1]), 1.7, INK),
        ];
        canvas.transformed(self.transform, |canvas| {
            // A halo, which shows only where an author has put something dark behind.
            self.thrown(canvas, head, |canvas| canvas.circle(head, HEAD + HALO, BACKDROP));
            let halo = bones.map(|(joints, width, _)| (joints, width + 2.0 * HALO, BACKDROP));
            for (joints, width, colour) in halo.into_iter().chain(bones) {
                self.thrown(canvas, joints[1], |canvas| canvas.line(joints, width, colour));
            }
            self.thrown(canvas, head, |canvas| {
                canvas.line(&self.scarf(neck), 1.6, ALARM);
                canvas.circle(head, HEAD, INK);
                canvas.line(&[0.6, 1.9].map(|out| along(head, out, 100.0 - lean / 2.0)), 1.1, PALE);
            });
        });
    }

    fn thrown(&self, canvas: &mut Canvas, (x, y): Point, draw: impl FnOnce(&mut Canvas)) {
        canvas.at((x * self.scatter, y * self.scatter), draw);
    }

    fn scarf(&self, (x, y): Point) -> [Point; 5] {
        let (across, down) = self.wind;
        let swell = (across.hypot(down) - 4.5).max(0.0) / 40.0;
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f32| {
            let ripple = (self.flutter - share * 5.0).sin() * swell * share;
            (x + across * share - down * ripple, y + down * share * share + across * ripple)
        })
    }
}

impl Stance {
    /// The stance that lies a share of the way to another.
    fn towards(self, other: Stance, share: f32) -> Stance {
        let mix = |from: f32, to: f32| from + (to - from) * share.clamp(0.0, 1.0);
        let limbs = |from: [Limb; 2], to: [Limb; 2]| {
            [0, 1].map(|limb| [0, 1].map(|bone| mix(from[limb][bone], to[limb][bone])))
        };
        Stance {
            hip: (mix(self.hip.0, other.hip.0), mix(self.hip.1, other.hip.1)),
            lean: mix(self.lean, other.lean),
            arms: limbs(self.arms, other.arms),
            legs: limbs(self.legs, other.legs),
        }
    }
}

/// A knee folds while its leg swings forward, and each arm goes against the leg on its side.
fn running(cycle: f32) -> Stance {
    let phases = [cycle, cycle + 0.5].map(|cycle| cycle * std::f32::consts::TAU);
    let legs = phases.map(|phase| {
        let thigh = 16.0 + 48.0 * phase.sin();
        [thigh, thigh - 52.0 - 46.0 * (phase + 0.35).cos()]
    });
    let arms = phases.map(|phase| [-10.0, 75.0].map(|rest| rest - 55.0 * phase.sin()));
    stance((-1.0, 0.7 + 0.5 * (2.0 * phases[0]).cos()), 24.0, arms, legs)
}

fn limb(root: Point, bone: f32, [upper, lower]: Limb) -> [Point; 3] {
    let joint = along(root, bone, upper);
    [root, joint, along(joint, bone, lower)]
}

/// The end of a bone, whose angle is measured as a [`Limb`]'s.
fn along((x, y): Point, length: f32, degrees: f32) -> Point {
    let (across, down) = polar(length, 90.0 - degrees);
    (x + across, y + down)
}
