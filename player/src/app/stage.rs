//! One level in the window: the pace of its ticks, pausing, and moving about in a replay.

use std::time::Duration;

use mapc_replay::{TICKS, Tape, is_over};
use mapc_vm::{Machine, Outcome};

use crate::canvas::Canvas;
use crate::games::{Context, Ending};
use crate::keyboard::Keyboard;
use crate::run::Run;

/// After a longer stall, as when the window is dragged, the game slows down and does not leap.
const LONGEST_STALL: Duration = Duration::from_millis(200);

/// The time from one command of a replayed dungeon to the next.
const COMMAND_LENGTH: Duration = Duration::from_secs(1);

/// The slowest and the fastest replay, as powers of two.
const SPEEDS: std::ops::RangeInclusive<i32> = -4..=5;

/// How far the key to rewind goes.
const REWIND: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The clock starts with the first key.
    Ready,
    Playing,
    Paused,
    GaveUp,
}

pub(super) struct Stage {
    /// The level's place in the library.
    pub(super) level: usize,
    pub(super) run: Run,
    pub(super) phase: Phase,
    /// What is being replayed, and is again after a restart.
    pub(super) recording: Option<Tape>,
    /// A power of two.
    speed: i32,
    /// The game's time since the last tick.
    lag: Duration,
}

impl Stage {
    pub(super) fn new(
        level: usize,
        fresh: Machine,
        context: Context,
        recording: Option<Tape>,
    ) -> Stage {
        let tape = recording.clone().unwrap_or_else(|| Tape::new(fresh.program().rules()));
        let mut run = Run::new(fresh, context, tape);
        for command in run.game.saved_commands() {
            run.command(&command);
        }
        let waits = recording.is_none() && run.game.tick_length().is_some();
        let phase = if waits { Phase::Ready } else { Phase::Playing };
        Stage { level, run, phase, recording, speed: 0, lag: Duration::ZERO }
    }

    /// Whether a recording is being played, and not the keyboard.
    pub(super) fn is_replaying(&self) -> bool {
        self.run.has_input() || (self.recording.is_some() && self.is_over())
    }

    /// Whether letters are typed into the game, and so are no shortcuts.
    pub(super) fn takes_text(&self) -> bool {
        self.run.game.tick_length().is_none()
            && self.phase == Phase::Playing
            && !self.is_replaying()
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase == Phase::GaveUp || is_over(self.run.machine())
    }

    /// Whether the picture changes as time passes.
    pub(super) fn is_moving(&self) -> bool {
        let is_settled = self.is_over() && self.lag >= self.tick_length();
        self.phase == Phase::Playing && !self.takes_text() && !is_settled
    }

    pub(super) fn has_won(&self) -> bool {
        self.run.machine().outcome() == Outcome::Won
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::GaveUp => Some(Ending { title: "You gave up".into(), detail: String::new() }),
            _ if self.is_over() && !self.is_moving() => self.run.game.ending(self.run.machine()),
            _ => None,
        }
    }

    pub(super) fn speed(&self) -> f32 {
        if self.run.has_input() { 2f32.powi(self.speed) } else { 1.0 }
    }

    /// Plays the ticks that are due.
    pub(super) fn advance(&mut self, elapsed: Duration, keyboard: &mut Keyboard) {
        if self.phase != Phase::Playing || self.takes_text() || self.is_replaying() {
            keyboard.settle();
        }
        if !self.is_moving() {
            return;
        }
        self.lag += elapsed.min(LONGEST_STALL).mul_f64(self.speed().into());
        while self.lag >= self.tick_length() && !self.is_over() && !self.takes_text() {
            self.lag -= self.tick_length();
            self.tick(keyboard);
        }
    }

    /// Plays one tick, with the keys that are held unless it is recorded, and pauses.
    pub(super) fn step_on(&mut self, keyboard: &mut Keyboard) {
        if !self.is_over() && (self.run.has_input() || self.run.game.tick_length().is_some()) {
            self.phase = Phase::Paused;
            keyboard.settle();
            self.tick(keyboard);
        }
    }

    fn tick(&mut self, keyboard: &mut Keyboard) {
        if !self.run.has_input() {
            keyboard.advance();
            self.run.tape.push(self.run.game.input(keyboard));
        }
        self.run.step();
        if self.run.position() >= TICKS.max {
            self.phase = Phase::GaveUp;
        }
    }

    /// Lets the clock run. The first tick comes at once, so that the key that started it is felt.
    pub(super) fn resume(&mut self) {
        (self.phase, self.lag) = (Phase::Playing, self.tick_length());
    }

    pub(super) fn toggle_pause(&mut self) {
        match self.phase {
            _ if self.is_over() => {}
            // Also before the first key, which could otherwise not be held without starting the clock.
            Phase::Ready | Phase::Playing => self.phase = Phase::Paused,
            _ => self.resume(),
        }
    }

    /// Moves some ticks through the recording, and pauses there.
    pub(super) fn step(&mut self, ticks: isize) {
        self.seek(self.run.position().saturating_add_signed(ticks));
    }

    pub(super) fn seek(&mut self, tick: usize) {
        self.run.seek(tick.min(self.run.tape.len()));
        self.phase = Phase::Paused;
    }

    /// Goes back a little, and plays on unless it is paused.
    pub(super) fn rewind(&mut self) {
        let was_paused = self.phase == Phase::Paused;
        self.step(-(REWIND.div_duration_f32(self.tick_length()) as isize).max(2));
        if !was_paused {
            self.resume();
        }
    }

    pub(super) fn change_speed(&mut self, doublings: i32) {
        self.speed = (self.speed + doublings).clamp(*SPEEDS.start(), *SPEEDS.end());
    }

    /// Drops the rest of the recording, for the player to go on from here.
    pub(super) fn take_over(&mut self) {
        self.run.tape.truncate(self.run.position());
        self.phase =
            if self.run.game.tick_length().is_some() { Phase::Ready } else { Phase::Playing };
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        let fraction =
            if self.is_moving() { self.lag.div_duration_f32(self.tick_length()) } else { 1.0 };
        self.run.draw(canvas, fraction.min(1.0));
    }

    fn tick_length(&self) -> Duration {
        self.run.game.tick_length().unwrap_or(COMMAND_LENGTH)
    }
}
