//! Runs written down: each game's input files, how a run stands, and the book of a player's best.
//!
//! A [`RunFile`] is read from bytes, and gives the [`Tape`] for a level, which a machine plays.
//! [`describe`] and [`write_json`] tell the result. `examples/check.rs` does all three.

mod book;
mod career;
mod demo;
mod file;
mod movie;
mod remark;
mod result;
mod tape;
mod text;
mod win;

use mapc_spec::limits::Limit;

pub use book::{
    Added, Beaten, Bests, Book, Draft, EpisodeRecord, EpisodeRun, OpenGame, Place, Record, Storage,
    Tally, Work,
};
pub use career::Career;
pub use file::RunFile;
pub use movie::{Movie, Splice};
pub use remark::{Reading, Remark};
pub use result::{Extras, describe, frames, measure, next_outcome, seconds, write_json};
pub use tape::{Tape, is_over, play};
pub use win::{Objective, Win};

/// The length of an input: more than five days of N.
pub const TICKS: Limit = Limit { max: 20_000_000, what: "ticks of input" };
