//! `maprun improve`: the command around [`mapc_solver::improve`].

mod report;
mod runs;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, Result};
use mapc::outputs::Writes;
use mapc_replay::Tape;
use mapc_solver::{Error, Host, Improvement, Objective, Options, Win};
use mapc_vm::{Machine, Program};

use crate::input::InputFile;
use crate::level_file::LevelFile;
use crate::solve::answers;
use crate::solve::jobs::{self, Jobs, News};
use crate::solve::printer::Style;
use report::Report;
use runs::{Run, Skip};

const EXAMPLES: &str = "\
Examples:
  maprun improve levels.txt --level 88-4 --input run.txt -o faster.txt
  maprun improve records.txt --objective score -o better.txt    Every record's own demo
  maprun improve levels.txt --input 04-1.ltm --from 200 -o 04-1_new.ltm

The run must win. The answer has been replayed, and is never worse.
Ctrl-C stops the search and keeps what was found.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Improve {
    /// A .bin or a source file, of N levels or caves; - is standard input
    file: PathBuf,
    /// Only this level: an index from 0, or a name [default: each level that has a run]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// The run to start from: an input file, N records, a libTAS movie or N's save file [default:
    /// each record's own demo]
    #[arg(long, value_name = "RUN")]
    input: Option<PathBuf>,
    /// What to improve
    #[arg(long, value_enum, default_value_t = Aim::Time)]
    objective: Aim,
    /// Keep the inputs before this tick, which counts from 0
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: u32,
    /// Keep the inputs from this tick on
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    /// The most ticks to try for each level, such as 500000, 20M or 1G
    #[arg(long, value_name = "TICKS", value_parser = jobs::ticks, default_value = "20M")]
    budget: u64,
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use; the answer is the same for any [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a line of JSON for each level, not a table
    #[arg(long)]
    json: bool,
    /// Write the run: an input file, or a movie if FILE ends in .ltm. Of several levels: N's records
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Aim {
    /// Fewer ticks
    Time,
    /// More time left on N's clock, or more points in a cave
    Score,
}

pub(crate) fn run(args: &Improve) -> Result {
    let (options, output) = (args.options()?, args.output.as_deref());
    let style = Style::new(args.json, output)?;
    let inputs: Vec<&Path> =
        [Some(&*args.file), args.input.as_deref()].into_iter().flatten().collect();
    let writes = if output.is_some_and(is_movie) { Writes::Movie } else { Writes::Run };
    let mut input = args.input.as_deref().map(|path| InputFile::read(path, None)).transpose()?;
    if writes == Writes::Movie && input.as_ref().and_then(InputFile::movie).is_none() {
        return Err(Failure::Usage("a movie can only be written when --input is one".into()));
    }
    let file = LevelFile::read(&args.file, None)?;
    file.report()?;
    let levels = runs::levels(&file, args.level.as_deref(), input.as_ref())?;
    let is_pack = levels.len() > 1;
    output.map_or(Ok(()), |output| answers::check(output, &inputs, writes, is_pack))?;
    // The text is dropped here, since the search may need its memory.
    let build = { file }.build;

    let jobs = Jobs::until_ctrl_c();
    let mut report = Report::new(style, &build, levels.len(), &options);
    let mut wins = Vec::new();
    let runs = runs::read(&build, levels.clone(), input.as_mut());
    let work = |(index, run), host: &dyn Host| (index, attempt(run, &options, is_pack, host));
    jobs.run(args.jobs, runs, work, |news| match news {
        News::Done((index, attempt)) => {
            report.add(index, &attempt);
            wins.extend(attempt.ok().filter(|_| output.is_some()).map(|it| (index, it.win)));
            if report.is_unread() && output.is_none() {
                jobs.cancel();
            }
        }
        News::Progress { searched, latest } => report.show_progress(searched, latest),
    })?;
    let reported = report.finish();

    let movie = input.as_ref().and_then(InputFile::movie).filter(|_| writes == Writes::Movie);
    if let (Some(path), Some(movie), [(index, win)]) = (output, movie, &wins[..]) {
        let program = build.level(*index).map_err(|error| Failure::about(&args.file, error))?;
        let (tape, end) = replay(&program, win);
        let bytes =
            movie.with_run(&tape, &end).map_err(|error| Failure::unwritable(path, error))?;
        console::write(path, &bytes)?;
    } else if let Some(path) = output {
        let wins: Vec<_> = wins.into_iter().map(|(index, win)| (index, win.text)).collect();
        answers::write(path, &build, &wins, is_pack)?;
    }
    reported.map(|()| jobs.exit_if_cancelled())
}

impl Improve {
    fn options(&self) -> Result<Options> {
        if self.to.is_some_and(|to| to <= self.from) {
            return Err(Failure::Usage("--to must be a later tick than --from".into()));
        }
        let mut options = Options::default();
        (options.budget, options.seed) = (Some(self.budget), self.seed);
        (options.from, options.to) = (self.from, self.to);
        options.objective = match self.objective {
            Aim::Time => Objective::Time,
            Aim::Score => Objective::Score,
        };
        Ok(options)
    }
}

/// What came of one level.
type Attempt = std::result::Result<Improvement, Skip>;

/// After Ctrl-C a run is still replayed, so that the output lacks none of them. For the same reason,
/// one of a pack that ends before `--from` is kept as it is.
fn attempt(
    run: std::result::Result<Run, Skip>,
    options: &Options,
    is_pack: bool,
    host: &dyn Host,
) -> Attempt {
    let Run { program, inputs } = run?;
    let improve = |options: &Options| mapc_solver::improve(&program, &inputs, options, host);
    let mut no_search = Options::default();
    no_search.budget = Some(0);
    match improve(options) {
        Err(Error::EmptyRange { .. }) if is_pack => improve(&no_search),
        improved => improved,
    }
    .map_err(|error| Skip::Faulty(error.to_string()))
}

fn is_movie(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ltm"))
}

/// A win as a tape, and the machine at its end.
fn replay(program: &Program, win: &Win) -> (Tape, Machine) {
    let (mut tape, mut machine) = (Tape::new(program.rules()), Machine::new(program));
    win.inputs.iter().for_each(|&input| tape.push(input));
    tape.play(&mut machine);
    (tape, machine)
}
