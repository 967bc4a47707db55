//! `maprun solve`.

use std::path::PathBuf;

use mapc_collection::{Choice, Collection, Mark, Runs};
use mapc_host::Column::{Left, Right};
use mapc_host::console::{Failure, Result};
use mapc_host::{Column, Table};
use mapc_vm::Input;

use super::{Answer, Search, Shared};
use crate::cli::args::ticks;
use crate::files;
use crate::report::{Units, caption};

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
    #[arg(long, value_name = "TICK", requires = "input", conflicts_with = "episode")]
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
    let input = &files::runs(&args.input)?;
    let levels = &args.shared.levels(&args.files)?.for_solving(args.fresh);
    let is_chosen = args.level.is_some() || args.shared.episode.is_some() || args.from.is_some();
    if !levels.is_several() {
        files::report(levels)?;
    } else if args.shared.output.is_some() && !is_chosen {
        return Err(Failure::Usage("-o writes the wins of one file; for many, use --json".into()));
    }
    let mut chosen = args.shared.chosen(levels, args.level.as_deref())?;
    let options = &mut args.shared.options(args.budget);
    if let Some(from) = args.from {
        let runs = Runs::read(levels, input, None);
        let level =
            chosen.map_or_else(|| runs.level(levels).map_err(files::failure), |it| Ok(it[0]))?;
        options.opening = inputs(levels, level, &runs, Choice::Best(options.objective))?;
        options.opening.truncate(from);
        chosen = Some(vec![level]);
    }
    let wanted = chosen.unwrap_or_else(|| (0..levels.len()).collect());
    let units = Units::of(levels, wanted.iter().copied());
    let (candidates, table, budget) = (wanted.clone(), table(levels, units), None);
    Search { args: &args.shared, levels, wanted, candidates, input, options, table, budget }.run(
        |level, host| answer(levels.mark(level, options, host), levels.is_several(), units),
        |report| {
            (None, report.counts(None, &["solved", "no goal", "impossible", "unknown"]), Ok(()))
        },
    )
}

/// The input of each tick of a level's run.
fn inputs(levels: &Collection, level: usize, runs: &Runs, choice: Choice) -> Result<Vec<Input>> {
    let fresh = levels.machine(level).map_err(|error| Failure::Input(error.to_string()))?;
    let reading = runs.read_chosen(levels, level, &fresh, choice).map_err(files::failure)?;
    reading.warning.iter().for_each(files::warn);
    Ok(reading.tape.inputs(&fresh))
}

fn table(levels: &Collection, units: Units) -> Table {
    let paths = levels.files().iter().map(|file| mapc_media::name_of(file.path()));
    let verdict = Left("verdict", 10);
    let figures = match (units, levels.is_several()) {
        (Units::Frames, _) => {
            vec![Right(units.length_heading(), 7), Right(units.score_heading(), 9)]
        }
        (Units::Ticks, false) => vec![Right(units.length_heading(), 7)],
        (Units::Ticks, true) => vec![Right("length", 6), Right("rooms", 6)],
    };
    let (first, last) = match levels.is_several() {
        false => (Right("level", 5), vec![Right("searched", 11), Left("name", 0)]),
        true => (
            Column::fitting("file", paths),
            vec![Right("errors", 6), Right("warnings", 8), Left("title", 0)],
        ),
    };
    Table([vec![first, verdict], figures, last].concat())
}

fn answer(mark: Mark, is_several: bool, units: Units) -> Answer {
    let length = mark.ticks.map(|ticks| units.length(ticks).to_string());
    let figures = match (units, is_several) {
        (Units::Frames, _) => vec![length, mark.score.map(|score| units.score(score))],
        (Units::Ticks, false) => vec![length],
        (Units::Ticks, true) => vec![length, mark.rooms.map(|rooms| rooms.to_string())],
    };
    let figures = figures.into_iter().map(Option::unwrap_or_default).collect();
    let (first, counts) = match is_several {
        false => (mark.level.to_string(), vec![mark.searched.to_string()]),
        true => (mark.file.clone(), vec![mark.errors.to_string(), mark.warnings.to_string()]),
    };
    let caption = caption(&mark.title, mark.remark().as_deref());
    let cells = [vec![first, mark.shown_verdict().into()], figures, counts, vec![caption]].concat();
    // A row for each level that was never started would scroll away what was found.
    let cells = Some(cells).filter(|_| mark.reason.as_deref() != Some(Mark::NOT_STARTED));
    let (json, is_fault) = (mapc_media::json(&mark), mark.error.is_some());
    Answer { json, cells, outcome: mark.shown_verdict(), is_fault, win: mark.input }
}
