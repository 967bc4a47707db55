//! The player as a host drives it: made-up events and time, and no window.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod authors;
mod dungeons;
mod editing;
mod ghosts;
mod looks;
mod pages;
mod playing;
mod progress;
mod support;
mod work;
