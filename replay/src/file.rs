//! Any file that holds a run, told by its content.

use mapc_media::{FileKind, level_number};
use mapc_vm::dungeon::Language;
use mapc_vm::{Machine, Rules};

use crate::{Career, Movie, Reading, Remark, Tape};

/// A file that holds one run or several.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum RunFile {
    /// A cave's moves, an N demo or a dungeon's commands.
    Text(String),
    /// A libTAS movie of N.
    Movie(Movie),
    /// N's own save file.
    Save(Career),
}

impl RunFile {
    /// Reads a file's bytes. Text may be in any encoding that editors save.
    pub fn read(bytes: &[u8]) -> Result<RunFile, Remark> {
        match FileKind::of_binary(bytes) {
            Some(FileKind::Movie) => Movie::read(bytes).map(RunFile::Movie),
            Some(FileKind::Career) => Career::read(bytes).map(RunFile::Save),
            _ => {
                let text = mapc_media::decode(bytes);
                text.map(RunFile::Text).map_err(|error| Remark::new("bad-input", error.to_string()))
            }
        }
    }

    /// The run for the level that `machine` plays. `language` is as for [`Tape::parse`].
    pub fn tape(&self, machine: &Machine, language: Option<Language>) -> Result<Reading, Remark> {
        let program = machine.program();
        match self {
            RunFile::Text(text) => Tape::parse(text, machine, language),
            _ if program.rules() != Rules::Platform => {
                Err(Remark::new("bad-input", "it holds runs of N, and this is no N level"))
            }
            RunFile::Movie(movie) => Ok(movie.run(movie.start_of(machine), machine)),
            RunFile::Save(career) => {
                let none = |why: String| Remark::new("no-demo", why);
                let number = level_number(program.name()).ok_or_else(|| {
                    none("a save knows levels by number, and this level's name does not start with one such as `04-1`".into())
                })?;
                let demo = career.demo(number);
                let demo =
                    demo.ok_or_else(|| none(format!("this save has no run of level {number}")))?;
                Tape::parse(demo, machine, None)
            }
        }
    }
}
