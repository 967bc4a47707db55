//! Plays a chosen order of one-way doors on a machine, always making for the nearest thing wanted.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use mapc_vm::dungeon::{Lock, Typed, Verb};
use mapc_vm::{Input, Machine};
use rustc_hash::FxHashMap;

use super::maze::{Door, Maze};
use super::region::{Region, passable};
use super::view;
use crate::search::Search;

/// The commands of a walk. Three copies of this many, and their text, fit in a search's memory.
const LONGEST_WALK: usize = 6 << 20;

/// How many [`Turning`]s a walk remembers.
const TURNINGS: usize = 64;

pub(super) struct Walk {
    pub(super) inputs: Vec<Input>,
    /// By key: whether it opened a door, or is what the goal asks for.
    pub(super) used: Vec<bool>,
    /// The first of the doors with no way back that it comes to.
    pub(super) turnings: Vec<Turning>,
}

/// A door that a walk could take, and could not come back from.
pub(super) struct Turning {
    /// How many commands the walk has had by then.
    pub(super) ticks: usize,
    pub(super) door: Door,
    /// The commands that lead through it from there.
    pub(super) commands: Vec<Typed>,
}

/// Picks up only the `wanted` keys. `None` if those are not enough, or the budget is spent.
pub(super) fn walk(
    maze: &Maze,
    exits: &[Door],
    wanted: &[bool],
    search: &mut Search,
) -> Option<Walk> {
    let mut walker = Walker {
        maze,
        wanted,
        machine: search.start().clone(),
        search,
        room: 0,
        region: Region::new(maze, 0, maze.keys_at_start()),
        items: vec![""; maze.keys.len()],
        unvisited: maze.rooms.iter().map(|room| room.is_named && maze.goal.is_none()).collect(),
        walk: Walk { inputs: Vec::new(), used: vec![false; maze.keys.len()], turnings: Vec::new() },
    };
    maze.carried.iter().for_each(|find| walker.items[find.key] = &find.item);
    walker.arrive()?;
    walker.explore()?;
    for &door in exits {
        if walker.region.has_goal_in_hand() {
            break;
        }
        walker.leave_by(door)?;
        walker.explore()?;
    }
    walker.finish()
}

struct Walker<'a, 's> {
    maze: &'a Maze,
    wanted: &'a [bool],
    search: &'a mut Search<'s>,
    machine: Machine,
    room: usize,
    region: Region<'a>,
    /// By key: the item in the backpack that does for it.
    items: Vec<&'a str>,
    unvisited: Vec<bool>,
    walk: Walk,
}

impl Walker<'_, '_> {
    /// Visits what is wanted among the rooms that there is a way back from.
    fn explore(&mut self) -> Option<()> {
        while !self.region.has_goal_in_hand() {
            let is_wanted = |room: usize| {
                let mut finds = self.maze.rooms[room].finds.iter();
                self.unvisited[room] || finds.any(|find| self.lacks(find.key))
            };
            let Some(path) = path(self.maze, self.room, |door| self.is_safe(door), is_wanted)
            else {
                break;
            };
            self.follow(&path)?;
        }
        Some(())
    }

    fn leave_by(&mut self, door: Door) -> Option<()> {
        let to_door =
            path(self.maze, self.room, |door| self.is_safe(door), |room| room == door.from)?;
        self.follow(&to_door)?;
        self.follow(door.opens_with(&self.region.held).then_some(&[door])?)?;
        self.region = Region::new(self.maze, self.room, std::mem::take(&mut self.region.held));
        Some(())
    }

    fn finish(mut self) -> Option<Walk> {
        let Some(goal) = self.maze.goal else {
            return (!self.unvisited.contains(&true)).then_some(self.walk);
        };
        let held = &self.region.held;
        let to_goal =
            path(self.maze, self.room, |door| door.opens_with(held), |room| room == goal.room);
        self.follow(&to_goal.filter(|_| self.region.has_goal_in_hand())?)?;
        // A goal counts only at the end of a tick.
        if self.walk.inputs.is_empty() {
            self.command(&typed(Verb::Backpack, ""))?;
        }
        goal.key.into_iter().for_each(|key| self.walk.used[key] = true);
        Some(self.walk)
    }

