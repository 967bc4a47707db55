//! A deterministic machine that plays a verified level, one tick at a time.
//!
//! The same program and inputs give the same state, bit for bit, on every platform. A tick
//! allocates nothing and does no I/O, and a [`Machine`] is cheap to clone, so a search can fork it.

pub mod cave;
pub mod dungeon;
mod interpreter;
mod machine;
pub mod platform;

pub use machine::{Input, Machine, Outcome, View};
pub use mapc_spec::{Error, Pack, Program, Rules};
