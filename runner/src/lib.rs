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
#[doc(hidden)]
pub use input::read_input;

/// Draws a machine as the window would, and gives the pixels as `0RGB`, row by row.
#[doc(hidden)]
pub fn draw(machine: &mapc_vm::Machine, width: u32, height: u32) -> Vec<u32> {
    let mut canvas = mapc_player::Canvas::new(width, height);
    mapc_player::Painter::new(machine.program()).draw(&mut canvas, machine);
    canvas.pixels().collect()
}
