//! Why bytes were refused.

use crate::FORMAT_VERSION;
use crate::limits::Limit;

/// Why a pack or one of its levels cannot be used. Each reason prints as one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The magic number is wrong.
    #[error("this file is damaged, or no compiled level: it does not start with the magic number")]
    NotAPack,
    /// The file is of a format version that this release does not know.
    #[error(
        "this file is in format {0}, and this release reads formats up to {FORMAT_VERSION}; \
         if the file is not damaged, a later mapc made it, so upgrade"
    )]
    Version(u8),
    /// The checksum is wrong or missing.
    #[error("this file was cut short or altered: its checksum does not match; compile it again")]
    Checksum,
    /// The checksum holds, but the parts do not fit together.
    #[error("malformed container: {0}")]
    Container(String),
    /// There is no level of that index.
    #[error("there is no level {index}: levels count from 0, and the pack has {count}")]
    NoSuchLevel {
        /// The index asked for.
        index: usize,
        /// How many levels there are.
        count: usize,
    },
    /// The verifier refused the code.
    #[error("invalid code at instruction {offset}: {reason}")]
    Code {
        /// The instruction's place in the level's code, from 0.
        offset: usize,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// A limit of the format is exceeded.
    #[error("over the limit of {} {}", .0.max, .0.what)]
    Limit(Limit),
}

/// A refusal that does not know yet which instruction it is about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Invalid(&'static str),
    Limit(&'static Limit),
}

impl Fault {
    pub(crate) fn at(self, offset: usize) -> Error {
        match self {
            Fault::Invalid(reason) => Error::Code { offset, reason },
            Fault::Limit(limit) => Error::Limit(*limit),
        }
    }
}

pub(crate) fn ensure(holds: bool, reason: &'static str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Invalid(reason)) }
}

pub(crate) fn within(limit: &'static Limit, count: usize) -> Result<(), Fault> {
    if count <= limit.max { Ok(()) } else { Err(Fault::Limit(limit)) }
}
