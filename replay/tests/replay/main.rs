//! Runs, read and written.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod limits;
