//! From the IR to instructions. `-O0` skips what only makes the code smaller.

mod cheapest;
mod collapse_paints;
mod emit;
mod fold_properties;
mod group_spawns;
mod resolve_triggers;

use mapc_spec::{Code, Error, limits};

use crate::ir::Level;
use crate::session::Session;

pub(crate) fn run(mut level: Level, session: &mut Session) -> Result<Code, Error> {
    limits::ENTITIES.check(level.entities.len())?;
    resolve_triggers::run(&mut level)?;
    let (paints, spawns);
    if session.options.optimise {
        fold_properties::run(&mut level);
        paints = collapse_paints::run(&level);
        spawns = group_spawns::run(&level);
    } else {
        paints = emit::plain_paints(&level);
        spawns = emit::plain_spawns(&level);
    }
    Ok(emit::run(&level, paints, spawns, session.options.optimise))
}
