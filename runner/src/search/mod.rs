//! `maprun solve`, `improve` and `review`: the desktop's side of a search.

mod gains;
mod goal;
mod improve;
mod outputs;
mod review;
mod solve;
mod wins;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use mapc::Source;
use mapc_collection::Collection;
use mapc_host::Table;
use mapc_host::console::{Failure, Result};
use mapc_host::files::is_standard_stream;
use mapc_media::printable;
use mapc_solver::{Host, Job, Objective, Options, Win};

use crate::cli::args::objective;
use crate::files::{self, Reader};
use crate::report::{Lines, Pool, Report, Units};
use crate::signals::Stop;
use goal::GoalFlags;
pub(crate) use improve::{Improve, improve};
pub(crate) use review::{Review, review};
pub(crate) use solve::{Solve, solve};
use wins::Wins;

/// How many finished levels may wait behind a slow one, for each thread.
const LEAD: usize = 4096;

/// The options of both searches.
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("kept")))]
struct Shared {
    /// Only the five N levels whose names start EE-0 to EE-4
    #[arg(long, value_name = "EE", conflicts_with = "level")]
    episode: Option<u32>,
    /// What makes a run better: fewer ticks, or more time left on N's clock or more points in a cave
    #[arg(long, value_parser = objective(), default_value = "time")]
    objective: Objective,
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to use; the answer is the same for any [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a line of JSON for each level, not a table
    #[arg(long)]
    json: bool,
    /// Keep the wins here, where a better one stays: an input file, or a movie if FILE ends in .ltm.
    /// Of several levels: N's records with their demos, or else a runs file for `maprun batch`
    #[arg(short, long, value_name = "FILE", group = "kept")]
    output: Option<PathBuf>,
    /// Keep the wins in this folder, as a libTAS movie for each level
    #[arg(long, value_name = "FOLDER", group = "kept")]
    movies: Option<PathBuf>,
    /// The libTAS movie that a run is put into, for --movies or an output that ends in .ltm
    /// [default: the level's own among --input]
    #[arg(long, value_name = "BASE.ltm", requires = "kept")]
    movie: Option<PathBuf>,
    #[command(flatten)]
    goal: GoalFlags,
}

impl Shared {
    fn options(&self, budget: Option<u64>) -> Options {
        let mut options = Options::default();
        (options.budget, options.seed) = (budget, self.seed);
        (options.goal, options.objective) = (self.goal.goal(), self.objective);
        options
    }

    fn is_kept(&self) -> bool {
        self.output.is_some() || self.movies.is_some()
    }

    fn levels(&self, paths: &[PathBuf]) -> Result<Collection> {
        is_report_aside(self.json, self.output.as_deref())?;
        Reader { jobs: self.jobs, ..Reader::default() }.levels(paths)
    }

    /// The levels that `--level` or `--episode` names, if either is given.
    fn chosen(&self, levels: &Collection, level: Option<&str>) -> Result<Option<Vec<usize>>> {
        files::chosen(levels, level, self.episode)
    }
}

/// Whether `-o` takes standard output, so that the table goes elsewhere. Lines of JSON cannot.
fn is_report_aside(is_json: bool, output: Option<&Path>) -> Result<bool> {
    match output.is_some_and(is_standard_stream) {
        true if is_json => {
            Err(Failure::Usage("--json and -o - would share standard output".into()))
        }
        is_aside => Ok(is_aside),
    }
}

/// What one level's search came to.
struct Answer {
    json: String,
    /// Its row of the table, if it gets one.
    cells: Option<Vec<String>>,
    /// What the totals count it as.
    outcome: &'static str,
    is_fault: bool,
    win: Option<String>,
}

/// A search of some levels of a collection.
struct Search<'a> {
    args: &'a Shared,
    levels: &'a Collection,
    wanted: Vec<usize>,
    /// Those of them that may come to have a win.
    candidates: Vec<usize>,
    /// The files of `--input`.
    input: &'a [Source],
    options: &'a Options,
    table: Table,
    /// The budget, where the bar of a single level should show it.
    budget: Option<u64>,
}

/// What the threads of a search share.
struct Findings {
    pool: Pool,
    stop: Stop,
    searched: AtomicU64,
    /// The text of each level's best win, until it is passed on.
    wins: Mutex<BTreeMap<usize, String>>,
    /// The ticks and the score of the latest win.
    latest: Mutex<Option<(u32, u32)>>,
}

