//! What `--input` names.

mod file;

pub(crate) use file::InputFile;
pub use file::read_input;
pub(crate) use mapc_replay::{Reading, TICKS, Tape, is_over, short_note};
