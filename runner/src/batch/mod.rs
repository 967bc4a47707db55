//! `maprun batch`: many runs on all cores, with their results in order.
//!
//! Runs are read, played and printed in rounds, so that memory does not grow with their number.

mod demos;
mod lines;
mod machines;
mod runs;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mapc::console::{Failure, Result, counted, tell};
use rayon::prelude::*;

use crate::cli::args::{Batch, jobs};
use crate::level_file::LevelFile;

/// Enough runs that a core seldom waits for the last one of a round.
const ROUND: usize = 1024;

pub(crate) fn run(args: &Batch) -> Result {
    if args
        .runs
        .as_ref()
        .is_some_and(|runs| *runs == args.pack && mapc::files::is_standard_stream(runs))
    {
        return Err(Failure::Usage("PACK and RUNS.jsonl cannot both be standard input".into()));
    }
    let file = LevelFile::read(&args.pack, args.assets.as_deref())?;
    file.report()?;

    let jobs = jobs(args.jobs);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool =
        pool.map_err(|error| Failure::Input(format!("cannot start {jobs} jobs: {error}")))?;

    let progress = progress_bar();
    let (rounds, finished) = mpsc::sync_channel::<Vec<Vec<u8>>>(1);
    let mut printer =
        Printer { rounds, progress: progress.clone(), has_printed: false, runs: 0, failed: 0 };
    thread::scope(|scope| {
        // On a thread of its own, so that no core waits for whoever reads the results.
        let writer = scope.spawn(|| {
            finished
                .into_iter()
                .try_for_each(|round| progress.suspend(|| io::stdout().write_all(&round.concat())))
        });
        let played = pool.install(|| match &args.runs {
            Some(path) => runs::play(&file, path, &mut printer),
            None => demos::play(&file, &mut printer),
        });
        let Printer { runs, failed, rounds, .. } = printer;
        drop(rounds);
        writer.join().unwrap_or(Ok(()))?;
        progress.finish_and_clear();
        played?;
        if failed > 0 {
            tell(format_args!("error: {failed} of {} could not be played", counted(runs, "run")));
            return Err(Failure::Reported);
        }
        Ok(())
    })
}

/// The way from the cores to standard output.
struct Printer {
    rounds: mpsc::SyncSender<Vec<Vec<u8>>>,
    progress: ProgressBar,
    has_printed: bool,
    runs: usize,
    failed: usize,
}

/// What a core keeps from one run to the next.
#[derive(Default)]
struct Worker {
    /// The lines to print.
    text: Vec<u8>,
    failed: usize,
    bench: machines::Bench,
}

impl Printer {
    /// Plays some runs side by side, and prints their lines in order.
    fn round<T: Sync>(&mut self, runs: &[T], play: impl Fn(&T, &mut Worker) + Sync) -> Result {
        // Runs differ in length a hundredfold, so cores share them in small parts.
        let part = if rayon::current_num_threads() > 1 { 8 } else { ROUND };
        let parts = runs.par_iter().with_max_len(part).fold(Worker::default, |mut worker, run| {
            play(run, &mut worker);
            worker
        });
        let (texts, failed): (_, Vec<usize>) = parts.map(|part| (part.text, part.failed)).unzip();
        self.runs += runs.len();
        self.failed += failed.iter().sum::<usize>();
        self.progress.set_message(counted(self.runs, "run"));
        self.print(texts)
    }

    fn print(&mut self, texts: Vec<Vec<u8>>) -> Result {
        self.has_printed |= texts.iter().any(|text| !text.is_empty());
        // The writer has stopped, and will say why.
        self.rounds.send(texts).map_err(|_| Failure::Reported)
    }
}

/// Hidden unless standard error is a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg}  {elapsed}");
    match style {
        Ok(style) if io::stderr().is_terminal() => {
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
        }
        _ => ProgressBar::hidden(),
    }
}
