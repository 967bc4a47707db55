//! The ninja's poses. Each is given facing right, with the feet 10 below the centre.

use libm::{cosf, sinf};
use mapc_vm::Outcome;
use mapc_vm::platform::{Cause, Mode, NinjaView};
use tiny_skia::Transform;

use super::polar;
use super::skeleton::{ARM_BONE, COLLAR, LEG_BONE, NECK, SPINE, Skeleton};
use crate::canvas::{Canvas, Point};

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
const CROUCHING: Stance =
    stance((-1.5, 3.6), 28.0, [[-50.0, -25.0], [-25.0, 15.0]], [[50.0, -45.0], [68.0, -22.0]]);
const LEAPING: Stance =
    stance((0.0, -0.5), -6.0, [[-140.0, -160.0], [140.0, 165.0]], [[-10.0, -70.0], [50.0, -25.0]]);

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
    pub(super) fn bystander() -> Figure {
        let transform = Transform::identity();
        Figure { stance: STANDING, transform, wind: (-3.5, 4.0), flutter: 0.0, scatter: 0.0 }
    }

    /// A ninja in play, at a time in ticks.
    pub(crate) fn moving(ninja: &NinjaView, time: f32) -> Figure {
        let forward = if ninja.faces_left { -1.0 } else { 1.0 };
        let (speed, fall) = (ninja.velocity.x as f32 * forward, ninja.velocity.y as f32);
        let stance = match ninja.mode {
            Mode::Running => {
                let cycle = (ninja.position.x / STRIDE).fract() as f32 * forward;
                STANDING.towards(running(cycle), 0.55 + speed / 4.0)
            }
            Mode::Skidding => STANDING.towards(SKIDDING, 0.4 + speed / 2.0),
            Mode::WallSliding => CLINGING,
            Mode::Jumping | Mode::Falling => RISING.towards(FALLING, (fall + 0.5) / 2.0),
            _ => STANDING,
        };
        let slope = ninja.floor.filter(|normal| normal.y < 0.0);
        let tilt = slope.map_or(0.0, |normal| 0.7 * libm::atan2(normal.x, -normal.y).to_degrees());
        let (cos, sin) = polar(1.0, tilt as f32);
        let drift = |rest: f32, speed: f32| (rest - 2.5 * speed).clamp(-9.0, 9.0);
        Figure {
            stance,
            transform: Transform::from_row(cos * forward, sin * forward, -sin, cos, 0.0, 0.0),
            wind: (drift(-3.5, speed), drift(4.0 - speed.abs().min(3.0), fall)),
            flutter: time * 0.6,
            scatter: 0.0,
        }
    }

    /// The one pose that tells how a run has ended, for a picture that stands still.
    pub(crate) fn ended(mut self, outcome: Outcome, cause: Option<Cause>) -> Figure {
        self.stance = match cause {
            _ if outcome == Outcome::Won => CHEERING,
            Some(Cause::Chaingun | Cause::Gauss | Cause::Laser) => STRUCK,
            Some(Cause::Fall) => PRONE,
            Some(Cause::Timeout) => KNEELING,
            Some(_) => SPREAD,
            None => self.stance,
        };
        match cause {
            Some(Cause::Squish) => self.transform = self.transform.pre_scale(1.6, 0.4),
            Some(Cause::Mine | Cause::Rocket) => self.scatter = 1.6,
            _ => {}
        }
        self
    }

    /// Gathers itself for a leap.
    pub(crate) fn crouching(self) -> Figure {
        Figure { stance: CROUCHING, ..self }
    }

    /// With its arms up, in the air or on its feet.
    pub(crate) fn cheering(self, is_airborne: bool) -> Figure {
        Figure { stance: if is_airborne { LEAPING } else { CHEERING }, ..self }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        canvas.transformed(self.transform, |canvas| self.upright().draw(canvas, self.scatter));
    }

    /// Its joints as they lie in the level, from its centre.
    pub(crate) fn skeleton(&self) -> Skeleton {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        self.upright().map(|(x, y)| (sx * x + kx * y, ky * x + sy * y))
    }

    fn upright(&self) -> Skeleton {
        let Stance { hip, lean, arms, legs } = self.stance;
        let up = |length| along(hip, length, 180.0 - lean);
        let (shoulder, head) = (up(SPINE), up(SPINE + NECK));
        let [[far_elbow, far_hand], [elbow, hand]] = arms.map(|it| limb(shoulder, ARM_BONE, it));
        let [[far_knee, far_foot], [knee, foot]] = legs.map(|it| limb(hip, LEG_BONE, it));
        Skeleton {
            joints: [
                head, shoulder, hip, far_elbow, far_hand, elbow, hand, far_knee, far_foot, knee,
                foot,
            ],
            scarf: self.scarf(up(SPINE + COLLAR)),
            gaze: along((0.0, 0.0), 1.0, 100.0 - lean / 2.0),
        }
    }

    fn scarf(&self, (x, y): Point) -> [Point; 5] {
        let (across, down) = self.wind;
        let swell = (libm::hypotf(across, down) - 4.5).max(0.0) / 40.0;
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f32| {
            let ripple = sinf(self.flutter - share * 5.0) * swell * share;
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
        let thigh = 16.0 + 48.0 * sinf(phase);
        [thigh, thigh - 52.0 - 46.0 * cosf(phase + 0.35)]
    });
    let arms = phases.map(|phase| [-10.0, 75.0].map(|rest| rest - 55.0 * sinf(phase)));
    stance((-1.0, 0.7 + 0.5 * cosf(2.0 * phases[0])), 24.0, arms, legs)
}

fn limb(root: Point, bone: f32, [upper, lower]: Limb) -> [Point; 2] {
    let joint = along(root, bone, upper);
    [joint, along(joint, bone, lower)]
}

/// The end of a bone, whose angle is measured as a [`Limb`]'s.
fn along((x, y): Point, length: f32, degrees: f32) -> Point {
    let (across, down) = polar(length, 90.0 - degrees);
    (x + across, y + down)
}
