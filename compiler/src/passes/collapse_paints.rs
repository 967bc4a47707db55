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
    let mut copies = Vec::new();
    for run in (0..runs).rev() {
        let (start, tile) = (grid.starts[run], grid.cells[grid.starts[run]]);
        let length = |end: usize| (grid.starts[end] - start) as u32;
        let own = match length(run + 1) {
            1 => Op::Put { tile },
            length => Op::Run { tile, length },
        };
        paths.offer(run, run + 1, 0, own);

        // Going by price, a copy matters only for the ends that no cheaper one reaches.
        grid.find_copies(run, &mut copies);
        copies.sort_unstable_by_key(|copy| (copy.bits, std::cmp::Reverse(copy.end), copy.source));
        let mut reached = [run; 4];
        for copy in &copies {
            let reached = &mut reached[copy.source.length_code()];
            for end in
                (*reached + 1..).take_while(|&end| end <= runs && grid.starts[end] <= copy.end)
            {
                *reached = end;
                if paths.could_gain(run, end, copy.bits) && length(end) >= SHORTEST_COPY {
                    paths.offer(run, end, 0, copy.source.op(length(end), &grid));
                }
            }
        }
    }
    paths.into_path().map(|(_, op)| op).collect()
}

const SHORTEST_COPY: u32 = 3;

/// Where a copy reads from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    /// Sources with the same number pay the same for each length.
    fn length_code(self) -> usize {
        match self {
            Source::Forwards { .. } => 0,
            Source::Mirror => 1,
            Source::Fold { .. } => 2,
            Source::Backwards { .. } => 3,
        }
    }

    fn op(self, length: u32, grid: &Grid) -> Op {
        let size = grid.line as isize;
        let split = |offset: isize| {
            let lines = ((offset + size / 2) / size).max(0);
            (lines as u32, (offset - lines * size) as i32)
        };
        match self {
            Source::Forwards { distance } if distance == grid.line => Op::Repeat { length },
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
    /// The first cell that it cannot give.
    end: usize,
    /// Its price at the shortest length.
    bits: u32,
}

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

    /// Every copy that starts with this run and covers the next one too.
    fn find_copies(&self, run: usize, copies: &mut Vec<Copy>) {
        copies.clear();
        let Some(&[start, change, needed]) = self.starts.get(run..run + 3) else { return };
        let (cells, first) = (&self.cells[..], change - start);
        let mut add = |source: Source, length: usize| {
            if start + length >= needed {
                copies.push(Copy {
                    source,
                    end: start + length,
                    bits: source.op(SHORTEST_COPY, self).bits(self.rules),
                });
            }
        };

        // The change of tile after the first run must be in the source too, which leaves few to try.
        for &other in self.by_next_tile[usize::from(cells[change])]
            .iter()
            .take_while(|&&other| other < change)
        {
            if other >= first && cells[other - first] == cells[start] {
                add(
                    Source::Forwards { distance: change - other },
                    common(&cells[start..], &cells[other - first..]),
                );
            }
        }
        let (line, along) = (start / self.line, start % self.line);
        let mirrored = (line * self.line + (self.line - 1 - along)) as isize;
        for (across, turn) in [(false, Turn::Y), (true, Turn::Both)] {
            let turned = &self.turned[turn as usize];
            let others = &self.by_previous_tile[usize::from(turned[change])];
            for end in others.iter().map(|other| other + first).take_while(|&end| end <= start) {
                if cells[end - 1] == turned[start] {
                    let length = common(&turned[start..], cells[..end].iter().rev());
                    add(
                        Source::Backwards { offset: mirrored - (end as isize - 1), across },
                        length,
                    );
                }
            }
        }
        let turned = &self.turned[Turn::X as usize];
        for lines in (1..=line).filter(|lines| cells[start - lines * self.line] == turned[start]) {
            let rest_of_line = &cells[start - lines * self.line..(line - lines + 1) * self.line];
            let earlier = cells[..(line - lines) * self.line].rchunks(self.line).flatten();
            let length = common(&turned[start..], rest_of_line.iter().chain(earlier));
            add(
                if 2 * line - lines == self.lines - 1 {
                    Source::Mirror
                } else {
                    Source::Fold { lines }
                },
                length,
            );
        }
    }
}

/// How many tiles the two have in common at their starts.
fn common<'a>(wanted: &[u8], source: impl IntoIterator<Item = &'a u8>) -> usize {
    wanted.iter().zip(source).take_while(|(wanted, source)| wanted == source).count()
}
