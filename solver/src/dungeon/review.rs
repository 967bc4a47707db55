//! What a review asks of a dungeon: its keys, its dead ends, and a win without one item.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use mapc_vm::dungeon::{Dungeon, Room};
use mapc_vm::{Input, Machine, Outcome, Program};

use super::maze::Maze;
use super::region::Region;
use super::walk::Turning;
use super::{confirm, find, maze_of, view};
use crate::Win;
use crate::search::Search;
use crate::solve::Failure;

/// An item where it starts.
pub(crate) type Placed = (Room, Arc<str>);

/// What a walk through a dungeon shows.
pub(crate) struct Survey {
    pub(crate) win: Result<Win, Failure>,
    /// The items on the floor that open a door.
    pub(crate) keys: Vec<Placed>,
    /// How many keys the win uses.
    pub(crate) locks: usize,
    /// The rooms beside the win's way from which the goal is out of reach, each with a run that enters it.
    pub(crate) dead_ends: Vec<(Room, Vec<Input>)>,
}

pub(crate) fn survey(search: &mut Search) -> Survey {
    let maze = &maze_of(search);
    let keys = maze.rooms.iter().flat_map(|room| {
        let keys = room.finds.iter().filter(|find| !maze.keys[find.key].doors.is_empty());
        keys.map(|find| (room.at, find.item.clone()))
    });
    let keys = Vec::from_iter(BTreeSet::from_iter(keys));
    let walk = match find(maze, search) {
        Ok(walk) => walk,
        Err(failure) => return Survey { win: Err(failure), keys, locks: 0, dead_ends: Vec::new() },
    };
    let dead_end = |turning: &Turning| {
        let mut machine = search.start().clone();
        let mut run = walk.inputs[..turning.ticks].to_vec();
        machine.play(&run);
        for typed in &turning.commands {
            let command = view(&machine)?.resolve(typed)?;
            machine.tick(command);
            run.push(command.into());
        }
        is_lost(maze, &machine, turning.door.to).then_some((maze.rooms[turning.door.to].at, run))
    };
    let dead_ends = walk.turnings.iter().filter_map(dead_end);
    let (dead_ends, locks) = (dead_ends.collect(), walk.used.iter().filter(|&&used| used).count());
    Survey { win: confirm(maze, &walk.inputs, search), keys, locks, dead_ends }
}

/// Whether the goal is out of reach for good, for a player who is in this room.
fn is_lost(maze: &Maze, machine: &Machine, room: usize) -> bool {
    let backpack = BTreeSet::from_iter(view(machine).map(Dungeon::backpack).unwrap_or_default());
    let mut held = vec![false; maze.keys.len()];
    for find in maze.rooms.iter().flat_map(|room| &room.finds).chain(&maze.carried) {
        held[find.key] |= backpack.contains(&*find.item);
    }
    let can_tell = maze.goal.is_some() && !maze.has_odd_handler;
    can_tell
        && machine.outcome() == Outcome::Running
        && !Region::at_best(maze, room, held).has_goal_in_hand()
}

/// Tells of an item whether a win leaves it where it is, by a replay on a fresh machine.
pub(crate) fn left_by(program: &Program, win: &Win) -> impl Fn(&Placed) -> bool + use<> {
    let mut machine = Machine::new(program);
    let mut taken = BTreeMap::<Placed, i32>::new();
    let mut count = |machine: &Machine, step| {
        for (room, name) in view(machine).map(Dungeon::items).unwrap_or_default() {
            *taken.entry((room, name.into())).or_default() += step;
        }
    };
    count(&machine, 1);
    machine.play(&win.inputs);
    count(&machine, -1);
    move |placed| taken.get(placed) == Some(&0)
}

/// A win that does not go for an item. It may still take it, in place of another that its word fits.
pub(crate) fn without((room, item): &Placed, search: &mut Search) -> Result<Win, Failure> {
    let mut maze = maze_of(search);
    search.spend(maze.rooms.len() as u64).map_err(|_| Failure::unknown("nothing was tried"))?;
    for node in maze.rooms.iter_mut().filter(|node| node.at == *room) {
        node.finds.retain(|find| find.item != *item);
    }
    let walk = find(&maze, search)?;
    confirm(&maze, &walk.inputs, search)
}
