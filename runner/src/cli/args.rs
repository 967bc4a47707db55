//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand};
use mapc::console::folder;
use mapc_vm::dungeon::Language;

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
#[command(group(ArgGroup::new("windowless").multiple(true).requires("file")))]
pub(crate) struct Play {
    /// A .bin or a source file; - is standard input [default: the bundled examples]
    #[arg(value_name = "LEVEL")]
    pub(crate) file: Option<PathBuf>,
    /// Which level of a pack: an index from 0, or a name
    #[arg(long, value_name = "N", requires = "file")]
    pub(crate) level: Option<String>,
    /// Replay a cave's moves, an N demo or a dungeon's commands; - is standard input
    #[arg(long, value_name = "FILE", requires = "file")]
    pub(crate) input: Option<PathBuf>,
    /// Write the run as an input file; of several tries, the best win
    #[arg(long, value_name = "FILE", requires = "file")]
    pub(crate) record: Option<PathBuf>,
    /// The folder that holds a level's images [default: the source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub(crate) assets: Option<PathBuf>,
    /// Reload the level whenever its file is saved
    #[arg(long, requires = "file", conflicts_with_all = ["windowless", "terminal"])]
    pub(crate) watch: bool,
    /// Play a dungeon in the terminal, not in a window
    #[arg(long, requires = "file", conflicts_with_all = ["windowless", "input"])]
    pub(crate) terminal: bool,
    /// The language of a dungeon's own messages: en, es, fr or pt
    #[arg(long, value_name = "CODE", value_parser = language)]
    pub(crate) language: Option<String>,

    /// Open no window: play the input and print the result. The options below imply it
    #[arg(long, group = "windowless", help_heading = "Without a window")]
    pub(crate) headless: bool,
    /// Stop at tick N, going on with no keys if the input ends first
    #[arg(long, value_name = "N", group = "windowless", help_heading = "Without a window")]
    pub(crate) ticks: Option<u32>,
    /// Print the result as a line of JSON
    #[arg(long, group = "windowless", help_heading = "Without a window")]
    pub(crate) json: bool,
    /// Print such a line after every tick
    #[arg(long, group = "windowless", help_heading = "Without a window")]
    pub(crate) trace: bool,
    /// Draw the last tick
    #[arg(long, value_name = "OUT.png", group = "windowless", help_heading = "Without a window")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Draw the whole run
    #[arg(long, value_name = "OUT.gif", group = "windowless", help_heading = "Without a window")]
    pub(crate) gif: Option<PathBuf>,
}

impl Play {
    pub(crate) fn is_headless(&self) -> bool {
        let draws = self.screenshot.is_some() || self.gif.is_some();
        self.headless || self.ticks.is_some() || self.json || self.trace || draws
    }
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

fn language(code: &str) -> Result<String, &'static str> {
    Language::from_code(code).map(|_| code.to_owned()).ok_or("try en, es, fr or pt")
}

/// How many jobs `--jobs` comes to: never more than there are cores.
pub(crate) fn jobs(wanted: Option<NonZeroUsize>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    wanted.map_or(cores, |jobs| cores.min(jobs.get()))
}
