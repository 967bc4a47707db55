//! Platform levels on the screen.

use std::time::Duration;

use mapc_vm::Machine;

use super::{Ending, Frame, Game};
use crate::canvas::{Canvas, Colour, Style};

pub(super) fn start(_machine: &Machine) -> Box<dyn Game> {
    Box::new(PlatformGame)
}

struct PlatformGame;

impl Game for PlatformGame {
    fn size(&self) -> (u32, u32) {
        (792, 600)
    }

    fn tick_length(&self) -> Option<Duration> {
        Some(Duration::from_millis(25))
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
