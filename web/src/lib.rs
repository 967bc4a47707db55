//! The browser host: a thin binding of the core crates to JavaScript.
//!
//! Levels cross as the bytes of a pack, runs as the text of an input file, and the rest as JSON.
//! The feature `studio` adds the compiler and the solver, which an exported page does without.

// What is exported is reached from JavaScript, not from other crates.
#![allow(unreachable_pub)]

mod game;
mod library;
#[cfg(feature = "studio")]
mod services;
mod shown;
mod storage;
#[cfg(feature = "studio")]
mod studio;
mod surface;
#[cfg(all(test, feature = "studio"))]
mod types;

use mapc_replay::Tape;
use mapc_vm::Machine;
use wasm_bindgen::prelude::*;

/// What is thrown in JavaScript, as an `Error`.
type Result<T = ()> = std::result::Result<T, JsError>;

/// For the crates whose errors are plain messages.
fn thrown(message: String) -> JsError {
    JsError::new(&message)
}

fn tape_of(input: &str, fresh: &Machine) -> Result<Tape> {
    Ok(Tape::parse(input, fresh, None)?.tape)
}
