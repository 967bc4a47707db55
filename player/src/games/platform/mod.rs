//! Platform levels on the screen, drawn in the playfield's own pixels.
//!
//! `art` knows how each thing is drawn, `looks` what the level has changed about that, and
//! `objects` where things are and what they are doing. Only `particles` depends on earlier ticks.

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

use std::collections::BTreeSet;
use std::time::Duration;

use mapc_spec::Property;
use mapc_vm::dungeon::Room;
use mapc_vm::{Input, Machine, View};

use super::{Ending, Frame, Game, marks};
use crate::action::Action;
use crate::camera::{Detail, Extent, Placement};
use crate::canvas::{Area, Canvas, Point};
use crate::keyboard::Keyboard;
pub(crate) use controls::KEYS;
use images::{Images, Sheet};
use moment::Moment;
use objects::Objects;
use particles::Particles;
use texts::Texts;

const WIDTH: f32 = 792.0;
const HEIGHT: f32 = 600.0;
const PLAYFIELD: Area = (0.0, 0.0, WIDTH, HEIGHT);

pub(super) fn start(machine: &Machine) -> Box<dyn Game> {
    let (scene, mut images) = (machine.program().scene(), Images::default());
    let mut sheet = |property| Sheet::new(images.get(scene.level_value(property)));
    Box::new(PlatformGame {
        background: sheet(Property::Background),
        foreground: sheet(Property::Foreground),
        objects: Objects::new(scene, &mut images),
        particles: Particles::new(scene),
        texts: Texts::default(),
    })
}

struct PlatformGame {
    background: Sheet,
    foreground: Sheet,
    objects: Objects,
    particles: Particles,
    texts: Texts,
}

impl PlatformGame {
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
        Some(Duration::from_millis(mapc_vm::platform::TICK_MILLIS.into()))
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        let Some(moment) = Moment::new(frame) else { return };
        canvas.fit((WIDTH, HEIGHT), |canvas| {
            self.draw_level(canvas, &moment);
            PlatformGame::draw_over_level(canvas, &moment, frame);
            if !frame.marks.is_bare {
                status::draw(canvas, &moment);
            }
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
        let Some(moment) = Moment::new(frame) else { return };
        canvas.transformed(placement.transform(1.0), |canvas| {
            canvas.clipped(PLAYFIELD, |canvas| {
                self.draw_level(canvas, &moment);
                if placement.detail >= Detail::Notes {
                    whole::draw(canvas, &moment);
                }
                PlatformGame::draw_over_level(canvas, &moment, frame);
            });
        });
    }

    fn describe(&self, machine: &Machine, point: Point) -> Vec<String> {
        let View::Platform(platform) = machine.view() else { return Vec::new() };
        whole::describe(machine.program(), platform, point)
    }

    fn jumped(&mut self, _machine: &Machine, _seen: BTreeSet<Room>) {
        self.particles.clear();
    }

    fn ticked(&mut self, machine: &Machine, _command: &str) {
        self.particles.ticked(machine);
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

    fn ending(&self, machine: &Machine) -> Option<Ending> {
        controls::ending(machine)
    }
}
