//! A run that is being looked at: its machine, its picture, its input and its ghosts, kept in step.

pub(crate) mod edit;
mod ghost;
mod history;
mod playback;
mod splits;

use std::time::Duration;

use mapc_replay::Tape;
use mapc_vm::{Input, Machine};

use crate::camera::Placement;
use crate::canvas::{Canvas, Colour};
use crate::games::{self, Context, Frame, Game, Marks, Request, Stroke};
pub(crate) use ghost::Ghost;
use playback::Playback;

/// The last ticks of a seek are played in the game's sight, for its particles and its transcript.
const LEAD_IN: usize = 32;

pub(crate) struct RunView {
    pub(crate) game: Box<dyn Game>,
    playback: Playback,
    ghosts: Vec<Ghost>,
    fresh: Machine,
    /// Counts the changes to the tape.
    revision: u64,
}

/// A machine and its tape are read through the run, but changed only by it.
impl std::ops::Deref for RunView {
    type Target = Playback;

    fn deref(&self) -> &Playback {
        &self.playback
    }
}

impl RunView {
    pub(crate) fn new(fresh: Machine, context: Context, tape: Tape) -> RunView {
        let (game, playback) = (games::start(&fresh, context), Playback::new(&fresh, tape));
        RunView { game, playback, ghosts: Vec::new(), fresh, revision: 0 }
    }

    /// The state before the first tick.
    pub(crate) fn fresh(&self) -> &Machine {
        &self.fresh
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn ghosts(&self) -> &[Ghost] {
        &self.ghosts
    }

    pub(crate) fn set_ghosts(&mut self, named: Vec<(String, Tape)>) {
        let ghost = |(number, named)| Ghost::new(&self.fresh, named, number);
        self.ghosts = named.into_iter().enumerate().map(ghost).collect();
        self.lead_ghosts();
    }

    /// Whether the tape has the input for the next tick.
    pub(crate) fn has_input(&self) -> bool {
        self.position() < self.tape().len()
    }

    /// The tape, and the state at its end.
    pub(crate) fn finished(&mut self) -> (&Tape, &Machine) {
        self.playback.end();
        (self.tape(), self.history().frontier())
    }

    /// Works out some more of this run and of its ghosts', and says whether there was any.
    pub(crate) fn look_ahead(&mut self) -> bool {
        self.playback.look_ahead()
            || self.ghosts.iter_mut().any(|ghost| ghost.playback.look_ahead())
    }

    /// Plays the tape's next tick.
    pub(crate) fn step(&mut self) {
        self.step_alone();
        self.lead_ghosts();
    }

    /// Plays an input as the next tick, in place of the rest of the tape.
    pub(crate) fn play(&mut self, input: Input) {
        self.change_rest(|tape| tape.push(input));
        self.step();
    }

    /// The same for a dungeon's command.
    pub(crate) fn command(&mut self, line: &str) {
        self.change_rest(|tape| tape.push_command(line));
        self.step();
    }

    /// Drops the ticks that are still to come.
    pub(crate) fn drop_rest(&mut self) {
        self.change_rest(|_| {});
    }

    /// Replaces the tape by one with the same first `shared` ticks, and goes to a tick of it.
    pub(crate) fn replace_tape(&mut self, tape: Tape, shared: usize, tick: usize) {
        let is_stale = shared < self.position();
        self.playback.change(shared, |old| *old = tape);
        self.revision += 1;
        self.playback.look_ahead();
        self.go_to(tick.min(self.tape().len()), is_stale);
    }

    /// Hands a keystroke to a game that has commands. A command is played; any other request is
    /// the caller's to meet.
    pub(crate) fn typed(&mut self, stroke: Stroke) -> Option<Request> {
        let request = self.game.typed(stroke, self.playback.machine(), self.playback.tape())?;
        self.meet(request)
    }

    /// The same for a whole line.
    pub(crate) fn entered(&mut self, line: String) -> Option<Request> {
        let request = self.game.entered(line, self.playback.machine(), self.playback.tape())?;
        self.meet(request)
    }

    /// Goes to a tick, or to the end of the run if that comes first.
    pub(crate) fn seek(&mut self, tick: usize) {
        self.go_to(tick, false);
    }

    /// Takes only the ghosts to a tick, so that they can play on when this run is over.
    pub(crate) fn lead_ghosts_to(&mut self, tick: usize) {
        self.ghosts.iter_mut().for_each(|ghost| ghost.follow(tick));
    }

    /// Draws the moment that lies a fraction of the way through the last tick, or some time after
    /// the run's end. With a placement, it is the whole level that is drawn.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        (fraction, since_end): (f32, Duration),
        marks: Marks,
        whole: Option<Placement>,
    ) {
        let tick = self.position();
        let ghosts: Vec<_> =
            self.ghosts.iter().map(|ghost| ghost.apparition(tick, fraction)).collect();
        let path = self.playback.history().path();
        let frame =
            Frame { ghosts: &ghosts, since_end, marks, path, ..self.playback.frame(fraction) };
        canvas.clear(Colour::BLACK);
        match whole {
            Some(placement) => {
                self.game.draw_whole(canvas, &frame, placement);
                if self.game.tick_length().is_none() {
                    games::draw_on_map(canvas, &frame, placement);
                }
            }
            None => self.game.draw(canvas, &frame),
        }
    }

    fn meet(&mut self, request: Request) -> Option<Request> {
        let Request::Command(line) = request else { return Some(request) };
        self.command(&line);
        None
    }

    fn change_rest(&mut self, add: impl FnOnce(&mut Tape)) {
        let tick = self.position();
        self.playback.change(tick, |tape| {
            tape.truncate(tick);
            add(tape);
        });
        self.revision += 1;
    }

    fn go_to(&mut self, tick: usize, must_jump: bool) {
        let tick = self.playback.reachable(tick);
        if must_jump || !(self.position()..=self.position() + LEAD_IN).contains(&tick) {
            let start = tick.saturating_sub(LEAD_IN);
            self.playback.jump(start);
            self.game.jumped(self.playback.machine(), self.playback.history().rooms_seen(start));
        }
        (self.position()..tick).for_each(|_| self.step_alone());
        self.lead_ghosts();
    }

    fn step_alone(&mut self) {
        let tick = self.position();
        self.playback.step();
        self.game.ticked(self.playback.machine(), self.playback.tape().command(tick));
    }

    fn lead_ghosts(&mut self) {
        self.lead_ghosts_to(self.position());
    }
}
