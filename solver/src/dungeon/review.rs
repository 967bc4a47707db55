//! What a review asks of a dungeon: its keys, its dead ends, and a win without one item.

use std::collections::BTreeSet;
use std::sync::Arc;

use mapc_vm::dungeon::Room;
use mapc_vm::{Input, Machine};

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
        Some((maze.rooms[turning.door.to].at, run))
    };
    let dead_ends = walk.turnings.iter().filter(|it| is_fatal(maze, it)).filter_map(dead_end);
    let (dead_ends, locks) = (dead_ends.collect(), walk.used.iter().filter(|&&used| used).count());
    Survey { win: confirm(maze, &walk.inputs, search), keys, locks, dead_ends }
}

fn is_fatal(maze: &Maze, turning: &Turning) -> bool {
    let hope = Region::at_best(maze, turning.door.to, turning.held.clone());
    maze.goal.is_some() && !maze.has_odd_handler && !hope.has_goal_in_hand()
}

/// A win that leaves an item where it is.
pub(crate) fn without((room, item): &Placed, search: &mut Search) -> Result<Win, Failure> {
    let mut maze = maze_of(search);
    search.spend(maze.rooms.len() as u64).map_err(|_| Failure::unknown("nothing was tried"))?;
    for node in maze.rooms.iter_mut().filter(|node| node.at == *room) {
        node.finds.retain(|find| find.item != *item);
    }
    let walk = find(&maze, search)?;
    let win = confirm(&maze, &walk.inputs, search)?;
    let count = |machine: &Machine| {
        let items = view(machine).map(|dungeon| dungeon.items()).unwrap_or_default();
        items.into_iter().filter(|&placed| placed == (*room, item)).count()
    };
    let mut end = search.start().clone();
    end.play(&win.inputs);
    // A command takes the first item that fits its word, which may be this one.
    match count(&end) == count(search.start()) {
        true => Ok(win),
        false => Err(Failure::unknown("the win that was found takes it after all")),
    }
}
