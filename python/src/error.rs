//! The package's exceptions.

use std::fmt::Display;

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

create_exception!(mapc, Error, PyValueError, "A level, a file or a run that cannot be used.");
create_exception!(mapc, CompileError, Error, "A source has errors, which `diagnostics` lists.");
create_exception!(mapc, InputError, Error, "A run or an action cannot be read.");

/// An [`Error`] with the words of one of the core's.
pub(crate) fn refusal(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// Checks that a count is from 1 to `most`.
pub(crate) fn check_count(name: &str, count: i64, most: usize) -> PyResult<usize> {
    if (1..=most as i64).contains(&count) {
        Ok(count as usize)
    } else {
        Err(PyValueError::new_err(format!("{name} must be from 1 to {most}, not {count}")))
    }
}
