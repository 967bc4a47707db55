//! A deterministic machine that plays a verified level, one tick at a time.
//!
//! The same program and inputs give the same state, bit for bit, on every platform. A tick
//! allocates nothing and does no I/O, and a [`Machine`] is cheap to clone, so a search can fork it.

pub mod cave;
pub mod dungeon;
mod event;
mod interpreter;
mod key;
mod machine;
pub mod platform;
mod size;

pub use event::{Event, EventKind};
pub use machine::{Input, Machine, Outcome, View};
/// The format, with every type that a [`Program`] mentions. An embedder needs no other crate.
pub use mapc_spec as spec;
pub use mapc_spec::{Entity, Error, Kind, Pack, Program, Property, Rules, Scene};
