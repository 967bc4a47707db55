//! `maprun review`.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use mapc_collection::{Collection, Playtest};
use mapc_host::Column::{Left, Right};
use mapc_host::console::{Failure, Result, folder, tell};
use mapc_host::{Table, Writes};
use mapc_media::counted;
use mapc_media::report::Report as LevelReport;

use super::{Findings, LevelHost, is_report_aside};
use crate::cli::args::ticks;
use crate::files::{self, Reader};
use crate::report::{Lines, Report, Units};

const EXAMPLES: &str = "\
Examples:
  maprun review level.txt                  What an author should know of a level
  maprun review pack.txt -o review.html    A picture of each level, on which each finding plays its run
  maprun review caves/ --json              A line for each level

A finding is proved (by a replayed run, or by an argument), not found (a person may yet do it),
or sampled (by random play). A long list of places is cut short; --json has them all.";

/// How many finished levels may wait behind a slow one, for each thread.
const LEAD: usize = 256;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Review {
    /// Sources, .bin files, exported pages or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only this level: an index from 0, or a name [default: all]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// Only the five N levels whose names start EE-0 to EE-4
    #[arg(long, value_name = "EE", conflicts_with = "level")]
    episode: Option<u32>,
    /// The most ticks to simulate for each level. The difficulty has a small budget of its own
    #[arg(long, value_name = "TICKS", value_parser = ticks, default_value = "60M")]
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
    /// The folder that holds the levels' images [default: each source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    assets: Option<PathBuf>,
    /// Also write a web page, with a picture of each level; - is standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,
}

pub(crate) fn review(args: &Review) -> Result {
    let is_aside = is_report_aside(args.json, args.output.as_deref())?;
    let reader = Reader { assets: args.assets.clone(), optimise: false, jobs: args.jobs };
    let levels = &reader.levels(&args.files)?.for_solving(true);
    let claim = |path| files::guard(levels, [].iter()).claim("-o", path, Writes::Page);
    let output = args.output.as_deref().map(claim).transpose()?;
    if !levels.is_several() {
        files::report(levels)?;
    }
    let wanted = files::chosen(levels, args.level.as_deref(), args.episode)?;
    let wanted = wanted.unwrap_or_else(|| (0..levels.len()).collect());

    let units = Units::of(levels, wanted.iter().copied());
    let table = table(units);
    let findings = Findings::new(args.jobs)?;
    let steps = Some(wanted.len() as u64);
    let mut report = Report::new((!args.json).then_some(&table), steps, is_aside);
    let mut reviewed = BTreeMap::new();
    let work = |level, _: &mut ()| {
        let host = LevelHost { findings: &findings, level, searched: Cell::new(0) };
        levels.review(level, args.budget, args.seed, &host)
    };
    findings.pool.run(wanted.iter().copied(), LEAD, work, |done| {
        if let Some(playtest) = done.flatten() {
            report.add(lines(&playtest, levels, (!args.json).then_some((&table, units))));
            reviewed.extend(output.is_some().then_some((playtest.level, playtest.report)));
        }
        if output.is_none() && report.is_unread() {
            findings.stop.ask();
        }
        let searched = findings.searched.load(Relaxed) / 1_000_000;
        report.progress.set_message(format!("{searched} million searched"));
        ControlFlow::Continue(())
    });

    let counts = report.counts(Some("solved"), &["impossible", "unknown"]);
    let totals = format!("{}: {counts}", counted(wanted.len(), "level"));
    let faults = report.finish((wanted.len() > 1).then_some(totals));
    if let Some(output) = output {
        let (path, is_partial) = (output.path(), reviewed.len() < wanted.len());
        if is_partial {
            tell(format_args!("interrupted after {} of {} levels", reviewed.len(), wanted.len()));
        }
        // A part of a review must not replace a whole one.
        if is_partial && (reviewed.is_empty() || path.exists()) {
            tell(format_args!("{} was not written", path.display()));
        } else {
            let reports =
                wanted.iter().map(|level| reviewed.remove(level).unwrap_or_else(interrupted));
            crate::pages::review(levels, &wanted, reports.collect(), output)?;
        }
    }
    findings.stop.exit_if_signalled();
    if faults? > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn interrupted() -> LevelReport {
    Playtest::lacking("the command was interrupted")
}

fn table(units: Units) -> Table {
    Table(vec![
        Right("level", 5),
        Left("verdict", 10),
        Right(units.length_heading(), 6),
        Right("difficulty", 10),
        Right("reached", 9),
        Right("skippable", 9),
        Left("name", 0),
    ])
}

/// A row, with the findings under it. Without a table it is a line of JSON.
fn lines(playtest: &Playtest, levels: &Collection, table: Option<(&Table, Units)>) -> Lines {
    let mut lines = Lines { faults: playtest.error.is_some().into(), steps: 1, ..Lines::default() };
    lines.count(playtest.verdict);
    let Some((table, units)) = table else {
        lines.add(mapc_media::json(playtest));
        return lines;
    };
    let Playtest { level, gold_total, file, title, report, .. } = playtest;
    let reached = gold_total - playtest.gold_unreached.len();
    lines.add(table.row(vec![
        level.to_string(),
        playtest.verdict.into(),
        playtest.ticks.map_or(String::new(), |ticks| units.length(ticks).to_string()),
        report.difficulty.map_or(String::new(), |difficulty| format!("{difficulty:.1}")),
        if *gold_total > 0 { format!("{reached}/{gold_total}") } else { String::new() },
        playtest.ticks.map_or(String::new(), |_| playtest.skippable.len().to_string()),
        match levels.is_several() {
            true => crate::report::caption(file, Some(title.as_str()).filter(|it| !it.is_empty())),
            false => title.clone(),
        },
    ]));
    for finding in &report.findings {
        lines.add(format!("       {:10} {}", finding.evidence.name(), finding.words));
    }
    lines
}
