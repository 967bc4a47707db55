//! Smoke, dust and glitter: what lingers from earlier ticks. Nothing that matters to play is here,
//! so a picture of a lone state is complete without it.

use std::collections::VecDeque;

use mapc_spec::{Kind, Scene};
use mapc_vm::platform::{Mode, NinjaView, Phase, Vec2};

use super::art::blasts;
use super::art::palette::{GOLD_EDGE, SMOKE};
use super::moment::{Moment, point};
use crate::canvas::{Canvas, Point};

const MOST_PARTICLES: usize = 600;

/// The launchers whose rockets leave smoke, which keeps a tick cheap.
const MOST_LAUNCHERS: usize = 64;

/// In ticks.
const LIFE: f32 = 16.0;

pub(super) struct Particles {
    /// The oldest first.
    live: VecDeque<Particle>,
    /// Each launcher's entity, and where its rocket last was.
    rockets: Vec<(usize, Option<Vec2>)>,
    gold: u32,
    was_airborne: bool,
}

struct Particle {
    sort: Sort,
    place: Point,
    born: u32,
}

#[derive(Clone, Copy)]
enum Sort {
    Smoke,
    Dust,
    Glitter,
    Explosion,
}

impl Particles {
    pub(super) fn new(scene: &Scene) -> Particles {
        let launchers =
            (0..scene.entities.len()).filter(|&e| scene.entities[e].kind == Kind::Launcher);
        let rockets = launchers.take(MOST_LAUNCHERS).map(|entity| (entity, None)).collect();
        Particles { live: VecDeque::new(), rockets, gold: 0, was_airborne: false }
    }

    pub(super) fn ticked(&mut self, moment: &Moment) {
        let (platform, born) = (moment.now, moment.machine.ticks());
        let mut add = |sort, place| {
            if self.live.len() == MOST_PARTICLES {
                self.live.pop_front();
            }
            self.live.push_back(Particle { sort, place: point(place), born });
        };
        for (entity, last) in &mut self.rockets {
            let is_flying = platform.phase(*entity) == Some(Phase::Flying);
            if let Some(place) = *last {
                add(if is_flying { Sort::Smoke } else { Sort::Explosion }, place);
            }
            *last = is_flying.then(|| platform.object(*entity)?.target).flatten();
        }
        let Some(ninja) = platform.ninja() else { return };
        if std::mem::replace(&mut self.gold, platform.gold()) < platform.gold() {
            add(Sort::Glitter, ninja.position);
        }
        let was_airborne = std::mem::replace(&mut self.was_airborne, ninja.floor.is_none());
        if let Some(place) = scuff(&ninja, was_airborne) {
            add(Sort::Dust, place);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, moment: &Moment) {
        for &Particle { sort, place: (x, y), born } in &self.live {
            let age = moment.since(born).max(0.0) / LIFE;
            let left = 1.0 - age;
            match sort {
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
            }
        }
    }
}

/// Where the ninja lands on a surface or scrapes along it.
fn scuff(ninja: &NinjaView, was_airborne: bool) -> Option<Vec2> {
    let is_quick = ninja.velocity.length() > 0.6;
    let normal = match (ninja.mode, ninja.wall) {
        (Mode::WallSliding, Some(x)) if is_quick => Vec2 { x, y: 0.0 },
        (mode, _) => {
            ninja.floor.filter(|_| was_airborne || (is_quick && mode == Mode::Skidding))?
        }
    };
    Some(ninja.position - normal * ninja.radius)
}
