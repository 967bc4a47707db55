//! `maprun export`: a page that plays a level, a run or a whole pack.

use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, Result, counted, folder, name_of, tell};
use mapc::outputs::{self, Writes};
use mapc_bundle::{Contents, Listing};
use mapc_media::printable;
use mapc_player::fonts;
use mapc_spec::Pack;
use mapc_vm::Machine;

use crate::input::InputFile;
use crate::level_file::LevelFile;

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
    let read = |path: &PathBuf| LevelFile::read(path, args.assets.as_deref());
    let files: Vec<LevelFile> = paths.iter().map(read).collect::<Result<_>>()?;
    // A file with no good level has had its errors printed, and keeps its place in the gallery.
    if files.iter().filter(|file| file.report().is_ok()).count() == 0 {
        return Err(Failure::Reported);
    }
    let levels: Vec<Level> =
        files.iter().flat_map(|file| (0..file.len()).map(move |index| (file, index))).collect();

    let input = args.input.as_deref().map(|path| InputFile::read(path, None)).transpose()?;
    let (mut pack, mut contents) = (Pack::default(), Contents::default());
    if args.level.is_some() || input.is_some() || levels.len() == 1 {
        let level = choose(&levels, args.level.as_deref(), input.as_ref())?;
        let fresh = Machine::new(&level.0.program(level.1)?);
        contents.input = input.map(|input| run(&input, fresh, level.1)).transpose()?;
        contents.listings.push(add(&mut pack, level)?);
        (contents.title, contents.level) = (name(level), Some(0));
    } else {
        let listings = levels.iter().map(|&level| add(&mut pack, level));
        contents.listings = listings.collect::<Result<_>>()?;
        contents.title = if let [only] = &args.files[..] { stem(only) } else { "Levels".into() };
    }

    let bytes = pack.encode().map_err(|error| Failure::unwritable(&args.output, error))?;
    let glyphs = fonts::subset(&pack, contents.texts());
    let page = mapc_bundle::page(super::page_template()?, &bytes, &glyphs, &contents);
    console::write(&args.output, page.as_bytes())?;
    let (levels, size) = (counted(pack.len(), "level"), page.len().div_ceil(1000));
    tell(format_args!("{levels} in {}: {size} kB", args.output.display()));
    Ok(())
}

/// A file, and an index among its levels.
type Level<'a> = (&'a LevelFile, usize);

/// The level that `--level` names, or else the one that the input is for, or else the first.
fn choose<'a>(
    levels: &[Level<'a>],
    wanted: Option<&str>,
    input: Option<&InputFile>,
) -> Result<Level<'a>> {
    let (file, first) = levels[0];
    let Some(wanted) = wanted else {
        let own = input.map(|input| input.level(file)).transpose()?.flatten();
        return Ok((file, own.unwrap_or(first)));
    };
    let names: Vec<&str> = levels.iter().map(|&(file, at)| &*file.build.levels[at].name).collect();
    Ok(levels[mapc::choose(&names, wanted).map_err(|error| Failure::Input(error.to_string()))?])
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

/// Adds a level to the pack, unless it is faulty.
fn add(pack: &mut Pack, (file, index): Level) -> Result<Listing> {
    let own = &file.build.levels[index];
    let push = |_| {
        pack.push(file.program(index)?.code()).map_err(|error| Failure::about(&file.path, error))
    };
    let slot = own.slot.map(push).transpose()?;
    Ok(Listing { name: name((file, index)), slot, demo: own.demo.clone() })
}

fn name((file, index): Level) -> String {
    match file.build.levels[index].name.as_str() {
        "" if file.len() > 1 => format!("{} {index}", stem(&file.path)),
        "" => stem(&file.path),
        name => printable(name).into(),
    }
}

fn stem(path: &Path) -> String {
    let name = name_of(path.file_stem().map_or(path, Path::new));
    printable(&name).into()
}
