//! What `--input` names: the input of one run, or N records that each carry a demo.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use mapc::console::{self, Failure};
use mapc::{Build, Format, Options, Source};
use mapc_replay::{Reading, Remark, Tape, is_same_level};
use mapc_spec::Program;
use mapc_vm::dungeon::Language;
use mapc_vm::{Input, Machine, Rules};

pub(crate) struct InputFile<'a> {
    /// Empty for text that is from no file.
    path: PathBuf,
    text: Cow<'a, str>,
    /// What a dungeon's commands are in, if not in the dungeon's own language.
    language: Option<Language>,
    /// The text as a collection of levels, once an N level has asked for its demo.
    records: OnceCell<Option<Build>>,
}

impl<'a> InputFile<'a> {
    pub(crate) fn new(text: impl Into<Cow<'a, str>>) -> InputFile<'a> {
        InputFile {
            path: PathBuf::new(),
            language: None,
            text: text.into(),
            records: OnceCell::new(),
        }
    }

    pub(crate) fn read(path: &Path, language: Option<&str>) -> console::Result<InputFile<'a>> {
        let text = mapc::text::decode(&console::read(path)?);
        let text = text.map_err(|error| Failure::about(path, error))?;
        let language = language.and_then(Language::from_code);
        Ok(InputFile { path: path.into(), language, ..InputFile::new(text) })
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
        let Some(records) = self.records(program) else {
            return Tape::parse(&self.text, machine, self.language);
        };
        if let Some(text) = fitting_demo(records, program, index) {
            return Tape::parse(text, machine, None);
        }
        let mut demos = records.levels.iter().filter_map(|level| level.demo.as_deref());
        let (Some(only), None) = (demos.next(), demos.next()) else {
            return Err(Remark::new("no-demo", "this file has no demo for this level"));
        };
        let warning = Remark::new("other-level", "this demo was recorded on a different level");
        let mut reading = Tape::parse(only, machine, None)?;
        reading.warning = Some(warning);
        Ok(reading)
    }

    /// The demo of a record that is known to be for this level.
    pub(crate) fn own_demo(&self, program: &Program, index: usize) -> Option<Tape> {
        let demo = fitting_demo(self.records(program)?, program, index)?;
        Some(Tape::parse(demo, &Machine::new(program), None).ok()?.tape)
    }

    fn records(&self, program: &Program) -> Option<&Build> {
        if program.rules() != Rules::Platform
            || (mapc_media::is_demo(&self.text) && !self.text.contains('$'))
        {
            return None;
        }
        let compile = || {
            let source = Source::new("-", self.text.as_bytes());
            let is_n = source.format() == Ok(Format::Nreality);
            is_n.then(|| mapc::compile(&[source], &Options::default()))
        };
        self.records.get_or_init(compile).as_ref()
    }
}

/// The demo of the record with the same index if that is the same level, or else of the first that is.
fn fitting_demo<'a>(records: &'a Build, program: &Program, index: usize) -> Option<&'a str> {
    std::iter::once(index).chain(0..records.levels.len()).find_map(|index| {
        let demo = records.levels.get(index)?.demo.as_deref()?;
        is_same_level(&records.level(index).ok()?, program).then_some(demo)
    })
}

/// The ticks of an input file's text, for the level that a fresh `machine` plays. It is here for
/// tests, benchmarks and fuzzing, and may change in any release.
pub fn read_input(text: &str, machine: &Machine) -> Result<Vec<Input>, String> {
    let tape = InputFile::new(text).tape(machine, 0).map_err(|fault| fault.message)?.tape;
    Ok((0..tape.len()).map(|tick| tape.input(tick, machine)).collect())
}
