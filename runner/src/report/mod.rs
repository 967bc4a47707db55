//! What `batch`, `solve` and `improve` share: tasks are done on all cores, and each gives rows of a
//! table or lines of JSON, which are printed in order above a progress bar, and counted.

mod pool;
mod units;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mapc_host::Table;
use mapc_host::console::{Failure, Result};

pub(crate) use pool::Pool;
pub(crate) use units::Units;

/// What a task has to say.
#[derive(Default)]
pub(crate) struct Lines {
    /// Whole lines, safe to print.
    pub(crate) text: Vec<u8>,
    /// How many of its levels or runs came to what.
    pub(crate) tally: BTreeMap<&'static str, usize>,
    /// Those of them whose input was at fault.
    pub(crate) faults: usize,
    /// How far the progress bar moves.
    pub(crate) steps: u64,
}

impl Lines {
    pub(crate) fn add(&mut self, line: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.text, "{line}");
    }

    pub(crate) fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }
}

pub(crate) struct Report {
    pub(crate) progress: ProgressBar,
    /// The counts so far, with no text.
    totals: Lines,
    is_table: bool,
    /// Whether standard output is taken by a file, so that the report goes to standard error.
    is_aside: bool,
    /// The first write that failed.
    written: io::Result<()>,
}

impl Report {
    /// Starts with the table's heading. Without a table, the lines are JSON.
    pub(crate) fn new(table: Option<&Table>, steps: Option<u64>, is_aside: bool) -> Report {
        let progress = progress_bar(steps);
        let (totals, is_table) = (Lines::default(), table.is_some());
        let mut report = Report { progress, totals, is_table, is_aside, written: Ok(()) };
        table
            .into_iter()
            .for_each(|table| report.print(format!("{}\n", table.heading()).as_bytes()));
        report
    }

    pub(crate) fn add(&mut self, lines: Lines) {
        self.print(&lines.text);
        for (what, count) in lines.tally {
            *self.totals.tally.entry(what).or_default() += count;
        }
        self.totals.faults += lines.faults;
        self.progress.inc(lines.steps);
    }

    /// Whether what is printed no longer reaches anybody.
    pub(crate) fn is_unread(&self) -> bool {
        self.written.is_err()
    }

    /// How many have come to that.
    pub(crate) fn count(&self, what: &str) -> usize {
        self.totals.tally.get(what).copied().unwrap_or(0)
    }

    /// Such as `2 solved, 1 unknown`: those of the counts that are not 0, and in any case `main`.
    pub(crate) fn counts(&self, main: Option<&str>, others: &[&str]) -> String {
        let shown = main.iter().chain(others.iter().filter(|what| self.count(what) > 0));
        shown.map(|what| format!("{} {what}", self.count(what))).collect::<Vec<_>>().join(", ")
    }

    /// Ends a table with a line of totals, and gives the number of faults.
    pub(crate) fn finish(mut self, totals: Option<String>) -> Result<usize> {
        if let Some(totals) = totals.filter(|_| self.is_table) {
            self.print(format!("{totals}\n").as_bytes());
        }
        self.progress.finish_and_clear();
        self.written.map(|()| self.totals.faults).map_err(Failure::Output)
    }

    fn print(&mut self, text: &[u8]) {
        if self.written.is_ok() && !text.is_empty() {
            self.written = self.progress.suspend(|| match self.is_aside {
                true => io::stderr().write_all(text),
                false => io::stdout().write_all(text),
            });
        }
    }
}

/// It hides itself unless standard error is a terminal.
pub(crate) fn progress_bar(steps: Option<u64>) -> ProgressBar {
    let bar = if steps > Some(1) { "{wide_bar} {percent}%" } else { "{spinner}" };
    let progress = ProgressBar::new(steps.unwrap_or(0)).with_finish(ProgressFinish::AndClear);
    if let Ok(style) = ProgressStyle::with_template(&format!("{bar}  {{msg}}  {{elapsed}}")) {
        progress.set_style(style);
    }
    progress
}

/// A level's name and a remark on it, of which either may be missing.
pub(crate) fn caption(name: &str, remark: Option<&str>) -> String {
    match remark {
        Some(remark) if name.is_empty() => remark.into(),
        Some(remark) => format!("{name}: {remark}"),
        None => name.into(),
    }
}
