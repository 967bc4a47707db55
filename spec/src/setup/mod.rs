//! Runs setup code. It is here, and not in the machine, because setup has no branches: running it
//! once is the simplest way to verify it, and the machine and the decompiler share the result.

mod paint;
mod spawn;

use crate::{Code, Error, Op, Place, Scene};
use paint::Painter;
use spawn::Spawner;

/// Runs the painting and the spawning. Returns the scene and the number of instructions run.
pub(crate) fn run(code: &Code) -> Result<(Scene, usize), Error> {
    let mut painter = Painter::new(code.rules);
    let mut spawner = Spawner::new(code);
    let mut count = 0;
    for op in &code.ops {
        let done = match op.opcode().place {
            Place::Paint => painter.run(op),
            _ => spawner.run(op),
        };
        done.map_err(|fault| fault.at(count))?;
        count += 1;
        if *op == Op::Ready {
            break;
        }
    }
    let Spawner { settings, entities, .. } = spawner;
    Ok((Scene { rules: code.rules, tiles: painter.finish(), settings, entities }, count))
}
