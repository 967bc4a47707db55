//! What there is to say about an input.

use mapc_vm::{Machine, Outcome};

use crate::{TICKS, Tape, next_outcome};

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
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// Its ticks.
    pub tape: Tape,
    /// What was odd about it.
    pub warning: Option<Remark>,
    /// What is worth saying only if the run ends undecided.
    pub(crate) if_undecided: Option<Remark>,
}

impl Reading {
    /// A tape, with any warning about it.
    pub fn new(tape: Tape, warning: Option<Remark>) -> Reading {
        Reading { tape, warning, if_undecided: None }
    }

    /// What there is to say of the way a demo ends, given the machine that has played all of it.
    pub fn closing_note(&self, end: &Machine) -> Option<Remark> {
        let (ticks, length) = (end.ticks() as usize, self.tape.len());
        if !matches!(self.tape, Tape::Keys(_)) || length == 0 {
            return None;
        }
        match (end.outcome(), next_outcome(end)) {
            (Outcome::Timeout, _) if ticks < length => {
                let message = "time runs out before this demo ends; if it is from N's editor, which \
                               has no clock, play it with `--no-clock`";
                Some(Remark::new("demo-clock", message))
            }
            (_, Some(next)) if ticks == length => {
                let verb = if next == Outcome::Won { "won" } else { "lost" };
                let message = format!(
                    "the run is {verb} one tick after this demo ends; raise its count by 1"
                );
                Some(Remark::new("demo-short", message))
            }
            (Outcome::Running, _) => self.if_undecided.clone(),
            _ => None,
        }
    }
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
