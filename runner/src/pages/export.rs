//! `maprun export`: a page that plays a level, a run or a whole pack.

use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, Result, counted, folder, tell};
use mapc::outputs::{self, Writes};
use mapc_bundle::{Contents, Listing};
use mapc_media::printable;
use mapc_player::fonts;
use mapc_spec::Pack;
use mapc_vm::Machine;

use crate::input::InputFile;
use crate::play::Campaign;

const EXAMPLES: &str = "\
Examples:
  maprun export cave.emdl -o cave.html                  A level to play
  maprun export cave.emdl --input win.txt -o win.html   A run to watch
  maprun export levels/ -o levels.html                  A gallery that can be searched

The page is one file. It works from disk and offline, and makes no request to anywhere.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Export {
    /// Sources, .bin files or folders of them; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Only this level: an index from 0, or a name [default: all]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// A run of that level, or else of the first, which the page then plays
    #[arg(long, value_name = "RUN")]
    input: Option<PathBuf>,
    /// The folder that holds the levels' images [default: each source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    assets: Option<PathBuf>,
    /// The page to write; - is standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
}

pub(crate) fn export(args: &Export) -> Result {
    let paths = console::expand(&args.files)?;
    let inputs: Vec<&Path> = paths.iter().chain(&args.input).map(PathBuf::as_path).collect();
    outputs::check(&[("-o", &args.output)], &inputs, Writes::Page)?;
    let levels = Campaign::read(&paths, args.assets.as_deref())?;
    levels.report()?;

    let input = args.input.as_deref().map(|path| InputFile::read(path, None)).transpose()?;
    let only = match (&args.level, &input) {
        (Some(wanted), _) => Some(levels.find(wanted)?),
        (None, Some(input)) => Some(levels.level_for(input)?),
        (None, None) => (levels.len() == 1).then_some(0),
    };
    let (mut pack, mut contents) = (Pack::default(), Contents::default());
    if let Some(level) = only {
        let (fresh, (_, index)) = (Machine::new(&levels.program(level)?), levels.file(level)?);
        contents.input = input.map(|input| run(&input, fresh, index)).transpose()?;
        contents.listings.push(add(&mut pack, &levels, level)?);
        (contents.title, contents.level) = (printable(&levels.name(level)).into(), Some(0));
    } else {
        let listings = (0..levels.len()).map(|level| add(&mut pack, &levels, level));
        contents.listings = listings.collect::<Result<_>>()?;
        contents.title = printable(&levels.title()).into();
    }

    let bytes = pack.encode().map_err(|error| Failure::unwritable(&args.output, error))?;
    let glyphs = fonts::subset(&pack, contents.texts());
    let page = mapc_bundle::page(super::page_template()?, &bytes, &glyphs, &contents);
    console::write(&args.output, page.as_bytes())?;
    let (levels, size) = (counted(pack.len(), "level"), page.len().div_ceil(1000));
    tell(format_args!("{levels} in {}: {size} kB", args.output.display()));
    Ok(())
}

/// The input's run as plain text, so that the page need not read movies or collections.
fn run(input: &InputFile, mut machine: Machine, index: usize) -> Result<String> {
    let reading = input.tape(&machine, index).map_err(|fault| input.blame(&fault))?;
    if let Some(warning) = reading.warning {
        tell(format_args!("warning[{}]: {}: {warning}", warning.code, input.name()));
    }
    reading.tape.play(&mut machine);
    Ok(reading.tape.text(&machine))
}

/// Adds a level to the pack. One that is faulty is only listed.
fn add(pack: &mut Pack, levels: &Campaign, level: usize) -> Result<Listing> {
    let name = printable(&levels.name(level)).into();
    let (Ok((file, index)), Ok(program)) = (levels.file(level), levels.program(level)) else {
        return Ok(Listing { name, slot: None, demo: None });
    };
    let slot = pack.push(program.code()).map_err(|error| Failure::about(&file.path, error))?;
    Ok(Listing { name, slot: Some(slot), demo: file.build.levels[index].demo.clone() })
}
