//! A dungeon as a graph, with its rooms and keys numbered.

use std::collections::BTreeMap;
use std::sync::Arc;

use mapc_vm::Program;
use mapc_vm::dungeon::{Direction, Lock, Names, Plan, Room};
use mapc_vm::spec::Op;

#[derive(Default)]
pub(super) struct Maze {
    /// The first is where the player starts.
    pub(super) rooms: Vec<Node>,
    pub(super) keys: Vec<Key>,
    pub(super) carried: Vec<Find>,
    /// Without one, the aim is to enter every room that the dungeon names.
    pub(super) goal: Option<Goal>,
    /// Some handler does what no source can ask for, so the graph proves nothing.
    pub(super) has_odd_handler: bool,
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) at: Room,
    /// Otherwise it is only what lies behind some door.
    pub(super) is_named: bool,
    pub(super) exits: Vec<Door>,
    pub(super) entrances: Vec<Door>,
    pub(super) finds: Vec<Find>,
}

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) direction: Direction,
    /// `None` if it is open.
    pub(super) key: Option<usize>,
}

/// What a lock or the goal asks for. Several items may do, or none.
pub(super) struct Key {
    pub(super) name: Arc<str>,
    pub(super) doors: Vec<Door>,
    pub(super) exists: bool,
}

/// An item that does for a key.
pub(super) struct Find {
    pub(super) key: usize,
    pub(super) item: Arc<str>,
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) room: usize,
    pub(super) key: Option<usize>,
}

impl Maze {
    pub(super) fn new(plan: &Plan, program: &Program) -> Maze {
        let start = &plan.start;
        let carried = start.backpack.iter().map(|name| (name.clone(), None));
        let names = carried
            .chain(start.items.iter().map(|(room, name)| (name.clone(), Some(*room))))
            .collect();
        let (maze, rooms, keys) = Default::default();
        let mut builder = Builder { maze, names: &names, rooms, keys };

        let sides = start.doors.keys().chain(plan.riddles.keys()).map(|side| side.room);
        for at in [start.room].into_iter().chain(sides).chain(start.items.iter().map(|item| item.0))
        {
            let room = builder.room(at);
            builder.maze.rooms[room].is_named = true;
        }
        for (side, &lock) in &start.doors {
            let Some(beyond) = side.beyond() else { continue };
            let name = plan.riddles.get(side).map(|riddle| riddle.key.clone()).unwrap_or_default();
            let key = (lock == Lock::Locked).then(|| builder.key(name));
            let (from, to) = (builder.room(side.room), builder.room(beyond));
            builder.add(Door { from, to, direction: side.direction, key });
        }
        let goal = plan.goal.as_ref().map(|goal| Goal {
            room: builder.room(goal.room),
            key: (!goal.item.is_empty()).then(|| builder.key(goal.item.clone())),
        });
        let has_odd_handler = plan.riddles.values().any(|riddle| {
            let own = Op::Open { entity: riddle.entity };
            let mut ops = riddle.handler.into_iter().flat_map(|handler| program.handler(handler));
            ops.any(|op| *op != own && !matches!(op, Op::Say { .. } | Op::Return))
        });
        Maze { goal, has_odd_handler, ..builder.maze }
    }

    pub(super) fn named(&self) -> impl Iterator<Item = usize> {
        (0..self.rooms.len()).filter(|&room| self.rooms[room].is_named)
    }

    /// By key: whether the player starts with it.
    pub(super) fn keys_at_start(&self) -> Vec<bool> {
        let mut held = vec![false; self.keys.len()];
        self.carried.iter().for_each(|find| held[find.key] = true);
        held
    }
}

impl Door {
    pub(super) fn opens_with(self, held: &[bool]) -> bool {
        self.key.is_none_or(|key| held[key])
    }
}

struct Builder<'a> {
    maze: Maze,
    names: &'a Names<Option<Room>>,
    rooms: BTreeMap<Room, usize>,
    /// By the items that fit, or by name where none does.
    keys: BTreeMap<Result<(usize, usize), Arc<str>>, usize>,
}

impl Builder<'_> {
    fn room(&mut self, at: Room) -> usize {
        *self.rooms.entry(at).or_insert_with(|| {
            self.maze.rooms.push(Node { at, ..Node::default() });
            self.maze.rooms.len() - 1
        })
    }

    fn key(&mut self, name: Arc<str>) -> usize {
        let items = if name.is_empty() { 0..0 } else { self.names.find(&name) };
        let exists = !items.is_empty();
        let identity = if exists { Ok((items.start, items.end)) } else { Err(name.clone()) };
        let key = *self.keys.entry(identity).or_insert(self.maze.keys.len());
        if key == self.maze.keys.len() {
            self.maze.keys.push(Key { name, doors: Vec::new(), exists });
            for (item, place) in items.filter_map(|item| self.names.get(item)) {
                let finds = match place.map(|at| self.room(at)) {
                    Some(room) => &mut self.maze.rooms[room].finds,
                    None => &mut self.maze.carried,
                };
                finds.push(Find { key, item: item.clone() });
            }
        }
        key
    }

    fn add(&mut self, door: Door) {
        self.maze.rooms[door.from].exits.push(door);
        self.maze.rooms[door.to].entrances.push(door);
        if let Some(key) = door.key {
            self.maze.keys[key].doors.push(door);
        }
    }
}
