//! What `maprun solve` prints: progress, and a row or a line of JSON for each level.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use mapc::console::{Failure, Result, counted};
use mapc::text::{json, printable};

use super::Verdict;
use super::command::Attempt;
use crate::level_file::LevelFile;

/// The reason for a level that Ctrl-C came before. A table only counts these, since a row for each
/// would scroll away what was found.
pub(super) const NOT_STARTED: &str = "interrupted before its turn";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Json,
    /// The input is shown only if there is just one level.
    Table {
        shows_input: bool,
    },
    /// On standard error, because the input goes to standard output.
    TableAside,
}

pub(super) struct Report<'a> {
    file: &'a LevelFile,
    levels: usize,
    style: Style,
    progress: ProgressBar,
    /// How many levels have each verdict, in the order in which each first came.
    tally: Vec<(&'static str, usize)>,
    has_faults: bool,
    /// The first write that failed.
    written: io::Result<()>,
}

#[derive(Default, serde::Serialize)]
struct Line<'a> {
    level: usize,
    verdict: &'static str,
    searched: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub(super) fn new(file: &'a LevelFile, levels: usize, style: Style) -> Report<'a> {
        // It hides itself unless standard error is a terminal.
        let progress = ProgressBar::new(levels as u64);
        let bar = if levels > 1 { "{wide_bar} {pos}/{len}" } else { "{spinner}" };
        if let Ok(style) = ProgressStyle::with_template(&format!("{bar}  {{msg}}  {{elapsed}}")) {
            progress.set_style(style);
        }
        let (tally, written) = (Vec::new(), Ok(()));
        let mut report =
            Report { file, levels, style, progress, tally, has_faults: false, written };
        if style != Style::Json {
            report.print(&row(["level", "verdict", "ticks", "searched", "name"]));
        }
        report
    }

    pub(super) fn show_progress(&self, levels: usize, ticks: u64) {
        self.progress.set_message(format!("{} million ticks", ticks / 1_000_000));
        self.progress.set_position(levels as u64);
        self.progress.tick();
    }

    pub(super) fn add(&mut self, level: usize, attempt: &Attempt) {
        let error = attempt.as_ref().err().map(ToString::to_string);
        let error = error.as_deref();
        let mut line = Line { level, verdict: "unknown", reason: error, error, ..Line::default() };
        if let Ok(answer) = attempt {
            line.searched = answer.searched;
            match &answer.verdict {
                Verdict::Solved(replay) => {
                    line.verdict = "solved";
                    (line.input, line.ticks) = (Some(replay.text.trim_end()), Some(replay.ticks));
                }
                Verdict::Impossible(why) => {
                    (line.verdict, line.reason) = ("impossible", Some(&why[..]))
                }
                Verdict::Unknown(why) => line.reason = Some(why),
            }
        }
        self.has_faults |= error.is_some();
        match self.tally.iter_mut().find(|(verdict, _)| *verdict == line.verdict) {
            Some((_, count)) => *count += 1,
            None => self.tally.push((line.verdict, 1)),
        }
        let text = if self.style == Style::Json { json(&line) + "\n" } else { self.rows(&line) };
        self.print(&text);
    }

    /// Whether what is printed no longer reaches anybody.
    pub(super) fn is_unread(&self) -> bool {
        self.written.is_err()
    }

    /// Prints the totals, and fails if a level was faulty.
    pub(super) fn finish(mut self) -> Result {
        self.progress.finish_and_clear();
        if self.style != Style::Json && self.levels > 1 {
            self.tally.sort_by_key(|&(verdict, _)| (verdict != "solved", verdict));
            let counts = self.tally.iter().map(|(verdict, count)| format!("{count} {verdict}"));
            let counts: Vec<String> = counts.collect();
            self.print(&format!("{}: {}\n", counted(self.levels, "level"), counts.join(", ")));
        }
        self.written?;
        if self.has_faults { Err(Failure::Reported) } else { Ok(()) }
    }

    fn rows(&self, line: &Line) -> String {
        if line.reason == Some(NOT_STARTED) {
            return String::new();
        }
        let name = printable(&self.file.build.levels[line.level].name);
        let about = match line.reason.map(printable) {
            Some(reason) if name.is_empty() => reason.into_owned(),
            Some(reason) => format!("{name}: {reason}"),
            None => name.into_owned(),
        };
        let ticks = line.ticks.map_or(String::new(), |ticks| ticks.to_string());
        let (level, searched) = (line.level.to_string(), line.searched.to_string());
        let mut text = row([&level, line.verdict, &ticks, &searched, &about]);
        if let (1, Style::Table { shows_input: true }, Some(input)) =
            (self.levels, self.style, line.input)
        {
            text.push('\n');
            input.lines().for_each(|line| text.extend([&printable(line), "\n"]));
        }
        text
    }

    fn print(&mut self, text: &str) {
        if self.written.is_ok() {
            self.written = self.progress.suspend(|| match self.style {
                Style::TableAside => io::stderr().write_all(text.as_bytes()),
                _ => io::stdout().write_all(text.as_bytes()),
            });
        }
    }
}

/// The name comes last, where its width on the screen does not matter.
fn row([level, verdict, ticks, searched, name]: [&str; 5]) -> String {
    let row = format!("{level:>5}  {verdict:<10} {ticks:>7} {searched:>11}  {name}");
    format!("{}\n", row.trim_end())
}
