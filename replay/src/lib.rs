//! Runs written down: each game's input files, and how a run stands.

mod demo;
mod level;
mod remark;
mod result;
mod tape;
mod text;

use mapc_spec::limits::Limit;

pub use demo::short_note;
pub use level::is_same_level;
pub use remark::{Reading, Remark};
pub use result::{describe, frames, seconds, write_json};
pub use tape::{Tape, is_over};

/// The length of an input: more than five days of N.
pub const TICKS: Limit = Limit { max: 20_000_000, what: "ticks of input" };
