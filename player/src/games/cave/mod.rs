//! Caves on the screen, and their keys.

mod art;
mod figures;
mod scene;
mod status;
mod whole;

use std::time::Duration;

use mapc_vm::cave::{Action, Cave, Direction, TICK_MILLIS};
use mapc_vm::{Input, Machine, Outcome, View};

use super::{Ending, Frame, Game};
use crate::camera::{Extent, Placement};
use crate::canvas::{Canvas, Point};
use crate::event::Key;
use crate::keyboard::Keyboard;
use scene::Scene;

/// The picture's size in its own units, which are pixels until the window is resized.
const WIDTH: f32 = 800.0;
const HEIGHT: f32 = status::HEIGHT + 560.0;

/// With several down, the first of these counts, as in the original.
const ARROWS: [(Key, Direction); 4] = [
    (Key::Up, Direction::Up),
    (Key::Down, Direction::Down),
    (Key::Right, Direction::Right),
    (Key::Left, Direction::Left),
];

const SNAP_KEYS: [Key; 3] = [Key::Space, Key::LeftCtrl, Key::RightCtrl];

pub(super) fn start(machine: &Machine) -> Box<dyn Game> {
    Box::new(CaveGame { scene: view(machine).map(Scene::new).unwrap_or_default() })
}

struct CaveGame {
    scene: Scene,
}

impl Game for CaveGame {
    fn size(&self) -> (u32, u32) {
        (WIDTH as u32, HEIGHT as u32)
    }

    fn tick_length(&self) -> Option<Duration> {
        Some(Duration::from_millis(TICK_MILLIS.into()))
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        canvas.fit((WIDTH, HEIGHT), |canvas| {
            let size = (WIDTH, HEIGHT - status::HEIGHT);
            canvas.at((0.0, status::HEIGHT), |canvas| {
                canvas.clipped((0.0, 0.0, size.0, size.1), |canvas| {
                    self.scene.draw_around_player(canvas, size, frame);
                });
            });
            status::draw(canvas, frame.machine);
        });
    }

    fn draw_thumbnail(&mut self, canvas: &mut Canvas, machine: &Machine) {
        self.scene.draw_thumbnail(canvas, &Frame::still(machine));
    }

    fn extent(&self, _machine: &Machine) -> Extent {
        whole::EXTENT
    }

    fn draw_whole(&mut self, canvas: &mut Canvas, frame: &Frame, placement: Placement) {
        whole::draw(canvas, &mut self.scene, frame, placement);
    }

    fn describe(&self, machine: &Machine, point: Point) -> Vec<String> {
        view(machine).map_or_else(Vec::new, |cave| whole::describe(cave, point))
    }

    fn input(&mut self, keyboard: &Keyboard) -> Input {
        action(keyboard).map_or(Input::None, Input::Cave)
    }

    fn give_up_key(&self) -> Option<Key> {
        Some(Key::Escape)
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[("Arrows", "dig, collect and push"), ("Space or Ctrl + arrow", "the same without moving")]
    }

    fn ending(&self, machine: &Machine) -> Option<Ending> {
        let cave = view(machine)?;
        let points = format!("{} of {} points", cave.score(), cave.target());
        let (title, detail) = match machine.outcome() {
            Outcome::Won => {
                ("You made it!", format!("{points}, with {} to spare", status::time_left(cave)))
            }
            Outcome::Dead => ("The cave got you", points),
            Outcome::Timeout => ("Out of time", points),
            _ => return None,
        };
        Some(Ending { title: title.into(), detail })
    }
}

/// An arrow that has just gone down comes before those that are held, or its tap would be lost.
fn action(keyboard: &Keyboard) -> Option<Action> {
    let fresh = ARROWS.iter().find(|&&(key, _)| keyboard.is_fresh(key));
    let &(_, direction) =
        fresh.or_else(|| ARROWS.iter().find(|&&(key, _)| keyboard.is_held(key)))?;
    let is_snap = SNAP_KEYS.iter().any(|&key| keyboard.is_held(key));
    Some(if is_snap { Action::Snap(direction) } else { Action::Move(direction) })
}

fn view(machine: &Machine) -> Option<&Cave> {
    if let View::Cave(cave) = machine.view() { Some(cave) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The input file that some changes of keys give, a tick after each group.
    fn typed(ticks: &[&[(Key, bool)]]) -> String {
        let mut keyboard = Keyboard::default();
        let tick = |changes: &&[(Key, bool)]| {
            changes.iter().for_each(|&(key, is_down)| keyboard.push(key, is_down));
            keyboard.advance();
            action(&keyboard).map_or('.', Action::symbol)
        };
        ticks.iter().map(tick).collect()
    }

    #[test]
    fn a_tap_is_not_hidden_by_a_held_arrow() {
        let tap = [(Key::Left, true), (Key::Left, false)];
        assert_eq!(typed(&[&[(Key::Up, true)], &tap, &[], &[(Key::Up, false)]]), "ULU.");
    }

    #[test]
    fn held_arrows_rank_as_in_the_original() {
        let ticks: [&[_]; 4] =
            [&[(Key::Down, true)], &[(Key::Right, true)], &[], &[(Key::Down, false)]];
        assert_eq!(typed(&ticks), "DRDR");
    }

    #[test]
    fn space_or_ctrl_makes_a_snap() {
        for key in SNAP_KEYS {
            assert_eq!(typed(&[&[(key, true)], &[(Key::Left, true)], &[(key, false)]]), ".lL");
        }
    }
}
