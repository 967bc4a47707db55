//! `maprun improve`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;

use mapc_collection::{Choice, Collection, Owner, Runs};
use mapc_host::console::{Failure, Result};
use mapc_replay::Remark;
use mapc_solver::{Error, Host, Improvement, Options};
use mapc_vm::Rules;
use serde::Serialize;

use super::gains::Gains;
use super::{Answer, Search, Shared, locked};
use crate::cli::args::ticks;
use crate::files;
use crate::report::{Units, caption};

const EXAMPLES: &str = "\
Examples:
  maprun improve levels.txt --level 88-4 --input run.txt -o faster.txt
  maprun improve records.txt --objective score -o better.txt    Every record's own demo
  maprun improve levels.txt --input 04-1.ltm --from 200 -o 04-1_new.ltm
  maprun improve levels.txt --input movies/ --movies faster/    A table, and a movie for each
  maprun improve levels.txt --episode 04 --input n_v14b_userdata.sol

The run must win or meet the goal. The answer has been replayed, and is never worse than a
run that meets the goal.
Ctrl-C stops the search and keeps what was found.";

const NO_RUN: &str = "with no run";
const UNMET: &str = "short of the goal";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Improve {
    /// A .bin, a source or a folder, of N levels or caves; - is standard input
    file: PathBuf,
    /// Only this level: an index from 0, or a name [default: each level that has a run]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// The runs to start from, whose fastest parts are spliced: input files, N records, libTAS
    /// movies, N's save file or folders of them; may be repeated [default: each level's own demo]
    #[arg(long, value_name = "RUN")]
    input: Vec<PathBuf>,
    /// Keep the inputs before this tick, which counts from 0
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: u32,
    /// Keep the inputs from this tick on
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    /// The most ticks to try for each level, such as 500000, 20M or 1G
    #[arg(long, value_name = "TICKS", value_parser = ticks, default_value = "20M")]
    budget: u64,
    #[command(flatten)]
    shared: Shared,
}

pub(crate) fn improve(args: &Improve) -> Result {
    if args.to.is_some_and(|to| to <= args.from) {
        return Err(Failure::Usage("--to must be a later tick than --from".into()));
    }
    files::check_one_stream(args.input.iter().chain([&args.file]))?;
    let input = &files::runs(&args.input)?;
    let levels = &args.shared.levels(std::slice::from_ref(&args.file))?;
    files::report(levels)?;
    let runs = (!args.input.is_empty()).then(|| Runs::read(levels, input, None));
    let named = match (args.shared.chosen(levels, args.level.as_deref())?, &runs) {
        (None, Some(runs)) if runs.is_single() => Some(levels_played(levels, runs)?),
        (named, _) => named.or((levels.len() == 1).then(|| vec![0])),
    };
    let chosen = named.as_ref().filter(|named| named.len() == 1).map(|named| named[0]);
    let wanted = named.unwrap_or_else(|| (0..levels.len()).collect());
    let strays = runs
        .iter()
        .flat_map(Runs::all)
        .filter(|run| run.owner == Owner::Unknown && chosen.is_none());
    strays.for_each(|run| files::warn(&run.blame(run.homeless())));

    let mut options = args.shared.options(Some(args.budget));
    (options.from, options.to) = (args.from, args.to);
    let (units, sums) = (Units::of(levels, wanted.iter().copied()), Mutex::default());
    let improver = Improver { levels, runs, chosen, options, units, sums };
    let candidates = wanted.iter().copied().filter(|&level| improver.may_have_run(level)).collect();
    let (count, options, budget) = (wanted.len(), &improver.options, Some(args.budget));
    let table = Gains::table(units);
    Search { args: &args.shared, levels, wanted, candidates, input, options, table, budget }.run(
        |level, host| improver.answer(level, host),
        |report| {
            let outcome =
                if report.count(NO_RUN) < count { Ok(()) } else { Err(improver.why_no_run()) };
            let counts =
                report.counts(Some("improved"), &["not improved", UNMET, "refused", NO_RUN]);
            (locked(&improver.sums).total(units), counts, outcome)
        },
    )
}

/// The level of a single input file, or those that a single movie plays.
fn levels_played(levels: &Collection, runs: &Runs) -> Result<Vec<usize>> {
    let owners = runs.all().iter().filter_map(|run| run.owner.level());
    match Vec::from_iter(BTreeSet::from_iter(owners)) {
        several if several.len() > 1 => Ok(several),
        _ => Ok(vec![runs.level(levels).map_err(files::failure)?]),
    }
}

struct Improver<'a> {
    levels: &'a Collection,
    /// Those of `--input`.
    runs: Option<Runs>,
    /// The level, if only one is searched.
    chosen: Option<usize>,
    options: Options,
    units: Units,
    /// Of the rows so far.
    sums: Mutex<Gains>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Run {
        level: usize,
        verdict: &'a str,
        input: &'a str,
        ticks: u32,
        score: u32,
        gold: u32,
        gold_total: u32,
        splits: &'a [u32],
        was_ticks: u32,
        was_score: u32,
        searched: u64,
        title: &'a str,
        identity: Option<String>,
    },
    Unmet {
        level: usize,
        verdict: &'a str,
        reason: &'a str,
        searched: u64,
        title: &'a str,
    },
    Skipped {
        level: usize,
        searched: u64,
        error: &'a str,
    },
}

