//! A dungeon's saved game on disk. A source holds its own. That of a compiled dungeon is a text file
//! beside the `.bin`, which is never written to:
//!
//! ```text
//! mapc save 1
//! level 7f3a0c5e9b21d468
//! p lamp
//! f
//! ```
//!
//! The level is the 64-bit FNV-1a hash of the whole `.bin`, and each later line is one tick. Every
//! release must go on reading this.

use std::error::Error;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::files;
use mapc_player::{SaveError, Saves, Tape};
use mapc_vm::dungeon::{Dungeon, Language, Room};
use mapc_vm::{Machine, View};

use crate::level_file::LevelFile;

const HEADER: &str = mapc_media::magic::SAVED_GAME;
const VERSION: &str = "1";

/// Where a level of a file is saved. `None` for a pipe or a device, which has been read to its end.
pub(crate) fn open(level: &Arc<LevelFile>, index: usize) -> Option<Box<dyn Saves>> {
    if files::is_standard_stream(&level.path) || !level.path.is_file() {
        return None;
    }
    let (path, contents) = match level.source() {
        Some(source) => (level.path.clone(), Some(source.bytes().to_vec())),
        None => (path(&level.path, index), None),
    };
    Some(Box::new(SaveFile { level: level.clone(), index, path, contents }))
}

struct SaveFile {
    level: Arc<LevelFile>,
    index: usize,
    /// The source itself, or the save beside a `.bin`.
    path: PathBuf,
    /// What this game last saw or put there. Anything else is somebody's edit, and is not replaced.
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
            Some(save) => Ok(read(self.level.bytes(), self.contents.insert(save))?),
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
        self.level.source().map_or_else(Vec::new, |source| mapc::explored_rooms(source.bytes()))
    }

    fn older_save(&self) -> Option<RangeInclusive<usize>> {
        let source = self.level.source()?.bytes();
        mapc::reset_dungeon(source).ok().filter(|reset| reset.bytes == source)?.older_save
    }
}

impl SaveFile {
    fn is_source(&self) -> bool {
        self.level.source().is_some()
    }

    /// The rooms explored before this game and in it.
    fn seen(&self, commands: &Tape) -> Vec<Room> {
        let mut seen = self.explored();
        let Ok(program) = self.level.program(self.index) else { return seen };
        let mut machine = Machine::new(&program);
        for tick in 0..commands.len() {
            machine.tick(commands.input(tick, &machine));
            if let View::Dungeon(dungeon) = machine.view() {
                seen.push(dungeon.room());
            }
        }
        seen
    }

    /// `false` if the file has been edited since.
    fn replace(
        &mut self,
        dungeon: &Dungeon,
        commands: &Tape,
        language: Language,
    ) -> Result<bool, Box<dyn Error>> {
        // Or another game could save between the comparison and the write.
        let _lock = files::lock(&self.path);
        let contents = read_if_there(&self.path)?;
        // A save of commands that has been deleted is no loss.
        if contents != self.contents && (self.is_source() || contents.is_some()) {
            return Ok(false);
        }
        let bytes = match contents.filter(|_| self.is_source()) {
            Some(source) => mapc::save_dungeon_with_map(
                &source,
                &dungeon.state(),
                &self.seen(commands),
                language,
            )?,
            None => write(self.level.bytes(), commands),
        };
        files::FILE_BYTES.check(bytes.len())?;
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

fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match files::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// `cave.bin.save`, or `cave.bin.2.save` for level 2 of a pack.
fn path(pack: &Path, index: usize) -> PathBuf {
    let mut path = pack.as_os_str().to_owned();
    path.push(if index == 0 { ".save".to_owned() } else { format!(".{index}.save") });
    path.into()
}

fn level_line(pack: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("level {:016x}", pack.iter().fold(0xcbf2_9ce4_8422_2325, step))
}

fn write(pack: &[u8], commands: &Tape) -> Vec<u8> {
    let lines: String =
        (0..commands.len()).flat_map(|tick| [commands.command(tick), "\n"]).collect();
    // A NUL would make the file no text. No name holds one, so its command fails either way.
    format!("{HEADER}{VERSION}\n{}\n{}", level_line(pack), lines.replace('\0', "\u{fffd}")).into()
}

/// The commands, or a clause on why the save is of no use.
fn read(pack: &[u8], save: &[u8]) -> Result<Vec<String>, &'static str> {
    const NOT_A_SAVE: &str = "is not a saved game";
    let text = mapc::text::decode(save).map_err(|_| NOT_A_SAVE)?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines.next().and_then(|line| line.strip_prefix(HEADER)).ok_or(NOT_A_SAVE)? != VERSION {
        return Err("was saved by a later release of maprun");
    }
    if lines.next() != Some(&level_line(pack)) {
        return Err("was saved for another level");
    }
    Ok(lines.map(str::to_owned).collect())
}
