//! Smoke, dust and glitter: what lingers from earlier ticks. Nothing that matters to play is here,
//! so a picture of a lone state is complete without it.
//!
//! A particle never changes: how it looks follows from its age. Those of a run in play last fewer
//! ticks than a seek plays again, so a seek finds them all.

use std::collections::VecDeque;

use mapc_spec::{Kind, Scene};
use mapc_vm::platform::{Mode, NinjaView, Phase, Platform, Vec2};
use mapc_vm::{Event, EventKind, Machine, View};

use super::art::blasts;
use super::art::palette::{BLOOD, GOLD_EDGE, SMOKE};
use super::moment::{Moment, point};
use crate::canvas::{Canvas, Colour};

const MOST_PARTICLES: usize = 600;

/// The launchers whose rockets leave smoke, which keeps a tick cheap.
const MOST_LAUNCHERS: usize = 64;

/// What a drop or a spark gains in speed, downwards, in a tick.
const GRAVITY: f64 = 0.16;

pub(super) struct Particles {
    /// The oldest first.
    live: VecDeque<Particle>,
    emitters: Emitters,
}

/// What leaves particles besides the ninja.
pub(super) struct Emitters {
    /// The entities whose rockets leave smoke.
    launchers: Vec<usize>,
}

pub(super) struct Particle {
    pub(super) sort: Sort,
    pub(super) place: Vec2,
    pub(super) born: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Sort {
    Smoke,
    Dust,
    Glitter,
    Explosion,
    // The rest come only after the run's end.
    Fireball,
    Flash(Colour),
    Arcs {
        degrees: f32,
        size: f32,
    },
    Spark {
        velocity: Vec2,
        colour: Colour,
    },
    /// It stays as a stain, if it meets a tile after so many ticks.
    Blood {
        velocity: Vec2,
        lands: Option<f32>,
    },
}

impl Particles {
    pub(super) fn new(scene: &Scene) -> Particles {
        Particles { live: VecDeque::new(), emitters: Emitters::new(scene) }
    }

    pub(super) fn clear(&mut self) {
        self.live.clear();
    }

    pub(super) fn ticked(&mut self, machine: &Machine) {
        let View::Platform(platform) = machine.view() else { return };
        let dust = platform.ninja().and_then(scrape).map(|place| (Sort::Dust, place));
        let all = marks(machine.events()).chain(self.emitters.smoke(platform)).chain(dust);
        for (sort, place) in all {
            if self.live.len() == MOST_PARTICLES {
                self.live.pop_front();
            }
            self.live.push_back(Particle { sort, place, born: machine.ticks() });
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, moment: &Moment) {
        let later = moment.sequel.iter().flat_map(|sequel| sequel.particles());
        for particle in self.live.iter().chain(later).filter(|it| it.born <= moment.tick()) {
            particle.draw(canvas, moment.since(particle.born).max(0.0));
        }
    }
}

impl Emitters {
    pub(super) fn new(scene: &Scene) -> Emitters {
        let launchers =
            (0..scene.entities.len()).filter(|&e| scene.entities[e].kind == Kind::Launcher);
        Emitters { launchers: launchers.take(MOST_LAUNCHERS).collect() }
    }

    /// What the rockets have left behind in the last tick.
    pub(super) fn smoke(&self, platform: &Platform) -> impl Iterator<Item = (Sort, Vec2)> {
        let flying =
            self.launchers.iter().filter(|&&own| platform.phase(own) == Some(Phase::Flying));
        let rockets = flying.filter_map(|&launcher| platform.object(launcher));
        rockets.filter_map(|rocket| Some((Sort::Smoke, rocket.target? - rocket.velocity)))
    }
}

/// What some events leave behind.
pub(super) fn marks(events: &[Event]) -> impl Iterator<Item = (Sort, Vec2)> {
    events.iter().filter_map(|event| {
        let sort = match event.kind {
            EventKind::Collected => Sort::Glitter,
            EventKind::Exploded => Sort::Explosion,
            EventKind::Jumped | EventKind::Landed => Sort::Dust,
            _ => return None,
        };
        Some((sort, Vec2 { x: event.x, y: event.y }))
    })
}

impl Sort {
    /// A drop that flies from a place until a tile stops it.
    pub(super) fn blood(platform: &Platform, place: Vec2, velocity: Vec2) -> Sort {
        const STEPS_A_TICK: u16 = 4;
        let life = Sort::Blood { velocity, lands: None }.life() as u16;
        let mut times = (0..life * STEPS_A_TICK).map(|it| f32::from(it) / f32::from(STEPS_A_TICK));
        let lands = times.find(|&ticks| platform.is_solid(flight(place, velocity, ticks)));
        Sort::Blood { velocity, lands }
    }

