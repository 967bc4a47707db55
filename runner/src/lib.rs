//! Plays, replays, draws and solves mapc levels.
//!
//! This crate is the `maprun` command. To play levels from a program of your own, use `mapc-vm`.

mod batch;
mod cli;
mod display;
mod files;
mod fonts;
mod generate;
mod pages;
mod play;
mod report;
mod run_file;
mod saves;
mod search;
mod signals;
mod terminal;

pub use cli::main;
