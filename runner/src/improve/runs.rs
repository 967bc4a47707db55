//! The runs that `maprun improve` starts from.

use std::ops::Range;

use mapc::Build;
use mapc::console::{Result, tell};
use mapc_replay::{Remark, Tape};
use mapc_solver::Error;
use mapc_vm::{Input, Machine, Program, Rules};

use crate::input::InputFile;
use crate::level_file::LevelFile;

const NO_INPUT: &str =
    "there is no run to start from; give one with --input, or find one with `maprun solve`";
const OTHER_LEVELS: &str = "--input has no run of any of these levels";

pub(super) struct Run {
    pub(super) program: Program,
    pub(super) inputs: Vec<Input>,
}

/// Why a level was not searched.
pub(super) enum Skip {
    /// There is no run for it, which is usual in a collection. This says why, as if no level had one.
    NoRun(String),
    Faulty(String),
}

/// The levels to try: the one that is named, the one that a single run is for, or else all.
pub(super) fn levels(
    file: &LevelFile,
    level: Option<&str>,
    input: Option<&InputFile>,
) -> Result<Range<usize>> {
    let index = match (level, input) {
        (Some(_), _) => file.find(level)?,
        (None, Some(input)) if !input.has_many() => input.level(file)?.unwrap_or(0),
        (None, _) => return Ok(0..file.len()),
    };
    Ok(index..index + 1)
}

/// The run of each level, from `input` or else from the level's own record. The loan of `input`
/// is exclusive so that it can pass between threads.
pub(super) fn read(
    build: &Build,
    levels: Range<usize>,
    input: Option<&mut InputFile>,
) -> impl Iterator<Item = (usize, std::result::Result<Run, Skip>)> + Send {
    let is_single = levels.len() == 1;
    let read = move |index: usize| {
        let demo = build.levels.get(index).and_then(|level| level.demo.as_deref());
        let program = build.level(index).map_err(|error| Skip::Faulty(error.to_string()))?;
        let start = Machine::new(&program);
        let reading = match &input {
            Some(input) => input.tape(&start, index),
            None if program.rules() == Rules::Dungeon => {
                return Err(Skip::NoRun(Error::OtherGame.to_string()));
            }
            None => Tape::parse(demo.ok_or_else(|| Skip::NoRun(NO_INPUT.into()))?, &start, None),
        };
        let reading = reading.map_err(|fault: Remark| match fault.code {
            "no-demo" if is_single => Skip::NoRun(format!("--input: {fault}")),
            "no-demo" => Skip::NoRun(OTHER_LEVELS.into()),
            _ => Skip::Faulty(format!("its run cannot be read: {fault}")),
        })?;
        match reading.warning {
            Some(warning) if warning.code == "other-level" && !is_single => {
                return Err(Skip::NoRun(OTHER_LEVELS.into()));
            }
            Some(warning) => {
                tell(format_args!("warning[{}]: level {index}: {warning}", warning.code))
            }
            None => {}
        }
        let inputs = (0..reading.tape.len()).map(|tick| reading.tape.input(tick, &start)).collect();
        Ok(Run { program, inputs })
    };
    levels.map(move |index| (index, read(index)))
}
