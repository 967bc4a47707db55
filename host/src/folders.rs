//! What `FILE...` stands for: files, and the files in folders and their inner folders.

use std::path::{Path, PathBuf};

use mapc_media::{is_hidden, is_passed_over};
use walkdir::{DirEntry, WalkDir};

use crate::files::is_folder;

/// The paths, with each folder replaced by its files in natural order. What cannot be read keeps its
/// place, so that no pupil's work goes missing.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files_of = |path: &PathBuf| match is_folder(path) {
        true => files_in(path),
        false => vec![path.clone()],
    };
    paths.iter().flat_map(files_of).collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_wanted = |path: &Path| match path.is_dir() {
        true => path == folder || !is_hidden(&name(path)),
        false => !is_passed_over(&name(path)),
    };
    let naturally = |a: &DirEntry, b: &DirEntry| {
        let [a, b] = [a, b].map(|entry| entry.file_name().to_string_lossy());
        natord::compare_ignore_case(&a, &b).then(a.cmp(&b))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by(naturally).into_iter();
    let file = |entry: walkdir::Result<DirEntry>| match entry {
        // Reading a pipe would wait for ever.
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        // The files of a folder that links to itself are listed already.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => error.path().filter(|path| is_wanted(path)).map(Path::to_owned),
    };
    walk.filter_entry(|entry| is_wanted(entry.path())).filter_map(file).collect()
}
