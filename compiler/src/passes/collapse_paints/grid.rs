//! The painted grid, as runs of one tile.

use mapc_spec::{Op, Rules, Turn, tile};

use crate::ir::Level;
use crate::passes::emit;

pub(super) struct Grid {
    pub(super) rules: Rules,
    /// The cells in a line, and the number of lines.
    pub(super) line: usize,
    pub(super) lines: usize,
    /// The interior in cursor order, without the background at its end.
    cells: Vec<u8>,
    /// Where each run starts, and then the end.
    pub(super) starts: Vec<usize>,
}

impl Grid {
    pub(super) fn new(level: &Level) -> Grid {
        let (rules, canvas) = (level.rules, level.rules.canvas());
        let mut cells = vec![canvas.background; canvas.cells()];
        for op in emit::plain_paints(level) {
            if let Op::Rect { tile, x, y, width, height } = op {
                for row in y..y + height {
                    let row = (x..x + width)
                        .filter_map(|column| canvas.cursor_at(column as usize, row as usize));
                    row.for_each(|at| cells[at] = tile);
                }
            }
        }
        cells.truncate(
            cells.iter().rposition(|&tile| tile != canvas.background).map_or(0, |last| last + 1),
        );

        let (mut starts, mut runs) = (vec![0; cells.len() + 1], 0);
        for at in 1..=cells.len() {
            starts[runs + 1] = at;
            runs += usize::from(cells.get(at) != Some(&cells[at - 1]));
        }
        starts.truncate(runs + 1);
        Grid { rules, line: canvas.line_length(), lines: canvas.lines(), cells, starts }
    }

    pub(super) fn runs(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn tile(&self, run: usize) -> u8 {
        self.cells[self.starts[run]]
    }

    pub(super) fn length(&self, run: usize) -> usize {
        self.starts[run + 1] - self.starts[run]
    }

    /// The instruction that lays one run without copying.
    pub(super) fn own_op(&self, run: usize) -> Op {
        match (self.tile(run), self.length(run)) {
            (tile, 1) => Op::Put { tile },
            (tile, length) => Op::Run { tile, length: length as u32 },
        }
    }

    /// For each run, the axes about which it mirrors earlier lines, as a set of bits. An axis is the sum
    /// of the numbers of two lines that mirror each other, and no grid has more than 32 lines.
    pub(super) fn folds(&self) -> Vec<u64> {
        let tiles = self.rules.canvas().tile_count;
        let turned: Vec<u8> =
            (0..tiles).map(|own| tile::turned(self.rules, own, Turn::X)).collect();
        // For each place along a line and each tile, the lines so far that have that tile there.
        let mut lines_with = vec![0u32; self.line * usize::from(tiles)];
        let (mut folds, mut run) = (vec![u64::MAX; self.runs() + 1], 0);
        for (line, cells) in self.cells.chunks(self.line.max(1)).enumerate() {
            for (along, (&tile, lines_with)) in
                cells.iter().zip(lines_with.chunks_mut(tiles.into())).enumerate()
            {
                folds[run] &= u64::from(lines_with[usize::from(turned[usize::from(tile)])]) << line;
                lines_with[usize::from(tile)] |= 1 << line;
                run += usize::from(line * self.line + along + 1 == self.starts[run + 1]);
            }
        }
        folds
    }
}