impl Improver<'_> {
    fn may_have_run(&self, level: usize) -> bool {
        let has_own = |runs: &Runs| runs.has_own(self.levels, level);
        self.chosen.is_some() || self.runs.as_ref().map_or(self.levels.has_demo(level), has_own)
    }

    fn answer(&self, level: usize, host: &dyn Host) -> Answer {
        let name = self.levels.names(level);
        let name = if self.levels.is_several() { name.shown() } else { name.title };
        let skipped = |error: &str, outcome| Answer {
            json: mapc_media::json(&Json::Skipped { level, searched: 0, error }),
            cells: (outcome != NO_RUN).then(|| {
                [&level.to_string(), "", "", "", "", "", &caption(name, Some(error))]
                    .map(String::from)
                    .into()
            }),
            outcome,
            is_fault: outcome != NO_RUN,
            win: None,
        };
        let improvement = match self.attempt(level, host) {
            Ok(Some(Ok(improvement))) => improvement,
            Ok(Some(Err(Error::Unmet { ref reason, is_impossible, searched, .. }))) => {
                let verdict = if is_impossible { "impossible" } else { "unknown" };
                let json = Json::Unmet { level, verdict, reason, searched, title: name };
                return Answer {
                    json: mapc_media::json(&json),
                    is_fault: false,
                    ..skipped(reason, UNMET)
                };
            }
            Ok(Some(Err(error))) => return skipped(&error.to_string(), "refused"),
            Ok(None) => return skipped("there is no run for this level", NO_RUN),
            Err(error) => return skipped(&error, "refused"),
        };
        let gains = Gains::of(&improvement, self.units);
        locked(&self.sums).add(gains);
        let Improvement { win, was_ticks, was_score, was_met, searched, .. } = improvement;
        let (input, ticks, score) = (win.text.trim_end(), win.ticks, win.score);
        let json = mapc_media::json(&Json::Run {
            level,
            verdict: "solved",
            input,
            ticks,
            score,
            gold: win.gold,
            gold_total: win.gold_total,
            splits: &win.splits,
            was_ticks,
            was_score,
            searched,
            title: name,
            identity: self.levels.identity(level).map(|identity| identity.to_string()),
        });
        let merit = |ticks, score| self.options.objective.merit(ticks, score).0;
        let outcome = if !was_met || merit(ticks, score) > merit(was_ticks, was_score) {
            "improved"
        } else {
            "not improved"
        };
        let cells = gains.cells(&level.to_string(), name, self.units);
        Answer { json, cells: Some(cells), outcome, is_fault: false, win: Some(win.text) }
    }

    /// `None` if the level has no run, which is usual in a collection. After Ctrl-C a run is still
    /// replayed, so that the output lacks none. For the same reason, among several levels a run that ends
    /// before `--from` is kept as it is.
    fn attempt(
        &self,
        level: usize,
        host: &dyn Host,
    ) -> std::result::Result<Option<std::result::Result<Improvement, Error>>, String> {
        let (levels, choice) = (self.levels, Choice::Best(self.options.objective));
        let fresh = levels.machine(level).map_err(|error| error.to_string())?;
        let reading = match &self.runs {
            Some(runs) if self.chosen.is_some() => {
                Some(runs.read_chosen(levels, level, &fresh, choice))
            }
            Some(runs) => {
                runs.own(levels, level, choice).map(|run| run.read(levels, level, &fresh))
            }
            None if fresh.program().rules() == Rules::Dungeon => None,
            None => levels
                .own_run(level, self.options.objective)
                .map(|run| run.read(levels, level, &fresh)),
        };
        let reading = match reading {
            None | Some(Err(Remark { code: "no-demo", .. })) => return Ok(None),
            Some(reading) => reading.map_err(|fault| format!("its run cannot be read: {fault}"))?,
        };
        if let Some(warning) = &reading.warning {
            files::warn(&Remark::new(warning.code, format!("level {level}: {warning}")));
        }
        let others = self
            .runs
            .iter()
            .flat_map(|runs| runs.tapes(levels, level, &fresh, self.chosen.is_some()));
        let runs: Vec<_> =
            [reading.tape].into_iter().chain(others).map(|tape| tape.inputs(&fresh)).collect();
        let runs: Vec<_> = runs.iter().map(Vec::as_slice).collect();
        let improve =
            |options: &Options| mapc_solver::improve_all(fresh.program(), &runs, options, host);
        let mut no_search = self.options.clone();
        (no_search.budget, no_search.from, no_search.to) = (Some(0), 0, None);
        Ok(Some(match improve(&self.options) {
            Err(Error::EmptyRange { .. }) if self.chosen.is_none() => improve(&no_search),
            improved => improved,
        }))
    }

    /// The failure when no level has a run.
    fn why_no_run(&self) -> Failure {
        let game = self.levels.heading(self.chosen.unwrap_or(0)).map(|(rules, _)| rules);
        let why = match (&self.runs, self.chosen) {
            (Some(runs), Some(level)) => return files::failure(runs.none_for(self.levels, level)),
            (Some(_), None) => "--input has no run of any of these levels".into(),
            (None, _) if game == Some(Rules::Dungeon) => Error::OtherGame.to_string(),
            (None, _) => "there is no run to start from; give one with --input, or find one with `maprun solve`".into(),
        };
        Failure::Coded("no-demo", why)
    }
}
