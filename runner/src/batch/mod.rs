//! `maprun batch`: many runs on all cores, with their results in order.
//!
//! Runs are read, played and printed in rounds, so that memory does not grow with their number.

mod lines;
mod machines;
mod printer;
mod runs;
mod table;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mapc::console::{Failure, Result, counted, folder, tell};
use mapc_vm::Rules;

use crate::cli::args::jobs;
use crate::input::InputFile;
use crate::level_file::LevelFile;
use lines::Opened;
use machines::Machines;
use printer::Printer;

const EXAMPLES: &str = r#"Examples:
  maprun batch pack.bin runs.jsonl    Each line is {"id": "a", "level": 0, "input": "RRD"}
  maprun batch demos.txt              Replay each record's own demo, and print a table
  maprun batch levels.txt save.sol    The same for every personal best in N's save file"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Batch {
    /// A .bin or a source file; - is standard input
    pack: PathBuf,
    /// A line of JSON for each run, or N's save file; - is standard input [default: the demos in PACK's records]
    runs: Option<PathBuf>,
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
    let pack = &file.build.pack;
    let is_dungeon = |slot| pack.title(slot).is_ok_and(|(rules, ..)| rules == Rules::Dungeon);
    let mut printer = Printer::new(rounds, progress.clone(), (0..pack.len()).any(is_dungeon));
    thread::scope(|scope| {
        // On a thread of its own, so that no core waits for whoever reads the results.
        let writer = scope.spawn(|| {
            finished
                .into_iter()
                .try_for_each(|round| progress.suspend(|| io::stdout().write_all(&round.concat())))
        });
        let played = pool.install(|| play(&file, args, &mut printer));
        let Printer { runs, failed, .. } = printer;
        drop(printer);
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

fn play(file: &LevelFile, args: &Batch, printer: &mut Printer) -> Result {
    let machines = Machines::new(&file.build, args.no_clock);
    let Some(path) = &args.runs else { return table::own_demos(file, &machines, printer) };
    match lines::open(path).map_err(|error| Failure::unreadable(path, error))? {
        Opened::Lines(lines) => runs::play(&file.build, machines, lines, path, printer),
        Opened::Container(bytes) => {
            table::container(file, &InputFile::from_bytes(path, &bytes, None)?, &machines, printer)
        }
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
