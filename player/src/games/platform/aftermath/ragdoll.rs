//! A limp body: a ball at each joint, and sticks that hold the balls at their distances.
//!
//! In each step, every ball picks the place that its velocity leads to, the sticks pull those places
//! together, and the balls go there as far as the level lets them.

use std::array::from_fn;

use mapc_vm::platform::{Cell, Platform, Vec2};

use super::Pose;
use super::physics::{Ball, Contact, Material, STILL, Surroundings, at_most, unit};
use crate::canvas::Point;
use crate::games::platform::art::skeleton::{
    ARM_BONE, ARMS, COLLAR, HEAD, HEAD_RADIUS, HIP, JOINTS, LEG_BONE, LEGS, NECK, SHOULDER, SPINE,
    Skeleton,
};
use crate::games::platform::moment::point;

/// Many short steps make stiffer sticks than many pulls in a long one.
const STEPS_A_TICK: u32 = 6;
const PULLS_A_STEP: u32 = 2;

const FLESH: Material = Material { friction: 0.55, bounce: 0.5 };

/// The part of its speed that the body loses to the air in a tick.
const DRAG: f64 = 0.008;

/// The same for a limb's speed against the body's, so that limbs stop swinging.
const STIFFNESS: f64 = 0.03;

const SCARF_LINK: f64 = 1.9;

/// Two joints, and the distance between them.
pub(super) type Stick = (usize, usize, f32);

pub(super) const BONES: [Stick; 10] = [
    (HEAD, SHOULDER, NECK),
    (SHOULDER, HIP, SPINE),
    (SHOULDER, ARMS[0][1], ARM_BONE),
    (SHOULDER, ARMS[1][1], ARM_BONE),
    (ARMS[0][1], ARMS[0][2], ARM_BONE),
    (ARMS[1][1], ARMS[1][2], ARM_BONE),
    (HIP, LEGS[0][1], LEG_BONE),
    (HIP, LEGS[1][1], LEG_BONE),
    (LEGS[0][1], LEGS[0][2], LEG_BONE),
    (LEGS[1][1], LEGS[1][2], LEG_BONE),
];

/// These only push. They keep the body from folding up, and one limb from hiding the other.
const SPACERS: [Stick; 9] = [
    (HEAD, HIP, 7.5),
    (SHOULDER, LEGS[0][1], 5.0),
    (SHOULDER, LEGS[1][1], 5.0),
    (HIP, LEGS[0][2], 4.0),
    (HIP, LEGS[1][2], 4.0),
    (SHOULDER, ARMS[0][2], 2.0),
    (SHOULDER, ARMS[1][2], 2.0),
    (LEGS[0][2], LEGS[1][2], 4.0),
    (ARMS[0][2], ARMS[1][2], 2.0),
];

pub(super) struct Ragdoll {
    pub(super) joints: [Ball; JOINTS],
    /// From its knot to its end. It follows the body, and does not pull on it.
    scarf: [Vec2; 5],
    /// As a multiple of the plain ninja's.
    pub(super) size: f64,
    /// 1 if the face is a quarter turn clockwise from the top of the head, and else -1.
    forward: f64,
    gravity: Vec2,
}

impl Ragdoll {
    /// A body at rest in a pose, as far as there is room for that. The skeleton is at its real size.
    /// With a `girth`, the trunk keeps that far from everything.
    pub(super) fn new(
        platform: &Platform,
        Pose { centre, skeleton }: Pose,
        (size, girth): (f64, f64),
        gravity: f64,
    ) -> Ragdoll {
        let centre = free_place_near(platform, vector(centre));
        // Out of a door that has shut on it, so that all the joints start on one side.
        let centre = platform.slide(centre, centre, 2.0);
        let joints: [Ball; JOINTS] = from_fn(|joint| {
            let radius = match joint {
                HEAD => f64::from(HEAD_RADIUS) * size,
                SHOULDER | HIP => (1.7 * size).max(girth),
                _ => 1.1 * size,
            };
            let radius = radius.clamp(0.5, 10.0);
            let position = platform.slide(centre, centre + vector(skeleton.joints[joint]), radius);
            Ball { position, velocity: STILL, radius }
        });
        let spine = vector(skeleton.joints[HEAD]) - vector(skeleton.joints[HIP]);
        Ragdoll {
            joints,
            scarf: skeleton.scarf.map(|link| centre + vector(link)),
            size,
            forward: spine.turned().dot(vector(skeleton.gaze)).signum(),
            gravity: Vec2 { x: 0.0, y: gravity },
        }
    }

    /// The middle of the trunk.
    pub(super) fn centre(&self) -> Vec2 {
        (self.joints[SHOULDER].position + self.joints[HIP].position) / 2.0
    }

    pub(super) fn velocity(&self) -> Vec2 {
        self.joints.iter().fold(STILL, |sum, joint| sum + joint.velocity) / JOINTS as f64
    }

    /// Adds to each joint's velocity, given where the joint is.
    pub(super) fn push(&mut self, mut by: impl FnMut(Vec2) -> Vec2) {
        self.joints.iter_mut().for_each(|joint| joint.velocity += by(joint.position));
    }

