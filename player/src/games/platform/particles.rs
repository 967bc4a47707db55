//! Smoke, dust and glitter: what lingers from earlier ticks. Nothing that matters to play is here,
//! so a picture of a lone state is complete without it.

use std::collections::VecDeque;

use mapc_spec::{Kind, Scene};
use mapc_vm::platform::{Mode, NinjaView, Phase, Vec2};
use mapc_vm::{EventKind, Machine, View};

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
    /// The entities whose rockets leave smoke.
    launchers: Vec<usize>,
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
        Particles { live: VecDeque::new(), launchers: launchers.take(MOST_LAUNCHERS).collect() }
    }

    pub(super) fn clear(&mut self) {
        self.live.clear();
    }

    pub(super) fn ticked(&mut self, machine: &Machine) {
        let View::Platform(platform) = machine.view() else { return };
        let mut add = |sort, place| {
            if self.live.len() == MOST_PARTICLES {
                self.live.pop_front();
            }
            self.live.push_back(Particle { sort, place: point(place), born: machine.ticks() });
        };
        for event in machine.events() {
            let sort = match event.kind {
                EventKind::Collected => Sort::Glitter,
                EventKind::Exploded => Sort::Explosion,
                EventKind::Jumped | EventKind::Landed => Sort::Dust,
                _ => continue,
            };
            add(sort, Vec2 { x: event.x, y: event.y });
        }
        let flying =
            self.launchers.iter().filter(|&&own| platform.phase(own) == Some(Phase::Flying));
        for rocket in flying.filter_map(|&launcher| platform.object(launcher)) {
            rocket.target.into_iter().for_each(|place| add(Sort::Smoke, place - rocket.velocity));
        }
        platform.ninja().and_then(scrape).into_iter().for_each(|place| add(Sort::Dust, place));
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

/// Where the ninja scrapes along a surface.
fn scrape(ninja: NinjaView) -> Option<Vec2> {
    let is_quick = ninja.velocity.length() > 0.6;
    let normal = match (ninja.mode, ninja.wall) {
        (Mode::WallSliding, Some(x)) if is_quick => Vec2 { x, y: 0.0 },
        (mode, _) => ninja.floor.filter(|_| is_quick && mode == Mode::Skidding)?,
    };
    Some(ninja.position - normal * ninja.radius)
}
