//! Tests of the `maprun` command, in one binary so that they link once.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod cli;
mod docs;
mod dungeon;
mod frozen;
mod generate;
mod limits;
mod pages;
mod released;
mod solve;
mod support;
