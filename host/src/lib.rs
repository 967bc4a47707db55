//! What a program with a disk and a terminal needs: reading files, walking folders, the one guarded
//! way to write, the console, and threads.
//!
//! It knows no map format. Its caller tells it what a file is.

pub mod console;
pub mod files;
mod folders;
mod outputs;
pub mod saves;
mod table;
mod threads;

pub use files::Disk;
pub use folders::expand;
pub use outputs::{Guard, Output, Writes};
pub use table::{Column, Table};
pub use threads::{run_all, threads};
