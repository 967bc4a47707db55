//! From the command line to the part that does the work.

pub(crate) mod args;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use mapc_host::console::{Failure, Result};

use args::{Cli, Command};

/// Runs `maprun` with the process's arguments.
pub fn main() -> ExitCode {
    run(Cli::parse_from(wild::args_os())).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Result {
    match cli.command {
        None => {
            if !cli.play.is_headless() && !cli.play.terminal {
                crate::display::prepare();
            }
            crate::play::run(&cli.play)
        }
        Some(Command::Batch(args)) => crate::batch::run(&args),
        Some(Command::Solve(args)) => crate::search::solve(&args),
        Some(Command::Improve(args)) => crate::search::improve(&args),
        Some(Command::Review(args)) => crate::search::review(&args),
        Some(Command::Generate(args)) => crate::generate::run(&args),
        Some(Command::Export(args)) => crate::pages::export(&args),
        Some(Command::Studio(args)) => crate::pages::studio(&args),
        Some(Command::Completions { shell }) => {
            // Through a buffer, because the generator panics when a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "maprun", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?),
    }
}
