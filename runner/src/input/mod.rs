//! Runs on the disk: what `--input` reads, and what `--record` writes.

mod file;
mod recorder;

pub(crate) use file::{InputFile, may_be_records};
pub(crate) use recorder::Recorder;
