//! Tries the one-way doors in every order that could matter, depth first.

use rustc_hash::FxHashSet;

use super::maze::{Door, Maze};
use super::region::{Region, passable};
use crate::search::{MEMORY, Search, Spent};

/// Weighing a choice takes a few passes over the maze. It costs a tick for every so many rooms.
const ROOMS_A_TICK: usize = 32;

/// What a [`Door`] takes on 64 bits. A constant makes the search give up at the same point anywhere.
const DOOR_BYTES: usize = 40;

/// The doors to leave by, in order; `None` if no order works. Also how many choices were weighed.
pub(super) fn find(maze: &Maze, search: &mut Search) -> (Result<Option<Vec<Door>>, Spent>, usize) {
    let mut chooser =
        Chooser { maze, stack: Vec::new(), seen: FxHashSet::default(), tried: 0, memory: 0 };
    (chooser.run(search), chooser.tried)
}

struct Chooser<'a> {
    maze: &'a Maze,
    stack: Vec<Junction>,
    seen: FxHashSet<(usize, Bits, Bits)>,
    tried: usize,
    memory: usize,
}

/// A region with everything taken from it, where a one-way door has to be chosen.
struct Junction {
    held: Bits,
    /// Empty in a dungeon with a goal, where it does not matter.
    unvisited: Bits,
    /// The doors out that are left to try. The last is being tried.
    exits: Vec<Door>,
}

impl Chooser<'_> {
    fn run(&mut self, search: &mut Search) -> Result<Option<Vec<Door>>, Spent> {
        let maze = self.maze;
        let to_visit = maze.rooms.iter().map(|room| room.is_named).filter(|_| maze.goal.is_none());
        let mut next = (0, maze.keys_at_start(), to_visit.collect());
        loop {
            if self.memory > MEMORY {
                return Err(Spent);
            }
            search.spend(1 + (maze.rooms.len() / ROOMS_A_TICK) as u64)?;
            self.tried += 1;
            let depth = self.stack.len();
            if self.enter(next) {
                return Ok(Some(
                    self.stack
                        .iter()
                        .filter_map(|junction| junction.exits.last().copied())
                        .collect(),
                ));
            }
            // A junction that was just added has not begun. Otherwise the door on top has failed.
            let mut has_failed = self.stack.len() == depth;
            next = loop {
                let Some(junction) = self.stack.last_mut() else { return Ok(None) };
                junction.exits.truncate(junction.exits.len().saturating_sub(has_failed.into()));
                if let Some(door) = junction.exits.last() {
                    break (door.to, junction.held.unpack(), junction.unvisited.unpack());
                }
                self.stack.pop();
                has_failed = true;
            };
        }
    }

    /// Whether arriving so is enough. If it is not, but may lead to something new, adds a junction.
    fn enter(&mut self, (room, held, mut unvisited): (usize, Vec<bool>, Vec<bool>)) -> bool {
        let maze = self.maze;
        let mut region = Region::new(maze, room, held);
        region.ransack();
        unvisited
            .iter_mut()
            .enumerate()
            .for_each(|(room, is_left)| *is_left &= !region.is_safe(room));
        if region.has_goal_in_hand() || maze.goal.is_none() && !unvisited.contains(&true) {
            return true;
        }

        let hope = Region::at_best(maze, room, region.held.clone());
        let is_any_lost =
            unvisited.iter().zip(&hope.ahead).any(|(&is_left, &is_ahead)| is_left && !is_ahead);
        if is_any_lost || maze.goal.is_some() && !hope.has_goal_in_hand() {
            return false;
        }
        // Forgetting the keys of doors that are left behind makes many ways the same.
        let is_useful = |key: usize| {
            maze.goal.is_some_and(|goal| goal.key == Some(key))
                || maze.keys[key].doors.iter().any(|door| hope.ahead[door.from])
        };
        let held = Bits::pack(
            region.held.iter().enumerate().map(|(key, &is_held)| is_held && is_useful(key)),
        );
        let unvisited = Bits::pack(unvisited.into_iter());
        let safe: Vec<usize> = (0..maze.rooms.len()).filter(|&room| region.is_safe(room)).collect();
        if self.seen.insert((safe[0], held.clone(), unvisited.clone())) {
            let doors =
                safe.iter().flat_map(|&room| passable(&maze.rooms[room].exits, &region.held));
            let exits: Vec<_> = doors.filter(|door| !region.is_safe(door.to)).collect();
            self.memory +=
                256 + 2 * (held.bytes.len() + unvisited.bytes.len()) + DOOR_BYTES * exits.len();
            self.stack.push(Junction { held, unvisited, exits });
        }
        false
    }
}

/// Flags, eight to a byte, for keeping many of them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    fn pack(flags: impl ExactSizeIterator<Item = bool>) -> Bits {
        let mut bits = Bits { bytes: vec![0; flags.len().div_ceil(8)], count: flags.len() };
        flags
            .enumerate()
            .for_each(|(index, flag)| bits.bytes[index / 8] |= u8::from(flag) << (index % 8));
        bits
    }

    fn unpack(&self) -> Vec<bool> {
        (0..self.count).map(|index| self.bytes[index / 8] >> (index % 8) & 1 == 1).collect()
    }
}
