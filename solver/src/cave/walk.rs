//! The way on from any state of a cave, for whoever plays it: a learning agent, say.

use mapc_vm::cave::CaveTile::*;
use mapc_vm::cave::{Cave, Direction, Position, SIDE};

use super::cells::Cells;
use super::map::{DOORS, KEYS, Map};

/// A shortest walk through a cave as it stands. It pushes nothing, and foresees no fall or monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// How many moves it takes.
    pub moves: u32,
    /// The first of them.
    pub direction: Direction,
}

/// The walk to the nearest gem or, with points enough, to the exit. Where there is none, it leads to
/// the nearest key of a new colour.
pub fn walk(cave: &Cave) -> Option<Walk> {
    let map = Map::of(cave);
    let (empty, gems) = (map.cells(&[Empty]), map.cells(&[Emerald, Sapphire]));
    let open = empty | gems | map.cells(&[Grass]) | map.cells(&KEYS);
    let (mut ground, mut keys) = (Ground { open, empty, doors: Cells::NONE }, Cells::NONE);
    for (key, door) in KEYS.into_iter().zip(DOORS) {
        match cave.has_key(key) {
            true => ground.doors = ground.doors | map.cells(&[door]),
            false => keys = keys | map.cells(&[key]),
        }
    }
    let wanted = if cave.score() < cave.target() { gems } else { map.cells(&[Exit]) };
    [wanted, keys].into_iter().find_map(|ends| ground.shortest(cave.player(), ends))
}

struct Ground {
    open: Cells,
    empty: Cells,
    /// Those whose key is held. One move passes a door, if the cell behind it is empty.
    doors: Cells,
}

impl Ground {
    /// Spreads from the ends, a move at a time, until one move of the player leads there.
    fn shortest(&self, player: Position, ends: Cells) -> Option<Walk> {
        let landings = Direction::ALL.map(|direction| self.landing(player, direction));
        let (mut ring, mut left, mut moves) = (ends, self.open - ends, 1);
        while ring != Cells::NONE {
            if let Some(way) = landings.iter().position(|&cell| ring.contains(cell)) {
                return Some(Walk { moves, direction: Direction::ALL[way] });
            }
            ring = self.before(ring) & left;
            (left, moves) = (left - ring, moves + 1);
        }
        None
    }

    /// The cells from which one move leads into a set.
    fn before(&self, cells: Cells) -> Cells {
        if self.doors == Cells::NONE {
            return cells.around();
        }
        let behind = cells & self.empty;
        cells.around()
            | (behind.beside() & self.doors).beside()
            | (behind.above_or_below() & self.doors).above_or_below()
    }

    /// The cell that a move leads to, if it works.
    fn landing(&self, from: Position, direction: Direction) -> Position {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize];
        let step = |Position { row, column }| Position {
            row: row.saturating_add_signed(down).min(SIDE - 1),
            column: column.saturating_add_signed(right).min(SIDE - 1),
        };
        let (near, far) = (step(from), step(step(from)));
        if self.doors.contains(near) && self.empty.contains(far) { far } else { near }
    }
}
