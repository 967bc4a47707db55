//! What lies over a screen, and takes all input until it is closed.

mod help;
mod settings;

use super::Shared;
use crate::action::Action;
use crate::canvas::Area;
use crate::event::{Event, Key};
use crate::overlay::{Overlay, contains};
pub use help::{Help, KeyGroup};
use settings::SettingsDialog;

pub(super) enum Dialog {
    Help,
    Question(Question),
    Settings(SettingsDialog),
}

/// It is asked before an action drops something of the player's.
pub(super) struct Question {
    pub(super) action: Action,
    pub(super) text: String,
    /// The words for yes and for no.
    answers: [String; 2],
    /// In pixels, as it was last drawn.
    yes_button: Option<Area>,
}

impl Question {
    pub(super) fn new(action: Action, text: String, answers: [String; 2]) -> Question {
        Question { action, text, answers, yes_button: None }
    }

    /// The first letter of "yes" in the question's language, if a key has it.
    fn yes_key(&self) -> Key {
        self.answers[0].get(..1).and_then(Key::from_name).unwrap_or(Key::Y)
    }
}

/// How a dialog has been closed.
pub(super) enum Answer {
    /// It was no question.
    Done,
    Agrees(bool),
}

impl Dialog {
    /// Gives an answer if the event closes the dialog.
    pub(super) fn handle(
        &mut self,
        event: Event,
        is_repeat: bool,
        shared: &mut Shared,
    ) -> Option<Answer> {
        match (self, event) {
            (Dialog::Settings(dialog), _) => {
                dialog.handle(event, is_repeat, shared).then_some(Answer::Done)
            }
            _ if is_repeat => None,
            (Dialog::Help, Event::Down(_) | Event::Press(_) | Event::PointerDown(_)) => {
                Some(Answer::Done)
            }
            // Enter must not agree, since it may end a command that was typed too early.
            (Dialog::Question(question), Event::Down(key)) if !key.is_modifier() => {
                Some(Answer::Agrees(key == Key::Y || key == question.yes_key()))
            }
            (Dialog::Question(_), Event::Press(action)) => {
                Some(Answer::Agrees(action == Action::Continue))
            }
            (Dialog::Question(question), Event::PointerDown(pixel)) => Some(Answer::Agrees(
                question.yes_button.is_some_and(|button| contains(button, pixel)),
            )),
            _ => None,
        }
    }

    pub(super) fn draw(&mut self, overlay: &mut Overlay, help: Option<Help>, shared: &Shared) {
        match self {
            Dialog::Settings(dialog) => dialog.draw(overlay, shared),
            _ if shared.options.host_shows_text => {}
            Dialog::Help => help.into_iter().for_each(|help| help.draw(overlay)),
            Dialog::Question(question) => {
                let [yes, no] = &question.answers;
                let (yes, no) =
                    (format!("{}  {yes}", question.yes_key().label()), format!("Esc  {no}"));
                question.yes_button = Some(overlay.question(&question.text, &yes, &no));
            }
        }
    }
}
