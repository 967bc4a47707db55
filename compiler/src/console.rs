//! The manners that `mapc` and `maprun` share: how they fail, and how they word what they say.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use mapc_media::counted;

pub use crate::folders::expand;
use crate::text::printable;
use crate::{Build, Diagnostic, Format, Source, files};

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

    /// A `.bin` that was refused.
    pub fn refused(path: &Path, error: mapc_spec::Error) -> Failure {
        match error {
            mapc_spec::Error::Limit(_) => {
                Failure::Coded("limit", format!("{}: {error}", name_of(path)))
            }
            _ => Failure::about(path, error),
        }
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

/// A file's name in messages.
pub fn name_of(path: &Path) -> String {
    crate::source::name_of(path)
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    files::read(path).map_err(|error| Failure::unreadable(path, error))
}

/// One of several files to compile. One that cannot be read is reported like any other faulty source.
pub fn source(path: &Path, bytes: io::Result<Vec<u8>>, format: Option<Format>) -> Source {
    let refusal = match bytes {
        Ok(bytes) => return Source::with_format(path, bytes, format),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            Diagnostic::error("limit", error.to_string())
        }
        Err(error) => Diagnostic::error("unreadable", format!("cannot read it: {error}")),
    };
    Source::refused(path, refusal)
}

/// Replaces a file in one step. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Result {
    files::write(path, bytes).map_err(|error| match files::is_standard_stream(path) {
        true => Failure::Output(error),
        false => Failure::unwritable(path, error),
    })
}

/// One line on standard error, where a failed write has nobody to be reported to.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Prints a [report](Build::report) on standard error, in colour if that is a terminal and
/// `NO_COLOR` is not set.
pub fn print_report(build: &Build, sources: &[Source]) {
    let mut stream = anstream::stderr();
    let colour = stream.current_choice() != anstream::ColorChoice::Never;
    let _ = stream.write_all(build.report(sources, colour).as_bytes());
}

/// Prints a command's completion script.
pub fn print_completions(shell: clap_complete::Shell, mut command: clap::Command) -> Result {
    // Through a buffer, because the generator panics when a write fails.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Parses an argument that names a folder.
pub fn folder(text: &str) -> std::result::Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("this is not a folder")
}
