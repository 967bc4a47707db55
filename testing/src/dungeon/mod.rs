//! Dungeons.

pub mod random;
pub mod recorded;

use mapc_spec::Program;
use mapc_vm::dungeon::{Dungeon, State};
use mapc_vm::{Machine, View};

/// The dungeon that a machine plays.
pub fn view(machine: &Machine) -> &Dungeon {
    match machine.view() {
        View::Dungeon(dungeon) => dungeon,
        _ => panic!("not a dungeon"),
    }
}

/// Plays a line, if it is a command.
pub fn type_line(machine: &mut Machine, line: &str) {
    if let Some(command) = view(machine).command(line) {
        machine.tick(command);
    }
}

/// A machine on which `lines` have been typed.
pub fn play(program: &Program, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Machine {
    let mut machine = Machine::new(program);
    lines.into_iter().for_each(|line| type_line(&mut machine, line.as_ref()));
    machine
}

/// The state of a source after some commands, which `;` separates.
#[track_caller]
pub fn state_after(source: &str, commands: &str) -> State {
    view(&play(&crate::compile(source), commands.split(';'))).state()
}

/// The level in a file's bytes, which must have no error.
#[track_caller]
pub fn load(bytes: &[u8]) -> Program {
    let build = crate::build(mapc::Source::new("test", bytes), true);
    assert_eq!(build.errors, 0, "{:#?} in {}", build.diagnostics, String::from_utf8_lossy(bytes));
    build.level(0).unwrap()
}
