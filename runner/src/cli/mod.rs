//! From the command line to the part that does the work.

pub(crate) mod args;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use mapc::console::{Failure, Result, print_completions};

use args::{Cli, Command};

/// Runs `maprun` with the process's arguments.
pub fn main() -> ExitCode {
    crate::fonts::offer();
    run(Cli::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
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
        Some(Command::Solve(args)) => crate::solve::run(&args),
        Some(Command::Improve(args)) => crate::improve::run(&args),
        Some(Command::Export(args)) => crate::pages::export(&args),
        Some(Command::Studio(args)) => crate::pages::studio(&args),
        Some(Command::Completions { shell }) => print_completions(shell, Cli::command()),
        Some(Command::Man) => Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?),
    }
}
