//! The command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use mapc_replay::Objective;

use crate::play::Play;

const EXAMPLES: &str = "\
Examples:
  maprun                                      Play the campaign, or have a new level made
  maprun cave.emdl --watch                    Play a level, and reload it on every save
  maprun pack.bin --level 3 --record win.txt  Play, and keep the best win
  maprun pack.bin --level 3 --input win.txt   Watch it again
  maprun levels.txt --episode 04              Play five N levels on one clock
  maprun cave.bin --input win.txt --headless --json --gif win.gif
  maprun levels.txt --input 04-1.ltm --ghost 04-1_rta.ltm --video race.mp4
  maprun batch demos.txt                      Check every demo of a collection
  maprun solve cave.emdl -o win.txt           Find out whether a level can be finished
  maprun improve demos.txt -o faster.txt      Make each record's run faster
  maprun review pack.txt -o review.html       Playtest each level, for its author
  maprun generate n -o new.txt                Make ten new levels, from easy to hard
  maprun export cave.emdl -o cave.html        Share a level as one web page
  maprun studio                               Make levels in a browser

In the window, F1 lists the keys.
Exit status: 0 done (whatever became of the player), 1 the input is at fault, 2 wrong usage.";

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
    Batch(crate::batch::Batch),
    /// Search for a winning input, or for a proof that there is none
    Solve(crate::search::Solve),
    /// Make a winning run faster, or raise its score
    Improve(crate::search::Improve),
    /// Playtest levels: wins, gold out of reach, skippable switches, danger and difficulty
    Review(crate::search::Review),
    /// Make new levels of a wanted difficulty, each with a run that wins it
    Generate(crate::generate::Generate),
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

/// Parses `--objective`.
pub(crate) fn objective() -> impl TypedValueParser<Value = Objective> {
    PossibleValuesParser::new(["time", "score"])
        .map(|name| Objective::from_name(&name).unwrap_or_default())
}

/// Parses a budget: a count, with `_` between its digits or with `k`, `M` or `G` after them.
pub(crate) fn ticks(text: &str) -> Result<u64, &'static str> {
    let units = [(['k', 'K'], 1_000), (['m', 'M'], 1_000_000), (['g', 'G'], 1_000_000_000)];
    let scaled = units.iter().find_map(|&(marks, unit)| Some((text.strip_suffix(marks)?, unit)));
    let (digits, unit) = scaled.unwrap_or((text, 1));
    let count = digits.replace('_', "").parse::<u64>().ok();
    count
        .and_then(|count| count.checked_mul(unit))
        .ok_or("give a whole number, such as 500000 or 20M")
}
