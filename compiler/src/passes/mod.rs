//! From the IR to instructions. `-O0` skips what only makes the code smaller.

mod cheapest;
mod collapse_paints;
mod emit;
mod fold_properties;
mod group_spawns;
mod resolve_triggers;

use mapc_spec::{Code, Error, Op, limits};

use crate::ir::Level;

pub(crate) fn run(mut level: Level, optimise: bool) -> Result<Code, Error> {
    limits::ENTITIES.check(level.entities.len())?;
    resolve_triggers::run(&mut level)?;
    if !optimise {
        let plain =
            emit::run(&level, emit::plain_paints(&level), emit::plain_spawns(&level), false);
        if is_far_from_limits(&plain) {
            return Ok(plain);
        }
    }
    fold_properties::run(&mut level);
    Ok(emit::run(&level, collapse_paints::run(&level), group_spawns::run(&level), true))
}

/// Whether a level fits whether it is optimised or not. Nearer to a limit only the optimised code
/// decides, so that the same levels compile either way.
fn is_far_from_limits(plain: &Code) -> bool {
    let weights = plain.ops.iter().map(Op::weight);
    let start = (plain.ops.len(), plain.name.len() + plain.author.len());
    let (items, text) = weights.fold(start, |sum, (items, text)| {
        (sum.0.saturating_add(items), sum.1.saturating_add(text))
    });
    items <= limits::INSTRUCTIONS.max / 2 && text <= limits::TEXT_BYTES.max / 2
}
