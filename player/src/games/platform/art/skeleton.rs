//! The ninja's body: a jointed figure with a scarf, in any pose.

use super::palette::{ALARM, BACKDROP, INK, PALE};
use crate::canvas::{Canvas, Point};

pub(crate) const LEG_BONE: f32 = 4.7;
pub(crate) const ARM_BONE: f32 = 3.7;
/// From the hip to the shoulder.
pub(crate) const SPINE: f32 = 4.8;
/// From the shoulder to the middle of the head.
pub(crate) const NECK: f32 = 3.1;
/// From the shoulder to the scarf's knot.
pub(crate) const COLLAR: f32 = 0.8;
pub(crate) const HEAD_RADIUS: f32 = 2.7;
const HALO: f32 = 0.6;

// The places among the joints. Of two limbs, the far one is first.
pub(crate) const HEAD: usize = 0;
pub(crate) const SHOULDER: usize = 1;
pub(crate) const HIP: usize = 2;
pub(crate) const ARMS: [[usize; 3]; 2] = [[SHOULDER, 3, 4], [SHOULDER, 5, 6]];
pub(crate) const LEGS: [[usize; 3]; 2] = [[HIP, 7, 8], [HIP, 9, 10]];
pub(crate) const JOINTS: usize = 11;

#[derive(Clone, Copy)]
pub(crate) struct Skeleton {
    pub(crate) joints: [Point; JOINTS],
    /// From its knot to its end.
    pub(crate) scarf: [Point; 5],
    /// The unit vector along which the eyes look.
    pub(crate) gaze: Point,
}

impl Skeleton {
    /// Turned, mirrored or scaled about (0, 0).
    pub(crate) fn map(&self, change: impl Fn(Point) -> Point) -> Skeleton {
        let (joints, scarf) = (self.joints.map(&change), self.scarf.map(&change));
        Skeleton { joints, scarf, gaze: change(self.gaze) }
    }

    /// The pose that lies a share of the way to another.
    pub(crate) fn towards(&self, other: &Skeleton, share: f32) -> Skeleton {
        Skeleton {
            joints: std::array::from_fn(|at| between(self.joints[at], other.joints[at], share)),
            scarf: std::array::from_fn(|at| between(self.scarf[at], other.scarf[at], share)),
            gaze: between(self.gaze, other.gaze, share),
        }
    }

    /// `scatter` throws each part outwards, by that part of its distance from (0, 0).
    pub(crate) fn draw(&self, canvas: &mut Canvas, scatter: f32) {
        let Skeleton { joints, scarf, gaze } = self;
        let (head, far) = (joints[HEAD], INK.mixed(PALE, 0.22));
        let limb = |limb: [usize; 3]| limb.map(|joint| joints[joint]);
        let bones: [(&[Point], _, _); 5] = [
            (&limb(ARMS[0]), 1.7, far),
            (&limb(LEGS[0]), 2.1, far),
            (&[scarf[0], joints[HIP]], 3.3, INK),
            (&limb(LEGS[1]), 2.1, INK),
            (&limb(ARMS[1]), 1.7, INK),
        ];
        let thrown = |(x, y): Point| (x * scatter, y * scatter);
        // A halo, which shows only where an author has put something dark behind.
        canvas.at(thrown(head), |canvas| canvas.circle(head, HEAD_RADIUS + HALO, BACKDROP));
        let halo = bones.map(|(joints, width, _)| (joints, width + 2.0 * HALO, BACKDROP));
        for (joints, width, colour) in halo.into_iter().chain(bones) {
            canvas.at(thrown(joints[1]), |canvas| canvas.line(joints, width, colour));
        }
        canvas.at(thrown(head), |canvas| {
            canvas.line(scarf, 1.6, ALARM);
            canvas.circle(head, HEAD_RADIUS, INK);
            let eyes = [0.6, 1.9].map(|out| (head.0 + gaze.0 * out, head.1 + gaze.1 * out));
            canvas.line(&eyes, 1.1, PALE);
        });
    }
}

pub(crate) fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
