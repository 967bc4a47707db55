//! What `FILE...` stands for: files, and the files in folders.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::console::{Failure, Result};

/// Images and saves, which lie beside levels without being any.
const PASSED_OVER: [&str; 11] =
    ["bmp", "gif", "jpeg", "jpg", "png", "svg", "tif", "tiff", "webp", "save", "sol"];

/// The paths, with each folder replaced by its files in natural order. A file that is faulty or no
/// level at all keeps its place, so that no pupil's work goes missing.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() && !crate::files::is_standard_stream(path) {
            files.extend(files_in(path)?);
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|error| Failure::unreadable(folder, error))?;
    let is_a = |path: &Path, kind: &str| {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind))
    };
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Windows hides the last two by an attribute, which a copy of the folder loses.
        let is_hidden = name.starts_with('.') || matches!(&*name, "Thumbs.db" | "desktop.ini");
        // Reading a pipe would wait for ever, but a link to nothing is a file that has gone missing.
        let is_file = path.is_file() || !path.exists();
        is_file && !is_hidden && !PASSED_OVER.iter().any(|kind| is_a(path, kind))
    });
    let sources = files.iter().filter(|path| !is_a(path, "bin"));
    let stems: HashSet<Box<OsStr>> =
        sources.filter_map(|path| Some(path.file_stem()?.into())).collect();
    files.retain(|path| {
        !is_a(path, "bin") || path.file_stem().is_none_or(|stem| !stems.contains(stem))
    });
    files.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    if files.is_empty() {
        Err(Failure::about(folder, "this folder holds no level"))
    } else {
        Ok(files)
    }
}
