//! `maprun studio`: the page in which levels are made.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapc::FileKind;
use mapc_collection::{Collection, Run};
use mapc_host::Writes;
use mapc_host::console::{Failure, Result, tell};
use mapc_media::name_of;
use mapc_player::Fonts;

use super::browser;
use crate::files::{self, Reader};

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
    let levels = match &args.files[..] {
        [] => Collection::default(),
        paths => Reader::default().levels(paths)?,
    };
    let output = args.output.clone().map_or_else(browser::studio_path, Ok)?;
    let mut file =
        files::guard(&levels, levels.run_files().iter()).claim("-o", &output, Writes::Page)?;

    let (studio, page) = (super::studio_template()?, super::page_template()?);
    let embedded = embedded(&levels, &args.files)?;
    let studio = mapc_bundle::studio(studio, page, &Fonts::default().all(), &embedded);
    if args.output.is_some() {
        return file.write(studio.as_bytes());
    }
    // The usual page has only copies of the files that it was last opened with.
    let lock = file.lock()?;
    file.replace(studio.as_bytes(), FileKind::of_binary(file.held()) != Some(FileKind::Studio))?;
    drop(lock);
    browser::open(&output)
}

/// The name and the bytes of each file, and then of the images that their levels use. The page may be
/// handed out, so a file that is no level and no run goes in by its name alone, which keeps its row.
fn embedded(levels: &Collection, named: &[PathBuf]) -> Result<Vec<(String, Vec<u8>)>> {
    use FileKind::{Link, Pack, Page, Picture, Source, Wins};
    let (mut files, mut size, folder) = (Vec::new(), 0, levels.folder());
    let runs = run_files(levels, named);
    for source in levels.files().iter().map(|file| &file.source).chain(levels.run_files()) {
        let path = source.path();
        let fault = source.format().err().map_or("", |fault| &fault.message);
        if source.kind() == FileKind::Career {
            let why = "N's save file holds a password, so it is never put into a page; open it in \
                       the studio itself";
            return Err(Failure::about(path, why));
        } else if !source.is_read() && named.iter().any(|named| named == path) {
            return Err(Failure::about(path, fault));
        }
        let is_level = matches!(source.kind(), Source | Wins | Pack | Page | Link | Picture);
        let bytes = if is_level || runs.contains(path) { source.bytes() } else { &[] };
        if bytes.is_empty() && source.kind() != FileKind::Empty {
            let why = "it is no level, and no run of these levels";
            tell(format_args!("note: only the name of {} is in the page: {why}", name_of(path)));
        }
        size += bytes.len();
        mapc_media::FILE_BYTES.check(size).map_err(|error| {
            Failure::about(path, format!("with the files before it, it is too much: {error}"))
        })?;
        files.push((name_of(path.strip_prefix(&folder).unwrap_or(path)), bytes.to_vec()));
    }
    let programs = (0..levels.len()).filter_map(|level| levels.program(level).ok());
    let images: BTreeMap<_, _> =
        programs.flat_map(|program| mapc::decompile(&program).images).collect();
    files.extend(images.into_iter().map(|(name, image)| (name, image.to_vec())));
    Ok(files)
}

/// The files that have a run of a level. A file that was only found must say which level that is.
fn run_files(levels: &Collection, named: &[PathBuf]) -> HashSet<Arc<Path>> {
    let is_named = |run: &Run| named.iter().any(|named| **named == *run.file);
    let is_run = |run: &Run| match run.owner.level() {
        Some(level) if levels.identity(level).is_some() => run.can_be_read(levels, level),
        // Its level is faulty, and may be mended in the studio.
        Some(_) => run.has_shape(),
        None => is_named(run) && (run.has_shape() || run.can_be_read(levels, 0)),
    };
    let mut files = HashSet::new();
    for run in levels.own_runs() {
        if !files.contains(&run.file) && is_run(&run) {
            files.insert(run.file);
        }
    }
    files
}
