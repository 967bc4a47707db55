//! Reading the levels and the runs that the command line names.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use mapc::{Build, Job, LevelFile, Opener, Options, Source};
use mapc_collection::{Collection, Runs};
use mapc_host::console::{Failure, Result, print_report, tell};
use mapc_host::{Disk, Guard, expand, files};
use mapc_media::{counted, name_of};
use mapc_replay::Remark;
use mapc_vm::Machine;

const REMARKS_SHOWN: usize = 3;

/// How sources are compiled. The default suits levels that are only played.
#[derive(Clone, Default)]
pub(crate) struct Reader {
    pub(crate) assets: Option<PathBuf>,
    /// Whether the levels are to be written out, and so should be small.
    pub(crate) optimise: bool,
    pub(crate) jobs: Option<NonZeroUsize>,
}

impl Reader {
    /// The levels of files and folders. A file that is faulty or cannot be read is no failure yet.
    pub(crate) fn levels(&self, paths: &[PathBuf]) -> Result<Collection> {
        let files = expand(paths).into_iter().map(read).collect();
        let is_named = |path: &Path| paths.iter().any(|named| named == path);
        let collection = self.with_opener(|opener| Collection::open(files, is_named, opener));
        if collection.is_empty() { Err(Failure::no_level(paths)) } else { Ok(collection) }
    }

    /// Lends the compiler the disk and threads.
    pub(crate) fn with_opener<T>(&self, open: impl FnOnce(&Opener) -> T) -> T {
        let mut options = Options::default();
        (options.assets, options.optimise) = (self.assets.clone(), self.optimise);
        let run_all = |jobs: &mut [Job]| mapc_host::run_all(mapc_host::threads(self.jobs), jobs);
        open(&Opener::new(options, &Disk, &run_all))
    }
}

/// Reads a file, or standard input for `-`.
pub(crate) fn read(path: PathBuf) -> Source {
    let bytes = files::read(&path);
    Source::read(path, bytes)
}

/// The files of runs that files and folders stand for. A mistyped name is a failure.
pub(crate) fn runs(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut runs = Vec::new();
    for path in paths {
        if files::is_folder(path) {
            let found = expand(std::slice::from_ref(path)).into_iter().map(read);
            runs.extend(Runs::among(found.collect()));
        } else {
            runs.push(Source::new(path, mapc_host::console::read(path)?));
        }
    }
    Ok(runs)
}

/// Fails if more than one of the paths is `-`.
pub(crate) fn check_one_stream<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result {
    match paths.filter(|path| files::is_standard_stream(path)).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::Usage("two files cannot both be standard input".into())),
    }
}

/// The guard for the outputs of a command that reads these levels, their images and these runs.
pub(crate) fn guard<'a>(levels: &'a Collection, runs: impl Iterator<Item = &'a Source>) -> Guard {
    let sources = levels.files().iter().map(|file| &file.source).chain(runs).map(Source::path);
    let images = levels.files().iter().flat_map(|file| &file.build.images).map(PathBuf::as_path);
    Guard::new(sources.chain(images), mapc::kind_of)
}

/// Prints the compiler's diagnostics, and fails if they leave no level to play.
pub(crate) fn report(levels: &Collection) -> Result {
    let playable = levels.files().iter().filter(|file| report_file(file).is_ok());
    if playable.count() > 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// The same for one file.
pub(crate) fn report_file(file: &LevelFile) -> Result {
    let Build { errors, warnings, notes, ref levels, ref pack, .. } = file.build;
    // Whoever plays one level of a collection does not want the remarks on all the others.
    if errors == 0 && levels.len() > 1 && warnings + notes > REMARKS_SHOWN {
        let (warnings, notes) = (counted(warnings, "warning"), counted(notes, "note"));
        tell(format_args!(
            "{}: {warnings} and {notes}, which `mapc check` shows",
            name_of(file.path())
        ));
    } else {
        print_report(|colour| file.report(colour));
    }
    if pack.is_empty() { Err(Failure::Reported) } else { Ok(()) }
}

/// The level that `--level` means.
pub(crate) fn choose(levels: &Collection, wanted: &str) -> Result<usize> {
    levels.choose(wanted).map_err(|error| match levels.files() {
        [only] => Failure::about(only.path(), error),
        _ => Failure::Input(error.to_string()),
    })
}

/// The levels that `--level` or `--episode` names, if either is given.
pub(crate) fn chosen(
    levels: &Collection,
    level: Option<&str>,
    episode: Option<u32>,
) -> Result<Option<Vec<usize>>> {
    match level {
        Some(wanted) => Ok(Some(vec![choose(levels, wanted)?])),
        None => episode.map(|it| levels.episode(it).map_err(Failure::Input)).transpose(),
    }
}

/// A machine at a level's start.
pub(crate) fn machine(levels: &Collection, level: usize) -> Result<Machine> {
    levels.machine(level).map_err(|error| Failure::about(levels.file(level).0.path(), error))
}

pub(crate) fn failure(fault: Remark) -> Failure {
    Failure::Coded(fault.code, fault.message)
}

pub(crate) fn warn(warning: &Remark) {
    tell(format_args!("warning[{}]: {warning}", warning.code));
}
