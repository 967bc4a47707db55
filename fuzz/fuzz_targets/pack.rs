//! Decode, verify, list, decompile, play and draw, with the checksum repaired.

#![no_main]

#[allow(dead_code)]
#[path = "../../testing/tests/robust/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::pack(bytes));
