//! `maprun solve`: the command around [`mapc_solver::solve`].

pub(crate) mod answers;
pub(crate) mod jobs;
mod levels;
pub(crate) mod printer;
mod report;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::console::{self, Failure, Result, name_of};
use mapc::outputs::Writes;
use mapc_solver::Options;

use jobs::{Jobs, News};
use levels::{Levels, Task};
use printer::{Printer, Style};
use report::{Layout, Line, Report};

const EXAMPLES: &str = "\
Examples:
  maprun solve cave.emdl -o win.txt           Find a win, for --input to play
  maprun solve pack.bin --budget 50M --json   A line for each level
  maprun solve class/ --fresh                 Mark a folder of dungeons

The verdict is solved (the win has been replayed), impossible (with a proof) or unknown.
Ctrl-C stops the search and keeps what was found.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// Source files, .bin files or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only this level: an index from 0, or a name [default: all]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// Ignore a dungeon's saved game
    #[arg(long)]
    fresh: bool,
    /// The most ticks to simulate for each level, such as 500000, 20M or 1G [default: 10M for N,
    /// otherwise 200M]
    #[arg(long, value_name = "TICKS", value_parser = jobs::ticks)]
    budget: Option<u64>,
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a line of JSON for each level, not a table
    #[arg(long)]
    json: bool,
    /// Write the winning input. Of several levels: N's records with their demos, or else a runs
    /// file for `maprun batch`
    #[arg(short, long, value_name = "INPUT")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Solve) -> Result {
    let style = Style::new(args.json, args.output.as_deref())?;
    match &args.files[..] {
        [path] if !path.is_dir() => one_file(args, path, style),
        _ if args.output.is_some() => {
            Err(Failure::Usage("-o writes the wins of one file; for many, use --json".into()))
        }
        paths => many_files(args, &console::expand(paths)?, style),
    }
}

fn one_file(args: &Solve, path: &Path, style: Style) -> Result {
    let output = args.output.as_deref();
    let file = levels::read(path, args.fresh)?;
    file.report()?;
    let wanted = match args.level.as_deref() {
        Some(level) => file.find(Some(level)).map(|index| index..index + 1)?,
        None => 0..file.len(),
    };
    let (levels, is_pack) = (Arc::new(Levels::new(file)), wanted.len() > 1);
    output.map_or(Ok(()), |output| answers::check(output, &[path], Writes::Run, is_pack))?;

    let jobs = Jobs::until_ctrl_c();
    let mut report = Report::new(Printer::new(style, wanted.len() as u64), Layout::Levels);
    let mut wins = Vec::new();
    let tasks = wanted.map(|index| (index, Task::Level(levels.clone(), index)));
    search(args, &jobs, tasks, &mut report, |line, printer| {
        printer.progress.inc(1);
        if let Some(input) = line.input {
            if !is_pack {
                printer.input(&input);
            }
            wins.extend(output.map(|_| (line.level, input)));
        }
    })?;
    let reported = report.finish();
    output.map_or(Ok(()), |path| answers::write(path, &levels.build, &wins, is_pack))?;
    reported.map(|()| jobs.exit_if_cancelled())
}

/// No diagnostic is printed, since a class has hundreds. Each row counts its file's. The levels'
/// indices run on from file to file.
fn many_files(args: &Solve, paths: &[PathBuf], style: Style) -> Result {
    let mut tasks = paths.iter().flat_map(|path| Task::of_file(path, args.fresh)).enumerate();
    let chosen =
        args.level.as_deref().map(|level| choose(tasks.by_ref().collect(), level)).transpose()?;
    let width = paths.iter().map(|path| report::width(&name_of(path))).max().unwrap_or(0);
    let jobs = Jobs::until_ctrl_c();
    let mut report = Report::new(Printer::new(style, paths.len() as u64), Layout::Files { width });
    let mut file = String::new();
    search(args, &jobs, tasks.chain(chosen), &mut report, |line, printer| {
        printer.progress.inc(u64::from(line.file != file));
        file = line.file;
    })?;
    report.finish().map(|()| jobs.exit_if_cancelled())
}

/// The task that `--level` names.
fn choose(mut tasks: Vec<(usize, Task)>, level: &str) -> Result<(usize, Task)> {
    let names: Vec<&str> = tasks.iter().map(|(_, task)| task.title()).collect();
    let index = mapc::choose(&names, level).map_err(|error| Failure::Input(error.to_string()))?;
    Ok(tasks.swap_remove(index))
}

/// Searches the levels side by side, reports them in order, and passes each line on.
fn search(
    args: &Solve,
    jobs: &Jobs,
    tasks: impl Iterator<Item = (usize, Task)> + Send,
    report: &mut Report,
    mut then: impl FnMut(Line, &mut Printer),
) -> Result {
    let mut options = Options::default();
    (options.budget, options.seed) = (args.budget, args.seed);
    let hear = |news| match news {
        News::Done(line) => {
            report.add(&line);
            then(line, &mut report.printer);
            if report.printer.is_unread() && args.output.is_none() {
                jobs.cancel();
            }
        }
        News::Progress { searched, .. } => {
            report.printer.progress.set_message(format!("{} million ticks", searched / 1_000_000));
        }
    };
    jobs.run(
        args.jobs,
        tasks,
        |(level, task), host| Line { level, ..task.answer(&options, host) },
        hear,
    )
}
