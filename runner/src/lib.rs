//! Plays, replays, draws and solves mapc levels.
//!
//! This crate is the `maprun` command. To play levels from a program of your own, use `mapc-vm`.

mod batch;
mod cli;
mod display;
mod fonts;
mod improve;
mod input;
mod level_file;
mod pages;
mod play;
mod saves;
mod solve;
mod terminal;

pub use cli::main;
