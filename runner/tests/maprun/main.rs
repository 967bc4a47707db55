//! Tests that need both the compiler and the machine, in one binary so that they link once.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod cave;
mod cli;
mod docs;
mod dungeon;
mod frozen;
mod limits;
mod looks;
mod machine;
mod nreality;
mod pages;
mod platform;
mod released;
mod robust;
mod solve;
mod support;
