//! `maprun batch`: many runs on all cores, with their results in order. Runs are read, played and
//! printed a few at a time, so that memory does not grow with the lines of a runs file.

mod lines;
mod machines;
mod requests;
mod table;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use mapc_collection::{Collection, Run, RunLine, Runs};
use mapc_host::console::{Failure, Result, folder, tell};
use mapc_media::{counted, json, name_of};
use mapc_replay::Remark;
use mapc_vm::Rules;

use crate::files::{self, Reader};
use crate::report::{Lines, Pool, Report};
use lines::{LineReader, NumberedLine, Opened};
use machines::{Machines, Reused};
use table::Layout;

const EXAMPLES: &str = r#"Examples:
  maprun batch pack.bin runs.jsonl    Each line is {"id": "a", "level": 0, "input": "RRD"}
  maprun batch demos.txt              Replay each record's own demo, and print a table
  maprun batch levels.txt save.sol    The same for every personal best in N's save file
  maprun batch levels.txt movies/     The same for a folder of libTAS movies
  maprun batch edited.txt wins.txt    See which wins survive an edit"#;

/// How many runs in a row a thread takes. Neighbours mostly share a level. A dungeon's result lists
/// every item, so fewer of those may wait in memory.
const RUNS_IN_A_TASK: usize = 32;
const DUNGEON_RUNS_IN_A_TASK: usize = 4;

/// How many tasks' results may wait behind a slow one, for each thread.
const LEAD: usize = 8;

/// What the tally calls a run that has been answered.
const PLAYED: &str = "played";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Batch {
    /// A .bin, a source or a folder of them; - is standard input
    file: PathBuf,
    /// Files with a line of JSON for each run; or N records, movies, N's save file, input files and
    /// folders of them; - is standard input [default: the levels' own demos]
    runs: Vec<PathBuf>,
    /// Print a line of JSON for each run, as is always done for a file of such lines
    #[arg(long)]
    json: bool,
    /// Play N levels as N's editor does: time never runs out
    #[arg(long)]
    no_clock: bool,
    /// How many runs to play at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The folder that holds the levels' images [default: the source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    assets: Option<PathBuf>,
}

/// One of `RUNS`.
enum Input<'a> {
    Lines(LineReader, &'a PathBuf),
    Runs(VecDeque<Run>),
}

enum Task {
    Lines(Vec<NumberedLine>),
    Runs(Vec<Run>),
}

pub(crate) fn run(args: &Batch) -> Result {
    files::check_one_stream(args.runs.iter().chain([&args.file]))?;
    let reader = Reader { assets: args.assets.clone(), jobs: args.jobs, ..Reader::default() };
    let levels = &reader.levels(std::slice::from_ref(&args.file))?;
    files::report(levels)?;
    let mut inputs = inputs(args, levels)?;

    let has_lines = inputs.iter().any(|input| matches!(input, Input::Lines(..)));
    let has_files = args.runs.len() > 1 || args.runs.iter().any(|path| path.is_dir());
    let (layout, machines) = (
        Layout::new(levels, args.json || has_lines, has_files),
        Machines::new(levels, args.no_clock),
    );
    let has_dungeon =
        (0..levels.len()).any(|level| matches!(levels.heading(level), Some((Rules::Dungeon, _))));
    let size = if has_dungeon { DUNGEON_RUNS_IN_A_TASK } else { RUNS_IN_A_TASK };
    let mut report =
        Report::new(layout.table.as_ref(), inputs.iter().map(Input::steps).sum(), false);

    let mut read = Ok(());
    let tasks = inputs
        .iter_mut()
        .flat_map(|input| std::iter::from_fn(move || input.next_task(size).transpose()));
    let tasks = tasks.map_while(|task| task.map_err(|failure| read = Err(failure)).ok());
    let work = |task, reused: &mut Reused| {
        let mut out = Lines::default();
        match task {
            Task::Lines(lines) => lines.iter().for_each(|line| {
                out.steps += line.1.len() as u64 + 1;
                requests::answer(&machines, line, reused, &mut out)
            }),
            Task::Runs(runs) => runs.iter().for_each(|run| {
                out.steps += 1;
                layout.answer(&machines, run, reused, &mut out)
            }),
        }
        out
    };
    Pool::new(args.jobs)?.run(tasks, LEAD, work, |lines| {
        lines.into_iter().for_each(|lines| report.add(lines));
        report.progress.set_message(counted(report.count(PLAYED), "run"));
        if report.is_unread() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });

    let (played, left_out) = (report.count(PLAYED), report.count(table::LEFT_OUT));
    let totals =
        format!("{}, {}", counted(played, "demo"), report.counts(Some(table::WON), &table::APART));
    let faults = report.finish(Some(totals))?;
    read?;
    if layout.table.is_none() && left_out > 0 {
        tell(format_args!("note: there are {left_out} {}", table::LEFT_OUT));
    } else if let (0, Some(path)) = (played, args.runs.first()) {
        tell(format_args!(
            "warning[empty-input]: {} holds no run; {}",
            name_of(path),
            RunLine::FORM
        ));
    }
    if faults > 0 {
        return Err(Failure::Input(format!(
            "{faults} of {} could not be played",
            counted(played, "run")
        )));
    }
    Ok(())
}

