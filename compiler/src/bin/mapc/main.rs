//! The `mapc` command.

mod args;
mod build;
mod files;
mod inspect;
mod list;
mod lsp;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use mapc::Format;
use mapc_host::Writes;
use mapc_host::console::{Failure, tell};

use args::{Cli, Command, Game};

fn main() -> ExitCode {
    run(Cli::parse_from(wild::args_os())).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.command {
        None => build::compile(&cli.sources, &cli.output),
        Some(Command::Check { sources, deny_warnings }) => build::check(&sources, deny_warnings),
        Some(Command::List { files, json }) => list::run(&files, json),
        Some(Command::Disasm { selection }) => inspect::disassemble(&selection),
        Some(Command::Decompile { selection, output }) => {
            inspect::decompile(&selection, output.as_deref())
        }
        Some(Command::New { game, file }) => write_starter(game, &file),
        Some(Command::Messages { language }) => {
            let unknown = || {
                Failure::Usage(format!(
                    "there are no messages in `{language}`; try en, es, fr, pt, ar or hi"
                ))
            };
            Ok(io::stdout()
                .write_all(mapc::dungeon_messages(&language).ok_or_else(unknown)?.as_bytes())?)
        }
        Some(Command::Lsp { .. }) => lsp::run(),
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
        Game::Cave => Format::Emdl.starter(),
        Game::N => Format::Nreality.starter(),
        Game::Dungeon => Format::Dungeon.starter(),
    };
    if path.is_file() && !mapc_host::files::is_stream(path) {
        return Err(Failure::about(path, "this file exists already; choose another name"));
    }
    let mut output = files::guard(&[]).claim("the starter", path, Writes::Source)?;
    output.write(starter.as_bytes())?;
    if !output.is_stream() {
        tell(format_args!(
            "wrote {0}; play it as you edit it with `maprun {0} --watch`",
            path.display()
        ));
    }
    Ok(())
}
