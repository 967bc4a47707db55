//! The subcommand: its arguments, a job for each core, and Ctrl-C.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use mapc::LevelError;
use mapc::console::{Failure, Result};
use mapc::files::is_standard_stream;
use mapc_vm::Rules;

use super::report::{NOT_STARTED, Report, Style};
use super::search::{Limits, Watch};
use super::{Answer, Verdict, answers, solve};
use crate::cli::args::jobs;
use crate::level_file::LevelFile;

const EXAMPLES: &str = "\
Examples:
  maprun solve cave.emdl -o win.txt           Find a win, for --input to play
  maprun solve pack.bin --budget 50M --json   A line for each level

The verdict is solved (the win has been replayed), impossible (with a proof) or unknown.
Ctrl-C stops the search and keeps what was found.";

/// The exit status of a process that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// How often the progress is redrawn.
const REDRAW: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// A .bin or a source file; - is standard input
    pack: PathBuf,
    /// Only this level: an index from 0, or a name [default: all]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// The most ticks to simulate for each level, such as 500000, 20M or 1G [default: 10M for N,
    /// otherwise 200M]
    #[arg(long, value_name = "TICKS", value_parser = ticks)]
    budget: Option<u64>,
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many levels to search at a time [default: one for each core]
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

/// A level's answer, unless the level is faulty.
pub(super) type Attempt = std::result::Result<Answer, LevelError>;

pub(crate) fn run(args: &Solve) -> Result {
    let output = args.output.as_deref();
    let style = match (args.json, output.is_some_and(is_standard_stream)) {
        (true, true) => {
            return Err(Failure::Usage("--json and -o - would share standard output".into()));
        }
        (true, false) => Style::Json,
        (false, true) => Style::TableAside,
        (false, false) => Style::Table { shows_input: output.is_none() },
    };
    output.map_or(Ok(()), |path| answers::check(path, &args.pack))?;
    let file = LevelFile::read(&args.pack, None)?;
    file.report()?;
    let levels = match &args.level {
        Some(wanted) => file.find(Some(wanted)).map(|index| index..index + 1)?,
        None => 0..file.len(),
    };

    let watch = watch_for_ctrl_c();
    let mut report = Report::new(&file, levels.len(), style);
    let mut wins = Vec::new();
    search_all(args, &file, levels.clone(), &watch, &mut report, |index, replay| {
        wins.extend(output.map(|_| (index, replay)));
    })?;
    let reported = report.finish();
    output.map_or(Ok(()), |path| answers::write(path, &file, &wins, levels.len() > 1))?;
    reported?;
    if watch.is_cancelled.load(Relaxed) {
        std::process::exit(INTERRUPTED);
    }
    Ok(())
}

/// Searches the levels side by side, and reports them in order.
fn search_all(
    args: &Solve,
    file: &LevelFile,
    levels: Range<usize>,
    watch: &Watch,
    report: &mut Report,
    mut keep_win: impl FnMut(usize, String),
) -> Result {
    let jobs = jobs(args.jobs).min(levels.len());
    let (next, end) = (&AtomicUsize::new(levels.start), levels.end);
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for job in 0..jobs {
            let sender = sender.clone();
            let work = move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut indices = indices.take_while(|&index| index < end);
                indices.try_for_each(|index| {
                    sender.send((index, attempt(args, file, index, watch))).ok()
                })
            };
            // The answers do not depend on the number of jobs, so one is enough.
            if let (0, Err(error)) = (job, thread::Builder::new().spawn_scoped(scope, work)) {
                return Err(Failure::Input(format!("cannot start a job: {error}")));
            }
        }
        drop(sender);

        let (mut early, mut due) = (BTreeMap::new(), levels.start);
        loop {
            match finished.recv_timeout(REDRAW) {
                Ok((index, attempt)) => early.extend([(index, attempt)]),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(attempt) = early.remove(&due) {
                report.add(due, &attempt);
                if let Ok(Answer { verdict: Verdict::Solved(replay), .. }) = attempt {
                    keep_win(due, replay.text);
                }
                due += 1;
            }
            report.show_progress(due - levels.start + early.len(), watch.ticks.load(Relaxed));
            if report.is_unread() && args.output.is_none() {
                watch.is_cancelled.store(true, Relaxed);
            }
        }
    })
}

fn attempt(args: &Solve, file: &LevelFile, index: usize, watch: &Watch) -> Attempt {
    if watch.is_cancelled.load(Relaxed) {
        let verdict = Verdict::Unknown(NOT_STARTED.into());
        return Ok(Answer { verdict, searched: 0 });
    }
    let program = file.build.level(index)?;
    let usual = if program.rules() == Rules::Platform { 10_000_000 } else { 200_000_000 };
    Ok(solve(&program, Limits { budget: args.budget.unwrap_or(usual), seed: args.seed }, watch))
}

/// The first Ctrl-C cancels the searches, and a second ends the process.
fn watch_for_ctrl_c() -> Arc<Watch> {
    let watch = Arc::new(Watch::default());
    let shared = Arc::clone(&watch);
    // Where no handler can be set, Ctrl-C simply keeps its usual meaning.
    let _ = ctrlc::set_handler(move || {
        if shared.is_cancelled.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
    });
    watch
}

/// A count, with `_` between its digits or with `k`, `M` or `G` after them.
fn ticks(text: &str) -> std::result::Result<u64, &'static str> {
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['g', 'G'], 1_000_000_000)];
    let scaled = units.iter().find_map(|&(marks, unit)| Some((text.strip_suffix(marks)?, unit)));
    let (digits, unit) = scaled.unwrap_or((text, 1));
    let count = digits.replace('_', "").parse::<u64>().ok();
    count
        .and_then(|count| count.checked_mul(unit))
        .ok_or("give a whole number, such as 500000 or 20M")
}
