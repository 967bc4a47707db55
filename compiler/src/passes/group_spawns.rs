//! Chooses the instructions that spawn a level's entities.

use mapc_spec::Op;

use crate::ir::Level;

pub(super) fn run(level: &Level) -> Vec<Op> {
    super::emit::plain_spawns(level)
}
