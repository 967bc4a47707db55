//! From keys to actions, and to the text that is typed.

use super::App;
use super::picker::Choice;
use crate::action::Action;
use crate::event::{Event, Key};
use crate::games::{Request, Stroke};
use crate::run::Run;
use crate::run::edit::Edit;

/// Bytes in a command that is retyped in the editor.
const LONGEST_COMMAND: usize = 1000;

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
                self.is_in_shortcut = false;
                for action in self.options.settings.actions(key) {
                    if !self.is_any_down(self.options.settings.keys(action)) {
                        self.release(action);
                    }
                }
            }
            Event::Press(_) if self.shows_help => self.shows_help = false,
            Event::Press(action) if self.question.is_some() => {
                self.answer(action == Action::Continue)
            }
            Event::Press(action) => _ = self.act(action, false),
            Event::Release(action) => self.release(action),
            Event::FocusLost => {
                self.down.clone().into_iter().for_each(|key| self.handle(Event::Up(key)))
            }
            Event::Character(_) if self.is_in_shortcut || self.question.is_some() => {}
            Event::Character(character) => self.type_in(Stroke::Character(character)),
            _ => self.point(event),
        }
    }

    fn is_any_down(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    fn press(&mut self, key: Key, is_repeat: bool) {
        // Ctrl and Alt together stand for AltGr, with which letters are typed.
        let is_chord = self.is_any_down(&[Key::LeftCtrl, Key::RightCtrl])
            && !self.is_any_down(&[Key::LeftAlt, Key::RightAlt]);
        let is_typing = self.stage.is_none() || self.takes_text() || self.editor.typing.is_some();
        let takes_text = is_typing && !is_chord;
        // A shortcut that is still held must not repeat into the screen that it has opened.
        if is_repeat
            && (self.shows_help || self.question.is_some() || (self.is_in_shortcut && takes_text))
        {
            return;
        }
        self.is_in_shortcut = true;
        if std::mem::take(&mut self.shows_help) {
            return;
        }
        if self.question.is_some() {
            return self.answer_by_key(key);
        }
        let is_text = key.is_for_typing() || (key == Key::Escape && !self.takes_text());
        if takes_text && is_text {
            self.is_in_shortcut = false;
            return self.type_in(Stroke::Key(key));
        }
        let actions = self.options.settings.actions(key);
        if actions.is_empty()
            && let Ok(digit @ 1..=9) = key.label().parse::<usize>()
        {
            self.choose_slot(digit - 1);
        }
        for action in actions {
            if self.act(action, is_repeat) {
                break;
            }
        }
    }

    /// Only the key of "yes" agrees. Enter must not, since it may end a command typed too early.
    fn answer_by_key(&mut self, key: Key) {
        if !key.is_modifier() {
            self.answer(key == Key::Y || key == self.yes_key());
        }
    }

    fn type_in(&mut self, stroke: Stroke) {
        let Some(stage) = &mut self.stage else {
            let is_shifted = self.is_any_down(&[Key::LeftShift, Key::RightShift]);
            let choice = self.picker.type_in(stroke, is_shifted, &*self.library, &self.catalogue);
            return self.choose(choice);
        };
        if let Some(line) = &mut self.editor.typing {
            match stroke {
                Stroke::Character(character) if line.len() < LONGEST_COMMAND => {
                    line.push(character)
                }
                Stroke::Key(Key::Backspace) => _ = line.pop(),
                Stroke::Key(Key::Escape) => self.editor.typing = None,
                Stroke::Key(Key::Enter | Key::NumPadEnter) => {
                    let command =
                        stage.run.game.phrasebook().and_then(|book| book.read(line).plain());
                    self.editor.typing = None;
                    if let Some(command) = command {
                        self.editor.edit(stage, stage.run.position(), &Edit::Command(command));
                    }
                }
                _ => {}
            }
        } else if !self.shows_help {
            self.give_to_dungeon(|run| run.typed(stroke));
        }
    }

    /// Plays a line of a dungeon that was typed outside the canvas.
    pub fn enter_line(&mut self, line: &str) {
        self.has_changed = true;
        self.give_to_dungeon(|run| run.entered(line.into()));
    }

    fn give_to_dungeon(&mut self, give: impl FnOnce(&mut Run) -> Option<Request>) {
        let Some(stage) = self.stage.as_mut().filter(|stage| stage.takes_text()) else { return };
        let revision = stage.run.revision();
        match give(&mut stage.run) {
            Some(Request::Reload) => {
                self.was_reset = true;
                self.forget_open_game();
                self.restart();
            }
            Some(Request::Quit) if self.options.is_page && stage.has_unsaved_game() => {
                self.question = Some(Action::Back);
            }
            Some(Request::Quit) => self.leave(),
            _ if stage.run.revision() != revision => {
                stage.go_live();
                stage.listen();
            }
            _ => {}
        }
    }

    pub(super) fn choose(&mut self, choice: Option<Choice>) {
        match choice {
            Some(Choice::Play(level)) => self.play(level),
            Some(Choice::WatchDemo(level)) => self.play_demo(level),
            Some(Choice::WatchBest(level)) => self.play_best(level),
            Some(Choice::Quit) => self.quit(),
            None => {}
        }
    }
}
