//! What each key and click does.

use std::time::Duration;

use super::App;
use super::picker::Choice;
use super::stage::{Phase, Stage};
use crate::event::{Event, Key};
use crate::games::{Request, Stroke};

/// A key that was meant for the last moment of a run must not dismiss its end screen.
const END_SCREEN_GRACE: Duration = Duration::from_millis(300);

pub(super) const COMMON_HELP: &[(&str, &str)] = &[
    ("P", "pause"),
    (".", "one tick, with the keys that are held"),
    ("R", "start again"),
    ("N, B", "next level, level before"),
    ("L", "list of levels"),
    ("Q", "quit"),
    ("F5, F2", "reload the file, show its warnings"),
];

/// For a game in which letters are typed.
pub(super) const TYPING_HELP: &[(&str, &str)] = &[
    ("Enter", "do what you typed; h lists the commands"),
    ("Up, Down", "bring back an earlier command"),
    ("PgUp, PgDn", "read back through the story"),
    ("Ctrl+R", "start again"),
    ("Ctrl+N, B", "next level, level before"),
    ("Ctrl+L", "list of levels"),
    ("Ctrl+Q", "quit"),
    ("F5, F2", "reload the file, show its warnings"),
];

pub(super) const REPLAY_HELP: &[(&str, &str)] = &[
    ("Space", "pause"),
    ("← →", "one tick back or on (also , and .)"),
    ("Backspace", "rewind"),
    ("↑ ↓", "faster, slower (also + and -)"),
    ("Home, End", "to the start, to the end"),
    ("Enter", "play on from here yourself"),
];

impl App {
    /// Takes what the user did.
    pub fn handle(&mut self, event: Event) {
        self.has_changed |= !matches!(event, Event::PointerMove(_));
        match event {
            Event::Down(key) => {
                let is_repeat = self.down.contains(&key);
                if !is_repeat {
                    self.down.push(key);
                }
                self.press(key, is_repeat);
            }
            // macOS tells of every modifier whenever one changes, which would crowd out real taps.
            Event::Up(key) if !self.down.contains(&key) => {}
            Event::Up(key) => {
                self.down.retain(|&down| down != key);
                self.keyboard.push(key, false);
                self.is_in_shortcut = false;
            }
            Event::FocusLost => {
                self.down.clone().into_iter().for_each(|key| self.handle(Event::Up(key)))
            }
            Event::PointerDown(_) if self.shows_help => self.shows_help = false,
            Event::Character(_) if self.is_in_shortcut => {}
            Event::Character(character) if self.stage.is_some() => {
                self.type_in(Stroke::Character(character))
            }
            _ => self.pick(event),
        }
    }

    fn press(&mut self, key: Key, is_repeat: bool) {
        let is_down = |keys: [Key; 2]| keys.iter().any(|key| self.down.contains(key));
        // Ctrl and Alt together stand for AltGr, with which letters are typed.
        let is_chord =
            is_down([Key::LeftCtrl, Key::RightCtrl]) && !is_down([Key::LeftAlt, Key::RightAlt]);
        let takes_text = self.stage.as_ref().is_none_or(Stage::takes_text) && !is_chord;
        // A shortcut that is still held must not repeat into the screen that it has opened.
        if is_repeat && self.is_in_shortcut && takes_text {
            return;
        }
        self.is_in_shortcut = true;
        if self.shows_help {
            self.shows_help = is_repeat;
            return;
        }
        if self.replay_key(key, is_repeat) || (!is_repeat && self.window_key(key, takes_text)) {
            return;
        }
        if takes_text {
            self.is_in_shortcut = false;
            match self.stage {
                Some(_) => self.type_in(Stroke::Key(key)),
                None => self.pick(Event::Down(key)),
            }
        } else if !is_repeat {
            self.game_key(key);
        }
    }

    /// Says whether the key was one of a replay's.
    fn replay_key(&mut self, key: Key, is_repeat: bool) -> bool {
        let Some(stage) = self.stage.as_mut().filter(|stage| !stage.takes_text()) else {
            return false;
        };
        match key {
            Key::Period => stage.step_on(&mut self.keyboard),
            _ if stage.recording.is_none() => return false,
            Key::Comma => stage.step(-1),
            Key::Backspace => stage.rewind(),
            Key::Home => stage.step(isize::MIN),
            Key::End => stage.step(isize::MAX),
            Key::Equal | Key::NumPadPlus => stage.change_speed(1),
            Key::Minus | Key::NumPadMinus => stage.change_speed(-1),
            // Once the player has taken over, the keys that the game needs are the game's.
            _ if !stage.is_replaying() => return false,
            Key::Left => stage.step(-1),
            Key::Right => stage.step(1),
            Key::Up => stage.change_speed(1),
            Key::Down => stage.change_speed(-1),
            _ if is_repeat || stage.is_over() => return false,
            Key::Space => stage.toggle_pause(),
            Key::Enter | Key::NumPadEnter => stage.take_over(),
            _ => return false,
        }
        true
    }

