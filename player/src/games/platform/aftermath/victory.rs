//! A winner lands, skids to a stop, and leaps with its arms up.

use mapc_vm::platform::{Mode, NinjaView, Platform, Vec2};

use super::effects::Effects;
use super::physics::{Ball, Material, Surroundings, UP, at_most, within};
use super::{Performer, Pose};
use crate::canvas::Colour;
use crate::games::platform::art::ninja::Figure;
use crate::games::platform::art::palette::{GO, GOLD, GOLD_EDGE};
use crate::games::platform::art::skeleton::Skeleton;
use crate::games::platform::moment::point;
use crate::games::platform::particles::{Sort, scrape};

/// They grip on all but the steepest slopes.
const SOLES: Material = Material { friction: 2.2, bounce: 0.0 };

/// The part of its speed across that it loses in a tick, so that it stays near the door.
const BRAKE: f64 = 0.08;

/// The tick of the cheer at which it leaps, and the one at which it has done.
const LEAP: u32 = 5;
const DONE: u32 = 34;

/// The part of the way to a new pose that the limbs go in a tick.
const EAGERNESS: f32 = 0.45;

const CONFETTI: [Colour; 3] = [GOLD, GO, GOLD_EDGE];

pub(super) struct Victory {
    ninja: NinjaView,
    gravity: f64,
    skeleton: Skeleton,
    /// The ticks since it came to a stop.
    cheer: u32,
}

impl Victory {
    pub(super) fn new(ninja: NinjaView, gravity: f64, effects: &mut Effects) -> Victory {
        effects.sparks(ninja.position, UP, 2.2, &CONFETTI);
        let skeleton = Figure::moving(&ninja, effects.time()).skeleton();
        Victory { ninja, gravity, skeleton, cheer: 0 }
    }

    fn travel(&mut self, platform: &Platform) {
        let NinjaView { position, velocity, radius, .. } = self.ninja;
        let velocity = Vec2 { x: velocity.x * (1.0 - BRAKE), y: velocity.y * 0.99 + self.gravity };
        let mut ball =
            Ball { position, velocity: at_most(velocity, 12.0), radius: within(radius, 0.5, 12.0) };
        let around = Surroundings::new(platform, position);
        let contact = ball.go(position + ball.velocity, 1.0, SOLES, &around);
        let floor = contact.map(|contact| contact.normal).filter(|normal| normal.y < -0.1);
        let ninja = &mut self.ninja;
        (ninja.position, ninja.velocity, ninja.floor) = (ball.position, ball.velocity, floor);
        ninja.mode = if floor.is_some() { Mode::Skidding } else { Mode::Falling };
    }
}

impl Performer for Victory {
    fn pose(&self) -> Pose {
        Pose { centre: point(self.ninja.position), skeleton: self.skeleton }
    }

    fn tick(&mut self, platform: &Platform, effects: &mut Effects) -> bool {
        self.travel(platform);
        let ninja = &mut self.ninja;
        scrape(*ninja).into_iter().for_each(|place| effects.add(Sort::Dust, place));
        let is_slow = ninja.velocity.length() < 0.5;
        // In a level whose gravity does not lead to a floor, it cheers where it is.
        let is_down = ninja.floor.is_some() || self.gravity <= 0.0;
        if self.cheer > 0 || (is_slow && is_down) {
            self.cheer += 1;
        }
        if self.cheer == LEAP {
            ninja.velocity = UP * (11.0 * self.gravity.max(0.0));
            effects.sparks(ninja.position + UP * 8.0, UP * 2.2, 1.6, &CONFETTI);
        }
        let figure = Figure::moving(ninja, effects.time());
        let figure = match self.cheer {
            0 => figure,
            1..LEAP => figure.crouching(),
            _ => figure.cheering(!is_down),
        };
        self.skeleton = self.skeleton.towards(&figure.skeleton(), EAGERNESS);
        self.cheer >= DONE && is_slow && is_down
    }
}
