//! Caves on the screen, and their keys.

mod aftermath;
mod art;
pub(super) mod closeup;
mod figures;
mod scene;
mod status;
mod whole;

use std::time::Duration;

use mapc_vm::cave::{self, Cause, Cave, Direction, TICK_MILLIS};
use mapc_vm::{Input, Machine, Outcome, View};

use super::{Ending, Frame, Game, readout};
use crate::action::Action;
use crate::camera::{Extent, Placement};
use crate::canvas::{Canvas, Point};
use crate::keyboard::Keyboard;
use scene::Scene;
pub(super) use status::time_left;

/// The picture's size in its own units, which are pixels until the window is resized.
const WIDTH: f32 = 800.0;
const HEIGHT: f32 = status::HEIGHT + 560.0;

const TICK: Duration = Duration::from_millis(TICK_MILLIS as u64);

/// With several down, the first of these counts, as in the original.
pub(crate) const DIRECTIONS: [(Action, Direction); 4] = [
    (Action::Up, Direction::Up),
    (Action::Down, Direction::Down),
    (Action::Right, Direction::Right),
    (Action::Left, Direction::Left),
];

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
        Some(TICK)
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        if frame.marks.is_bare {
            // A small screen has no room for margins, so the view takes the canvas's shape.
            let (width, height) = canvas.size();
            let scale = (width * height / (WIDTH * HEIGHT)).sqrt();
            let size = (width / scale, height / scale);
            return canvas.fit(size, |canvas| self.scene.draw_around_player(canvas, size, frame));
        }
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

    fn gauges(&self, machine: &Machine) -> String {
        let keys = view(machine).into_iter().flat_map(status::keys_held);
        keys.fold(readout::status(machine), |line, key| format!("{line} · {key}"))
    }

    fn extent(&self, _machine: &Machine) -> Extent {
        whole::EXTENT
    }

    fn draw_whole(&mut self, canvas: &mut Canvas, frame: &Frame, placement: Placement) {
        whole::draw(canvas, &self.scene, frame, placement);
    }

    fn describe(&self, machine: &Machine, point: Point) -> Vec<String> {
        view(machine).map_or_else(Vec::new, |cave| whole::describe(cave, point))
    }

    fn input(&self, keyboard: &Keyboard, _machine: &Machine) -> Input {
        action(keyboard).map_or(Input::None, Input::Cave)
    }

    fn controls(&self) -> &'static [Action] {
        &[Action::Up, Action::Down, Action::Left, Action::Right, Action::Snap]
    }

    fn is_given_up_by_escape(&self) -> bool {
        true
    }

    fn help(&self) -> &'static [(&'static [Action], &'static str)] {
        &[
            (&[Action::Up, Action::Down, Action::Left, Action::Right], "dig, collect, push"),
            (&[Action::Snap], "held: without moving"),
            (&[Action::GiveUp], "give up"),
        ]
    }

    fn aftermath(&self, end: &Machine) -> Duration {
        view(end).map_or(Duration::ZERO, |cave| aftermath::length(cave, end.outcome()))
    }

    fn ending(&self, machine: &Machine) -> Option<Ending> {
        let cave = view(machine)?;
        let points = format!("{} of {} points", cave.score(), cave.target());
        let (title, detail) = match machine.outcome() {
            Outcome::Won => {
                ("You made it!", format!("{points}, with {} to spare", status::time_left(cave)))
            }
            Outcome::Dead => (
                "The cave got you",
                format!("{} · {points}", cave.cause().map_or("Killed", epitaph)),
            ),
            Outcome::Timeout => ("Out of time", points),
            _ => return None,
        };
        Some(Ending { title: title.into(), detail })
    }
}

fn epitaph(cause: Cause) -> &'static str {
    match cause {
        Cause::Boulder => "A falling boulder",
        Cause::Emerald => "A falling emerald",
        Cause::Sapphire => "A falling sapphire",
        Cause::Flintstone => "A flintstone's blast",
        Cause::Peperon => "A peperon",
        Cause::Tomato => "A tomato",
        _ => "Killed",
    }
}

/// An arrow that has just gone down comes before those that are held, or its tap would be lost.
fn action(keyboard: &Keyboard) -> Option<cave::Action> {
    let fresh = DIRECTIONS.iter().find(|&&(arrow, _)| keyboard.is_fresh(arrow));
    let &(_, way) =
        fresh.or_else(|| DIRECTIONS.iter().find(|&&(arrow, _)| keyboard.is_held(arrow)))?;
    Some(if keyboard.is_held(Action::Snap) {
        cave::Action::Snap(way)
    } else {
        cave::Action::Move(way)
    })
}

fn view(machine: &Machine) -> Option<&Cave> {
    if let View::Cave(cave) = machine.view() { Some(cave) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The input file that some changes of keys give, a tick after each group.
    fn typed(ticks: &[&[(Action, bool)]]) -> String {
        let mut keyboard = Keyboard::default();
        let tick = |changes: &&[(Action, bool)]| {
            changes.iter().for_each(|&(key, is_down)| keyboard.push(key, is_down));
            keyboard.advance();
            action(&keyboard).map_or('.', cave::Action::symbol)
        };
        ticks.iter().map(tick).collect()
    }

    #[test]
    fn a_tap_is_not_hidden_by_a_held_arrow() {
        let tap = [(Action::Left, true), (Action::Left, false)];
        assert_eq!(typed(&[&[(Action::Up, true)], &tap, &[], &[(Action::Up, false)]]), "ULU.");
    }

    #[test]
    fn held_arrows_rank_as_in_the_original() {
        let ticks: [&[_]; 4] =
            [&[(Action::Down, true)], &[(Action::Right, true)], &[], &[(Action::Down, false)]];
        assert_eq!(typed(&ticks), "DRDR");
    }

    #[test]
    fn a_held_snap_key_makes_a_snap() {
        let ticks: [&[_]; 3] =
            [&[(Action::Snap, true)], &[(Action::Left, true)], &[(Action::Snap, false)]];
        assert_eq!(typed(&ticks), ".lL");
    }
}
