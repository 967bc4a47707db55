//! From what the user does to the dialog or the screen that it is meant for.

use super::dialogs::{Answer, Dialog};
use super::{App, Go, Screen};
use crate::action::Action;
use crate::event::{Event, Key};
use crate::games::Stroke;

/// The keys that are down now, which may be ahead of what the game has seen.
#[derive(Default)]
pub(super) struct Held {
    keys: Vec<Key>,
    /// Whether the last key was a shortcut, whose character must then not be typed.
    is_in_shortcut: bool,
}

/// What has come of an action.
pub(super) enum Reply {
    /// Its key's next action is tried.
    Unused,
    Used(Option<Go>),
}

impl Held {
    pub(super) fn has_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.keys.contains(key))
    }

    /// Ctrl and Alt together stand for AltGr, with which letters are typed.
    fn has_chord(&self) -> bool {
        self.has_any(&[Key::LeftCtrl, Key::RightCtrl])
            && !self.has_any(&[Key::LeftAlt, Key::RightAlt])
    }

    pub(super) fn has_shift(&self) -> bool {
        self.has_any(&[Key::LeftShift, Key::RightShift])
    }

    pub(super) fn has_only_shift(&self) -> bool {
        self.has_shift() && self.keys.len() == 1
    }
}

impl App {
    /// Takes what the user did.
    pub fn handle(&mut self, event: Event) {
        self.shared.has_changed |= !matches!(event, Event::PointerMove(_));
        match event {
            Event::Down(key) => {
                let is_repeat = self.held.keys.contains(&key);
                if !is_repeat {
                    self.held.keys.push(key);
                }
                self.press(key, is_repeat);
            }
            // macOS tells of every modifier whenever one changes, which would crowd out real taps.
            Event::Up(key) if !self.held.keys.contains(&key) => {}
            Event::Up(key) => {
                self.held.keys.retain(|&down| down != key);
                self.held.is_in_shortcut = false;
                for action in self.shared.options.settings.actions(key) {
                    if !self.held.has_any(self.shared.options.settings.keys(action)) {
                        self.release(action);
                    }
                }
            }
            Event::Release(action) => self.release(action),
            Event::FocusLost => {
                self.held.keys.clone().into_iter().for_each(|key| self.handle(Event::Up(key)))
            }
            _ if self.dialog.is_some()
                && !matches!(event, Event::PointerUp(_) | Event::PointerLeft) =>
            {
                self.give_to_dialog(event, false);
            }
            Event::Press(action) => _ = self.act(action, false),
            Event::Character(_) if self.held.is_in_shortcut => {}
            Event::Character(character) => self.type_in(Stroke::Character(character)),
            _ => {
                let go = match &mut self.screen {
                    Screen::Menu(menu) => menu.point(event, &mut self.shared),
                    Screen::Playing(playing, _) => return playing.point(event, &mut self.shared),
                };
                go.into_iter().for_each(|go| self.go(go));
            }
        }
    }

    /// Plays a line of a dungeon that was typed outside the canvas.
    pub fn enter_line(&mut self, line: &str) {
        self.shared.has_changed = true;
        let go = self.with_playing(|playing, shared| playing.enter_line(line, shared));
        go.flatten().into_iter().for_each(|go| self.go(go));
    }

    fn press(&mut self, key: Key, is_repeat: bool) {
        if self.dialog.is_some() {
            self.held.is_in_shortcut = true;
            return self.give_to_dialog(Event::Down(key), is_repeat);
        }
        let is_stroke = !self.held.has_chord()
            && match &self.screen {
                Screen::Menu(menu) => menu.takes(key),
                Screen::Playing(playing, _) => playing.takes(key),
            };
        // A shortcut that is still held must not repeat into the screen that it has opened, and a key
        // that chooses must not go on choosing.
        let is_in_menu = self.playing().is_none();
        let chooses = is_in_menu && matches!(key, Key::Enter | Key::NumPadEnter | Key::Escape);
        if is_repeat && is_stroke && (self.held.is_in_shortcut || chooses) {
            return;
        }
        self.held.is_in_shortcut = !is_stroke;
        if is_stroke {
            return self.type_in(Stroke::Key(key));
        }
        let actions = self.shared.options.settings.actions(key);
        if let (Ok(digit @ 1..=9), []) = (key.label().parse::<usize>(), &actions[..]) {
            self.with_playing(|playing, shared| playing.choose_slot(digit - 1, shared));
        }
        for action in actions {
            if self.act(action, is_repeat) {
                break;
            }
        }
    }

    fn release(&mut self, action: Action) {
        if action == Action::Rewind {
            self.with_playing(|playing, _| playing.stage.stop_rewinding());
        } else if action.is_control() {
            self.shared.keyboard.push(action, false);
        }
    }

    /// Says whether the action has used its key up.
    fn act(&mut self, action: Action, is_repeat: bool) -> bool {
        let shared = &mut self.shared;
        let reply = match (action, &mut self.screen) {
            (Action::Help | Action::Settings | Action::Diagnostics | Action::Mute, _)
                if is_repeat =>
            {
                Reply::Unused
            }
            (Action::Help, _) => {
                self.dialog = Some(Dialog::Help);
                Reply::Used(None)
            }
            (Action::Diagnostics, _) => {
                shared.options.shows_diagnostics ^= true;
                Reply::Used(None)
            }
            (Action::Mute, _) => {
                shared.options.mute ^= true;
                shared.announce(if shared.options.mute { "Sound off" } else { "Sound on" });
                Reply::Used(None)
            }
            (Action::Settings, _) => Reply::Used(Some(Go::Settings)),
            (_, Screen::Playing(playing, _)) => playing.act(action, is_repeat, &self.held, shared),
            (Action::Quit, _) if !is_repeat => Reply::Used(Some(Go::Quit)),
            (Action::Reload, _) if !is_repeat => Reply::Used(Some(Go::Reload)),
            _ => Reply::Unused,
        };
        let Reply::Used(go) = reply else { return false };
        go.into_iter().for_each(|go| self.go(go));
        true
    }

    fn type_in(&mut self, stroke: Stroke) {
        let go = match &mut self.screen {
            Screen::Menu(menu) => menu.type_in(stroke, self.held.has_shift(), &mut self.shared),
            Screen::Playing(playing, _) => playing.type_in(stroke, &mut self.shared),
        };
        // The character of a key that has led to another screen is not meant for that one.
        self.held.is_in_shortcut |= go.is_some() && matches!(stroke, Stroke::Key(_));
        go.into_iter().for_each(|go| self.go(go));
    }

    fn give_to_dialog(&mut self, event: Event, is_repeat: bool) {
        let Some(dialog) = &mut self.dialog else { return };
        match dialog.handle(event, is_repeat, &mut self.shared) {
            Some(Answer::Agrees(is_yes)) => self.answer(is_yes),
            Some(Answer::Done) => self.dialog = None,
            None => {}
        }
    }
}
