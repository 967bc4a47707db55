//! `maprun studio`: the page in which levels are made.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mapc::console::{self, Failure, Result, name_of, tell};
use mapc::outputs::{self, Writes};
use mapc::{Format, Options, Source};
use mapc_media::magic;
use mapc_player::fonts;

const EXAMPLES: &str = "\
Examples:
  maprun studio                   Open it in the browser
  maprun studio cave.emdl         With a copy of this level
  maprun studio class/            With a table of marks for these files
  maprun studio -o studio.html    Write it, to hand out or to put on a web site

The page is one file. It works from disk and offline, and makes no request to anywhere.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Studio {
    /// Files or folders for the studio to open with. It works on copies of them
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The page to write; - is standard output [default: open it in the browser]
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,
}

pub(crate) fn studio(args: &Studio) -> Result {
    let paths = console::expand(&args.files)?;
    let output = args.output.clone().map_or_else(own_place, Ok)?;
    let inputs: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
    outputs::check(&[("-o", &output)], &inputs, Writes::Page)?;

    let (studio, page) = (super::studio_template()?, super::page_template()?);
    let html = mapc_bundle::studio(studio, page, &fonts::all(), &with_images(&paths)?);
    console::write(&output, html.as_bytes())?;
    if args.output.is_none() {
        tell(format_args!("opening {}", output.display()));
        open::that_detached(&output).map_err(|error| {
            Failure::about(
                &output,
                format!("no browser could be started ({error}); open it in one"),
            )
        })?;
    }
    Ok(())
}

/// Always the same, because some browsers keep a page's drafts by its path.
fn own_place() -> Result<PathBuf> {
    let missing = || Failure::Usage("there is no data folder; name a file with `-o`".into());
    let folder = crate::play::home::data_folder().ok_or_else(missing)?;
    std::fs::create_dir_all(&folder).map_err(|error| Failure::unwritable(&folder, error))?;
    Ok(folder.join("studio.html"))
}

/// The name and the bytes of each file, and then of the images that their levels use.
fn with_images(paths: &[PathBuf]) -> Result<Vec<(String, Vec<u8>)>> {
    let (mut files, mut images, mut size) = (Vec::new(), BTreeMap::new(), 0);
    for path in paths {
        let source = Source::new(path, console::read(path)?);
        if magic::is_career(source.bytes()) {
            let why = "N's save file holds a password, so it is never put into a page; open it in \
                       the studio itself";
            return Err(Failure::about(path, why));
        }
        size += source.bytes().len();
        mapc_media::FILE_BYTES.check(size).map_err(|error| {
            Failure::about(path, format!("with the files before it, it is too much: {error}"))
        })?;
        files.push((name_of(path.file_name().map_or(path, Path::new)), source.bytes().to_vec()));
        if source.format() == Ok(Format::Nreality) {
            let build = mapc::compile(&[source], &Options::default());
            let programs = (0..build.levels.len()).filter_map(|index| build.level(index).ok());
            images.extend(programs.flat_map(|program| mapc::decompile(&program).images));
        }
    }
    files.extend(images.into_iter().map(|(name, image)| (name, image.to_vec())));
    Ok(files)
}
