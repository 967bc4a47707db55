//! Platform levels on the screen, drawn in the playfield's own pixels.
//!
//! `art` knows how each thing is drawn, `looks` what the level has changed about that, and
//! `objects` where things are and what they are doing. Only `particles` depends on earlier ticks.
//! `aftermath` goes on from the run's last state, with a ragdoll or a cheer.

mod aftermath;
mod art;
mod budget;
pub(super) mod closeup;
mod controls;
mod images;
mod inspector;
mod looks;
mod moment;
mod objects;
mod particles;
mod status;
mod texts;
mod tiles;
mod weapons;
mod whole;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use mapc_spec::Property;
use mapc_vm::dungeon::Room;
use mapc_vm::{Input, Machine, Outcome, View};

use super::{Ending, Frame, Game, marks};
use crate::action::Action;
use crate::camera::{Detail, Extent, Placement};
use crate::canvas::{Area, Canvas, Point};
use crate::keyboard::Keyboard;
use aftermath::{Aftermath, World};
pub(crate) use controls::KEYS;
use images::{Images, Sheet};
use moment::Moment;
use objects::Objects;
use particles::Particles;
use texts::Texts;

const WIDTH: f32 = 792.0;
const HEIGHT: f32 = 600.0;
const PLAYFIELD: Area = (0.0, 0.0, WIDTH, HEIGHT);

const TICK: Duration = Duration::from_millis(mapc_vm::platform::TICK_MILLIS as u64);

pub(super) fn start(machine: &Machine) -> Box<dyn Game> {
    let (scene, mut images) = (machine.program().scene(), Images::default());
    let mut sheet = |property| Sheet::new(images.get(scene.level_value(property)));
    Box::new(PlatformGame {
        background: sheet(Property::Background),
        foreground: sheet(Property::Foreground),
        objects: Objects::new(scene, &mut images),
        particles: Particles::new(scene),
        texts: Texts::default(),
        aftermath: OnceCell::new(),
        world: None,
    })
}

struct PlatformGame {
    background: Sheet,
    foreground: Sheet,
    objects: Objects,
    particles: Particles,
    texts: Texts,
    /// Worked out when it is first wanted, and forgotten when the run moves.
    aftermath: OnceCell<Rc<Aftermath>>,
    /// The level as far as it has been wound down.
    world: Option<World>,
}

impl PlatformGame {
    /// The aftermath of the state that the run is in, if that is decided.
    fn aftermath_of(&self, end: &Machine) -> Option<&Rc<Aftermath>> {
        let View::Platform(platform) = end.view() else { return None };
        let new = || Rc::new(Aftermath::new(end, platform, self.objects.looks()));
        (end.outcome() != Outcome::Running).then(|| self.aftermath.get_or_init(new))
    }

    /// Calls `draw` with a frame's moment, which may lie after the run's end.
    fn show(&mut self, frame: &Frame, draw: impl FnOnce(&mut PlatformGame, &Moment)) {
        let Some(moment) = Moment::new(frame) else { return };
        let aftermath = (!frame.since_end.is_zero()).then(|| self.aftermath_of(frame.machine));
        let Some(aftermath) = aftermath.flatten().cloned() else { return draw(self, &moment) };
        let mut world = self.world.take().unwrap_or_else(|| World::new(moment.now));
        draw(self, &aftermath.moment(moment, frame.since_end, &mut world));
        self.world = Some(world);
    }

    fn forget_aftermath(&mut self) {
        (self.aftermath, self.world) = (OnceCell::new(), None);
    }

    /// From back to front, in NReality's order.
    fn draw_level(&mut self, canvas: &mut Canvas, moment: &Moment) {
        let objects: Vec<_> = moment.objects().collect();
        tiles::draw_backdrop(canvas);
        self.background.draw(canvas);
        self.objects.draw(canvas, moment, &objects);
        self.particles.draw(canvas, moment);
        weapons::draw(canvas, moment, &objects, self.objects.looks());
        self.objects.draw_ninja(canvas, moment);
        tiles::draw(canvas, moment.now.tiles());
        self.texts.draw(canvas, moment.scene, &objects, self.objects.looks());
        self.foreground.draw(canvas);
    }

    /// What is no part of the level, and so is never hidden by its foreground.
    fn draw_over_level(canvas: &mut Canvas, moment: &Moment, frame: &Frame) {
        frame.ghosts.iter().for_each(|ghost| objects::draw_ghost(canvas, ghost, moment));
        marks::draw_path(canvas, frame, |point| point);
        marks::draw_names(canvas, frame, |point| point);
        if frame.marks.insides {
            inspector::draw(canvas, moment);
        }
    }
}

impl Game for PlatformGame {
    fn size(&self) -> (u32, u32) {
        (WIDTH as u32, HEIGHT as u32)
    }

    fn tick_length(&self) -> Option<Duration> {
        Some(TICK)
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        canvas.fit((WIDTH, HEIGHT), |canvas| {
            self.show(frame, |game, moment| {
                game.draw_level(canvas, moment);
                PlatformGame::draw_over_level(canvas, moment, frame);
                if !frame.marks.is_bare {
                    status::draw(canvas, moment);
                }
            });
        });
    }

    fn draw_thumbnail(&mut self, canvas: &mut Canvas, machine: &Machine) {
        if let Some(moment) = Moment::new(&Frame::still(machine)) {
            canvas.fit((WIDTH, HEIGHT), |canvas| self.draw_level(canvas, &moment));
        }
    }

    fn extent(&self, _machine: &Machine) -> Extent {
        whole::EXTENT
    }

    fn draw_whole(&mut self, canvas: &mut Canvas, frame: &Frame, placement: Placement) {
        canvas.transformed(placement.transform(1.0), |canvas| {
            canvas.clipped(PLAYFIELD, |canvas| {
                self.show(frame, |game, moment| {
                    game.draw_level(canvas, moment);
                    if placement.detail >= Detail::Notes {
                        whole::draw(canvas, moment);
                    }
                    PlatformGame::draw_over_level(canvas, moment, frame);
                });
            });
        });
    }

    fn describe(&self, machine: &Machine, point: Point) -> Vec<String> {
        let View::Platform(platform) = machine.view() else { return Vec::new() };
        whole::describe(machine.program(), platform, point)
    }

    fn jumped(&mut self, _machine: &Machine, _seen: BTreeSet<Room>) {
        self.particles.clear();
        self.forget_aftermath();
    }

    fn ticked(&mut self, machine: &Machine, _command: &str) {
        self.particles.ticked(machine);
        self.forget_aftermath();
    }

    fn input(&self, keyboard: &Keyboard, machine: &Machine) -> Input {
        controls::input(keyboard, machine)
    }

    fn controls(&self) -> &'static [Action] {
        &[Action::Left, Action::Right, Action::Jump]
    }

    fn depth_of_player(&self, machine: &Machine) -> Option<f32> {
        Some(super::player(machine).1 / HEIGHT)
    }

    fn help(&self) -> &'static [(&'static [Action], &'static str)] {
        controls::HELP
    }

    fn aftermath(&self, end: &Machine) -> Duration {
        self.aftermath_of(end).map_or(Duration::ZERO, |aftermath| aftermath.length())
    }

    fn ending(&self, machine: &Machine) -> Option<Ending> {
        controls::ending(machine)
    }
}
