//! Where the lines of `solve` and `improve` go, with a progress bar beneath them.

use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use mapc::console::{Failure, Result};
use mapc::files::is_standard_stream;
use mapc_media::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Json,
    /// With no `-o`. A single level's input is shown under it.
    TableAndInput,
    Table,
    /// On standard error, because the input goes to standard output.
    TableAside,
}

impl Style {
    pub(crate) fn new(is_json: bool, output: Option<&Path>) -> Result<Style> {
        match (is_json, output.map(is_standard_stream)) {
            (true, Some(true)) => {
                Err(Failure::Usage("--json and -o - would share standard output".into()))
            }
            (true, _) => Ok(Style::Json),
            (false, Some(true)) => Ok(Style::TableAside),
            (false, Some(false)) => Ok(Style::Table),
            (false, None) => Ok(Style::TableAndInput),
        }
    }
}

pub(crate) struct Printer {
    pub(crate) style: Style,
    /// It hides itself unless standard error is a terminal.
    pub(crate) progress: ProgressBar,
    /// The first write that failed.
    written: io::Result<()>,
}

impl Printer {
    /// The bar has `length` steps.
    pub(crate) fn new(style: Style, length: u64) -> Printer {
        let progress = ProgressBar::new(length);
        let bar = if length > 1 { "{wide_bar} {percent}%" } else { "{spinner}" };
        if let Ok(style) = ProgressStyle::with_template(&format!("{bar}  {{msg}}  {{elapsed}}")) {
            progress.set_style(style);
        }
        Printer { style, progress, written: Ok(()) }
    }

    /// Prints a line of a table, unless JSON is wanted.
    pub(crate) fn row(&mut self, row: &str) {
        if self.style != Style::Json {
            self.print(printable(row).trim_end());
        }
    }

    /// Prints a line of JSON, if that is wanted.
    pub(crate) fn json(&mut self, line: &impl serde::Serialize) {
        if self.style == Style::Json {
            self.print(&mapc_media::json(line));
        }
    }

    /// Prints the only level's input, unless it goes elsewhere.
    pub(crate) fn input(&mut self, text: &str) {
        if self.style == Style::TableAndInput {
            std::iter::once("").chain(text.lines()).for_each(|line| self.row(line));
        }
    }

    /// Whether what is printed no longer reaches anybody.
    pub(crate) fn is_unread(&self) -> bool {
        self.written.is_err()
    }

    pub(crate) fn finish(self) -> Result {
        self.progress.finish_and_clear();
        Ok(self.written?)
    }

    fn print(&mut self, line: &str) {
        if self.written.is_ok() {
            self.written = self.progress.suspend(|| match self.style {
                Style::TableAside => writeln!(io::stderr(), "{line}"),
                _ => writeln!(io::stdout(), "{line}"),
            });
        }
    }
}

/// A level's name and a remark on it, of which either may be missing.
pub(crate) fn caption(name: &str, remark: Option<&str>) -> String {
    match remark {
        Some(remark) if name.is_empty() => remark.into(),
        Some(remark) => format!("{name}: {remark}"),
        None => name.into(),
    }
}
