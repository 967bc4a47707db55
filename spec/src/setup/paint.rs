//! What the painting instructions do.

use crate::error::{Fault, ensure};
use crate::{Canvas, Op, Rules, Turn, tile};

pub(super) struct Painter {
    rules: Rules,
    canvas: Canvas,
    /// The interior, in cursor order.
    cells: Vec<u8>,
    cursor: usize,
}

impl Painter {
    pub(super) fn new(rules: Rules) -> Painter {
        let canvas = rules.canvas();
        Painter { rules, canvas, cells: vec![canvas.background; canvas.cells()], cursor: 0 }
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.canvas.frame(&self.cells)
    }

    pub(super) fn run(&mut self, op: &Op) -> Result<(), Fault> {
        let size = self.canvas.line_length().max(1) as i64;
        let start = self.cursor as i64;
        let (line, along) = (start / size, start % size);
        match *op {
            Op::Put { tile } => self.fill(tile, 1),
            Op::Run { tile, length } => self.fill(tile, length),
            Op::Repeat { length } => self.copy(length, Turn::None, |at| at - size),
            Op::Copy { lines, shift, length } => {
                self.copy(length, Turn::None, |at| at - i64::from(lines) * size - i64::from(shift))
            }
            Op::Mirror { length } => self.mirror(length, self.canvas.lines() as i64 - 1),
            Op::Fold { lines, length } => self.mirror(length, 2 * line - i64::from(lines)),
            Op::Reverse { across, lines, shift, length } => {
                let first =
                    (line - i64::from(lines)) * size + (size - 1 - along) - i64::from(shift);
                self.copy(length, if across { Turn::Both } else { Turn::Y }, |at| {
                    first - (at - start)
                })
            }
            Op::Rect { tile, x, y, width, height } => self.rect(tile, x, y, width, height),
            _ => Ok(()),
        }
    }

    fn advance(&mut self, length: u32) -> Result<std::ops::Range<usize>, Fault> {
        ensure(length as usize <= self.cells.len() - self.cursor, "it paints beyond the grid")?;
        self.cursor += length as usize;
        Ok(self.cursor - length as usize..self.cursor)
    }

    fn fill(&mut self, tile: u8, length: u32) -> Result<(), Fault> {
        let range = self.advance(length)?;
        self.cells[range].fill(tile);
        Ok(())
    }

    /// Copies each line from the one whose number adds up with its own to `sum`.
    fn mirror(&mut self, length: u32, sum: i64) -> Result<(), Fault> {
        let size = self.canvas.line_length().max(1) as i64;
        self.copy(length, Turn::X, |at| (sum - at / size) * size + at % size)
    }

    fn copy(&mut self, length: u32, turn: Turn, source: impl Fn(i64) -> i64) -> Result<(), Fault> {
        for at in self.advance(length)? {
            let from = source(at as i64);
            ensure(
                (0..at as i64).contains(&from),
                "it copies a cell that is not behind the cursor",
            )?;
            self.cells[at] = tile::turned(self.rules, self.cells[from as usize], turn);
        }
        Ok(())
    }

    fn rect(&mut self, tile: u8, x: u32, y: u32, width: u32, height: u32) -> Result<(), Fault> {
        for row in y..y.saturating_add(height) {
            for column in x..x.saturating_add(width) {
                let at = self.canvas.cursor_at(column as usize, row as usize);
                self.cells[at.ok_or(Fault::Invalid("it paints outside the interior"))?] = tile;
            }
        }
        Ok(())
    }
}
