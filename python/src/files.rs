//! Reading the files and the folders that Python names.

use std::path::{Path, PathBuf};

use mapc::Source;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::error::refusal;
use crate::interrupt::abandonable;

/// The file at a path, or the files in a folder. One that is named and cannot be read raises the OSError
/// that `open` would.
pub(crate) fn read(py: Python, path: &Path) -> PyResult<Vec<Source>> {
    // With a folder in front, `-` is a file like any other, and not standard input.
    let named = if path == Path::new("-") { PathBuf::from("./-") } else { path.into() };
    let read = move || {
        let read = |file: PathBuf| match mapc_host::files::read(&file) {
            Err(error) if file == named => Err(error),
            bytes => Ok(Source::read(file, bytes)),
        };
        mapc_host::expand(std::slice::from_ref(&named))
            .into_iter()
            .map(read)
            .collect::<Result<_, _>>()
    };
    abandonable(py, read)?.map_err(|error| match error.raw_os_error() {
        Some(number) => {
            PyOSError::new_err((number, error.kind().to_string(), path.as_os_str().to_owned()))
        }
        None => refusal(error),
    })
}
