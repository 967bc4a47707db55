//! Caves.

use std::fmt::Write;

use mapc_spec::Program;
use mapc_spec::tile::CaveTile;
use mapc_vm::cave::{Action, Cave};
use mapc_vm::{Input, Machine, View};

/// The cave that a machine plays.
pub fn view(machine: &Machine) -> &Cave {
    let View::Cave(cave) = machine.view() else { panic!("not a cave") };
    cave
}

/// The input that a letter of an input file stands for.
pub fn input(symbol: char) -> Input {
    Action::from_symbol(symbol).map_or(Input::None, Input::Cave)
}

/// A machine on which some moves have been played.
pub fn play(program: &Program, inputs: &str) -> Machine {
    let mut machine = Machine::new(program);
    inputs.chars().filter(|c| !c.is_whitespace()).for_each(|symbol| machine.tick(input(symbol)));
    machine
}

/// The source of a picture whose rows are parted by blanks. It is drawn from (1,1) on, in solid
/// steel. A player or an exit that it lacks is shut in at the bottom right.
pub fn source(picture: &str) -> String {
    let mut text = String::from("rect steel (1,1)(30,30);\n");
    for (symbol, spare) in [('P', "put player (30,28);\n"), ('X', "put exit (30,30);\n")] {
        text += if picture.contains(symbol) { "" } else { spare };
    }
    for (row, symbols) in (1..).zip(picture.split_whitespace()) {
        for (column, symbol) in (1..).zip(symbols.chars()) {
            let tile = CaveTile::ALL.iter().find(|tile| tile.symbol() == symbol).unwrap();
            writeln!(text, "put {} ({row},{column});", tile.name()).unwrap();
        }
    }
    text
}

/// The cave of a picture, as [`source`] reads it, with some more statements.
pub fn cave(picture: &str, settings: &str) -> Program {
    crate::compile(&(source(picture) + settings))
}
