//! Why a command did not finish, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use mapc::files;
use mapc::text::printable;

/// What a command gives back.
pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// The input is at fault, and what was printed has said how.
    #[error("the input is at fault")]
    Reported,
    /// The input is at fault.
    #[error("{0}")]
    Input(String),
    /// The same, with a stable name for the fault, as the compiler's diagnostics have.
    #[error("{1}")]
    Coded(&'static str, String),
    /// The command line is.
    #[error("{0}")]
    Usage(String),
    /// Standard output failed.
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub(crate) fn about(path: &Path, reason: impl Display) -> Failure {
        Failure::Input(format!("{}: {reason}", name_of(path)))
    }

    /// Prints the reason, if it is still to be told, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        match &self {
            // The reader has all that it wants, as with `| head`.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Failure::Reported => {}
            Failure::Coded(code, _) => tell(format_args!("error[{code}]: {self}")),
            _ => tell(format_args!("error: {self}")),
        }
        ExitCode::from(if matches!(self, Failure::Usage(_)) { 2 } else { 1 })
    }
}

/// A file's name in messages.
pub(crate) fn name_of(path: &Path) -> String {
    if files::is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    files::read(path).map_err(|error| Failure::about(path, format!("cannot read it: {error}")))
}

/// Replaces a file in one step. `-` is standard output.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    files::write(path, bytes).map_err(|error| match files::is_standard_stream(path) {
        true => Failure::Output(error),
        false => Failure::about(path, format!("cannot write it: {error}")),
    })
}

/// One line on standard error, where a failed write has nobody to be reported to.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// `1 level`, `2 levels`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
