//! What `maprun solve` prints: a row or a line of JSON for each level, and the totals.

use std::collections::BTreeMap;

use mapc::console::{Failure, Result};
use mapc_media::{counted, printable};
use unicode_width::UnicodeWidthStr;

use super::jobs::NOT_STARTED;
use super::printer::{Printer, caption};

/// All that is told of one level, or of a file that holds none.
#[derive(Default, serde::Serialize)]
pub(super) struct Line {
    pub(super) level: usize,
    pub(super) verdict: &'static str,
    pub(super) searched: u64,
    /// The whole text of the input file.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "trimmed")]
    pub(super) input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<String>,
    pub(super) file: String,
    pub(super) title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) author: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rooms: Option<usize>,
    /// Those of the whole file.
    pub(super) errors: usize,
    pub(super) warnings: usize,
    /// What stands in the table for `error`: the cause, in the compiler's words.
    #[serde(skip)]
    pub(super) first_error: Option<String>,
}

fn trimmed<S: serde::Serializer>(
    text: &Option<String>,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_str(text.as_deref().unwrap_or_default().trim_end())
}

/// The columns of the table.
pub(super) enum Layout {
    /// For the levels of one file.
    Levels,
    /// For marking many files, of which the longest name is so wide.
    Files { width: usize },
}

pub(super) struct Report {
    pub(super) printer: Printer,
    layout: Layout,
    /// How many levels have each verdict.
    tally: BTreeMap<&'static str, usize>,
    has_faults: bool,
}

impl Report {
    pub(super) fn new(mut printer: Printer, layout: Layout) -> Report {
        printer.row(&match layout {
            Layout::Levels => level_row(["level", "verdict", "ticks", "searched", "name"]),
            Layout::Files { width } => file_row(
                width,
                ["file", "verdict", "length", "rooms", "errors", "warnings", "title"],
            ),
        });
        Report { printer, layout, tally: BTreeMap::new(), has_faults: false }
    }

    pub(super) fn add(&mut self, line: &Line) {
        self.has_faults |= line.error.is_some();
        *self.tally.entry(line.verdict).or_default() += 1;
        self.printer.json(line);
        if line.reason.as_deref() == Some(NOT_STARTED) {
            return;
        }
        let ticks = line.ticks.map_or(String::new(), |ticks| ticks.to_string());
        self.printer.row(&match self.layout {
            Layout::Levels => {
                let (level, searched) = (line.level.to_string(), line.searched.to_string());
                let caption = caption(&line.title, line.reason.as_deref());
                level_row([&level, line.verdict, &ticks, &searched, &caption])
            }
            Layout::Files { width } => {
                let rooms = line.rooms.map_or(String::new(), |rooms| rooms.to_string());
                let (errors, warnings) = (line.errors.to_string(), line.warnings.to_string());
                let reason = line.first_error.as_ref().or(line.reason.as_ref());
                let caption = caption(&line.title, reason.map(String::as_str));
                file_row(
                    width,
                    [&line.file, line.verdict, &ticks, &rooms, &errors, &warnings, &caption],
                )
            }
        });
    }

    /// Prints the totals, and fails if a level was faulty.
    pub(super) fn finish(mut self) -> Result {
        let levels = self.tally.values().sum();
        if levels > 1 {
            let mut tally: Vec<_> = self.tally.into_iter().collect();
            tally.sort_by_key(|&(verdict, _)| verdict != "solved");
            let counts: Vec<_> =
                tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
            self.printer.row(&format!("{}: {}", counted(levels, "level"), counts.join(", ")));
        }
        self.printer.finish()?;
        if self.has_faults { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// The columns that a file's name takes on the screen.
pub(super) fn width(file: &str) -> usize {
    printable(file).width()
}

/// The name comes last, where its width on the screen does not matter.
fn level_row([level, verdict, ticks, searched, name]: [&str; 5]) -> String {
    format!("{level:>5}  {verdict:<10} {ticks:>7} {searched:>11}  {name}")
}

fn file_row(
    widest: usize,
    [file, verdict, length, rooms, errors, warnings, title]: [&str; 7],
) -> String {
    let gap = " ".repeat(widest.max("file".len()).saturating_sub(width(file)));
    format!("{file}{gap}  {verdict:<10} {length:>6} {rooms:>6} {errors:>6} {warnings:>8}  {title}")
}
