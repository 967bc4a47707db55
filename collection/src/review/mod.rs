//! What is told of a level that has been playtested: a line of `maprun review --json`, and a report.

mod findings;

use mapc_media::report::{Evidence, Finding, Report, Topic};
use mapc_media::{name_of, printable};
use mapc_solver::{Host, Point, Review, Verdict};
use mapc_vm::Program;
use serde::Serialize;
use serde_json::Number;

use crate::Collection;

/// A position as the source writes it. A whole number has no `.0`, so that a cell reads as an index.
type Position = [Number; 2];

/// All that is told of one level. Its JSON is a line of `review --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Playtest {
    /// The level's number in its collection.
    pub level: usize,
    /// The file's path.
    pub file: String,
    /// The level's own name.
    pub title: String,
    /// `solved`, `impossible` or `unknown`.
    pub verdict: &'static str,
    /// The proof that there is no win, or how far the search got.
    pub reason: Option<String>,
    /// Why the level could not be reviewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The text of the fastest win that was found.
    pub input: Option<String>,
    /// Its length.
    pub ticks: Option<u32>,
    /// From 1 to 10.
    pub difficulty: f64,
    /// How much gold there is, or how many gems a cave starts with.
    pub gold_total: usize,
    /// What no search has touched of that.
    pub gold_unreached: Vec<Position>,
    /// The part of that which no run can touch.
    pub gold_walled_off: Vec<Position>,
    /// The text of a win with all the gold.
    pub all_gold: Option<String>,
    /// The switches and keys that open a door, and that some win leaves.
    pub skippable: Vec<Skippable>,
    needed: Vec<Needed>,
    dangers: Vec<Danger>,
    /// The ticks that were searched.
    pub searched: u64,
    /// The same for people.
    #[serde(skip)]
    pub report: Report,
}

/// A switch or key, and a win that leaves it.
#[derive(Clone, Debug, Serialize)]
pub struct Skippable {
    x: Number,
    y: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    input: String,
}

#[derive(Clone, Debug, Serialize)]
struct Needed {
    x: Number,
    y: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    proved: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Danger {
    x: Number,
    y: Number,
    cause: &'static str,
    share: f64,
    input: String,
}

impl Playtest {
    /// Reviews a level that stands by itself. `None` if that is cancelled.
    pub fn of(program: &Program, budget: u64, seed: u64, host: &dyn Host) -> Option<Playtest> {
        let review = mapc_solver::review(program, budget, seed, host)?;
        let Review { verdict, unreached, .. } = &review;
        let text = |verdict: &Verdict| verdict.win().map(|win| win.text.trim_end().to_owned());
        let (mut skippable, mut needed) = (Vec::new(), Vec::new());
        for key in &review.keys {
            let ([x, y], name) = (position(key.at), key.name.clone());
            let proved = matches!(key.without, Verdict::Impossible(_));
            match text(&key.without) {
                Some(input) => skippable.push(Skippable { x, y, name, input }),
                None => needed.push(Needed { x, y, name, proved }),
            }
        }
        let danger = |danger: &mapc_solver::Danger| {
            let ([x, y], input) = (position(danger.at), danger.input.trim_end().to_owned());
            Danger { x, y, cause: danger.cause, share: (danger.share * 1e3).round() / 1e3, input }
        };
        let walled_off = unreached.iter().filter(|gold| gold.is_proved);
        Some(Playtest {
            title: program.name().into(),
            verdict: verdict.name(),
            reason: verdict.reason().map(str::to_owned),
            input: text(verdict),
            ticks: verdict.win().map(|win| win.ticks),
            difficulty: review.difficulty,
            gold_total: review.gold_total,
            gold_unreached: unreached.iter().map(|gold| position(gold.at)).collect(),
            gold_walled_off: walled_off.map(|gold| position(gold.at)).collect(),
            all_gold: text(&review.all_gold),
            skippable,
            needed,
            dangers: review.dangers.iter().map(danger).collect(),
            searched: review.searched,
            report: Report {
                difficulty: Some(review.difficulty),
                findings: findings::of(&review, program),
            },
            ..Playtest::default()
        })
    }

    /// The report of a level that has no review, for this reason.
    pub fn lacking(reason: &str) -> Report {
        let (topic, evidence) = (Topic::Missing, Evidence::NotTried);
        let words = format!("It was not reviewed: {}.", printable(reason.trim_end_matches('.')));
        let finding = Finding { topic, evidence, words, points: Vec::new(), run: None };
        Report { difficulty: None, findings: vec![finding] }
    }
}

impl Collection {
    /// Playtests a level. `None` if that is cancelled.
    pub fn review(
        &self,
        level: usize,
        budget: u64,
        seed: u64,
        host: &dyn Host,
    ) -> Option<Playtest> {
        let playtest = match self.program_or_fault(level) {
            Ok(program) => Playtest::of(&program, budget, seed, host)?,
            Err(error) => Playtest {
                verdict: "unknown",
                difficulty: 10.0,
                report: Playtest::lacking(
                    &self.first_error(level).unwrap_or_else(|| error.clone()),
                ),
                reason: Some(error.clone()),
                error: Some(error),
                ..Playtest::default()
            },
        };
        let (file, title) = (name_of(self.file(level).0.path()), self.names(level).title.into());
        Some(Playtest { level, file, title, ..playtest })
    }
}

fn position(point: Point) -> Position {
    point.map(|part| {
        let whole = Number::from(part as i64);
        if part.fract() == 0.0 { whole } else { Number::from_f64(part).unwrap_or(whole) }
    })
}
