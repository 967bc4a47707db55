//! The dungeon strategy, which is exact.
//!
//! Carrying a key never hurts and no door ever shuts. So wherever the player can also come back
//! from, it is best to go and to take everything, and the only real choices are which one-way door
//! to leave by. [`choices`] tries those in every order, and [`walk`] turns the answer into commands.

mod choices;
mod maze;
mod obstacle;
mod region;
mod walk;

use std::collections::BTreeSet;

use mapc_vm::dungeon::Dungeon;
use mapc_vm::{Input, Machine, Outcome, View};

use super::search::Search;
use super::{Finding, Judge, Strategy};
use maze::{Door, Maze};

pub(super) fn strategy(start: &Machine) -> Box<dyn Strategy> {
    let maze = view(start).map(|dungeon| Maze::new(dungeon.plan(), start.program()));
    Box::new(Explorer { maze: maze.unwrap_or_default(), exits: Vec::new(), keys: Vec::new() })
}

fn view(machine: &Machine) -> Option<&Dungeon> {
    match machine.view() {
        View::Dungeon(dungeon) => Some(dungeon),
        _ => None,
    }
}

struct Explorer {
    maze: Maze,
    /// The one-way doors of the answer, in order.
    exits: Vec<Door>,
    /// By key: whether the best walk so far uses it.
    keys: Vec<bool>,
}

impl Strategy for Explorer {
    fn find(&mut self, search: &mut Search) -> Finding {
        let maze = &self.maze;
        let (exits, tried) = choices::find(maze, search);
        self.exits = match exits {
            Ok(Some(exits)) => exits,
            Ok(None) if maze.has_odd_handler => {
                return Finding::Unknown("a handler does more than open its own door".into());
            }
            Ok(None) => return Finding::Impossible(obstacle::describe(maze)),
            Err(_) => {
                return Finding::Unknown(format!("tried {tried} ways through the one-way doors"));
            }
        };
        match walk::walk(maze, &self.exits, &vec![true; maze.keys.len()], search) {
            Some(walk) => {
                self.keys = walk.used;
                Finding::Win(walk.inputs)
            }
            None => Finding::Unknown("there is a way, but it is too long for the budget".into()),
        }
    }

    /// Leaves the keys that were never used, and then those that only led to them.
    fn shorten(&mut self, search: &mut Search, win: &mut Vec<Input>) {
        while let Some(walk) = walk::walk(&self.maze, &self.exits, &self.keys, search) {
            if walk.inputs.len() < win.len() {
                *win = walk.inputs;
            }
            if std::mem::replace(&mut self.keys, walk.used) == self.keys {
                break;
            }
        }
    }

    fn judge(&self) -> Judge<'_> {
        if self.maze.goal.is_some() {
            return Box::new(|machine| machine.outcome() == Outcome::Won);
        }
        let mut unseen: BTreeSet<_> =
            self.maze.named().map(|room| self.maze.rooms[room].at).collect();
        Box::new(move |machine| {
            view(machine).map(|dungeon| unseen.remove(&dungeon.room()));
            unseen.is_empty()
        })
    }
}
