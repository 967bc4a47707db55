//! The two commands.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// The `maprun` command, with no display, so that no test opens a window by accident.
pub(crate) fn maprun() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_maprun"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("XDG_RUNTIME_DIR");
    command
}

/// Where `mapc` or `maprun` is, built from the source as it stands.
pub(crate) fn program(name: &str) -> &'static Path {
    static MAPC: LazyLock<PathBuf> = LazyLock::new(build_mapc);
    if name == "mapc" { &MAPC } else { Path::new(env!("CARGO_BIN_EXE_maprun")) }
}

/// Cargo builds only a package's own programs for its tests, so a `mapc` that lies about may be old.
fn build_mapc() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--bin=mapc", "--message-format=json-render-diagnostics"]);
    let built = cargo.current_dir(mapc_testing::root()).stderr(Stdio::inherit()).output().unwrap();
    assert!(built.status.success(), "cargo could not build mapc");
    let mut messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    messages.find_map(|message| message.unwrap()["executable"].as_str().map(PathBuf::from)).unwrap()
}
