//! `maprun export`: a page that plays a level, a run or a whole pack.

use std::path::PathBuf;

use mapc_collection::{Choice, Collection, Runs};
use mapc_host::Writes;
use mapc_host::console::{Failure, Result, folder, tell};
use mapc_media::page::Contents;
use mapc_media::{counted, printable};
use mapc_player::fonts;
use mapc_replay::Objective;

use crate::files::{self, Reader};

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
    /// A run, which the page then plays on its level; of several files or a folder, the best
    #[arg(long, value_name = "RUN")]
    input: Vec<PathBuf>,
    /// The folder that holds the levels' images [default: each source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    assets: Option<PathBuf>,
    /// The page to write; - is standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
}

pub(crate) fn export(args: &Export) -> Result {
    files::check_one_stream(args.files.iter().chain(&args.input))?;
    let levels =
        &Reader { assets: args.assets.clone(), optimise: true, jobs: None }.levels(&args.files)?;
    let input = files::runs(&args.input)?;
    let mut output = files::guard(levels, input.iter()).claim("-o", &args.output, Writes::Page)?;
    files::report(levels)?;

    let runs = (!args.input.is_empty()).then(|| Runs::read(levels, &input, None));
    let only = match (&args.level, &runs) {
        (Some(wanted), _) => Some(files::choose(levels, wanted)?),
        (None, Some(runs)) => Some(runs.level(levels).map_err(files::failure)?),
        (None, None) => (levels.len() == 1).then_some(0),
    };
    let too_large = |error| Failure::unwritable(&args.output, error);
    let (pack, listings) = levels
        .to_pack(only.map_or(0..levels.len(), |level| level..level + 1))
        .map_err(too_large)?;
    let title = only.map_or_else(|| levels.title(), |level| levels.names(level).shown().into());
    let input = only.map(|level| run(levels, level, runs.as_ref())).transpose()?.flatten();
    let mut contents =
        Contents { title: printable(&title).into(), listings, level: only.map(|_| 0), input };
    contents.listings.iter_mut().for_each(|listing| listing.name = printable(&listing.name).into());

    let glyphs = fonts::subset(&pack, contents.texts());
    let page = mapc_bundle::page(
        super::page_template()?,
        &pack.encode().map_err(too_large)?,
        &glyphs,
        &contents,
    );
    output.write(page.as_bytes())?;
    let (levels, size) = (counted(pack.len(), "level"), page.len().div_ceil(1000));
    tell(format_args!("{levels} in {}: {size} kB", args.output.display()));
    Ok(())
}

/// The level's run as plain text, so that the page need not read movies or collections. It fails if the
/// level is faulty.
fn run(levels: &Collection, level: usize, runs: Option<&Runs>) -> Result<Option<String>> {
    let mut machine = files::machine(levels, level)?;
    let Some(runs) = runs else { return Ok(None) };
    let reading = runs.read_chosen(levels, level, &machine, Choice::InPlace(Objective::Score));
    let reading = reading.map_err(files::failure)?;
    reading.warning.iter().for_each(files::warn);
    reading.tape.play(&mut machine);
    Ok(Some(reading.tape.text(&machine)))
}
