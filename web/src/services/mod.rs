//! What the studio does with a compiled level. `web/services` calls these.

mod downloads;
pub(crate) mod generate;
pub(crate) mod goal;
pub(crate) mod search;

use mapc_vm::{Machine, Pack};

use crate::Result;

pub(crate) fn machine_of(pack: &[u8], level: usize) -> Result<Machine> {
    Ok(Machine::new(&Pack::decode(pack)?.level(level)?))
}
