//! Balls that move through a level. Lengths are in pixels, and times in ticks.

use mapc_spec::Kind;
use mapc_vm::platform::{Cell, Direction, Hitbox, Platform, Vec2};

pub(super) const STILL: Vec2 = Vec2 { x: 0.0, y: 0.0 };
pub(super) const UP: Vec2 = Vec2 { x: 0.0, y: -1.0 };

const FASTEST: f64 = 14.0;

/// A ball that meets a surface more slowly stays on it, and so can come to rest.
const SLOWEST_BOUNCE: f64 = 1.0;

/// How deep a ball can be in a box, which may have moved, and still be pushed out.
const SKIN: f64 = 5.0;

/// The objects that count in one tick, which keeps a heap of them cheap.
const MOST_OBJECTS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) radius: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Material {
    /// The most that a surface holds a ball back, as a part of how hard it pushes it.
    pub(super) friction: f64,
    /// The part of its speed into a surface that a ball gets back.
    pub(super) bounce: f64,
}

/// A ball's meeting with a surface.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) normal: Vec2,
    /// The speed at which it came.
    pub(super) impact: f64,
}

/// What a body can meet in one tick.
pub(super) struct Surroundings<'a> {
    platform: &'a Platform,
    /// Each circle with the way that it faces, and each box with its side that is towards the body.
    objects: Vec<(Hitbox, Vec2)>,
}

impl Ball {
    /// Goes towards `goal` for a time, and takes the velocity that it turns out to have had.
    pub(super) fn go(
        &mut self,
        goal: Vec2,
        time: f64,
        material: Material,
        around: &Surroundings,
    ) -> Option<Contact> {
        let mut end = around.slide(self, goal);
        let push = end - goal;
        let contact = (push.length() > 1e-9).then(|| {
            let normal = unit(push);
            Contact { normal, impact: -self.velocity.dot(normal) }
        });
        if let Some(Contact { normal, .. }) = contact {
            let slip = normal.turned() * (end - self.position).dot(normal.turned());
            end = around.slide(self, end - at_most(slip, material.friction * push.length()));
        }
        let mut velocity = (end - self.position) / time;
        if let Some(Contact { normal, impact }) = contact {
            // Being pushed out of something is no reason to fly off.
            let rebound = if impact > SLOWEST_BOUNCE { impact * material.bounce } else { 0.0 };
            velocity += normal * (rebound - velocity.dot(normal));
        }
        (self.position, self.velocity) = (end, at_most(velocity, FASTEST));
        contact
    }
}

impl<'a> Surroundings<'a> {
    /// Those of a body with this centre.
    pub(super) fn new(platform: &'a Platform, centre: Vec2) -> Surroundings<'a> {
        let mut objects = Vec::new();
        let add = |hitbox: Hitbox| {
            let is_felt = hitbox.is_deadly || !hitbox.is_round || hitbox.kind == Kind::LaunchPad;
            if !is_felt || objects.len() == MOST_OBJECTS {
                return;
            }
            let facing = platform.object(hitbox.entity).map_or(STILL, |object| object.facing);
            // A box pushes all the joints out by the side that the body is on, and none once the body
            // is in it or behind it. Otherwise it would tear the body in two.
            let height = |side: &Vec2| height(centre, &hitbox, *side);
            let sides = Direction::ALL.map(Direction::unit).into_iter();
            let side = match hitbox.kind {
                Kind::OneWay => Some(facing),
                _ => sides.max_by(|one, other| height(one).total_cmp(&height(other))),
            };
            match hitbox.is_round {
                true => objects.push((hitbox, facing)),
                false => objects.extend(side.filter(|it| height(it) > 0.0).map(|it| (hitbox, it))),
            }
        };
        if let Some(cell) = Cell::at(centre) {
            platform.for_each_hitbox_near(cell, 2, add);
        }
        Surroundings { platform, objects }
    }

    /// The objects that are not solid, each with the way that it faces.
    pub(super) fn circles(&self) -> impl Iterator<Item = &(Hitbox, Vec2)> {
        self.objects.iter().filter(|(hitbox, _)| hitbox.is_round)
    }

    /// Where a ball ends up on its way to a goal. The tiles have the last word, so nothing pushes it
    /// into them.
    pub(super) fn slide(&self, ball: &Ball, mut goal: Vec2) -> Vec2 {
        for &(ref hitbox, side) in self.objects.iter().filter(|(hitbox, _)| !hitbox.is_round) {
            let depth = |side| ball.radius - height(goal, hitbox, side);
            let is_inside = Direction::ALL.iter().all(|way| depth(way.unit()) > 0.0);
            // A limb that hangs over the edge stays there.
            if is_inside && height(ball.position, hitbox, side) > -SKIN {
                goal += side * depth(side);
            }
        }
        self.platform.slide(ball.position, goal, ball.radius)
    }
}

/// How far a point is in front of one side of a box.
fn height(point: Vec2, hitbox: &Hitbox, side: Vec2) -> f64 {
    (point - hitbox.centre).dot(side) - hitbox.half_size.dot(side).abs()
}

/// The vector of length 1 in the same direction, or upwards if it has none.
pub(super) fn unit(vector: Vec2) -> Vec2 {
    if vector.length().is_normal() { vector / vector.length() } else { UP }
}

pub(super) fn at_most(vector: Vec2, length: f64) -> Vec2 {
    if vector.length() > length { unit(vector) * length } else { vector }
}

/// Like `clamp`, for a number from a level, which may be NaN.
pub(super) fn within(number: f64, least: f64, most: f64) -> f64 {
    if number.is_nan() { least } else { number.clamp(least, most) }
}
