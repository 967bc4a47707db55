//! The limit on an input's length.

use mapc_replay::Tape;
use mapc_testing::compile;
use mapc_vm::Machine;

#[test]
fn ticks_of_input() {
    let machine = Machine::new(&compile(&format!("{}|5^36,564", "0".repeat(713))));
    let read = |count: usize| {
        let reading = Tape::parse(&format!("{count}:0"), &machine, None);
        reading.map(|reading| reading.tape.len()).map_err(|fault| fault.message)
    };
    // A demo lasts one tick more than it records, but never more than the limit.
    assert_eq!(read(19_999_999), Ok(20_000_000));
    assert_eq!(read(20_000_000), Ok(20_000_000));
    assert!(read(20_000_001).unwrap_err().contains("20000000 ticks of input"));
}
