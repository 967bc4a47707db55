//! The rules of the three games, and what a machine promises.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod campaign;
mod cave;
mod dungeon;
mod machine;
mod nreality;
mod platform;
