//! From the command line to the part that does the work.

pub(crate) mod args;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::failure::{Failure, Result};
use args::{Cli, Command};

/// Runs `maprun` with the process's arguments.
pub fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Result {
    match cli.command {
        None => play(&cli.play),
        Some(Command::Batch(_)) => Err(Failure::Usage("not yet".into())),
        Some(Command::Completions { shell }) => {
            // Through a buffer, because the generator panics when a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "maprun", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?),
    }
}

fn play(args: &args::Play) -> Result {
    use crate::games::{self, Context, Frame};
    let (Some(path), Some(out)) = (&args.file, &args.screenshot) else { return Ok(()) };
    let file = crate::level_file::LevelFile::read(path, args.assets.as_deref())?;
    file.report()?;
    let mut machine = mapc_vm::Machine::new(&file.program(file.find(args.level.as_deref())?)?);
    let mut game = games::start(&machine, &Context::default());
    for _ in 0..args.ticks.unwrap_or(0) {
        machine.tick(mapc_vm::Input::None);
        game.ticked(&machine, "");
    }
    crate::failure::write(out, &crate::picture::screenshot(&mut *game, &Frame::still(&machine))?)
}
