//! Paints the grid, forgets how, and covers the result with the cheapest instructions. So sources
//! that paint the same grid compile to the same bytes.
//!
//! Instructions start and end only where the tile changes. That makes the search many times
//! quicker, and costs little: what a copy could cover of a run, the `run` itself covers as cheaply.

use mapc_spec::{Op, Rules, Turn, tile};

use super::cheapest::Paths;
use super::emit;
use crate::ir::Level;

pub(super) fn run(level: &Level) -> Vec<Op> {
    let grid = Grid::new(level);
    let runs = grid.starts.len() - 1;
    let mut paths = Paths::new(level.rules, runs);
    let mut copies = Copies::default();
    for run in (0..runs).rev() {
        let (start, tile) = (grid.starts[run], grid.cells[grid.starts[run]]);
        let length = |end: usize| (grid.starts[end] - start) as u32;
        let own = match length(run + 1) {
            1 => Op::Put { tile },
            length => Op::Run { tile, length },
        };
        paths.offer(run, run + 1, 0, own);

        grid.find_copies(run, &mut copies);
        let mut end = run + 1;
        for copy in &copies.0 {
            while end < runs && grid.starts[end + 1] <= start + copy.length {
                end += 1;
                if paths.could_gain(run, end, copy.bits) && length(end) >= SHORTEST_COPY {
                    paths.offer(run, end, 0, copy.source.op(length(end), grid.line));
                }
            }
        }
    }
    paths.into_path().map(|(_, op)| op).collect()
}

const SHORTEST_COPY: u32 = 3;

/// Where a copy reads from.
#[derive(Clone, Copy)]
enum Source {
    Forwards {
        distance: usize,
    },
    Mirror,
    Fold {
        lines: usize,
    },
    /// Less than the cursor mirrored within its line.
    Backwards {
        offset: isize,
        across: bool,
    },
}

impl Source {
    fn op(self, length: u32, line: usize) -> Op {
        let size = line as isize;
        let split = |offset: isize| {
            let lines = ((offset + size / 2) / size).max(0);
            (lines as u32, (offset - lines * size) as i32)
        };
        match self {
            Source::Forwards { distance } if distance == line => Op::Repeat { length },
            Source::Forwards { distance } => {
                let (lines, shift) = split(distance as isize);
                Op::Copy { lines, shift, length }
            }
            Source::Mirror => Op::Mirror { length },
            Source::Fold { lines } => Op::Fold { lines: lines as u32, length },
            Source::Backwards { offset, across } => {
                let (lines, shift) = split(offset);
                Op::Reverse { across, lines, shift, length }
            }
        }
    }
}

struct Copy {
    source: Source,
    /// How many cells it can give.
    length: usize,
    /// Its price at the shortest length.
    bits: u32,
}

/// The copies worth having from one place: each is dearer than the one before, and longer.
#[derive(Default)]
struct Copies(Vec<Copy>);

struct Grid {
    rules: Rules,
    line: usize,
    lines: usize,
    /// The interior in cursor order, without the background at its end.
    cells: Vec<u8>,
    /// The same as each [`Turn`] makes it.
    turned: [Vec<u8>; 4],
    /// Where each run of one tile starts, and then the end.
    starts: Vec<usize>,
    /// Those starts again, by the tile that begins there and by the tile that ends there.
    by_next_tile: Vec<Vec<usize>>,
    by_previous_tile: Vec<Vec<usize>>,
}

impl Grid {
    fn new(level: &Level) -> Grid {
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

        let is_start = |&at: &usize| at == 0 || at == cells.len() || cells[at] != cells[at - 1];
        let starts: Vec<usize> = (0..=cells.len()).filter(is_start).collect();
        let mut by_next_tile = vec![Vec::new(); canvas.tile_count.into()];
        let mut by_previous_tile = by_next_tile.clone();
        for &at in starts.iter().filter(|&&at| 0 < at && at < cells.len()) {
            by_next_tile[usize::from(cells[at])].push(at);
            by_previous_tile[usize::from(cells[at - 1])].push(at);
        }
        let turned =
            Turn::ALL.map(|turn| cells.iter().map(|&own| tile::turned(rules, own, turn)).collect());
        let (line, lines) = (canvas.line_length(), canvas.lines());
        Grid { rules, line, lines, cells, turned, starts, by_next_tile, by_previous_tile }
    }

    /// The copies that start with this run and cover the next one too.
    fn find_copies(&self, run: usize, copies: &mut Copies) {
        copies.0.clear();
        let Some(&[start, change, _]) = self.starts.get(run..run + 3) else { return };
        let (cells, first) = (&self.cells[..], change - start);

        // The change of tile after the first run must be in the source too, which leaves few to try.
        let others = &self.by_next_tile[usize::from(cells[change])];
        for &other in others[..others.partition_point(|&other| other < change)].iter().rev() {
            if let Some(from) = other.checked_sub(first) {
                let source = Source::Forwards { distance: start - from };
                self.consider(source, run, Turn::None, |at| cells.get(from + at), copies);
            }
        }
        let (line, along) = (start / self.line, start % self.line);
        let mirrored = (line * self.line + (self.line - 1 - along)) as isize;
        for (across, turn) in [(false, Turn::Y), (true, Turn::Both)] {
            let others = &self.by_previous_tile[usize::from(self.turned[turn as usize][change])];
            for &other in
                others[..others.partition_point(|&other| other + first <= start)].iter().rev()
            {
                let from = other + first - 1;
                let source = Source::Backwards { offset: mirrored - from as isize, across };
                self.consider(source, run, turn, |at| cells.get(from.wrapping_sub(at)), copies);
            }
        }
        for lines in 1..=line {
            let is_central = 2 * line - lines == self.lines - 1;
            let source = if is_central { Source::Mirror } else { Source::Fold { lines } };
            let cell = |at: usize| {
                let (further, along) = (
                    (along + at) as u16 / self.line as u16,
                    (along + at) as u16 % self.line as u16,
                );
                cells.get(
                    (line - lines).checked_sub(further.into())? * self.line + usize::from(along),
                )
            };
            self.consider(source, run, Turn::X, cell, copies);
        }
    }

    /// Adds a copy, unless one that is no dearer is as long. `cell` gives the source's cells in turn.
    #[inline]
    fn consider<'a>(
        &self,
        source: Source,
        run: usize,
        turn: Turn,
        cell: impl Fn(usize) -> Option<&'a u8>,
        copies: &mut Copies,
    ) {
        let wanted = &self.turned[turn as usize][self.starts[run]..];
        let gives = |at: usize| wanted.get(at).is_some_and(|wanted| cell(at) == Some(wanted));
        let needed = self.starts[run + 2] - self.starts[run];
        if !gives(0) || !gives(needed - 1) {
            return;
        }
        let bits = source.op(SHORTEST_COPY, self.line).bits(self.rules);
        let cheaper = copies.0.partition_point(|copy| copy.bits <= bits);
        let to_beat = copies.0[..cheaper].last().map_or(needed - 1, |copy| copy.length);
        let length = if gives(to_beat) { (0..).take_while(|&at| gives(at)).count() } else { 0 };
        if length > to_beat {
            copies.0.retain(|copy| copy.bits < bits || copy.length > length);
            let place = copies.0.partition_point(|copy| copy.length < length);
            copies.0.insert(place, Copy { source, length, bits });
        }
    }
}
