//! The manners that `mapc` and `maprun` share: how they fail, and how they word what they say.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use mapc_media::{name_of, printable};

use crate::files;

/// What a command gives back.
pub type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The input is at fault, and what was printed has said how.
    #[error("the input is at fault")]
    Reported,
    /// The input is at fault.
    #[error("{0}")]
    Input(String),
    /// The same, with a stable name for the fault, as the compiler's diagnostics have.
    #[error("{1}")]
    Coded(&'static str, String),
    /// The arguments are wrong, so the exit status is 2.
    #[error("{0}")]
    Usage(String),
    /// Standard output failed.
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// A fault in a file.
    pub fn about(path: &Path, reason: impl Display) -> Failure {
        Failure::Input(format!("{}: {reason}", name_of(path)))
    }

    /// A file that could not be read.
    pub fn unreadable(path: &Path, error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Failure::Coded("limit", format!("{}: {error}", name_of(path)))
            }
            _ => Failure::about(path, format!("cannot read it: {error}")),
        }
    }

    /// A `.bin` that could not be made or read.
    pub fn refused(path: &Path, error: mapc_spec::Error) -> Failure {
        match error {
            mapc_spec::Error::Limit(_) => {
                Failure::Coded("limit", format!("{}: {error}", name_of(path)))
            }
            _ => Failure::about(path, error),
        }
    }

    /// Folders in which nothing was found.
    pub fn no_level(folders: &[PathBuf]) -> Failure {
        Failure::about(
            folders.first().map_or(Path::new("."), |first| first),
            "this folder holds no level",
        )
    }

    /// A file that could not be written.
    pub fn unwritable(path: &Path, reason: impl Display) -> Failure {
        Failure::Input(format!("{}: cannot write it: {reason}", path.display()))
    }

    /// Prints the reason, if it is still to be told, and gives the exit status.
    pub fn report(self) -> ExitCode {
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

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    files::read(path).map_err(|error| Failure::unreadable(path, error))
}

/// One line on standard error, where a failed write has nobody to be reported to.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Prints a report on standard error. `report` is told whether to use colour, which it is on a
/// terminal unless `NO_COLOR` is set.
pub fn print_report(report: impl FnOnce(bool) -> String) {
    let mut stream = anstream::stderr();
    let colour = stream.current_choice() != anstream::ColorChoice::Never;
    let _ = stream.write_all(report(colour).as_bytes());
}

/// Parses an argument that names a folder.
pub fn folder(text: &str) -> std::result::Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("this is not a folder")
}
