//! What `guided` adds to a compact observation, and the progress along N's route. `docs/python.md`
//! lists the numbers.

use mapc_solver::{Bearing, Leg, Navigator};
use mapc_vm::cave::{Cave, Direction};
use mapc_vm::platform::Platform;

pub(super) const CAVE_LENGTH: usize = 2;
pub(super) const PLATFORM_LENGTH: usize = 10;

/// The distance, in pixels, that is observed as a half.
const HALFWAY: f32 = 792.0;

/// The count of switches that is observed as 1.
const MANY_SWITCHES: f32 = 8.0;

/// The pixels of one of a bearing's steps.
const STEP: f32 = 12.0;

/// The moves of the walk, and the action that starts it.
pub(super) fn observe_cave(cave: &Cave) -> [u8; CAVE_LENGTH] {
    mapc_solver::walk(cave).map_or([0, 0], |walk| {
        let action = match walk.direction {
            Direction::Up => 1,
            Direction::Down => 2,
            Direction::Left => 3,
            Direction::Right => 4,
        };
        [walk.moves.min(u8::MAX.into()) as u8, action]
    })
}

/// Where one episode is on its level's route.
#[derive(Clone)]
pub(super) struct Guide {
    leg: Leg,
    bearing: Option<Bearing>,
    /// The last distance that was known on this leg. So a way out of the lattice and back gains nothing.
    distance: Option<f32>,
}

impl Guide {
    pub(super) fn new(navigator: &Navigator, platform: &Platform) -> Guide {
        let mut guide = Guide { leg: navigator.leg(platform), bearing: None, distance: None };
        guide.follow(platform);
        guide
    }

    /// Catches up with a state, and gives the pixels by which the end of its leg has come nearer.
    #[inline]
    pub(super) fn follow(&mut self, platform: &Platform) -> f64 {
        self.bearing = platform.ninja().and_then(|ninja| self.leg.bearing(ninja.position));
        let Some(Bearing { distance, .. }) = self.bearing else { return 0.0 };
        self.distance.replace(distance).map_or(0.0, |before| f64::from(before - distance))
    }

    /// Whether a switch has ended its leg.
    #[inline]
    pub(super) fn is_outdated(&self, platform: &Platform) -> bool {
        !self.leg.holds_for(platform)
    }

    #[inline]
    pub(super) fn observe(&self) -> [f32; PLATFORM_LENGTH] {
        let mut numbers = [0.0; _];
        let Some(Bearing { distance, ahead, .. }) = self.bearing else {
            numbers[0] = 1.0;
            return numbers;
        };
        numbers[0] = distance / (distance + HALFWAY);
        // The nearest point gives only the direction.
        let [x, y] = ahead[0];
        let mut units = Bearing::STEPS.map(|steps| [steps as f32 * STEP; 2]);
        units[0] = [(x * x + y * y).sqrt().max(f32::MIN_POSITIVE); 2];
        let (ways, units) = (ahead.as_flattened(), units.as_flattened());
        let parts: [f32; 8] = std::array::from_fn(|it| (ways[it] / units[it]).clamp(-1.0, 1.0));
        numbers[1..9].copy_from_slice(&parts);
        numbers[PLATFORM_LENGTH - 1] = (self.leg.switches_left() as f32 / MANY_SWITCHES).min(1.0);
        numbers
    }
}
