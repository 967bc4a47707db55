//! A run that is being looked at: its machine, its picture and its input, kept in step.

use std::collections::BTreeSet;

use mapc_replay::{Tape, is_over};
use mapc_vm::Machine;

use crate::camera::Placement;
use crate::canvas::{Canvas, Colour};
use crate::games::{self, Context, Frame, Game, Request, Stroke};

pub(crate) struct Run {
    pub(crate) game: Box<dyn Game>,
    /// The ticks played, and in a replay those still to come.
    pub(crate) tape: Tape,
    machine: Machine,
    previous: Machine,
    fresh: Machine,
}

impl Run {
    pub(crate) fn new(fresh: Machine, context: Context, tape: Tape) -> Run {
        let game = games::start(&fresh, context);
        Run { game, tape, machine: fresh.clone(), previous: fresh.clone(), fresh }
    }

    pub(crate) fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The ticks played.
    pub(crate) fn position(&self) -> usize {
        self.machine.ticks() as usize
    }

    /// Whether the tape has the input for the next tick.
    pub(crate) fn has_input(&self) -> bool {
        self.position() < self.tape.len()
    }

    /// Plays the tape's next tick.
    pub(crate) fn step(&mut self) {
        let tick = self.position();
        self.previous.clone_from(&self.machine);
        self.machine.tick(self.tape.input(tick, &self.machine));
        self.game.ticked(&self.machine, self.tape.command(tick));
    }

    /// Hands a keystroke to a game that has commands. A command is played; any other request is
    /// the caller's to meet.
    pub(crate) fn typed(&mut self, stroke: Stroke) -> Option<Request> {
        let request = self.game.typed(stroke, &self.machine, &self.tape)?;
        self.meet(request)
    }

    /// The same for a whole line.
    pub(crate) fn entered(&mut self, line: String) -> Option<Request> {
        let request = self.game.entered(line, &self.machine, &self.tape)?;
        self.meet(request)
    }

    fn meet(&mut self, request: Request) -> Option<Request> {
        let Request::Command(line) = request else { return Some(request) };
        self.command(&line);
        None
    }

    /// Plays a line as the next tick.
    pub(crate) fn command(&mut self, line: &str) {
        self.tape.push_command(line);
        self.step();
    }

    /// Goes to a tick, or to the end of the run if that comes first. Ticks are so cheap that going
    /// back is playing again from the start.
    pub(crate) fn seek(&mut self, tick: usize) {
        if tick < self.position() {
            self.game.jumped(&self.fresh, BTreeSet::new());
            self.machine.clone_from(&self.fresh);
            self.previous.clone_from(&self.fresh);
        }
        for _ in self.position()..tick {
            if is_over(&self.machine) {
                break;
            }
            self.step();
        }
    }

    /// Draws the moment that lies a fraction of the way through the last tick.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, fraction: f32) {
        canvas.clear(Colour::BLACK);
        let frame = Frame { machine: &self.machine, previous: &self.previous, fraction };
        self.game.draw(canvas, &frame);
    }

    pub(crate) fn draw_whole(&mut self, canvas: &mut Canvas, fraction: f32, placement: Placement) {
        let frame = Frame { machine: &self.machine, previous: &self.previous, fraction };
        self.game.draw_whole(canvas, &frame, placement);
    }
}
