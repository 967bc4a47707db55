//! A batch from a runs file: a line of JSON in, a line of JSON out.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use mapc::Build;
use mapc::console::{self, Failure, name_of, tell};
use mapc_media::json;
use mapc_replay::{Extras, write_json};
use mapc_vm::{Machine, Rules};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::lines::{Line, Lines};
use super::machines::{Machines, Reused};
use super::printer::{Printer, Worker};
use crate::input::{InputFile, may_be_records};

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
    /// The levels by their names, and by what else runs have called them.
    known: OnceLock<Mutex<FxHashMap<String, usize>>>,
}

pub(super) fn play(
    build: &Build,
    machines: Machines,
    mut lines: Lines,
    path: &Path,
    printer: &mut Printer,
) -> console::Result {
    lines.size.into_iter().for_each(|size| printer.progress.set_length(size));
    let mut levels = Levels { build, machines, known: OnceLock::new() };
    while let Some(block) = lines.next_block().map_err(|error| Failure::unreadable(path, error))? {
        printer.play(&block, |line, worker| levels.answer(line, worker))?;
        levels.machines.tidy();
        printer.progress.set_position(lines.position);
    }
    if printer.runs == 0 {
        tell(format_args!("warning[empty-input]: {} holds no run; {FORM}", name_of(path)));
    }
    Ok(())
}

impl Levels<'_> {
    fn answer(&self, line: &Line, worker: &mut Worker) {
        let decoded = mapc_media::decode(line.bytes);
        let (id, played) = match decoded.as_deref().map(str::trim) {
            Ok("") => return,
            Ok(text) => self.play(text, &mut worker.machines),
            Err(error) => (None, Err(error.to_string())),
        };
        let (id, text) = (json(&id), &mut worker.text);
        worker.runs += 1;
        // Writing to memory cannot fail.
        let _ = match played {
            Ok(machine) => {
                let mut extras = Extras::default();
                (extras.id, extras.has_ended) = (Some(&*id), machine.ticks() > 0);
                write_json(text, machine, extras)
            }
            Err(cause) => {
                worker.failed += 1;
                let error = json(&format!("line {}: {cause}", line.number));
                writeln!(text, r#"{{"id":{id},"error":{error}}}"#)
            }
        };
    }

    fn play<'text, 'core>(
        &self,
        text: &'text str,
        reused: &'core mut Reused,
    ) -> (Option<&'text RawValue>, Result<&'core Machine, String>) {
        // serde would also take a list of three values.
        if !text.starts_with('{') {
            return (None, Err(format!("this is no JSON object; {FORM}")));
        }
        match serde_json::from_str::<Request>(text) {
            Ok(request) => (request.id, self.replay(&request, reused)),
            Err(error) => {
                let cause = error.to_string().replace(" at line 1 column", " at column");
                let id = serde_json::from_str::<Id>(text).ok().and_then(|only| only.id);
                (id, Err(format!("{cause}; {FORM}")))
            }
        }
    }

    fn replay<'core>(
        &self,
        request: &Request,
        reused: &'core mut Reused,
    ) -> Result<&'core Machine, String> {
        let index = self.find(request.level.as_ref())?;
        let machine = self.machines.start(index, reused).map_err(|error| error.to_string())?;
        let input = &*request.input;
        let played = if input.is_empty() {
            Ok(())
        } else if machine.program().rules() == Rules::Platform && may_be_records(input) {
            InputFile::new(input).tape(machine, index).map(|reading| reading.tape.play(machine))
        } else {
            mapc_replay::play(input, machine).map(drop)
        };
        played.map_err(|fault| format!("`input`: {fault}"))?;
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
        let known = self.known.get_or_init(|| {
            let levels = self.build.levels.iter().enumerate().rev();
            let named = levels.filter(|(_, level)| level.name.parse::<usize>().is_err());
            Mutex::new(named.map(|(index, level)| (level.name.clone(), index)).collect())
        });
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&index) = known.get(name) {
            return Ok(index);
        }
        let index = self.build.find(name).or_else(|_| self.build.choose(name));
        Ok(*known.entry(name.into()).or_insert(index.map_err(|error| error.to_string())?))
    }
}
