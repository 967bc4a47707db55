//! The player as a host drives it: made-up events and time, and no window.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod aims;
mod authors;
mod dungeons;
mod editing;
mod episodes;
mod films;
mod ghosts;
mod looks;
mod menus;
mod pages;
mod playing;
mod progress;
mod support;
mod work;
