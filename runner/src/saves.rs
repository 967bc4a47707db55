//! A dungeon's saved game on disk. A source holds its own, and a compiled dungeon's is a file beside it.

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use mapc::{LevelFile, Opener, Source};
use mapc_host::files::{self, read_if_there};
use mapc_host::saves;
use mapc_player::{SaveError, Saves, Tape};
use mapc_spec::Identity;
use mapc_vm::dungeon::{Dungeon, Language, Room};
use mapc_vm::{Machine, View};

/// Where a level of a file is saved. `None` for a pipe or a device, which has been read to its end.
pub(crate) fn open(level: &Arc<LevelFile>, index: usize) -> Option<Box<dyn Saves>> {
    if files::is_stream(level.path()) || !level.path().is_file() {
        return None;
    }
    if level.source.format().is_err() {
        return Some(apart(level, index, saves::path(level.path(), index)));
    }
    let (path, contents) = (level.path().into(), Some(level.source.bytes().to_vec()));
    Some(Box::new(SaveFile { level: level.clone(), index, path, contents }))
}

/// A level's save in a file of its own, whose folder is made when it is needed.
pub(crate) fn apart(level: &Arc<LevelFile>, index: usize, path: PathBuf) -> Box<dyn Saves> {
    Box::new(SaveFile { level: level.clone(), index, path, contents: None })
}

struct SaveFile {
    level: Arc<LevelFile>,
    index: usize,
    /// The source itself, or a file of commands.
    path: PathBuf,
    /// What this game last saw or put there. Anything else is somebody's edit or somebody's save.
    contents: Option<Vec<u8>>,
}

impl Saves for SaveFile {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// A source needs no commands: its saved game was compiled with it.
    fn resume(&mut self) -> Result<Vec<String>, String> {
        if self.is_source() {
            return Ok(Vec::new());
        }
        match read_if_there(&self.path).map_err(|error| format!("cannot be read: {error}"))? {
            None => Ok(Vec::new()),
            Some(save) => Ok(saves::read(self.level.source.bytes(), self.contents.insert(save))?),
        }
    }

    fn save(
        &mut self,
        dungeon: &Dungeon,
        commands: &Tape,
        language: Language,
    ) -> Result<(), SaveError> {
        match self.replace(dungeon, commands, language) {
            Ok(true) => Ok(()),
            Ok(false) => Err(SaveError::Changed),
            Err(error) => Err(SaveError::Failed(error.to_string())),
        }
    }

    fn reset(&mut self) -> Result<(), String> {
        self.delete().map_err(|error| error.to_string())
    }

    fn explored(&self) -> Vec<Room> {
        if self.is_source() { mapc::explored_rooms(self.level.source.bytes()) } else { Vec::new() }
    }

    fn older_save(&self) -> Option<RangeInclusive<usize>> {
        let source = self.is_source().then(|| self.level.source.bytes())?;
        mapc::reset_dungeon(source).ok().filter(|reset| reset.bytes == source)?.older_save
    }
}

impl SaveFile {
    fn is_source(&self) -> bool {
        self.path == self.level.path()
    }

    /// The rooms explored before this game and in it.
    fn seen(&self, commands: &Tape) -> Vec<Room> {
        let mut seen = self.explored();
        let Ok(program) = self.level.build.level(self.index) else { return seen };
        let mut machine = Machine::new(&program);
        for tick in 0..commands.len() {
            machine.tick(commands.input(tick, &machine));
            if let View::Dungeon(dungeon) = machine.view() {
                seen.push(dungeon.room());
            }
        }
        seen
    }

    /// Whether a save may go into the file as it is `now`, and cost nobody's work.
    fn may_replace(&self, now: Option<&[u8]>) -> bool {
        let last = self.contents.as_deref();
        match now {
            _ if now == last => true,
            // A save of commands that has been deleted is no loss.
            None => !self.is_source(),
            Some(now) => self.is_source() && self.plays_alike(now),
        }
    }

    /// Whether an edited source plays as this game has known it. An editor that was open before a
    /// `save` writes the file back with an earlier saved game, or with none.
    fn plays_alike(&self, edited: &[u8]) -> bool {
        let identity = |bytes: &[u8]| {
            let file = Opener::plain().open(Source::new(&self.path, bytes));
            Some(Identity::of(&file.build.level(self.index).ok()?))
        };
        let first = self.level.source.bytes();
        let unsaved = mapc::reset_dungeon(first).ok().map(|reset| reset.bytes);
        let known = [self.contents.as_deref(), Some(first), unsaved.as_deref()];
        identity(edited)
            .is_some_and(|now| known.into_iter().flatten().any(|it| identity(it) == Some(now)))
    }

    /// `false` if the file now holds another dungeon, or another game.
    fn replace(
        &mut self,
        dungeon: &Dungeon,
        commands: &Tape,
        language: Language,
    ) -> Result<bool, Box<dyn Error>> {
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        // Or another game could save between the comparison and the write.
        let _lock = files::lock(&self.path);
        let contents = read_if_there(&self.path)?;
        if !self.may_replace(contents.as_deref()) {
            return Ok(false);
        }
        let bytes = match contents.filter(|_| self.is_source()) {
            Some(source) => {
                mapc::save_dungeon(&source, &dungeon.state(), &self.seen(commands), language)?
            }
            None => saves::write(
                self.level.source.bytes(),
                (0..commands.len()).map(|tick| commands.command(tick)),
            ),
        };
        mapc_media::FILE_BYTES.check(bytes.len())?;
        files::write(&self.path, &bytes)?;
        self.contents = Some(bytes);
        Ok(true)
    }

    /// Works on the file as it is now, so that an author's edits are kept and come into play.
    fn delete(&self) -> Result<(), Box<dyn Error>> {
        let _lock = files::lock(&self.path);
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
