//! `maprun export`: a page that plays a level, a run or a whole pack.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::sync::Arc;

use mapc::Source;
use mapc_collection::{Choice, Collection, Runs};
use mapc_host::Writes;
use mapc_host::console::{Failure, Result, folder, tell};
use mapc_media::page::{Contents, Ghost};
use mapc_media::{name_of, printable};
use mapc_replay::Objective;

use crate::files::{self, Reader};

const CHOICE: Choice = Choice::InPlace(Objective::Score);

const EXAMPLES: &str = "\
Examples:
  maprun export cave.emdl -o cave.html                  A level to play
  maprun export cave.emdl --input win.txt -o win.html   A run to watch
  maprun export levels/ -o levels.html                  A gallery that can be searched
  maprun export levels.txt --ghost runs/ -o race.html   Each level with its ghost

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
    /// Only the five N levels whose names start EE-0 to EE-4
    #[arg(long, value_name = "EE", conflicts_with_all = ["level", "input"])]
    episode: Option<u32>,
    /// A run, which the page then plays on its level; of several files or a folder, the best
    #[arg(long, value_name = "RUN")]
    input: Vec<PathBuf>,
    /// A run to race against; from a file or folder of many, each level takes its own. May be repeated
    #[arg(long, value_name = "RUN")]
    ghost: Vec<PathBuf>,
    /// The page's title [default: the name of the level, or of the files]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The folder that holds the levels' images [default: each source's folder]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    assets: Option<PathBuf>,
    /// The page to write; - is standard output
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
}

pub(crate) fn export(args: &Export) -> Result {
    files::check_one_stream(args.files.iter().chain(&args.input).chain(&args.ghost))?;
    let levels =
        &Reader { assets: args.assets.clone(), optimise: true, jobs: None }.levels(&args.files)?;
    let input = files::runs(&args.input)?;
    let rivals = args.ghost.chunks(1).map(files::runs).collect::<Result<Vec<_>>>()?;
    let given = input.iter().chain(rivals.iter().flatten());
    let output = files::guard(levels, given).claim("-o", &args.output, Writes::Page)?;
    files::report(levels)?;

    let read_input = |levels| (!args.input.is_empty()).then(|| Runs::read(levels, &input, None));
    let only = match (&args.level, read_input(levels)) {
        (Some(wanted), _) => Some(files::choose(levels, wanted)?),
        (None, Some(runs)) => Some(runs.level(levels).map_err(files::failure)?),
        (None, None) => (levels.len() == 1).then_some(0),
    };
    let shown = only.map(|level| vec![level]).or(files::chosen(levels, None, args.episode)?);
    let shown = shown.unwrap_or_else(|| (0..levels.len()).collect());
    // The run that the page plays outranks its ghosts.
    let deciding = if input.is_empty() { &rivals[..] } else { std::slice::from_ref(&input) };
    let levels = &for_sharing(levels, &shown, deciding.iter());
    let (pack, listings) =
        levels.to_gallery(&shown).map_err(|error| Failure::unwritable(&args.output, error))?;
    let title = args.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or_else(|| {
        only.map_or_else(|| levels.title(), |level| levels.names(level).shown().into())
    });
    // A page of one faulty level would be of no use.
    only.map(|level| files::machine(levels, level)).transpose()?;
    let input =
        only.zip(read_input(levels)).map(|(level, runs)| text(levels, level, &runs)).transpose()?;
    let level = only.map(|_| 0);
    let mut contents = Contents { title, listings, level, input, ..Contents::default() };
    for files in &rivals {
        contents.ghosts.extend(ghosts(levels, &shown, &Runs::read(levels, files, None))?);
    }
    super::write(&pack, contents, output)
}

/// The levels without their saved games, but for those that a `given` run starts from.
fn for_sharing<'a>(
    levels: &Collection,
    shown: &[usize],
    given: impl Iterator<Item = &'a Vec<Source>>,
) -> Collection {
    let given: Vec<_> =
        given.map(|files| LazyCell::new(|| Runs::read(levels, files, None))).collect();
    let shared = levels.for_sharing(|level| {
        let is_meant = |runs: &Runs| {
            shown == [level]
                || runs.has_own(levels, level)
                || runs.level(levels).ok() == Some(level)
        };
        let text = |runs: &Runs| runs.chosen(levels, level, CHOICE).ok()?.text(levels, level).ok();
        given.iter().filter(|runs| is_meant(runs)).filter_map(|runs| text(runs)).collect()
    });
    for &level in shown {
        if levels.has_saved_game(level) && Arc::ptr_eq(levels.file(level).0, shared.file(level).0) {
            let name = name_of(levels.file(level).0.path());
            tell(format_args!("note: {name} starts from its saved game, as the run for it does"));
        }
    }
    shared
}

/// The ghosts that one `--ghost` gives, for the only level of the page or else for each that has one.
/// It fails if there is none.
fn ghosts(levels: &Collection, shown: &[usize], runs: &Runs) -> Result<Vec<Ghost>> {
    let mut owners = Vec::from_iter(shown.iter().copied().enumerate());
    owners.retain(|&(_, level)| shown.len() == 1 || runs.has_own(levels, level));
    if owners.is_empty() {
        let level = runs.level(levels).map_err(files::failure)?;
        let place = shown.iter().position(|&shown| shown == level);
        owners.push((place.ok_or_else(|| files::failure(runs.none_for(levels, shown[0])))?, level));
    }
    let ghost = |(place, level)| {
        let run = runs.chosen(levels, level, CHOICE).map_err(files::failure)?;
        // The folders that lead to the file are no business of the page's readers.
        let name = run.file.file_name().unwrap_or_default().to_string_lossy();
        let (name, input) = (printable(&name).into(), text(levels, level, runs)?);
        Ok(Ghost { level: place, name, input })
    };
    owners.into_iter().map(ghost).collect()
}

/// The level's run as plain text, so that the page need not read movies or collections.
fn text(levels: &Collection, level: usize, runs: &Runs) -> Result<String> {
    let mut machine = files::machine(levels, level)?;
    let reading = runs.read_chosen(levels, level, &machine, CHOICE).map_err(files::failure)?;
    reading.warning.iter().for_each(files::warn);
    reading.tape.play(&mut machine);
    Ok(reading.tape.text(&machine))
}