fn inputs<'a>(args: &'a Batch, levels: &Collection) -> Result<Vec<Input<'a>>> {
    let (mut inputs, mut first_fault) = (Vec::new(), None);
    for path in &args.runs {
        let unreadable = |error| Failure::unreadable(path, error);
        let sources =
            match (!path.is_dir()).then(|| lines::open(path)).transpose().map_err(unreadable)? {
                Some(Opened::Lines(reader)) => {
                    inputs.push(Input::Lines(reader, path));
                    continue;
                }
                Some(Opened::Whole(source)) => vec![*source],
                None => files::runs(std::slice::from_ref(path))?,
            };
        let (runs, fault) = Runs::read(levels, &sources, None).into_all();
        first_fault.get_or_insert(fault);
        inputs.push(Input::Runs(runs.into()));
    }
    if args.runs.is_empty() {
        let advice = "give a runs file too, or N records like `$name#author#type#level#demo#`";
        let is_source = levels.files().iter().any(|file| file.source.format().is_ok());
        let reason =
            if is_source { "no record here has a demo" } else { "a compiled pack holds no demos" };
        first_fault =
            Some(Remark::new("no-demo", format!("{}: {reason}; {advice}", name_of(&args.file))));
        inputs.push(Input::Runs(levels.own_runs().into()));
    }
    let is_useless = |input: &Input| matches!(input, Input::Runs(runs) if runs.iter().all(|run| run.level(levels).is_none()));
    match first_fault.filter(|_| inputs.iter().all(is_useless)) {
        Some(fault) => Err(files::failure(fault)),
        None => Ok(inputs),
    }
}

impl Input<'_> {
    fn steps(&self) -> Option<u64> {
        match self {
            Input::Lines(reader, _) => reader.size,
            Input::Runs(runs) => Some(runs.len() as u64),
        }
    }

    fn next_task(&mut self, size: usize) -> Result<Option<Task>> {
        Ok(match self {
            Input::Lines(reader, path) => {
                let lines =
                    reader.next_lines(size).map_err(|error| Failure::unreadable(path, error))?;
                (!lines.is_empty()).then_some(Task::Lines(lines))
            }
            Input::Runs(runs) => {
                (!runs.is_empty()).then(|| Task::Runs(runs.drain(..size.min(runs.len())).collect()))
            }
        })
    }
}

/// The field of a result that tells of a warning, with its comma, or nothing.
fn warning_field(warning: Option<&Remark>) -> String {
    warning.map_or(String::new(), |warning| {
        format!(r#""warning":{},"#, json(&format!("{}: {warning}", warning.code)))
    })
}
