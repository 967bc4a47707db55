//! Which of the files that come together, as in a folder, are levels and which are their runs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mapc_media::{FileKind, extension, is_named_as_run};

use crate::source::{Format, Source};

/// Files by what they are for, each in the order given.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Sorted {
    /// The files of levels. A file that is faulty, or nothing that we know, keeps its place among
    /// them, so that no pupil's work goes missing.
    pub levels: Vec<Source>,
    /// The runs that lie among them.
    pub runs: Vec<Source>,
}

/// Sorts some files. Those that were only found, and that the user has not named, are passed over if
/// they are saves or pictures, or have been made from a source beside them.
pub fn sort(files: Vec<Source>, is_named: impl Fn(&Path) -> bool) -> Sorted {
    use FileKind::*;
    let kinds: Vec<FileKind> = files.iter().map(|file| file.kind()).collect();
    let stems = |wanted: &[FileKind]| -> HashSet<PathBuf> {
        let those = files.iter().zip(&kinds).filter(|(_, kind)| wanted.contains(kind));
        those.map(|(file, _)| file.path().with_extension("")).collect()
    };
    let (sources, levels) = (stems(&[Source]), stems(&[Source, Wins, Pack, Page, Link]));
    let has_n_levels = files.iter().zip(&kinds).any(|(file, &kind)| {
        matches!(kind, Pack | Page | Link)
            || (kind == Source && file.format() == Ok(Format::Nreality))
    });

    let mut sorted = Sorted::default();
    for (file, kind) in files.into_iter().zip(kinds) {
        let (stem, extension) = (file.path().with_extension(""), extension(file.path()));
        let is_derived =
            (kind == Page || (extension == "bin" && kind != Source)) && sources.contains(&stem);
        let is_spare = is_derived || matches!(kind, Career | SavedGame | Picture | Video);
        let is_run = match kind {
            Demo | RunLines | Career => true,
            Wins => has_n_levels && !is_named(file.path()),
            Movie => extension == "ltm",
            Moves => extension == "input" || levels.contains(&stem),
            Empty | Other => is_named_as_run(file.path()),
            _ => false,
        };
        if !is_spare || is_named(file.path()) {
            (if is_run { &mut sorted.runs } else { &mut sorted.levels }).push(file);
        }
    }
    // With no level to belong to, they were given by mistake, and the compiler says what they are.
    if sorted.levels.is_empty() {
        std::mem::swap(&mut sorted.levels, &mut sorted.runs);
    }
    sorted
}
