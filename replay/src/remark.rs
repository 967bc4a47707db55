//! What there is to say about an input.

use crate::{TICKS, Tape};

/// A fault in an input, or something in it that is worth a warning.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Remark {
    /// A stable name, like those of the compiler's diagnostics.
    pub code: &'static str,
    /// The place and the cause.
    pub message: String,
}

/// An input that could be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Its ticks.
    pub tape: Tape,
    /// What was odd about it.
    pub warning: Option<Remark>,
}

impl Remark {
    /// A remark about a whole input.
    pub fn new(code: &'static str, message: impl Into<String>) -> Remark {
        Remark { code, message: message.into() }
    }

    pub(crate) fn limit(error: mapc_spec::Error) -> Remark {
        Remark::new("limit", error.to_string())
    }

    /// A fault at a byte of an input's text.
    pub(crate) fn at(text: &str, offset: usize, cause: &str) -> Remark {
        let before = &text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Remark::new("bad-input", format!("line {line}, column {column}: {cause}"))
    }
}

pub(crate) fn check_length(ticks: usize) -> Result<(), Remark> {
    TICKS.check(ticks).map_err(Remark::limit)
}
