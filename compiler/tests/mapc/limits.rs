//! The limits as an author meets them. Those of the format are tested in `spec`.

use mapc::Source;
use mapc_spec::limits::ENTITIES;
use mapc_testing::{build, compile};
use mapc_vm::Machine;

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
