//! The shortest way through the cells, for a walker that hunts the ninja.

use super::geometry::{CELLS, Cell, Direction};
use super::terrain::Terrain;

/// A stack of directions, four to a byte, with the next one on top.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    ways: [u8; CELLS.div_ceil(4)],
    length: u16,
}

impl Default for Path {
    fn default() -> Path {
        Path { ways: [0; _], length: 0 }
    }
}

impl Path {
    /// Among equally short ways, the first in the order right, down, left, up. Empty if there is none.
    pub(super) fn shortest(terrain: &Terrain, start: Cell, end: Option<Cell>) -> Path {
        let mut path = Path::default();
        let Some(end) = end else { return path };
        // A search by breadth that tries the directions in order first finds each cell by that way.
        let mut entered_by = [None; CELLS];
        let mut queue = [start; CELLS];
        let (mut done, mut queued) = (0, 1);
        while done < queued && queue[done] != end {
            for way in Direction::ALL {
                let next = terrain.passage(queue[done], way);
                if let Some(next) =
                    next.filter(|&next| next != start && entered_by[next.index()].is_none())
                {
                    entered_by[next.index()] = Some(way);
                    queue[queued] = next;
                    queued += 1;
                }
            }
            done += 1;
        }
        let mut cell = Some(end);
        while let Some(way) = cell.and_then(|cell| entered_by[cell.index()]) {
            path.ways[usize::from(path.length / 4)] |= (way as u8) << (path.length % 4 * 2);
            path.length += 1;
            cell = cell.and_then(|cell| cell.neighbour(way.turned(2)));
        }
        path
    }

    pub(super) fn is_empty(&self) -> bool {
        self.length == 0
    }
}

impl Iterator for Path {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.length = self.length.checked_sub(1)?;
        Some(Direction::from_number(
            self.ways[usize::from(self.length / 4)] >> (self.length % 4 * 2),
        ))
    }
}
