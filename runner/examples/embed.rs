//! Compiles a cave, steps it, and forks it to try every input.

use mapc::{Options, Source};
use mapc_vm::cave::{Action, Direction};
use mapc_vm::{Machine, Outcome, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = "put player (1,1); put emerald (1,2); put exit (1,3); set minscore 1;";
    let build = mapc::compile(&[Source::new("tiny.emdl", text)], &Options::default());
    let bytes = build.pack.encode()?;

    // From here on, `mapc-vm` is all that is needed.
    let mut machine = Machine::new(&Pack::decode(&bytes)?.level(0)?);
    machine.tick(Action::Move(Direction::Right));
    assert_eq!(machine.score(), 1);

    let (mut inputs, mut fork) = (Vec::new(), machine.clone());
    machine.legal_inputs(&mut inputs);
    inputs.retain(|&input| {
        fork.clone_from(&machine);
        fork.tick(input);
        fork.outcome() == Outcome::Won
    });
    assert_eq!(inputs.len(), 2);
    println!("these win in the next tick: {inputs:?}");
    Ok(())
}
