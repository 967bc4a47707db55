//! Runs written down: each game's input files, and how a run stands.
//!
//! A [`RunFile`] is read from bytes, and gives the [`Tape`] for a level, which a machine plays.
//! [`describe`] and [`write_json`] tell the result. `examples/check.rs` does all three.

mod career;
mod demo;
mod file;
mod movie;
mod number;
mod remark;
mod result;
mod tape;
mod text;

use mapc_spec::limits::Limit;

pub use career::Career;
pub use file::RunFile;
pub use movie::Movie;
pub use number::level_number;
pub use remark::{Reading, Remark};
pub use result::{Extras, closing_note, describe, frames, next_outcome, seconds, write_json};
pub use tape::{Tape, is_over, play};

/// The length of an input: more than five days of N.
pub const TICKS: Limit = Limit { max: 20_000_000, what: "ticks of input" };
