//! Writes a platform level as a userlevels file of one record.

mod level;
mod object;
mod wiring;
mod writer;

pub(super) use level::{append, decompile, with_demo};
