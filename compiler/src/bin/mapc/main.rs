//! The `mapc` command.

mod args;
mod build;
mod inspect;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use mapc::files;
use mapc::text::printable;

use args::{Cli, Command, Game};

/// Why a command did not finish.
enum Failure {
    /// The input is at fault, and the diagnostics have said how.
    Reported,
    /// The input is at fault.
    Input(String),
    /// The command line is.
    Usage(String),
    /// Standard output failed.
    Output(io::Error),
}

impl Failure {
    fn about(path: &Path, reason: impl std::fmt::Display) -> Failure {
        Failure::Input(format!("{}: {reason}", path.display()))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

fn main() -> ExitCode {
    let (message, status) = match run(Cli::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Output(error)) => (format!("cannot write to standard output: {error}"), 1),
        Err(Failure::Input(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    tell(&format!("error: {message}"));
    ExitCode::from(status)
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => build::compile(&cli.sources, &cli.output),
        Some(Command::Check { sources, deny_warnings }) => build::check(&sources, deny_warnings),
        Some(Command::List { pack, json }) => inspect::list(&pack, json),
        Some(Command::Disasm { selection }) => inspect::disassemble(&selection),
        Some(Command::Decompile { selection, output }) => {
            inspect::decompile(&selection, output.as_deref())
        }
        Some(Command::New { game, file }) => write_starter(game, &file),
        Some(Command::Messages { language }) => {
            let unknown = || {
                Failure::Usage(format!(
                    "there are no messages in `{language}`; try en, es, fr or pt"
                ))
            };
            Ok(io::stdout()
                .write_all(mapc::dungeon_messages(&language).ok_or_else(unknown)?.as_bytes())?)
        }
        Some(Command::Completions { shell }) => {
            // Through a buffer, because the generator panics when a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mapc", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?),
    }
}

fn write_starter(game: Game, path: &Path) -> Result<(), Failure> {
    let starter = match game {
        Game::Cave => include_str!("starters/cave.emdl"),
        Game::N => include_str!("starters/n.txt"),
        Game::Dungeon => include_str!("starters/dungeon.txt"),
    };
    if path.exists() {
        return Err(Failure::about(path, "this file exists already; choose another name"));
    }
    write(path, starter.as_bytes())?;
    if !files::is_standard_stream(path) {
        tell(&format!(
            "wrote {0}; play it as you edit it with `maprun {0} --watch`",
            path.display()
        ));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    files::read(path).map_err(|error| Failure::about(path, format!("cannot read it: {error}")))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    files::write(path, bytes).map_err(|error| match files::is_standard_stream(path) {
        true => Failure::Output(error),
        false => Failure::about(path, format!("cannot write it: {error}")),
    })
}

/// One line on standard error, where a failed write has nobody to be reported to.
fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// `1 level`, `2 levels`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
