//! `maprun generate`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use mapc_generator::{Error, Game, Generated, MOST_LEVELS, Series, records};
use mapc_host::Column::{Left, Right};
use mapc_host::console::{Failure, Result, tell};
use mapc_host::files::{back_up, is_standard_stream, read_if_there};
use mapc_host::{Guard, Output, Table, Writes};
use mapc_media::{counted, extension};
use mapc_solver::Host;

use crate::report::{Lines, Pool, Report};
use crate::signals::Stop;

const EXAMPLES: &str = "\
Examples:
  maprun generate n -o new.txt                        Ten N levels, from easy to hard
  maprun generate n --count 100 --difficulty 2 -o easy.txt
  maprun generate cave --difficulty 5 --seed 7 -o caves

Each level comes with a run that wins it. Ctrl-C stops, and keeps the levels that are done.";

/// How many finished levels may wait behind a slow one, for each thread.
const LEAD: usize = 16;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// The game to make levels for
    #[arg(value_parser = game())]
    game: Game,
    /// How many levels to make, at most 10000
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_LEVELS)))]
    count: u32,
    /// How hard they are, as `maprun review` measures it [default: every ten rise from 1 to 10]
    #[arg(long, value_name = "1..10", value_parser = value_parser!(u8).range(1..=10))]
    difficulty: Option<u8>,
    /// Another seed gives other levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use; the levels are the same for any [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// For N, a new file of records, or - for standard output. For caves and dungeons, a folder
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

fn game() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.iter().map(|game| game.name()))
        .try_map(|name| Game::from_name(&name).ok_or("no such game"))
}

pub(crate) fn run(args: &Generate) -> Result {
    let series = Series::new(args.game, args.difficulty, args.seed).map_err(failure)?;
    let mut destination = Destination::claim(args.game, &args.output)?;
    let (pool, stop) = (Pool::new(args.jobs)?, Stop::on_signals());
    let table = Table(vec![Right("level", 5), Right("difficulty", 10), Left("name", 0)]);
    let is_aside = is_standard_stream(&args.output);
    let mut report = Report::new(Some(&table), Some(args.count.into()), is_aside);

    let (mut made, mut outcome) = (0, Ok(()));
    let work = |index, _: &mut ()| series.generate(index, &stop);
    pool.run(0..args.count, LEAD, work, |done| {
        let added = match done {
            None => return ControlFlow::Continue(()),
            Some(Err(Error::Cancelled)) => return ControlFlow::Break(()),
            Some(level) => level.map_err(failure).and_then(|level| {
                let row = row(&table, &level);
                destination.add(level).map(|()| report.add(row))
            }),
        };
        made += usize::from(added.is_ok());
        outcome = added.inspect_err(|_| stop.ask());
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });

    destination.finish()?;
    let place = if is_aside { "standard output".into() } else { args.output.display().to_string() };
    let printed =
        report.finish((made > 0).then(|| format!("{} in {place}", counted(made, "level"))));
    outcome?;
    stop.exit_if_signalled();
    printed.map(drop)
}

fn row(table: &Table, level: &Generated) -> Lines {
    let mut lines = Lines { steps: 1, ..Lines::default() };
    let difficulty = format!("{:.1}", level.difficulty);
    lines.add(table.row(vec![level.index.to_string(), difficulty, level.name.clone()]));
    lines
}

fn failure(error: Error) -> Failure {
    Failure::Input(error.to_string())
}

impl Host for Stop {
    fn is_cancelled(&self) -> bool {
        self.is_asked()
    }
}

enum Destination<'a> {
    /// N's levels are written together, at the end.
    File(Output, Vec<Generated>),
    /// The others are written as they come, with this extension.
    Folder(&'a Path, &'static str),
}

impl Destination<'_> {
    fn claim(game: Game, path: &Path) -> Result<Destination<'_>> {
        if game == Game::N && matches!(&*extension(path), "emdl" | "map") {
            let path = path.display();
            return Err(Failure::Usage(format!(
                "{path} is a name for a cave, and these are N levels"
            )));
        } else if game == Game::N {
            return Ok(Destination::File(claim(path, Writes::Source)?, Vec::new()));
        } else if is_standard_stream(path) || (!path.is_dir() && names_a_file(path)) {
            let (game, path) = (game.name(), path.display());
            return Err(Failure::Usage(format!(
                "`generate {game}` needs a folder, and {path} is none"
            )));
        }
        std::fs::create_dir_all(path).map_err(|error| Failure::unwritable(path, error))?;
        Ok(Destination::Folder(path, game.extension()))
    }

    fn add(&mut self, level: Generated) -> Result {
        match self {
            Destination::File(_, levels) => levels.push(level),
            Destination::Folder(folder, extension) => {
                write_with_win(&folder.join(format!("{}.{extension}", level.stem())), &level)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Result {
        match self {
            Destination::File(mut output, levels) if !levels.is_empty() => {
                let text = records(&levels);
                let written = output.write(text.as_bytes());
                if written.is_err() && !output.is_stream() {
                    rescue(output.path(), &text);
                }
                written
            }
            _ => Ok(()),
        }
    }
}

/// Writes a level's source, and its win as an input file beside it.
pub(crate) fn write_with_win(source: &Path, level: &Generated) -> Result {
    let run = source.with_extension("input");
    // A command that is given again goes on past what it wrote, whose runs may be better by now.
    let held = read_if_there(source).ok().flatten();
    let is_new = held.is_none_or(|held| held != level.source.as_bytes());
    let source = is_new.then(|| claim(source, Writes::Source)).transpose()?;
    if is_new || !run.exists() {
        claim(&run, Writes::Run)?.write(level.win.text.as_bytes())?;
    }
    source.map_or(Ok(()), |mut source| source.write(level.source.as_bytes()))
}

fn names_a_file(path: &Path) -> bool {
    path.exists() || Writes::is_promised_by(path)
}

/// Hours of work must not be lost because the file's name was taken meanwhile, or its folder removed.
fn rescue(path: &Path, text: &str) {
    let here = Path::new(path.file_name().unwrap_or_default());
    match back_up(path, text.as_bytes()).or_else(|_| back_up(here, text.as_bytes())) {
        Ok(kept) => tell(format_args!("the new levels are kept as {}", kept.display())),
        Err(error) => tell(format_args!("the new levels cannot be kept beside it either: {error}")),
    }
}

fn claim(path: &Path, writes: Writes) -> Result<Output> {
    Guard::new(std::iter::empty(), mapc::kind_of).claim("-o", path, writes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_kept_when_a_source_takes_their_file_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let (path, cave) = (folder.path().join("new.txt"), "put player (1,1); put exit (1,2);");
        let level = Series::new(Game::N, Some(1), 0).unwrap().generate(0, &()).unwrap();
        let Ok(mut destination) = Destination::claim(Game::N, &path) else { panic!() };
        assert!(destination.add(level.clone()).is_ok());
        std::fs::write(&path, cave).unwrap();
        assert!(destination.finish().is_err());
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!((read("new.txt"), read("new.txt.~1~")), (cave.into(), records(&[level])));
    }
}
