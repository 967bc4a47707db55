//! One level on show: the pace of its ticks, pausing, and moving about in its run.

use std::time::Duration;

use mapc_replay::{TICKS, Tape, is_over};
use mapc_vm::dungeon::Message;
use mapc_vm::platform::Keys;
use mapc_vm::{Input, Machine, Outcome};

use crate::games::{Context, Ending};
use crate::keyboard::Keyboard;
use crate::run::RunView;
use crate::sound::Sound;

/// After a longer stall, as when the window is dragged, the game slows down and does not leap.
const LONGEST_STALL: Duration = Duration::from_millis(200);

/// The time from one command of a replayed dungeon to the next.
const COMMAND_LENGTH: Duration = Duration::from_secs(1);

/// The slowest and the fastest replay, as powers of two. Live play only slows down.
const SPEEDS: (i32, i32) = (-4, 5);

/// A faster replay would be all noise, and is silent.
const FASTEST_HEARD: f32 = 2.0;

/// How far a tap on the key to rewind goes.
const REWIND: Duration = Duration::from_secs(1);

/// If that key is held for longer than this, the run goes on backwards, at a multiple of its speed.
const REWIND_DELAY: Duration = Duration::from_millis(350);
const REWIND_SPEED: u32 = 3;

/// An end is left uncovered for this long, before any words lie over it.
pub(super) const END_PAUSE: Duration = Duration::from_millis(900);

/// How many times a run is [looked ahead](RunView::look_ahead) into as it opens. The rest is left to
/// later frames, so that a run of days opens at once.
const FIRST_LOOKS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The clock starts with the next key.
    Ready,
    Playing,
    Paused,
    GaveUp,
}

/// Whose work a run is, which decides what its win counts for. The one that counts for most is least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Credit {
    #[default]
    Clean,
    /// The user has had the help of rewind, stepping, slow motion or editing.
    Assisted,
    /// A recording, unchanged. Its win is not the user's.
    Watched,
}

pub(super) struct Stage {
    pub(super) run: RunView,
    pub(super) phase: Phase,
    pub(super) credit: Credit,
    /// Whether the run has been edited, taken over or played a tick at a time, which makes it work that
    /// is worth keeping even if it does not win.
    pub(super) is_edited: bool,
    /// The run's revision when the editor last put a version of it on show.
    pub(super) restored_revision: Option<u64>,
    /// What is being replayed, and is again after a restart.
    pub(super) recording: Option<Tape>,
    /// Whether the keyboard gives the next tick even if the tape has one, as after a rewind.
    pub(super) is_live: bool,
    /// Whether a replay pauses at the end of its tape. Otherwise the keyboard plays on from there.
    pub(super) stops_with_tape: bool,
    /// Whether a dungeon's story is drawn, and not left to the host.
    pub(super) shows_story: bool,
    /// The sounds that are due, each once.
    pub(super) sounds: Vec<Sound>,
    /// Powers of two, for a replay and for live play.
    speeds: (i32, i32),
    /// The game's time since the last tick.
    lag: Duration,
    /// How long the key to rewind has been held, less what has been spent on it.
    rewinding: Option<Duration>,
}

impl Stage {
    pub(super) fn new(fresh: Machine, context: Context, recording: Option<Tape>) -> Stage {
        let tape = recording.clone().unwrap_or_else(|| Tape::new(fresh.program().rules()));
        let shows_story = !context.host_shows_text;
        let mut run = RunView::new(fresh, context, tape);
        for command in run.game.saved_commands() {
            run.command(&command);
        }
        (0..FIRST_LOOKS).for_each(|_| _ = run.look_ahead());
        let is_live = recording.is_none();
        let credit = match is_live {
            false => Credit::Watched,
            // A save can be gone back to any number of times, and does not tell how it was reached.
            true if run.position() > 0 => Credit::Assisted,
            true => Credit::Clean,
        };
        let waits = is_live && run.game.tick_length().is_some();
        Stage {
            run,
            phase: if waits { Phase::Ready } else { Phase::Playing },
            credit,
            is_edited: false,
            restored_revision: None,
            recording,
            is_live,
            stops_with_tape: false,
            shows_story,
            sounds: Vec::new(),
            speeds: (0, 0),
            lag: Duration::ZERO,
            rewinding: None,
        }
    }

    /// Whether the tape is being played, and not the keyboard.
    pub(super) fn is_replaying(&self) -> bool {
        !self.is_live && (self.run.has_input() || self.is_over())
    }

