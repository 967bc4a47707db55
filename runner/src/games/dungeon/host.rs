//! What the window and the terminal do alike with a typed line: above all, saving and resetting.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::files;
use mapc_vm::Machine;
use mapc_vm::dungeon::{Dungeon, Language, Message, Phrasebook, Request, Typed};

use super::{Context, save_file, view};
use crate::level_file::LevelFile;

/// What comes of a typed line.
pub(super) enum Answer {
    /// A tick, with the line in the form that a save or a recording keeps.
    Play(String),
    Remark(String),
    Trouble(String),
    /// Any saved game is gone. The level is to be read again, and started afresh.
    Restart,
    Quit,
}

pub(super) struct Host {
    phrasebook: Phrasebook,
    keep: Option<Keep>,
    /// The commands since the start of the level, if its save is a list of them.
    commands: Vec<String>,
}

/// Where progress is kept.
struct Keep {
    level: Arc<LevelFile>,
    /// The source itself, or the save beside a `.bin`.
    path: PathBuf,
    /// What this game last saw or put there. Anything else is somebody's edit, and is not replaced.
    contents: Option<Vec<u8>>,
    /// Why the save that is there cannot be resumed.
    trouble: Option<String>,
}

impl Host {
    pub(super) fn new(machine: &Machine, context: &Context) -> Host {
        let language = context.language.as_deref().and_then(Language::from_code);
        let wording = view(machine).map(|dungeon| dungeon.plan().wording.clone());
        // A pipe or a device has been read to its end, and is no place for a save.
        let file = context.file.as_ref().filter(|(level, _)| level.path.is_file());
        let keep = file.map(|(level, index)| {
            let (path, contents) = match level.source() {
                Some(source) => (level.path.clone(), Some(source.bytes().to_vec())),
                None => (save_file::path(&level.path, *index), None),
            };
            Keep { level: level.clone(), path, contents, trouble: None }
        });
        let phrasebook = Phrasebook::new(&wording.unwrap_or_default(), language);
        Host { phrasebook, keep, commands: Vec::new() }
    }

    pub(super) fn phrasebook(&self) -> &Phrasebook {
        &self.phrasebook
    }

    /// The commands of the save beside a `.bin`, or why it cannot be used. A source needs none: its
    /// saved game was compiled with it.
    pub(super) fn resume(&mut self) -> Result<Vec<String>, String> {
        let Some(keep) = self.keep.as_mut().filter(|keep| !keep.is_source()) else {
            return Ok(Vec::new());
        };
        let commands = match read(&keep.path) {
            Ok(None) => Ok(Vec::new()),
            Ok(Some(save)) => save_file::read(keep.level.bytes(), keep.contents.insert(save))
                .map_err(str::to_owned),
            Err(error) => Err(format!("cannot be read: {error}")),
        };
        commands.map_err(|reason| {
            let trouble =
                format!("{} {reason}. Type reset to delete it and start again.", keep.name());
            keep.trouble.insert(trouble).clone()
        })
    }

    /// To be told of every tick.
    pub(super) fn played(&mut self, command: &str) {
        if self.keep.as_ref().is_some_and(|keep| !keep.is_source()) {
            self.commands.push(command.to_owned());
        }
    }

    pub(super) fn answer(&mut self, line: &str, dungeon: &Dungeon) -> Answer {
        let typed = self.phrasebook.read(line);
        match typed {
            Typed::Request(Request::Save) => self.save(dungeon),
            Typed::Request(Request::Reset) => self.reset(),
            Typed::Request(Request::Quit) => Answer::Quit,
            _ => typed.plain().map_or_else(|| self.nudge(), Answer::Play),
        }
    }

    /// What to say if the source has no saved game of ours, but one that the original game made.
    pub(super) fn older_save(&self) -> Option<String> {
        let keep = self.keep.as_ref()?;
        let source = keep.level.source()?.bytes();
        let lines =
            mapc::reset_dungeon(source).ok().filter(|reset| reset.bytes == source)?.older_save?;
        let (first, last) = (lines.start().to_string(), lines.end().to_string());
        Some(self.phrasebook.say(Message::OlderSave, &[&keep.name(), &first, &last]))
    }

    fn nudge(&self) -> Answer {
        let is_translated = self.phrasebook.matches(Message::NothingTyped, Message::Unknown);
        let message = if is_translated { Message::NothingTyped } else { Message::Welcome };
        Answer::Remark(self.phrasebook.say(message, &[]))
    }

    fn save(&mut self, dungeon: &Dungeon) -> Answer {
        let book = &self.phrasebook;
        let Some(keep) = &mut self.keep else {
            return Answer::Trouble(book.say(Message::NoFile, &[]));
        };
        if let Some(trouble) = &keep.trouble {
            return Answer::Trouble(trouble.clone());
        }
        let name = keep.name();
        match keep.save(dungeon, &self.commands, book.language()) {
            Ok(true) => Answer::Remark(book.say(Message::Saved, &[&name])),
            Ok(false) => Answer::Trouble(book.say(Message::FileChanged, &[&name])),
            Err(error) => {
                Answer::Trouble(book.say(Message::NotWritten, &[&name, &error.to_string()]))
            }
        }
    }

    fn reset(&self) -> Answer {
        let failure = self
            .keep
            .as_ref()
            .and_then(|keep| Some([keep.name(), keep.reset().err()?.to_string()]));
        failure.map_or(Answer::Restart, |[name, reason]| {
            Answer::Trouble(self.phrasebook.say(Message::NotWritten, &[&name, &reason]))
        })
    }
}

impl Keep {
    fn is_source(&self) -> bool {
        self.level.source().is_some()
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// `false` if the file has been edited since.
    fn save(
        &mut self,
        dungeon: &Dungeon,
        commands: &[String],
        language: Language,
    ) -> Result<bool, Box<dyn Error>> {
        let contents = read(&self.path)?;
        // A save of commands that has been deleted is no loss.
        if contents != self.contents && (self.is_source() || contents.is_some()) {
            return Ok(false);
        }
        let bytes = match contents.filter(|_| self.is_source()) {
            Some(source) => mapc::save_dungeon(&source, &dungeon.state(), language)?,
            None => save_file::write(self.level.bytes(), commands),
        };
        files::FILE_BYTES.check(bytes.len())?;
        files::write(&self.path, &bytes)?;
        self.contents = Some(bytes);
        Ok(true)
    }

    /// Works on the file as it is now, so that an author's edits are kept and come into play.
    fn reset(&self) -> Result<(), Box<dyn Error>> {
        if self.is_source() {
            let source = files::read(&self.path)?;
            let reset = mapc::reset_dungeon(&source)?;
            if reset.bytes != source {
                files::write(&self.path, &reset.bytes)?;
            }
        } else if self.path.exists() {
            std::fs::remove_file(&self.path)?;
        }
        Ok(())
    }
}

/// A file's bytes, or `None` if there is no such file.
fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match files::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
