//! The search of a dungeon, which is exact.
//!
//! Carrying a key never hurts and no door ever shuts. So wherever the player can also come back
//! from, it is best to go and to take everything, and the only real choices are which one-way door
//! to leave by. [`choices`] tries those in every order, and [`walk`] turns the answer into commands.

mod choices;
mod maze;
mod obstacle;
mod region;
mod review;
mod walk;

use std::collections::BTreeSet;

use mapc_vm::dungeon::Dungeon;
use mapc_vm::{Input, Machine, View};

use crate::Win;
use crate::search::Search;
use crate::solve::Failure;
use maze::{Door, Maze};
pub(crate) use review::{Placed, left_by, survey, without};
use walk::Walk;

pub(crate) fn solve(search: &mut Search) -> Result<Win, Failure> {
    let maze = &maze_of(search);
    let walk = find(maze, search)?;
    confirm(maze, &walk.inputs, search)
}

fn maze_of(search: &Search) -> Maze {
    let start = search.start();
    view(start).map(|dungeon| Maze::new(dungeon.plan(), start.program())).unwrap_or_default()
}

fn find(maze: &Maze, search: &mut Search) -> Result<Walk, Failure> {
    let (exits, tried) = choices::find(maze, search);
    let exits = match exits {
        Ok(Some(exits)) => exits,
        Ok(None) if maze.has_odd_handler => {
            return Err(Failure::unknown("a handler does more than open its own door"));
        }
        Ok(None) => return Err(Failure::Impossible(obstacle::describe(maze))),
        Err(_) => {
            return Err(Failure::unknown(format!("tried {tried} ways through the one-way doors")));
        }
    };
    let Some(walk) = walk::walk(maze, &exits, &vec![true; maze.keys.len()], search) else {
        return Err(Failure::unknown("there is a way, but it is too long for the budget"));
    };
    let to_spare = search.left().saturating_sub(walk.inputs.len() as u64);
    Ok(search.within(to_spare, |search| shorten(maze, &exits, walk, search)))
}

fn confirm(maze: &Maze, run: &[Input], search: &mut Search) -> Result<Win, Failure> {
    if maze.goal.is_some() {
        return Win::confirm(search, run, Win::replay);
    }
    let mut unseen: BTreeSet<_> = maze.named().map(|room| maze.rooms[room].at).collect();
    Win::confirm(search, run, |program, terms, run| {
        Win::replay_until(program, terms, run, |play| {
            view(&play.machine).map(|dungeon| unseen.remove(&dungeon.room()));
            unseen.is_empty()
        })
    })
}

/// Leaves the keys that were never used, and then those that only led to them.
fn shorten(maze: &Maze, exits: &[Door], mut shortest: Walk, search: &mut Search) -> Walk {
    let mut keys = shortest.used.clone();
    while let Some(walk) = walk::walk(maze, exits, &keys, search) {
        let is_settled = std::mem::replace(&mut keys, walk.used.clone()) == keys;
        if walk.inputs.len() < shortest.inputs.len() {
            shortest = walk;
        }
        if is_settled {
            break;
        }
    }
    shortest
}

fn view(machine: &Machine) -> Option<&Dungeon> {
    match machine.view() {
        View::Dungeon(dungeon) => Some(dungeon),
        _ => None,
    }
}