impl Findings {
    fn new(jobs: Option<NonZeroUsize>) -> Result<Findings> {
        let (pool, (searched, wins, latest)) = (Pool::new(jobs)?, Default::default());
        Ok(Findings { pool, stop: Stop::on_signals(), searched, wins, latest })
    }
}

impl Search<'_> {
    /// Searches the levels side by side. `totals` gives the row of sums and the counts that end a table of
    /// several, and may fail the command.
    fn run(
        self,
        search: impl Fn(usize, &dyn Host) -> Answer + Sync,
        totals: impl FnOnce(&Report) -> (Option<String>, String, Result),
    ) -> Result {
        let Search { args, levels, ref wanted, .. } = self;
        // Among several levels, one that the goal does not fit only gets a row that says so.
        if let [only] = wanted[..]
            && let Ok(program) = levels.program(only)
        {
            self.options.check(&program).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        let files = outputs::claim(&self)?.into_iter();
        let mut files: Vec<_> =
            files.map(|(file, owners)| Wins::new(levels, file, owners)).collect();
        let units = Units::of(levels, wanted.iter().copied());
        let is_aside = args.output.as_deref().is_some_and(is_standard_stream);
        let budget = self.budget.filter(|_| wanted.len() == 1);
        let steps = budget.unwrap_or(wanted.len() as u64);
        let findings = Findings::new(args.jobs)?;
        let mut report = Report::new((!args.json).then_some(&self.table), Some(steps), is_aside);

        let work = |level, _: &mut ()| {
            let answer =
                search(level, &LevelHost { findings: &findings, level, searched: Cell::new(0) });
            locked(&findings.wins).extend(answer.win.clone().map(|win| (level, win)));
            self.lines(answer)
        };
        findings.pool.run(wanted.iter().copied(), LEAD, work, |lines| {
            let found = std::mem::take(&mut *locked(&findings.wins));
            files.iter_mut().for_each(|file| file.add(&found));
            if files.is_empty() && report.is_unread() {
                findings.stop.ask();
            }
            lines.into_iter().for_each(|lines| report.add(lines));
            let searched = findings.searched.load(Relaxed);
            budget.into_iter().for_each(|_| report.progress.set_position(searched));
            report.progress.set_message(match *locked(&findings.latest) {
                Some((ticks, score)) if wanted.len() == 1 => units.describe(ticks, score),
                _ => format!("{} million searched", searched / 1_000_000),
            });
            ControlFlow::Continue(())
        });

        let (sums, counts, outcome) = totals(&report);
        let sums = sums.map_or(String::new(), |row| row + "\n");
        let line = format!("{sums}{}: {counts}", mapc_media::counted(wanted.len(), "level"));
        let faults = report.finish((wanted.len() > 1).then_some(line));
        // One file that cannot be written must not cost the others their runs.
        let written: Vec<Result> = files.into_iter().map(Wins::finish).collect();
        written.into_iter().collect::<Result>()?;
        findings.stop.exit_if_signalled();
        if faults? > 0 { Err(Failure::Reported) } else { outcome }
    }

    /// A single level's input is shown under the table, unless it goes elsewhere.
    fn lines(&self, answer: Answer) -> Lines {
        let mut lines = Lines { faults: answer.is_fault.into(), steps: 1, ..Lines::default() };
        lines.count(answer.outcome);
        if self.args.json {
            lines.add(answer.json);
        } else if let Some(cells) = answer.cells {
            lines.add(self.table.row(cells));
            if let Some(win) = answer.win.filter(|_| self.wanted.len() == 1 && !self.args.is_kept())
            {
                std::iter::once("").chain(win.lines()).for_each(|line| lines.add(printable(line)));
            }
        }
        lines
    }
}

/// The host of one level's search.
struct LevelHost<'a> {
    findings: &'a Findings,
    level: usize,
    searched: Cell<u64>,
}

impl Host for LevelHost<'_> {
    fn progress(&self, searched: u64) {
        self.findings.searched.fetch_add(searched - self.searched.replace(searched), Relaxed);
    }

    fn found(&self, win: &Win) {
        locked(&self.findings.wins).insert(self.level, win.text.clone());
        *locked(&self.findings.latest) = Some((win.ticks, win.score));
    }

    fn is_cancelled(&self) -> bool {
        self.findings.stop.is_asked()
    }

    fn run_all(&self, jobs: &mut [Job]) {
        self.findings.pool.run_all(jobs)
    }
}

fn locked<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
