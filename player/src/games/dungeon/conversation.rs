//! What every host does alike with a typed line: above all, saving and resetting.

use mapc_replay::Tape;
use mapc_vm::Machine;
use mapc_vm::dungeon::{Dungeon, Language, Message, Phrasebook, Request, Room, Typed, Understood};

use super::view;
use crate::host::{SaveError, Saves};

/// What comes of a typed line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// A tick, with the line in the form that a save or a recording keeps.
    Play(String),
    /// No tick, but a word from the program, such as that the game is saved.
    Remark(String),
    /// No tick, because something has gone wrong.
    Trouble(String),
    /// Any saved game is gone. The level is to be read again, and started afresh.
    Restart,
    /// The player wants to leave.
    Quit,
}

/// Answers the lines of one game of a dungeon. An [`App`](crate::App) has its own; this is for a
/// host that plays with text alone, such as a terminal.
pub struct Conversation {
    phrasebook: Phrasebook,
    saves: Option<Box<dyn Saves>>,
    /// Why the save that is there cannot be resumed. It must then not be replaced either.
    trouble: Option<String>,
    pub(super) has_unsaved_progress: bool,
    /// Set by each `save` that works, until the app has taken note.
    pub(super) has_new_save: bool,
}

impl Conversation {
    /// `language` is that of the built-in messages, if not the author's.
    pub fn new(
        machine: &Machine,
        saves: Option<Box<dyn Saves>>,
        language: Option<Language>,
    ) -> Conversation {
        let wording = view(machine).map(|dungeon| dungeon.plan().wording.clone());
        let phrasebook = Phrasebook::new(&wording.unwrap_or_default(), language);
        Conversation {
            phrasebook,
            saves,
            trouble: None,
            has_unsaved_progress: false,
            has_new_save: false,
        }
    }

    /// The words of this game.
    pub fn phrasebook(&self) -> &Phrasebook {
        &self.phrasebook
    }

    /// The commands of the saved game, to be played before the player's first, or why it cannot be
    /// resumed.
    pub fn resume(&mut self) -> Result<Vec<String>, String> {
        let Some(saves) = &mut self.saves else { return Ok(Vec::new()) };
        saves.resume().map_err(|reason| {
            let (book, name) = (&self.phrasebook, saves.name());
            let mut trouble = book.say(Message::BadSave, &[&name]);
            // The host's reason is in English, so only an English game adds it.
            if book.language() == Language::English {
                trouble += &format!(" (It {reason}.)");
            }
            self.trouble.insert(trouble).clone()
        })
    }

    /// The rooms that the saved game has explored, besides those that its commands lead through.
    pub(super) fn explored(&self) -> Vec<Room> {
        self.saves.as_ref().map_or_else(Vec::new, |saves| saves.explored())
    }

    /// Answers a line, which may be in everyday words. `commands` have led to `dungeon`.
    pub fn answer(&mut self, line: &str, dungeon: &Dungeon, commands: &Tape) -> Answer {
        let typed = match dungeon.understand(&self.phrasebook, line) {
            Understood::Typed(typed) => typed,
            Understood::Remark(remark) => return Answer::Remark(remark),
        };
        let answer = match typed {
            Typed::Request(Request::Save) => self.save(dungeon, commands),
            Typed::Request(Request::Reset) => self.reset(),
            Typed::Request(Request::Quit) => Answer::Quit,
            _ => typed.plain().map_or_else(|| self.nudge(), Answer::Play),
        };
        self.has_unsaved_progress |= matches!(answer, Answer::Play(_));
        answer
    }

    /// Whether a command has been played since the game was started or saved.
    pub fn has_unsaved_progress(&self) -> bool {
        self.has_unsaved_progress
    }

    /// What to say if the source has no saved game of ours, but one that the original game made.
    pub fn older_save(&self) -> Option<String> {
        let saves = self.saves.as_ref()?;
        let lines = saves.older_save()?;
        let (first, last) = (lines.start().to_string(), lines.end().to_string());
        Some(self.phrasebook.say(Message::OlderSave, &[&saves.name(), &first, &last]))
    }

    fn nudge(&self) -> Answer {
        let is_translated = self.phrasebook.matches(Message::NothingTyped, Message::Unknown);
        let message = if is_translated { Message::NothingTyped } else { Message::Welcome };
        Answer::Remark(self.phrasebook.say(message, &[]))
    }

    fn save(&mut self, dungeon: &Dungeon, commands: &Tape) -> Answer {
        let book = &self.phrasebook;
        let Some(saves) = &mut self.saves else {
            return Answer::Trouble(book.say(Message::NoFile, &[]));
        };
        if let Some(trouble) = &self.trouble {
            return Answer::Trouble(trouble.clone());
        }
        let name = saves.name();
        match saves.save(dungeon, commands, book.language()) {
            Ok(()) => {
                self.has_unsaved_progress = false;
                self.has_new_save = true;
                Answer::Remark(book.say(Message::Saved, &[&name]))
            }
            Err(SaveError::Changed) => Answer::Trouble(book.say(Message::FileChanged, &[&name])),
            Err(SaveError::Failed(reason)) => {
                Answer::Trouble(book.say(Message::NotWritten, &[&name, &reason]))
            }
        }
    }

    fn reset(&mut self) -> Answer {
        let Some(saves) = &mut self.saves else { return Answer::Restart };
        match saves.reset() {
            Ok(()) => Answer::Restart,
            Err(reason) => {
                Answer::Trouble(self.phrasebook.say(Message::NotWritten, &[&saves.name(), &reason]))
            }
        }
    }
}
