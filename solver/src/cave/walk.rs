//! The way on from any state of a cave, for whoever plays it: a learning agent, say.
//!
//! It searches outwards from the player and reads only the cells that it comes to. Most walks are
//! over sooner than a [`Map`](super::map::Map) of the whole cave could be made.

use mapc_vm::cave::CaveTile::{self, *};
use mapc_vm::cave::{Cave, Direction, Position, SIDE};

use super::map::{DOORS, KEYS};

const CELLS: usize = SIDE * SIDE;

/// A shortest walk through a cave as it stands. It pushes nothing, and foresees no fall or monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// How many moves it takes.
    pub moves: u32,
    /// The first of them. Of equally good ones, it is the first clockwise from up.
    pub direction: Direction,
}

/// The walk to the nearest gem or, with points enough, to the exit. Where there is none, it leads to
/// the nearest key of a new colour.
pub fn walk(cave: &Cave) -> Option<Walk> {
    let (gems, keys) = (Tiles::of([Emerald, Sapphire]), Tiles::of(KEYS));
    let open = Tiles(Tiles::of([Empty, Grass]).0 | gems.0 | keys.0);
    let wanted = if cave.score() < cave.target() { gems } else { Tiles::of([Exit]) };
    let new_keys = Tiles::of(KEYS.into_iter().filter(|&key| !cave.has_key(key)));
    let doors = Tiles::of(DOORS.into_iter().filter(|&door| cave.has_key(door)));

    let player = cave.player();
    let mut queue = Queue { cells: [(0, Direction::Up); _], length: 0, is_queued: [false; _] };
    queue.offer(landings(cave, doors, player.row * SIDE + player.column), Direction::ALL, true);
    let (mut ring, mut moves, mut to_key) = (0..queue.length, 1, None);
    while !ring.is_empty() {
        for index in ring.clone() {
            let (cell, direction) = queue.cells[index];
            let here = tile(cave, cell.into());
            if wanted.contains(here) {
                return Some(Walk { moves, direction });
            }
            if new_keys.contains(here) {
                to_key.get_or_insert(Walk { moves, direction });
            }
            queue.offer(landings(cave, doors, cell.into()), [direction; 4], open.contains(here));
        }
        (ring, moves) = (ring.end..queue.length, moves + 1);
    }
    to_key
}

/// Where the four moves from a cell lead. One passes any of `doors`, if the cell behind it is empty.
#[inline(always)]
fn landings(cave: &Cave, doors: Tiles, from: usize) -> [usize; 4] {
    let mut cells = [from; 4];
    for (cell, direction) in cells.iter_mut().zip(Direction::ALL) {
        let near = next_to(from, direction);
        let far = next_to(near, direction);
        let passes = doors.0 != 0 && doors.contains(tile(cave, near)) && tile(cave, far) == Empty;
        *cell = if passes { far } else { near };
    }
    cells
}

#[inline(always)]
fn tile(cave: &Cave, cell: usize) -> CaveTile {
    cave.tile(Position { row: cell / SIDE % SIDE, column: cell % SIDE })
}

/// Cells are counted in reading order. No walk crosses the border, so it may wrap round there.
fn next_to(cell: usize, direction: Direction) -> usize {
    (cell + [CELLS - SIDE, 1, SIDE, CELLS - 1][direction as usize]) % CELLS
}

/// A set of tiles, with a bit for each.
#[derive(Clone, Copy)]
struct Tiles(u64);

impl Tiles {
    fn of(tiles: impl IntoIterator<Item = CaveTile>) -> Tiles {
        Tiles(tiles.into_iter().fold(0, |bits, tile| bits | 1 << tile as u8))
    }

    fn contains(self, tile: CaveTile) -> bool {
        self.0 >> tile as u8 & 1 != 0
    }
}

/// The cells that the search has come to, in order, each with the first move of the way there.
struct Queue {
    /// One more than can be queued, for an offer that is turned down.
    cells: [(u16, Direction); CELLS + 1],
    length: usize,
    is_queued: [bool; CELLS],
}

impl Queue {
    /// Adds the cells that are new, if there is a way. It takes no branch, as none could be predicted.
    #[inline(always)]
    fn offer(&mut self, cells: [usize; 4], first_moves: [Direction; 4], has_way: bool) {
        // All is read before anything is written, so that no read waits for a write.
        let ([a, b, c, d], is_queued) = (cells, &self.is_queued);
        let were_queued = [is_queued[a], is_queued[b], is_queued[c], is_queued[d]];
        for way in 0..cells.len() {
            self.cells[self.length] = (cells[way] as u16, first_moves[way]);
            self.length += usize::from(has_way & !were_queued[way]);
            self.is_queued[cells[way]] = has_way | were_queued[way];
        }
    }
}
