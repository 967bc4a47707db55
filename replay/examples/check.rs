//! Replays a run on a level of a pack, and says how it ends.
//!
//! `cargo run --example check -- pack.bin 0 run.txt`

use std::{env, fs};

use mapc_replay::{RunFile, describe};
use mapc_vm::{Machine, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [pack, level, run] = &arguments[..] else { return Err("give PACK.bin LEVEL RUN".into()) };
    let mut machine = Machine::new(&Pack::decode(&fs::read(pack)?)?.level(level.parse()?)?);
    RunFile::read(&fs::read(run)?)?.tape(&machine, None)?.tape.play(&mut machine);
    println!("{}", describe(&machine));
    Ok(())
}