    /// Whether each typed command is a tick.
    pub(super) fn has_commands(&self) -> bool {
        self.run.game.tick_length().is_none()
    }

    /// Whether letters are typed into the game, and so are no shortcuts.
    pub(super) fn takes_text(&self) -> bool {
        self.has_commands()
            && self.phase == Phase::Playing
            && !self.is_replaying()
            && !self.stops_with_tape
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase == Phase::GaveUp || is_over(self.run.machine())
    }

    /// Whether ticks are played as time passes, or the last one is still being shown.
    pub(super) fn is_moving(&self) -> bool {
        let is_settled = self.is_over() && self.since_end() >= self.aftermath().max(END_PAUSE);
        self.phase == Phase::Playing
            && !self.takes_text()
            && !is_settled
            && self.rewinding.is_none()
    }

    pub(super) fn has_won(&self) -> bool {
        self.run.machine().outcome() == Outcome::Won
    }

    /// Whether a dungeon has commands that are neither saved nor part of a win.
    pub(super) fn has_unsaved_game(&self) -> bool {
        self.run.game.has_unsaved_progress() && !self.has_won()
    }

    /// The same, but not for a version that the editor has put on show, until the player types on.
    pub(super) fn has_typed_game(&self) -> bool {
        self.has_unsaved_game() && self.restored_revision != Some(self.run.revision())
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::GaveUp => Some(Ending { title: "You gave up".into(), detail: String::new() }),
            _ if self.is_over() && (!self.is_moving() || self.since_end() >= END_PAUSE) => {
                self.run.game.ending(self.run.machine())
            }
            _ => None,
        }
    }

    /// A dungeon's message in the player's language, or `otherwise` in another game.
    pub(super) fn say(&self, message: Message, otherwise: &str) -> String {
        self.run.game.phrasebook().map_or(otherwise.into(), |book| book.say(message, &[]))
    }

    pub(super) fn speed(&self) -> f32 {
        2f32.powi(if self.is_replaying() { self.speeds.0 } else { self.speeds.1 })
    }

    /// How far the picture has come through the last tick, and then through the run's aftermath.
    pub(super) fn moment(&self) -> (f32, Duration) {
        if self.phase != Phase::Playing || self.takes_text() || self.rewinding.is_some() {
            return (1.0, Duration::ZERO);
        }
        let since_end = self.since_end().min(self.aftermath());
        (self.lag.div_duration_f32(self.tick_length()).min(1.0), since_end)
    }

    /// The game's time since the last tick was shown in full.
    fn since_end(&self) -> Duration {
        self.lag.saturating_sub(self.tick_length())
    }

    fn aftermath(&self) -> Duration {
        if self.is_over() { self.run.game.aftermath(self.run.machine()) } else { Duration::ZERO }
    }

    /// Plays the ticks that are due, and says whether the picture has changed.
    pub(super) fn advance(&mut self, elapsed: Duration, keyboard: &mut Keyboard) -> bool {
        let has_changed = self.run.look_ahead() || self.is_moving() || self.rewinding.is_some();
        if !self.is_moving() || self.is_replaying() {
            keyboard.settle();
        }
        self.rewind_on(elapsed.min(LONGEST_STALL));
        if self.is_moving() {
            self.lag += elapsed.min(LONGEST_STALL).mul_f64(self.speed().into());
            while self.lag >= self.tick_length() && !self.is_over() && !self.takes_text() {
                if self.stops_with_tape && !self.is_replaying() {
                    self.phase = Phase::Paused;
                    break;
                }
                self.lag -= self.tick_length();
                self.tick(keyboard);
            }
        }
        has_changed
    }

    /// Plays one tick, with the keys that are held unless it is recorded, and pauses.
    pub(super) fn step_on(&mut self, keyboard: &mut Keyboard) {
        if !self.is_over() && (self.is_replaying() || !self.has_commands()) {
            self.phase = Phase::Paused;
            self.assist();
            self.is_edited |= !self.is_replaying();
            keyboard.settle();
            self.tick(keyboard);
        }
    }

    fn tick(&mut self, keyboard: &mut Keyboard) {
        if self.is_replaying() {
            self.run.step();
        } else {
            keyboard.advance();
            let input = self.run.game.input(keyboard, self.run.machine());
            // A demo that ends a tick too early and is left to itself is still not the user's win.
            if input != Input::None && input != Input::Platform(Keys::NONE) {
                self.go_live();
            }
            if self.speeds.1 < 0 {
                self.assist();
            }
            self.run.play(input);
        }
        self.listen();
        if self.run.position() >= TICKS.max {
            self.phase = Phase::GaveUp;
        }
    }

    /// Notes that the user has played a tick of their own.
    pub(super) fn go_live(&mut self) {
        self.is_live = true;
        if self.credit == Credit::Watched {
            self.credit = Credit::Assisted;
        }
    }

    /// Takes the sounds of the tick that has just been played.
    pub(super) fn listen(&mut self) {
        for sound in Sound::of_last_tick(self.run.machine()) {
            if self.speed() <= FASTEST_HEARD && !self.sounds.contains(&sound) {
                self.sounds.push(sound);
            }
        }
    }

    fn assist(&mut self) {
        if self.credit == Credit::Clean {
            self.credit = Credit::Assisted;
        }
    }

    /// Lets the clock run. The first tick comes at once, so that the key that started it is felt.
    pub(super) fn resume(&mut self) {
        (self.phase, self.lag) = (Phase::Playing, self.tick_length());
    }

    /// Stops the clock, if it is running.
    pub(super) fn pause(&mut self) {
        if self.phase == Phase::Playing && !self.is_over() && !self.has_commands() {
            self.phase = Phase::Paused;
        }
    }

    pub(super) fn toggle_pause(&mut self) {
        match self.phase {
            _ if self.is_over() => {}
            // Also before the first key, which could otherwise not be held without starting the clock.
            Phase::Ready | Phase::Playing => self.phase = Phase::Paused,
            _ => self.resume(),
        }
    }

    /// Goes to a tick of the run and pauses there, as in a replay.
    pub(super) fn seek(&mut self, tick: usize) {
        self.move_to(tick);
        (self.phase, self.is_live) = (Phase::Paused, false);
    }

    /// The same for some ticks from here.
    pub(super) fn step(&mut self, ticks: isize) {
        self.seek(self.run.position().saturating_add_signed(ticks));
    }

    /// Goes back a tick and pauses. Whoever plays a tick at a time can then play it otherwise.
    pub(super) fn step_back(&mut self) {
        let stays_live = self.is_live && self.recording.is_none() && !self.has_commands();
        self.step(-1);
        self.is_live = stays_live;
    }

    fn move_to(&mut self, tick: usize) {
        if tick < self.run.position() {
            self.assist();
        }
        self.run.seek(tick.min(self.run.tape().len()));
    }

    /// Goes back a little. A replay then plays on, and live play waits for a key. In a dungeon that
    /// is being played, it takes back one command.
    pub(super) fn rewind(&mut self) {
        let was_paused = self.phase == Phase::Paused;
        self.is_live = !self.is_replaying();
        if self.is_live && self.has_commands() {
            self.move_to(self.run.position().saturating_sub(1));
            return self.run.drop_rest();
        }
        let ticks = (REWIND.div_duration_f32(self.tick_length()) as usize).max(2);
        self.move_to(self.run.position().saturating_sub(ticks));
        self.rewinding = Some(Duration::ZERO);
        match (was_paused, self.is_live) {
            (true, _) => {}
            (false, true) => self.phase = Phase::Ready,
            (false, false) => self.resume(),
        }
    }

    fn rewind_on(&mut self, elapsed: Duration) {
        let step = self.tick_length() / REWIND_SPEED;
        let Some(held) = &mut self.rewinding else { return };
        *held += elapsed;
        let ticks = held.saturating_sub(REWIND_DELAY).div_duration_f32(step) as u32;
        *held = held.saturating_sub(step * ticks);
        self.move_to(self.run.position().saturating_sub(ticks as usize));
    }

    pub(super) fn stop_rewinding(&mut self) {
        self.rewinding = None;
    }

    pub(super) fn change_speed(&mut self, doublings: i32) {
        let (speed, fastest) = match self.is_replaying() {
            true => (&mut self.speeds.0, SPEEDS.1),
            false => (&mut self.speeds.1, 0),
        };
        *speed = (*speed + doublings).clamp(SPEEDS.0, fastest);
    }

    /// Drops the rest of the tape, for the player to go on from here. A paused run stays paused,
    /// but for a dungeon, which has no clock to stop.
    pub(super) fn take_over(&mut self) {
        self.run.drop_rest();
        (self.is_live, self.is_edited) = (true, true);
        self.phase = match self.phase {
            _ if self.has_commands() => Phase::Playing,
            Phase::Paused => Phase::Paused,
            _ => Phase::Ready,
        };
    }

    fn tick_length(&self) -> Duration {
        self.run.game.tick_length().unwrap_or(COMMAND_LENGTH)
    }
}
