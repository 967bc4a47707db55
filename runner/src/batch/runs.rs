//! A batch from a runs file: a line of JSON in, a line of JSON out.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use mapc::Build;
use mapc::console::{self, Failure, name_of, tell};
use mapc::text::json;
use mapc_vm::Machine;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::lines::{Line, Lines};
use super::machines::{Bench, Machines};
use super::{Printer, ROUND, Worker};
use crate::input::InputFile;
use crate::level_file::LevelFile;
use crate::result;

const FORM: &str = r#"a run is one line like {"id": "a", "level": 0, "input": "…"}"#;

#[derive(Deserialize)]
struct Request<'a> {
    /// Kept as text, so that it comes back exactly as it was given.
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    level: Option<Value>,
    #[serde(borrow)]
    input: Cow<'a, str>,
}

/// What is still wanted of a request that cannot be read.
#[derive(Deserialize)]
struct Id<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

struct Levels<'a> {
    build: &'a Build,
    machines: Machines<'a>,
    by_name: OnceLock<FxHashMap<&'a str, usize>>,
}

pub(super) fn play(file: &LevelFile, path: &Path, printer: &mut Printer) -> console::Result {
    let unreadable = |error| Failure::unreadable(path, error);
    // A large block keeps cores from waiting for each other, but one alone need not pay for it.
    let block_bytes = if rayon::current_num_threads() > 1 { 1 << 20 } else { 1 << 17 };
    let mut lines = Lines::open(path, block_bytes).map_err(unreadable)?;
    lines.size.into_iter().for_each(|size| printer.progress.set_length(size));
    let build = &file.build;
    let mut levels = Levels { build, machines: Machines::new(build), by_name: OnceLock::new() };
    while let Some(block) = lines.next_block().map_err(unreadable)? {
        for round in block.chunks(ROUND) {
            printer.round(round, |line, worker| levels.answer(line, worker))?;
            levels.machines.tidy();
        }
        printer.progress.set_position(lines.position);
    }
    if !printer.has_printed {
        tell(format_args!("warning[empty-input]: {} holds no run; {FORM}", name_of(path)));
    }
    Ok(())
}

impl Levels<'_> {
    fn answer(&self, line: &Line, worker: &mut Worker) {
        let decoded = mapc::text::decode(line.bytes);
        let (id, played) = match decoded.as_deref().map(str::trim) {
            Ok("") => return,
            Ok(text) => self.play(text, &mut worker.bench),
            Err(error) => (None, Err(error.to_string())),
        };
        let (id, text) = (json(&id), &mut worker.text);
        // Writing to memory cannot fail.
        let _ = match played {
            Ok(machine) => result::write_json(text, Some(&id), machine),
            Err(cause) => {
                worker.failed += 1;
                let error = json(&format!("line {}: {cause}", line.number));
                writeln!(text, r#"{{"id":{id},"error":{error}}}"#)
            }
        };
    }

    fn play<'text, 'bench>(
        &self,
        text: &'text str,
        bench: &'bench mut Bench,
    ) -> (Option<&'text RawValue>, Result<&'bench Machine, String>) {
        // serde would also take a list of three values.
        if !text.starts_with('{') {
            return (None, Err(format!("this is no JSON object; {FORM}")));
        }
        match serde_json::from_str::<Request>(text) {
            Ok(request) => (request.id, self.replay(&request, bench)),
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 column", " at column");
                let id = serde_json::from_str::<Id>(text).ok().and_then(|only| only.id);
                (id, Err(format!("{cause}; {FORM}")))
            }
        }
    }

    fn replay<'bench>(
        &self,
        request: &Request,
        bench: &'bench mut Bench,
    ) -> Result<&'bench Machine, String> {
        let index = self.find(request.level.as_ref())?;
        let machine = self.machines.start(index, bench).map_err(|error| error.to_string())?;
        if !request.input.is_empty() {
            let reading = InputFile::new(&*request.input).tape(machine, index);
            reading.map_err(|fault| format!("`input`: {fault}"))?.tape.play(machine);
        }
        Ok(machine)
    }

    fn find(&self, level: Option<&Value>) -> Result<usize, String> {
        let index = match level {
            None if self.build.levels.len() == 1 => Some(0),
            // Tools that keep every number as a float write `3.0`.
            Some(Value::Number(number)) => {
                let whole = number.as_f64().filter(|index| *index >= 0.0 && index.fract() == 0.0);
                whole.map(|index| index as usize)
            }
            Some(Value::String(name)) => return self.find_name(name),
            _ => None,
        };
        index.ok_or_else(|| "`level` must be an index from 0, or a level's name".into())
    }

    /// As `--level` does, but without going through every level for every run.
    fn find_name(&self, name: &str) -> Result<usize, String> {
        let by_name = self.by_name.get_or_init(|| {
            let levels = self.build.levels.iter().enumerate().rev();
            levels.map(|(index, level)| (level.name.as_str(), index)).collect()
        });
        match by_name.get(name) {
            Some(&index) if name.parse::<usize>().is_err() => Ok(index),
            _ => self.build.find(name).map_err(|error| error.to_string()),
        }
    }
}
