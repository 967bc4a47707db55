//! The levels that `maprun solve` is asked about, and its answer for each.

use std::path::Path;
use std::sync::Arc;

use mapc::console::{Result, name_of};
use mapc::{Build, Format, Severity};
use mapc_solver::{Host, Options, Verdict};
use mapc_spec::dungeon::Plan;
use mapc_vm::{Program, Rules};

use super::jobs::NOT_STARTED;
use super::report::Line;
use crate::level_file::LevelFile;

/// A file's levels. Its text is not kept, since the search may need that memory.
pub(super) struct Levels {
    name: String,
    pub(super) build: Build,
}

/// One row's worth of work.
pub(super) enum Task {
    Level(Arc<Levels>, usize),
    /// A file that gives no level to search.
    Refused(Box<Line>),
}

/// Reads a file, without its saved game if `is_fresh`.
pub(super) fn read(path: &Path, is_fresh: bool) -> Result<LevelFile> {
    let mut file = LevelFile::read(path, None)?;
    if let Some(source) = file.source().filter(|it| is_fresh && it.format() == Ok(Format::Dungeon))
    {
        let mut options = mapc::Options::default();
        options.fresh = true;
        file.build = mapc::compile(std::slice::from_ref(source), &options);
    }
    Ok(file)
}

impl Levels {
    pub(super) fn new(file: LevelFile) -> Levels {
        Levels { name: name_of(&file.path), build: file.build }
    }

    fn title(&self, index: usize) -> &str {
        self.build.levels.get(index).map_or("", |level| &level.name)
    }

    fn answer(&self, index: usize, options: &Options, host: &dyn Host) -> Line {
        let Build { levels, errors, warnings, .. } = &self.build;
        let mut line = Line {
            verdict: "unknown",
            file: self.name.clone(),
            title: self.title(index).into(),
            errors: *errors,
            warnings: *warnings,
            ..Line::default()
        };
        if host.is_cancelled() {
            return Line { reason: Some(NOT_STARTED.into()), ..line };
        }
        let program = match self.build.level(index) {
            Ok(program) => program,
            Err(error) => {
                let error = Some(error.to_string());
                let first_error = self.first_error().filter(|_| levels.len() <= 1);
                return Line { reason: error.clone(), error, first_error, ..line };
            }
        };
        (line.author, line.rooms) = (program.author().into(), rooms(&program));
        let answer = mapc_solver::solve(&program, options, host);
        (line.verdict, line.searched) = (answer.verdict.name(), answer.searched);
        match answer.verdict {
            Verdict::Solved(win) => (line.input, line.ticks) = (Some(win.text), Some(win.ticks)),
            Verdict::Impossible(why) | Verdict::Unknown(why) => line.reason = Some(why),
        }
        line
    }

    fn first_error(&self) -> Option<String> {
        let mut diagnostics = self.build.diagnostics.iter();
        diagnostics.find(|it| it.severity == Severity::Error).map(|it| it.message.clone())
    }
}

impl Task {
    /// The tasks of one file among many. Whatever is wrong with it, it has at least one.
    pub(super) fn of_file(path: &Path, is_fresh: bool) -> Vec<Task> {
        match read(path, is_fresh).map(|file| Arc::new(Levels::new(file))) {
            Ok(levels) => {
                let indices = 0..levels.build.levels.len().max(1);
                indices.map(|index| Task::Level(levels.clone(), index)).collect()
            }
            Err(failure) => {
                let (file, message) = (name_of(path), failure.to_string());
                let cause = message.strip_prefix(&format!("{file}: ")).unwrap_or(&message);
                let (reason, error) = (Some(cause.into()), Some(cause.into()));
                let line = Line { verdict: "unknown", file, reason, error, ..Line::default() };
                vec![Task::Refused(Box::new(Line { errors: 1, ..line }))]
            }
        }
    }

    pub(super) fn title(&self) -> &str {
        match self {
            Task::Level(levels, index) => levels.title(*index),
            Task::Refused(_) => "",
        }
    }

    pub(super) fn answer(self, options: &Options, host: &dyn Host) -> Line {
        match self {
            Task::Level(levels, index) => levels.answer(index, options, host),
            Task::Refused(line) => *line,
        }
    }
}

/// How many rooms a dungeon has.
fn rooms(program: &Program) -> Option<usize> {
    (program.rules() == Rules::Dungeon).then(|| Plan::of(program.scene()).rooms().len())
}