    /// How fast it turns clockwise, in radians a tick.
    fn turning(&self) -> f64 {
        let middle = self.centre_of_mass();
        let arms = self.joints.map(|joint| ((joint.position - middle).turned(), joint.velocity));
        let momentum: f64 = arms.iter().map(|(arm, velocity)| arm.dot(*velocity)).sum();
        momentum / arms.iter().map(|(arm, _)| arm.dot(*arm)).sum::<f64>().max(1e-6)
    }

    fn centre_of_mass(&self) -> Vec2 {
        self.joints.iter().fold(STILL, |sum, joint| sum + joint.position) / JOINTS as f64
    }

    /// Makes it turn at that speed.
    pub(super) fn spin(&mut self, speed: f64) {
        let (middle, change) = (self.centre_of_mass(), speed - self.turning());
        self.push(|joint| (joint - middle).turned() * change);
    }

    /// Pulls the head and the elbows one way along the ground and the legs the other. Sticks alone can come to rest
    /// sitting or crouching, which does not look limp.
    pub(super) fn sprawl(&mut self, strength: f64) {
        let x = |joint: usize| self.joints[joint].position.x;
        let lean = 2.0 * x(HEAD) - x(LEGS[0][1]) - x(LEGS[1][1]);
        let pull = Vec2 { x: (strength * self.gravity.y).copysign(lean), y: 0.0 };
        for ([_, elbow, _], [_, knee, foot]) in ARMS.into_iter().zip(LEGS) {
            for (joint, share) in [(HEAD, 1.0), (elbow, 1.0), (knee, -1.0), (foot, -1.0)] {
                self.joints[joint].velocity += pull * share;
            }
        }
    }

    /// Plays a tick, and gives the hardest knock in it, with its place.
    pub(super) fn tick(&mut self, around: &Surroundings) -> Option<(Contact, Vec2)> {
        let (whole, middle, turning) = (self.velocity(), self.centre_of_mass(), self.turning());
        for Ball { position, velocity, .. } in &mut self.joints {
            let rigid = whole + (*position - middle).turned() * turning;
            *velocity = (*velocity + (rigid - *velocity) * STIFFNESS) * (1.0 - DRAG);
        }
        let (time, mut hardest) = (1.0 / f64::from(STEPS_A_TICK), None::<(Contact, Vec2)>);
        for _ in 0..STEPS_A_TICK {
            let mut goals =
                self.joints.map(|it| it.position + (it.velocity + self.gravity * time) * time);
            (0..PULLS_A_STEP).for_each(|_| self.hold_together(&mut goals));
            for (joint, goal) in self.joints.iter_mut().zip(goals) {
                if let Some(contact) = joint.go(goal, time, FLESH, around)
                    && hardest.is_none_or(|(hardest, _)| contact.impact > hardest.impact)
                {
                    hardest = Some((contact, joint.position - contact.normal * joint.radius));
                }
            }
        }
        self.trail_scarf(around);
        hardest
    }

    fn hold_together(&self, places: &mut [Vec2; JOINTS]) {
        for [hip, knee, foot] in LEGS {
            // A knee bends only forwards.
            let front = unit(places[hip] - places[foot]).turned() * self.forward;
            let back = front * (places[knee] - places[hip]).dot(front).min(0.0);
            places[knee] += back * (-2.0 / 3.0);
            [hip, foot].into_iter().for_each(|end| places[end] += back / 3.0);
        }
        for (sticks, most_pull) in [(&SPACERS[..], 0.0), (&BONES[..], f64::INFINITY)] {
            for &(one, other, length) in sticks {
                let gap = places[other] - places[one];
                let excess = (gap.length() - f64::from(length) * self.size).min(most_pull);
                let pull = unit(gap) * (excess / 2.0);
                places[one] += pull;
                places[other] += -pull;
            }
        }
    }

    fn trail_scarf(&mut self, around: &Surroundings) {
        let (shoulder, head) = (self.joints[SHOULDER].position, self.joints[HEAD].position);
        self.scarf[0] = shoulder + (head - shoulder) * f64::from(COLLAR / NECK);
        for link in 1..self.scarf.len() {
            let (position, radius) = (self.scarf[link - 1], (0.8 * self.size).clamp(0.5, 10.0));
            let way = self.scarf[link] + self.gravity * (3.0 * self.size) - position;
            let goal = position + at_most(way, SCARF_LINK * self.size);
            self.scarf[link] = around.slide(&Ball { position, velocity: STILL, radius }, goal);
        }
    }

    pub(super) fn pose(&self) -> Pose {
        let centre = self.centre();
        let plain = |place: Vec2| point((place - centre) / self.size);
        let up = unit(self.joints[HEAD].position - self.joints[SHOULDER].position);
        let skeleton = Skeleton {
            joints: self.joints.map(|joint| plain(joint.position)),
            scarf: self.scarf.map(plain),
            gaze: point(up.turned() * self.forward),
        };
        Pose { centre: point(centre), skeleton }
    }
}

/// A ninja that is crushed may have been pushed into a tile. If it is buried deep, it stays there.
fn free_place_near(platform: &Platform, place: Vec2) -> Vec2 {
    let ways = [(0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0)].map(vector);
    let mut places = (0..=24).flat_map(|far| ways.map(|way| place + way * f64::from(far)));
    let is_free = |&place: &Vec2| Cell::at(place).is_some() && !platform.is_solid(place);
    places.find(is_free).unwrap_or(place)
}

fn vector((x, y): Point) -> Vec2 {
    Vec2 { x: x.into(), y: y.into() }
}
