//! The input files of all three games, libTAS movies, N's save file, and lines at a dungeon's prompt.

#![no_main]

#[allow(dead_code)]
#[path = "../../testing/tests/robust/exercise.rs"]
mod exercise;

use std::sync::LazyLock;

static MACHINES: LazyLock<Vec<mapc_vm::Machine>> = LazyLock::new(exercise::machines);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::input(bytes, &MACHINES));