    /// Says whether the key was one that works in every game.
    fn window_key(&mut self, key: Key, takes_text: bool) -> bool {
        match key {
            Key::F1 => self.shows_help = true,
            Key::F2 => self.shows_diagnostics = !self.shows_diagnostics,
            Key::F5 => self.reload(),
            Key::Escape if self.stage.is_some() => self.escape(),
            _ if takes_text => return false,
            Key::H => self.shows_help = true,
            Key::Q => self.quit(),
            Key::P | Key::Pause => self.stage.iter_mut().for_each(Stage::toggle_pause),
            Key::R => self.restart(),
            Key::L => self.leave_stage(),
            Key::N | Key::PageDown => self.turn_or_say(1, "This is the last level"),
            Key::B | Key::PageUp => self.turn_or_say(-1, "This is the first level"),
            _ => return false,
        }
        true
    }

    fn game_key(&mut self, key: Key) {
        let Some(stage) = &mut self.stage else { return };
        let is_go = matches!(key, Key::Space | Key::Enter | Key::NumPadEnter);
        // Switching to another program should not start the clock.
        let is_playful = is_go
            || matches!(key, Key::Up | Key::Down | Key::Left | Key::Right)
            || matches!(key, Key::Z | Key::LeftShift | Key::RightShift);
        match stage.phase {
            _ if stage.is_over() => {
                let has_won = stage.has_won();
                if is_go && self.time_since_end >= END_SCREEN_GRACE && !(has_won && self.turn(1)) {
                    self.restart();
                }
                return;
            }
            Phase::Playing
                if stage.run.game.give_up_key() == Some(key) && !stage.is_replaying() =>
            {
                stage.phase = Phase::GaveUp;
            }
            Phase::Ready if is_playful => stage.resume(),
            Phase::Paused if is_go => stage.resume(),
            _ => {}
        }
        self.keyboard.push(key, true);
    }

    /// Stops a run that is going on, and leaves one that is not.
    fn escape(&mut self) {
        match &mut self.stage {
            Some(stage)
                if stage.phase == Phase::Playing && !stage.is_over() && !stage.is_replaying() =>
            {
                let gives_up = stage.run.game.give_up_key() == Some(Key::Escape);
                stage.phase = if gives_up { Phase::GaveUp } else { Phase::Paused };
            }
            _ => self.leave(),
        }
    }

    /// Goes back to the picker, or out if there is nothing else to pick.
    fn leave(&mut self) {
        self.leave_stage();
        if self.library.len() <= 1 {
            self.quit();
        }
    }

    fn turn_or_say(&mut self, direction: isize, otherwise: &str) {
        if self.stage.is_some() && !self.turn(direction) {
            self.announce(otherwise.into());
        }
    }

    fn type_in(&mut self, stroke: Stroke) {
        let stage = self.stage.as_mut().filter(|stage| stage.takes_text() && !self.shows_help);
        let request = stage.and_then(|stage| stage.run.typed(stroke));
        self.meet(request);
    }

    /// Plays a line of a dungeon that was typed outside the canvas.
    pub fn enter_line(&mut self, line: &str) {
        self.has_changed = true;
        let stage = self.stage.as_mut().filter(|stage| stage.takes_text());
        let request = stage.and_then(|stage| stage.run.entered(line.into()));
        self.meet(request);
    }

    fn meet(&mut self, request: Option<Request>) {
        match request {
            Some(Request::Reload) => self.restart(),
            Some(Request::Quit) => self.leave(),
            _ => {}
        }
    }

    fn pick(&mut self, event: Event) {
        match self.stage.is_none().then(|| self.picker.handle(event, &*self.library)).flatten() {
            Some(Choice::Play(level)) => self.play(level),
            Some(Choice::Watch(level)) => self.play_demo(level),
            Some(Choice::Quit) => self.quit(),
            None => {}
        }
    }
}
