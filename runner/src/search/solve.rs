//! `maprun solve`.

use std::path::PathBuf;
use std::sync::Arc;

use mapc::Source;
use mapc_collection::{Choice, Collection, Mark, Runs};
use mapc_host::Column::{Left, Right};
use mapc_host::console::{Failure, Result};
use mapc_host::{Column, Table};
use mapc_vm::Input;

use super::{Answer, Search, Shared};
use crate::cli::args::ticks;
use crate::files;
use crate::report::caption;

const EXAMPLES: &str = "\
Examples:
  maprun solve cave.emdl -o win.txt           Find a win, for --input to play
  maprun solve pack.bin --budget 50M --json   A line for each level
  maprun solve level.txt --all-gold           The fastest win with all the gold
  maprun solve level.txt --avoid 60,540       A win without the switch at 60,540
  maprun solve level.txt --input run.txt --from 200    Go on from a run's first ticks
  maprun solve class/                         Mark a folder of dungeons

The verdict is solved (a replay has met the goal), impossible (with a proof) or unknown.
Ctrl-C stops the search and keeps what was found.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// Sources, .bin files, exported pages or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only this level: an index from 0, or a name [default: all]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// A run to go on from, which need not win; may be repeated, and the level's best is taken
    #[arg(long, value_name = "RUN", requires = "from")]
    input: Vec<PathBuf>,
    /// Keep that run's inputs before this tick, which counts from 0
    #[arg(long, value_name = "TICK", requires = "input")]
    from: Option<usize>,
    /// Ignore a dungeon's saved game, as is always done among several files
    #[arg(long)]
    fresh: bool,
    /// The most ticks to simulate for each level, such as 500000, 20M or 1G [default: 10M for N, or
    /// 20M with a goal or for a score; otherwise 200M]
    #[arg(long, value_name = "TICKS", value_parser = ticks)]
    budget: Option<u64>,
    #[command(flatten)]
    shared: Shared,
}

/// Of several files no diagnostic is printed, since a class has hundreds. Each row counts its file's.
pub(crate) fn solve(args: &Solve) -> Result {
    files::check_one_stream(args.input.iter().chain(&args.files))?;
    let input: Arc<[Source]> = files::runs(&args.input)?.into();
    let levels = &args.shared.levels(&args.files)?.for_solving(args.fresh);
    if !levels.is_several() {
        files::report(levels)?;
    } else if args.shared.output.is_some() && args.level.is_none() && args.from.is_none() {
        return Err(Failure::Usage("-o writes the wins of one file; for many, use --json".into()));
    }
    let mut chosen =
        args.level.as_deref().map(|wanted| files::choose(levels, wanted)).transpose()?;
    let options = &mut args.shared.options(args.budget);
    if let Some(from) = args.from {
        let runs = Runs::read(levels, &input, None);
        let level = chosen.map_or_else(|| runs.level(levels).map_err(files::failure), Ok)?;
        options.opening = inputs(levels, level, &runs, Choice::Best(options.objective))?;
        options.opening.truncate(from);
        chosen = Some(level);
    }
    let (wanted, table) = (chosen.map_or(0..levels.len(), |level| level..level + 1), table(levels));
    Search { args: &args.shared, levels, wanted, input, options, table, budget: None }.run(
        |level, host| answer(levels.mark(level, options, host), levels.is_several()),
        |report| (report.counts(None, &["solved", "impossible", "unknown"]), Ok(())),
    )
}

/// The input of each tick of a level's run.
fn inputs(levels: &Collection, level: usize, runs: &Runs, choice: Choice) -> Result<Vec<Input>> {
    let fresh = levels.machine(level).map_err(|error| Failure::Input(error.to_string()))?;
    let reading = runs.read_chosen(levels, level, &fresh, choice).map_err(files::failure)?;
    reading.warning.iter().for_each(files::warn);
    Ok(reading.tape.inputs(&fresh))
}

fn table(levels: &Collection) -> Table {
    let paths = levels.files().iter().map(|file| mapc_media::name_of(file.path()));
    let verdict = Left("verdict", 10);
    Table(match levels.is_several() {
        false => vec![
            Right("level", 5),
            verdict,
            Right("ticks", 7),
            Right("searched", 11),
            Left("name", 0),
        ],
        true => {
            let counts =
                [Right("length", 6), Right("rooms", 6), Right("errors", 6), Right("warnings", 8)];
            [&[Column::fitting("file", paths), verdict][..], &counts, &[Left("title", 0)]].concat()
        }
    })
}

fn answer(mark: Mark, is_several: bool) -> Answer {
    let ticks = mark.ticks.map_or(String::new(), |ticks| ticks.to_string());
    let (verdict, caption) = (mark.verdict.into(), caption(&mark.title, mark.remark().as_deref()));
    let cells = if is_several {
        let rooms = mark.rooms.map_or(String::new(), |rooms| rooms.to_string());
        vec![
            mark.file.clone(),
            verdict,
            ticks,
            rooms,
            mark.errors.to_string(),
            mark.warnings.to_string(),
            caption,
        ]
    } else {
        vec![mark.level.to_string(), verdict, ticks, mark.searched.to_string(), caption]
    };
    // A row for each level that was never started would scroll away what was found.
    let cells = Some(cells).filter(|_| mark.reason.as_deref() != Some(Mark::NOT_STARTED));
    let (json, is_fault) = (mapc_media::json(&mark), mark.error.is_some());
    Answer { json, cells, outcome: mark.verdict, is_fault, win: mark.input }
}
