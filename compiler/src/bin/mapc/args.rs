//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use mapc_host::console::folder;

const EXAMPLES: &str = "\
Examples:
  mapc new cave first.emdl            Write a starter cave
  mapc first.emdl                     Compile it to first.bin
  mapc userlevels.txt --keep-going    Compile every good level of a collection
  mapc check dungeon.txt              Look for mistakes, and write nothing
  mapc decompile first.bin            Get the source back

Exit status: 0 done, 1 the input is at fault, 2 wrong usage. `maprun` plays the result.";

/// Compiles Epiphany caves, N levels and text dungeons to one compact bytecode
#[derive(Parser)]
#[command(name = "mapc", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) sources: Sources,
    #[command(flatten)]
    pub(crate) output: Output,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Report errors, warnings and notes, and write nothing
    #[command(after_help = "Example:\n  mapc check *.emdl --deny-warnings")]
    Check {
        #[command(flatten)]
        sources: Sources,
        /// Exit with status 1 if there is a warning
        #[arg(long)]
        deny_warnings: bool,
    },
    /// List the levels of packs and sources
    #[command(after_help = "Example:\n  mapc list userlevels.txt --json")]
    List {
        /// .bin files, sources or folders of them; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print a line of JSON for each level
        #[arg(long)]
        json: bool,
    },
    /// Show the instructions of a compiled level
    #[command(after_help = "Example:\n  mapc disasm pack.bin --level 3")]
    Disasm {
        #[command(flatten)]
        selection: Selection,
    },
    /// Turn a compiled level back into source that the original game loads
    #[command(after_help = "Example:\n  mapc decompile pack.bin --level 3 -o level.txt")]
    Decompile {
        #[command(flatten)]
        selection: Selection,
        /// Where to write the source, with its images beside it [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Write a commented starter level
    #[command(after_help = "Example:\n  mapc new dungeon castle.txt")]
    New {
        /// Which game it is for
        game: Game,
        /// The file to write, which must not exist yet
        file: PathBuf,
    },
    /// Print a dungeon's built-in messages as records, ready to paste and translate
    #[command(after_help = "Example:\n  mapc messages es")]
    Messages {
        /// en, es, fr, pt, ar or hi
        #[arg(default_value = "en")]
        language: String,
    },
    /// Serve diagnostics, completion and explanations to an editor, on standard input and output
    Lsp {
        /// Has no effect; some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
        /// Likewise; the server ends with its input
        #[arg(long = "clientProcessId", hide = true)]
        client_process_id: Option<String>,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args)]
pub(crate) struct Sources {
    /// Source files or folders of them, which make one pack in this order; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// The sources' format [default: told from their content]
    #[arg(long)]
    pub(crate) format: Option<Format>,
    /// The folder that holds a level's images [default: the source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub(crate) assets: Option<PathBuf>,
    /// How to print diagnostics: for people on standard error, or as JSON on standard output
    #[arg(long, value_name = "STYLE", default_value = "human")]
    pub(crate) message_format: MessageFormat,
}

#[derive(Args)]
pub(crate) struct Output {
    /// The file to write; - is standard output [default: the first file's stem and .bin]
    #[arg(short = 'o', long = "output", value_name = "OUT.bin")]
    pub(crate) path: Option<PathBuf>,
    /// Compile only this level: an index from 0, or the start of a name
    #[arg(long, value_name = "N")]
    pub(crate) level: Option<String>,
    /// -O0 skips the passes that only make the code smaller
    #[arg(short = 'O', value_name = "0|1", default_value = "1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub(crate) optimise: u8,
    /// Write the good levels even if others have errors; the exit status is still 1
    #[arg(long)]
    pub(crate) keep_going: bool,
}

#[derive(Args)]
pub(crate) struct Selection {
    /// A .bin, a source or an exported page; - is standard input
    pub(crate) pack: PathBuf,
    /// Only this level: an index from 0, or the start of a name
    #[arg(long, value_name = "N")]
    pub(crate) level: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum MessageFormat {
    Human,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Game {
    Cave,
    N,
    Dungeon,
}

/// [`mapc::Format`] as an argument, which keeps clap out of the library's interface.
#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    /// An Epiphany cave.
    Emdl,
    /// N and NReality levels, bare or in a userlevels file.
    Nreality,
    /// A Text Dungeon.
    Dungeon,
}

impl From<Format> for mapc::Format {
    fn from(format: Format) -> mapc::Format {
        match format {
            Format::Emdl => mapc::Format::Emdl,
            Format::Nreality => mapc::Format::Nreality,
            Format::Dungeon => mapc::Format::Dungeon,
        }
    }
}
