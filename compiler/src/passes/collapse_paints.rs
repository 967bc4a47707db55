//! Paints the grid, and covers the result with instructions.

use mapc_spec::Op;

use super::emit;
use crate::ir::Level;

pub(super) fn run(level: &Level) -> Vec<Op> {
    let canvas = level.rules.canvas();
    let mut cells = vec![canvas.background; canvas.cells()];
    for op in emit::plain_paints(level) {
        if let Op::Rect { tile, x, y, width, height } = op {
            let block =
                (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x as usize, y as usize)));
            block.filter_map(|(x, y)| canvas.cursor_at(x, y)).for_each(|at| cells[at] = tile);
        }
    }
    let cover = |run: &[u8]| match run.len() as u32 {
        1 => Op::Put { tile: run[0] },
        length => Op::Run { tile: run[0], length },
    };
    cells.chunk_by(|a, b| a == b).map(cover).collect()
}
