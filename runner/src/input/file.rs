//! What `--input` names: one run, N records that each carry a demo, or N's save file.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use mapc::console::{self, Failure};
use mapc::{Build, Format, Options, Source};
use mapc_replay::{Career, Movie, Reading, Remark, RunFile, Tape, level_number};
use mapc_spec::Program;
use mapc_vm::dungeon::Language;
use mapc_vm::{Machine, Rules};

use crate::level_file::LevelFile;

pub(crate) struct InputFile {
    /// Empty for text that is from no file.
    path: PathBuf,
    content: RunFile,
    /// What a dungeon's commands are in, if not in the dungeon's own language.
    language: Option<Language>,
    /// The text as a collection of levels, once an N level has asked for its demo.
    records: OnceCell<Option<Build>>,
}

impl InputFile {
    pub(crate) fn new(text: impl Into<String>) -> InputFile {
        let (content, records) = (RunFile::Text(text.into()), OnceCell::new());
        InputFile { path: PathBuf::new(), content, language: None, records }
    }

    pub(crate) fn read(path: &Path, language: Option<&str>) -> console::Result<InputFile> {
        InputFile::from_bytes(path, &console::read(path)?, language)
    }

    pub(crate) fn from_bytes(
        path: &Path,
        bytes: &[u8],
        language: Option<&str>,
    ) -> console::Result<InputFile> {
        let language = language.and_then(Language::from_code);
        let empty = InputFile { path: path.into(), language, ..InputFile::new("") };
        Ok(InputFile {
            content: RunFile::read(bytes).map_err(|fault| empty.blame(&fault))?,
            ..empty
        })
    }

    pub(crate) fn movie(&self) -> Option<&Movie> {
        if let RunFile::Movie(movie) = &self.content { Some(movie) } else { None }
    }

    pub(crate) fn career(&self) -> Option<&Career> {
        if let RunFile::Save(career) = &self.content { Some(career) } else { None }
    }

    /// Whether it may hold runs of several levels.
    pub(crate) fn has_many(&self) -> bool {
        self.career().is_some() || self.records().is_some()
    }

    /// The level of `file` that a movie is for, going by the number that its name starts with. This
    /// is for when there is no `--level`.
    pub(crate) fn level(&self, file: &LevelFile) -> console::Result<Option<usize>> {
        if self.movie().is_none() || file.len() == 1 {
            return Ok(None);
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let fail = |cause: String| {
            self.blame(&Remark::new("no-level", format!("{cause}; name its level with `--level`")))
        };
        let number = level_number(&name).ok_or_else(|| {
            fail("a movie does not hold its level, and this one's name does not start with a number such as `04-1`".into())
        })?;
        let index =
            file.build.levels.iter().position(|level| level_number(&level.name) == Some(number));
        index.map(Some).ok_or_else(|| fail(format!("no level's name starts with {number}")))
    }

    /// The path, if the file can be read again.
    pub(crate) fn path(&self) -> Option<&Path> {
        Some(self.path.as_path()).filter(|path| path.is_file())
    }

    pub(crate) fn name(&self) -> String {
        console::name_of(&self.path)
    }

    pub(crate) fn blame(&self, fault: &Remark) -> Failure {
        Failure::Coded(fault.code, format!("{}: {fault}", self.name()))
    }

    /// The input for a level, which has `index` in its own file.
    pub(crate) fn tape(&self, machine: &Machine, index: usize) -> Result<Reading, Remark> {
        let program = machine.program();
        let Some(records) = (program.rules() == Rules::Platform).then(|| self.records()).flatten()
        else {
            return self.content.tape(machine, self.language);
        };
        if let Some(text) = records.demo_of(program, index) {
            return Tape::parse(text, machine, None);
        }
        let Some(only) = records.only_demo() else {
            return Err(Remark::new("no-demo", "this file has no demo for this level"));
        };
        let warning = Remark::new("other-level", "this demo was recorded on a different level");
        let mut reading = Tape::parse(only, machine, None)?;
        reading.warning = Some(warning);
        Ok(reading)
    }

    /// The run of a record or a save that is known to be for this level.
    pub(crate) fn own_demo(&self, program: &Program, index: usize) -> Option<Tape> {
        let is_known = || self.records().and_then(|records| records.demo_of(program, index));
        (self.career().is_some() || is_known().is_some()).then_some(())?;
        Some(self.tape(&Machine::new(program), index).ok()?.tape)
    }

    fn records(&self) -> Option<&Build> {
        let RunFile::Text(text) = &self.content else { return None };
        let compile = || {
            let source = may_be_records(text).then(|| Source::new("-", text.as_bytes()))?;
            let is_n = source.format() == Ok(Format::Nreality);
            is_n.then(|| mapc::compile(&[source], &Options::default()))
        };
        self.records.get_or_init(compile).as_ref()
    }
}

/// A quick way to tell that most texts are a bare demo, moves or commands.
pub(crate) fn may_be_records(text: &str) -> bool {
    text.contains('$') || (!mapc_media::is_demo(text) && text.contains('|'))
}
