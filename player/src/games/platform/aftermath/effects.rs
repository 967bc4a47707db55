//! What an aftermath leaves in the level: particles, and objects that the body has set off.

use mapc_vm::platform::Vec2;

use crate::canvas::Colour;
use crate::games::platform::particles::{Particle, Sort};

/// Later ones are left out, which keeps a frame cheap.
const MOST_PARTICLES: usize = 1500;

pub(super) struct Effects {
    /// The run's last tick.
    end: u32,
    /// The ticks since then.
    ticks: u32,
    particles: Vec<Particle>,
    /// When the last of those has faded or landed, in ticks since the end.
    quiet_from: u32,
    /// Entities, each with the ticks since the end at which the body touched it.
    touched: Vec<(usize, u32)>,
    seed: u32,
}

impl Effects {
    pub(super) fn new(end: u32) -> Effects {
        let (particles, touched) = (Vec::new(), Vec::new());
        Effects { end, ticks: 0, particles, quiet_from: 0, touched, seed: end }
    }

    pub(super) fn advance(&mut self) {
        self.ticks += 1;
    }

    /// The ticks since the level began, for a scarf's ripple.
    pub(super) fn time(&self) -> f32 {
        self.end as f32 + self.ticks as f32
    }

    pub(super) fn are_over(&self) -> bool {
        self.ticks >= self.quiet_from
    }

    pub(super) fn particles(&self) -> &[Particle] {
        &self.particles
    }

    pub(super) fn add(&mut self, sort: Sort, place: Vec2) {
        if self.particles.len() < MOST_PARTICLES {
            self.quiet_from = self.quiet_from.max(self.ticks + sort.life().ceil() as u32);
            let born = self.end.saturating_add(self.ticks);
            self.particles.push(Particle { sort, place, born });
        }
    }

    /// Sparks that fly off at a velocity, give or take `spread`.
    pub(super) fn sparks(&mut self, place: Vec2, velocity: Vec2, spread: f64, colours: &[Colour]) {
        for &colour in colours.iter().cycle().take(12) {
            let velocity = velocity + self.scatter(spread);
            self.add(Sort::Spark { velocity, colour }, place);
        }
    }

    /// Notes that the body has touched an entity, and tells whether that is the first time.
    pub(super) fn touch(&mut self, entity: usize) -> bool {
        let is_new = self.touched_after(entity).is_none();
        self.touched.extend(is_new.then_some((entity, self.ticks)));
        is_new
    }

    pub(super) fn touched_after(&self, entity: usize) -> Option<u32> {
        self.touched.iter().find(|touched| touched.0 == entity).map(|touched| touched.1)
    }

    /// A number from -1 to 1 that looks random, and depends only on the tick of the run's end.
    pub(super) fn chance(&mut self) -> f64 {
        self.seed = (self.seed ^ self.seed >> 15).wrapping_mul(0x2c1b_3c6d).wrapping_add(1);
        f64::from(self.seed as i32) / f64::from(i32::MAX)
    }

    /// Likewise, a vector that is no longer than `reach`.
    pub(super) fn scatter(&mut self, reach: f64) -> Vec2 {
        let way = Vec2 { x: self.chance(), y: self.chance() };
        way * (reach / way.length().max(1.0))
    }
}
