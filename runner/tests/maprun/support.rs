//! What tests of all three games need.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use mapc::{Build, Options, Source};
use mapc_spec::{Pack, Program};
use proptest::test_runner::{Config, RngSeed};

/// The top of the checkout.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file or folder of the corpus of real levels, which is not ours to ship. Without the corpus the
/// test says that it is skipped, or fails if `MAPC_REQUIRE_CORPUS` is set.
pub(crate) fn corpus(part: &str) -> Option<PathBuf> {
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
pub(crate) fn table(path: &Path) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}

/// Compiles, whatever comes of it.
pub(crate) fn build(source: Source, optimise: bool) -> Build {
    let mut options = Options::default();
    options.optimise = optimise;
    mapc::compile(&[source], &options)
}

/// Compiles a file that must have no error.
#[track_caller]
pub(crate) fn build_file(path: &Path) -> Build {
    checked(build(Source::new(path, std::fs::read(path).unwrap()), true))
}

/// The first level of a source that must have no error.
#[track_caller]
pub(crate) fn compile(text: &str) -> Program {
    compile_with(text, true)
}

/// The same, optimised or at `-O0`.
#[track_caller]
pub(crate) fn compile_with(text: &str, optimise: bool) -> Program {
    checked(build(Source::new("test", text), optimise)).level(0).unwrap()
}

#[track_caller]
fn checked(build: Build) -> Build {
    assert_eq!(build.errors, 0, "{:#?}", build.diagnostics);
    build
}

/// The `.bin` of one level.
pub(crate) fn bytes(program: &Program) -> Vec<u8> {
    let mut pack = Pack::default();
    pack.push(program.code()).unwrap();
    pack.encode().unwrap()
}

/// Asserts that an optimised level's decompiled source, images and all, compiles to the same bytes.
#[track_caller]
pub(crate) fn assert_decompiles(program: &Program) {
    let decompiled = mapc::decompile(program);
    let folder = tempfile::tempdir().unwrap();
    for (name, image) in &decompiled.images {
        std::fs::write(folder.path().join(name), image).unwrap();
    }
    let source = Source::new(folder.path().join("decompiled"), decompiled.text.as_str());
    let again = checked(build(source, true)).level(0).unwrap();
    assert_eq!(mapc::disassemble(&again), mapc::disassemble(program), "from {}", decompiled.text);
    assert_eq!(bytes(&again), bytes(program));
}

/// Property tests are seeded, so that a failure repeats.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The `maprun` command, with no display, so that no test opens a window by accident.
pub(crate) fn maprun() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_maprun"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR");
    command
}
