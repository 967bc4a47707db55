//! Plays, replays, draws and solves mapc levels.
//!
//! This crate is the `maprun` command. To play levels from a program of your own, use `mapc-vm`.

mod batch;
mod canvas;
mod cli;
mod games;
mod headless;
mod improve;
mod input;
mod keyboard;
mod level_file;
mod pages;
mod picture;
mod run;
mod solve;
mod window;

pub use cli::main;
#[doc(hidden)]
pub use input::read_input;
use mapc_replay as result;
#[doc(hidden)]
pub use picture::draw;