    /// The ticks for which it moves or fades.
    pub(super) fn life(self) -> f32 {
        match self {
            Sort::Smoke | Sort::Dust | Sort::Glitter | Sort::Explosion => 16.0,
            Sort::Fireball => 30.0,
            Sort::Flash(_) => 7.0,
            Sort::Arcs { .. } => 2.0,
            Sort::Spark { .. } => 22.0,
            Sort::Blood { lands, .. } => lands.unwrap_or(40.0),
        }
    }
}

impl Particle {
    fn draw(&self, canvas: &mut Canvas, ticks: f32) {
        let (sort, (x, y)) = (self.sort, point(self.place));
        let age = ticks / sort.life();
        let left = 1.0 - age;
        let after = |velocity, ticks: f32| point(flight(self.place, velocity, ticks.max(0.0)));
        let streak = |velocity| [after(velocity, ticks - 0.9), after(velocity, ticks + 0.1)];
        match sort {
            Sort::Blood { velocity, lands: Some(lands) } if ticks >= lands => {
                canvas.circle(after(velocity, lands), 1.7, BLOOD);
            }
            _ if left <= 0.0 => {}
            Sort::Smoke => canvas.circle((x, y), 1.2 + 3.0 * age, SMOKE.faded(0.4 * left)),
            Sort::Dust => {
                canvas.circle((x, y - 4.0 * age), 1.2 + 2.0 * age, SMOKE.faded(0.3 * left));
            }
            Sort::Glitter => canvas.at((x, y - 8.0 - 12.0 * age), |canvas| {
                blasts::flash(canvas, 5.0 * left, GOLD_EDGE);
            }),
            Sort::Explosion => canvas.at((x, y), |canvas| {
                blasts::explosion(canvas, 9.0 + 12.0 * age, left * left);
            }),
            Sort::Fireball => canvas.at((x, y), |canvas| blasts::fireball(canvas, age)),
            Sort::Flash(colour) => {
                canvas.at((x, y), |canvas| blasts::flash(canvas, 15.0 * left, colour));
            }
            Sort::Arcs { degrees, size } => {
                canvas.at((x, y), |canvas| blasts::arcs(canvas, degrees, size));
            }
            Sort::Spark { velocity, colour } => {
                canvas.line(&streak(velocity), 0.5 + 1.3 * left, colour.faded(3.0 * left));
            }
            Sort::Blood { velocity, lands } => {
                let opacity = if lands.is_some() { 1.0 } else { 3.0 * left };
                canvas.line(&streak(velocity), 1.2, BLOOD.faded(opacity));
            }
        }
    }
}

/// Where something that was thrown is after some ticks.
fn flight(start: Vec2, velocity: Vec2, ticks: f32) -> Vec2 {
    let ticks = f64::from(ticks);
    start + (velocity + Vec2 { x: 0.0, y: GRAVITY * ticks / 2.0 }) * ticks
}

/// Where the ninja scrapes along a surface.
pub(super) fn scrape(ninja: NinjaView) -> Option<Vec2> {
    let is_quick = ninja.velocity.length() > 0.6;
    let normal = match (ninja.mode, ninja.wall) {
        (Mode::WallSliding, Some(x)) if is_quick => Vec2 { x, y: 0.0 },
        (mode, _) => ninja.floor.filter(|_| is_quick && mode == Mode::Skidding)?,
    };
    Some(ninja.position - normal * ninja.radius)
}
