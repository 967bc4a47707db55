//! Reading the files that the command line names.

use std::path::{Path, PathBuf};

use mapc::{Job, LevelFile, Opener, Options, Source};
use mapc_host::console::{Failure, Result, print_report};
use mapc_host::{Disk, Guard, files};

/// The files of levels that the paths stand for. The runs among them are left out.
pub(crate) fn read(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let is_named = |path: &Path| paths.iter().any(|named| named == path);
    let read = |path: PathBuf| match files::read(&path) {
        // A mistyped name stops everything, but one bad file in a folder does not.
        Err(error) if error.kind() != std::io::ErrorKind::FileTooLarge && is_named(&path) => {
            Err(Failure::unreadable(&path, error))
        }
        bytes => Ok(Source::read(path, bytes)),
    };
    let files = mapc_host::expand(paths).into_iter().map(read).collect::<Result<_>>()?;
    let levels = mapc::sort(files, is_named).levels;
    if levels.is_empty() { Err(Failure::no_level(paths)) } else { Ok(levels) }
}

/// Opens sources, packs and pages, and prints the errors in them.
pub(crate) fn open(sources: Vec<Source>) -> Vec<LevelFile> {
    let opener = Opener::new(Options::default(), &Disk, &run_all);
    let files: Vec<_> = sources.into_iter().map(|source| opener.open(source)).collect();
    let faulty = files.iter().filter(|file| file.build.errors > 0);
    faulty.for_each(|file| print_report(|colour| file.report(colour)));
    files
}

pub(crate) fn run_all(jobs: &mut [Job]) {
    mapc_host::run_all(mapc_host::threads(None), jobs)
}

/// The guard for the outputs of a command that reads `inputs`.
pub(crate) fn guard(inputs: &[Source]) -> Guard {
    Guard::new(inputs.iter().map(Source::path), mapc::kind_of)
}
