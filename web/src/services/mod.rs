//! What the studio does with a compiled level or an opened file. `web/services` calls these.

mod downloads;
mod files;
mod marks;
mod search;

use mapc_vm::{Machine, Pack};

use crate::Result;

fn machine_of(pack: &[u8], level: usize) -> Result<Machine> {
    Ok(Machine::new(&Pack::decode(pack)?.level(level)?))
}
