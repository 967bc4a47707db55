//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use mapc::console::folder;

use crate::play::Play;

const EXAMPLES: &str = "\
Examples:
  maprun                                      Choose among the bundled examples
  maprun cave.emdl --watch                    Play a level, and reload it on every save
  maprun pack.bin --level 3 --record win.txt  Play, and keep the best win
  maprun pack.bin --level 3 --input win.txt   Watch it again
  maprun cave.bin --input win.txt --headless --json --gif win.gif
  maprun batch demos.txt                      Check every demo of a collection
  maprun solve cave.emdl -o win.txt           Find out whether a level can be finished

In the window, F1 lists the keys.
Exit status: 0 done (whatever became of the player), 1 the input is at fault, 2 wrong usage.";

const BATCH_EXAMPLES: &str = r#"Examples:
  maprun batch pack.bin runs.jsonl    Each line is {"id": "a", "level": 0, "input": "RRD"}
  maprun batch demos.txt              Replay each record's own demo, and print a table"#;

/// Plays, replays, draws and solves Epiphany caves, N levels and text dungeons
#[derive(Parser)]
#[command(name = "maprun", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) play: Play,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Replay many runs on all cores, and print their results in order
    #[command(after_help = BATCH_EXAMPLES)]
    Batch(Batch),
    /// Search for a winning input, or for a proof that there is none
    Solve(crate::solve::Solve),
    /// Make a winning run faster, or raise its score
    Improve(crate::improve::Improve),
    /// Write one web page that plays a level, a run or a whole pack
    Export(crate::pages::Export),
    /// Make, play and share levels in a browser
    Studio(crate::pages::Studio),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args)]
pub(crate) struct Batch {
    /// A .bin or a source file; - is standard input
    pub(crate) pack: PathBuf,
    /// A line of JSON for each run; - is standard input [default: the demos in PACK's records]
    #[arg(value_name = "RUNS.jsonl")]
    pub(crate) runs: Option<PathBuf>,
    /// How many runs to play at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// The folder that holds the levels' images [default: the source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub(crate) assets: Option<PathBuf>,
}

/// How many jobs `--jobs` comes to: never more than there are cores.
pub(crate) fn jobs(wanted: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    wanted.map_or(cores, |jobs| cores.min(jobs.get()))
}
