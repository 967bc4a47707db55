//! The one-way platform: a box of which one side is solid, and only from outside.

use crate::platform::geometry::{Direction, Vec2};
use crate::platform::ninja::Ninja;

/// How far inside a moving face rounding may have left the ninja.
const SLACK: f64 = 0.000001;

#[derive(Clone, Copy, Debug)]
pub(in crate::platform) struct OneWay {
    pub(in crate::platform) direction: Direction,
    pub(in crate::platform) is_hidden: bool,
    /// Where it was before this tick's step, if it has a route.
    pub(in crate::platform) previous: Option<Vec2>,
}

impl OneWay {
    pub(in crate::platform) fn new(direction: Direction) -> OneWay {
        OneWay { direction, is_hidden: false, previous: None }
    }

    pub(in crate::platform) fn touch(&self, position: Vec2, half_size: Vec2, ninja: &mut Ninja) {
        let (axis, sign) = (self.direction.axis(), self.direction.sign());
        let (before, slack) = self.previous.map_or((position, 0.0), |previous| (previous, SLACK));
        let face = |position: Vec2| position[axis] + (sign * half_size[axis]);
        let nearest = |centre: Vec2| centre[axis] - (sign * ninja.radius);
        let is_closing = (ninja.velocity()[axis] - (position - before)[axis]) * sign <= 0.0;
        let was_outside = (nearest(ninja.previous) - face(before)) * sign >= -slack;
        if is_closing && was_outside && !self.is_hidden {
            let mut by = Vec2::ZERO;
            by[axis] = face(position) - nearest(ninja.position);
            ninja.push(by, self.direction.unit());
        }
    }

    pub(super) fn switch(&mut self, is_on: bool) {
        if is_on && !self.is_hidden {
            self.direction = self.direction.turned(1);
        }
        self.is_hidden = !is_on;
    }
}
