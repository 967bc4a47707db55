//! The player as a host drives it: made-up events and time, and no window.

#![allow(clippy::unwrap_used, clippy::panic)]

mod authors;
mod dungeons;
mod editing;
mod ghosts;
mod playing;
mod progress;
mod support;
