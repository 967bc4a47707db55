//! All three parsers, and everything after them.

#![no_main]

#[allow(dead_code)]
#[path = "../../testing/tests/robust/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::source(bytes));
