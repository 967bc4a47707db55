//! The limits as a user meets them. Those of the format are tested in `spec`, and that of images in the compiler.

use std::fs::File;

use mapc::Source;
use mapc::files::{self, FILE_BYTES};
use mapc_spec::limits::ENTITIES;
use mapc_vm::Machine;

use crate::support::{build, compile, maprun};

#[test]
fn bytes_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge");
    let file = File::create(&path).unwrap();
    file.set_len(FILE_BYTES.max as u64).unwrap();
    assert_eq!(files::read(&path).unwrap().len(), FILE_BYTES.max);
    file.set_len(FILE_BYTES.max as u64 + 1).unwrap();
    let refused = maprun().arg(&path).arg("--headless").assert().code(1);
    let reason = String::from_utf8_lossy(&refused.get_output().stderr);
    assert!(reason.contains("over the limit of 134217728 bytes in a file"), "{reason}");
}

#[test]
fn entities_in_a_level() {
    let level =
        |count: usize| format!("{}|5^36,564{}", "0".repeat(713), "!0^36,564".repeat(count - 1));
    let mut machine = Machine::new(&compile(&level(ENTITIES.max)));
    machine.tick(mapc_vm::Input::None);
    assert_eq!(machine.score(), 3600 + 80 - 1);
    let refused = build(Source::new("crowd", level(ENTITIES.max + 1)), true);
    let is_named = |message: &str| message.contains("100000 entities in a level");
    assert!(refused.diagnostics.iter().any(|said| said.code == "limit" && is_named(&said.message)));
}

#[test]
fn ticks_of_input() {
    let machine = Machine::new(&compile(&format!("{}|5^36,564", "0".repeat(713))));
    let read = |count: usize| {
        maprun::read_input(&format!("{count}:0"), &machine).map(|inputs| inputs.len())
    };
    // A demo lasts one tick more than it records, but never more than the limit.
    assert_eq!(read(19_999_999), Ok(20_000_000));
    assert_eq!(read(20_000_000), Ok(20_000_000));
    assert!(read(20_000_001).unwrap_err().contains("20000000 ticks of input"));
}
