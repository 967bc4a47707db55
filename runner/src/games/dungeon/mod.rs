//! Dungeons on the screen and in a terminal.

use std::time::Duration;

use mapc_vm::Machine;

use super::{Context, Ending, Frame, Game};
use crate::canvas::{Canvas, Colour, Style};
use crate::failure::Result;

/// Plays on standard input and output, and gives the commands that took a tick, for `--record`.
pub(crate) fn play_in_terminal(_machine: Machine, _context: &Context) -> Result<Vec<String>> {
    Ok(Vec::new())
}

pub(super) fn start(_machine: &Machine, _context: &Context) -> Box<dyn Game> {
    Box::new(DungeonGame)
}

struct DungeonGame;

impl Game for DungeonGame {
    fn size(&self) -> (u32, u32) {
        (792, 600)
    }

    fn tick_length(&self) -> Option<Duration> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas, frame: &Frame) {
        canvas.text(frame.machine.program().name(), (16.0, 16.0), Style::new(16.0, Colour::WHITE));
    }

    fn help(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn ending(&self, _machine: &Machine) -> Option<Ending> {
        None
    }
}