    fn is_safe(&self, door: Door) -> bool {
        door.opens_with(&self.region.held) && self.region.is_safe(door.to)
    }

    fn lacks(&self, key: usize) -> bool {
        self.wanted[key] && !self.region.held[key]
    }

    fn follow(&mut self, doors: &[Door]) -> Option<()> {
        for &door in doors {
            if let Some(key) = self.key_for(door) {
                self.walk.used[key] = true;
            }
            self.commands_through(door)?.iter().try_for_each(|typed| self.command(typed))?;
            self.room = door.to;
            self.arrive()?;
        }
        Some(())
    }

    /// The key of a door of this room, if that is still locked.
    fn key_for(&self, door: Door) -> Option<usize> {
        let dungeon = view(&self.machine)?;
        door.key.filter(|_| dungeon.lock(dungeon.room().side(door.direction)) == Lock::Locked)
    }

    fn commands_through(&self, door: Door) -> Option<Vec<Typed>> {
        let facing = view(&self.machine)?.facing();
        let turns: &[Verb] = match (door.direction as u8 + 4 - facing as u8) % 4 {
            0 => &[],
            1 => &[Verb::Right],
            2 => &[Verb::Right, Verb::Right],
            _ => &[Verb::Left],
        };
        let unlocking = self.key_for(door).map(|key| typed(Verb::Use, self.items[key]));
        let turns = turns.iter().map(|&turn| typed(turn, ""));
        Some(turns.chain(unlocking).chain([typed(Verb::Forward, "")]).collect())
    }

    fn arrive(&mut self) -> Option<()> {
        self.unvisited[self.room] = false;
        // A player may also leave a room without its items.
        self.note_turnings()?;
        for find in &self.maze.rooms[self.room].finds {
            if self.lacks(find.key) {
                self.command(&typed(Verb::Pick, &find.item))?;
                self.items[find.key] = &find.item;
                self.region.gain(find.key);
            }
        }
        self.note_turnings()
    }

    fn note_turnings(&mut self) -> Option<()> {
        for door in passable(&self.maze.rooms[self.room].exits, &self.region.held) {
            let turnings = &self.walk.turnings;
            let is_same = |it: &Turning| (it.door.from, it.door.to) == (door.from, door.to);
            if !self.is_safe(door) && turnings.len() < TURNINGS && !turnings.iter().any(is_same) {
                let (ticks, commands) = (self.walk.inputs.len(), self.commands_through(door)?);
                self.walk.turnings.push(Turning { ticks, door, commands });
            }
        }
        Some(())
    }

    fn command(&mut self, typed: &Typed) -> Option<()> {
        let command = view(&self.machine)?.resolve(typed)?;
        self.search.tick(&mut self.machine, command).ok()?;
        self.walk.inputs.push(command.into());
        (self.walk.inputs.len() < LONGEST_WALK).then_some(())
    }
}

fn typed(verb: Verb, item: &str) -> Typed {
    Typed::Command(verb, item.to_owned())
}

/// The fewest doors from `start` to a room that `is_target`.
pub(super) fn path(
    maze: &Maze,
    start: usize,
    may_pass: impl Fn(Door) -> bool,
    is_target: impl Fn(usize) -> bool,
) -> Option<Vec<Door>> {
    let mut came_by: FxHashMap<usize, Option<Door>> = [(start, None)].into_iter().collect();
    let mut rooms = VecDeque::from([start]);
    while let Some(room) = rooms.pop_front() {
        if is_target(room) {
            let mut doors: Vec<_> =
                std::iter::successors(came_by[&room], |door| came_by[&door.from]).collect();
            doors.reverse();
            return Some(doors);
        }
        for &door in maze.rooms[room].exits.iter().filter(|&&door| may_pass(door)) {
            if let Entry::Vacant(entry) = came_by.entry(door.to) {
                entry.insert(Some(door));
                rooms.push_back(door.to);
            }
        }
    }
    None
}
