//! What the tests of every crate share: the corpus, short ways to compile and play a level, and
//! random levels.

// A helper that cannot do its job should fail the test, as the test's own code would.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod building;
pub mod cave;
pub mod dungeon;
pub mod platform;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use mapc_replay::Tape;
use mapc_vm::{Input, Machine};
use proptest::test_runner::{Config, RngSeed};

pub use building::*;

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file or folder of the corpus of real levels, which is not ours to ship. Without the corpus the
/// test says that it is skipped, or fails if `MAPC_REQUIRE_CORPUS` is set.
pub fn corpus(part: &str) -> Option<PathBuf> {
    let folder = root().join("../shared/corpus");
    if folder.is_dir() {
        return Some(folder.join(part));
    }
    assert!(std::env::var_os("MAPC_REQUIRE_CORPUS").is_none(), "no corpus at {}", folder.display());
    // Not `eprintln!`, which the harness hides when a test passes.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let line = format!("skipped {test}: no corpus at ../shared/corpus\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    None
}

/// The rows of a tab-separated file, by the names in its header.
pub fn table(path: &Path) -> Vec<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}

/// Property tests are seeded, so that a failure repeats.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The folder of files that a release wrote in this version of the format.
pub fn frozen(version: u8) -> PathBuf {
    root().join(format!("runner/tests/frozen/format-{version}"))
}

/// The ticks of an input file's text, for the level that a fresh `machine` plays.
#[track_caller]
pub fn inputs(text: &str, machine: &Machine) -> Vec<Input> {
    Tape::parse(text, machine, None).unwrap().tape.inputs(machine)
}
