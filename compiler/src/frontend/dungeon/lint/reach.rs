//! Works out generously what a player can get to: as if no door ever stopped them coming back.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use mapc_spec::dungeon::{Direction, Lock, Names, Room, Side};

use crate::frontend::dungeon::model::Dungeon;

/// The items that fit a lock, by their numbers.
pub(super) type Key = Range<usize>;

/// Keys, each with where it was found. `None` is the backpack.
type Keys = HashMap<Key, Option<Room>>;

/// Looking behind one shut door can take a walk through the whole dungeon. After this many steps
/// of that in all, the remaining doors go without; their rooms are still reported as unreachable.
const STEPS_BEHIND_DOORS: usize = 2_000_000;

/// The dungeon without its saved game.
pub(super) struct Maze {
    /// Every item, with its room.
    pub(super) names: Names<Option<Room>>,
    /// The sides that are open or locked.
    pub(super) doors: BTreeMap<Side, Lock>,
    /// For each riddle, the items that fit it.
    pub(super) keys: HashMap<Side, Key>,
    keys_at: HashMap<Option<Room>, Vec<Key>>,
}

#[derive(Default)]
pub(super) struct Reach {
    pub(super) rooms: HashSet<Room>,
    keys: Keys,
    /// The rooms behind locked sides, by the key that is missing.
    waiting: HashMap<Key, Vec<Room>>,
    steps: usize,
}

impl Maze {
    pub(super) fn new(dungeon: &Dungeon) -> Maze {
        let carried = dungeon.backpack.iter().map(|name| (name.clone(), None));
        let lying = dungeon.items.iter().map(|item| (item.name.clone(), Some(item.room)));
        let (names, riddles) = (Names::from_iter(carried.chain(lying)), dungeon.riddles.iter());
        let keys: HashMap<_, _> =
            riddles.map(|(&side, it)| (side, names.find(&it.name().unwrap_or_default()))).collect();
        let mut keys_at: HashMap<_, Vec<_>> = HashMap::new();
        let mut listed = HashSet::new();
        for key in dungeon.riddles.keys().map(|side| &keys[side]).filter(|&key| listed.insert(key))
        {
            for (_, &place) in key.clone().filter_map(|item| names.get(item)) {
                keys_at.entry(place).or_default().push(key.clone());
            }
        }
        let doors = dungeon.doors.iter().map(|(&side, door)| (side, door.lock));
        let doors = doors.filter(|&(_, lock)| lock != Lock::Wall).collect();
        Maze { names, doors, keys, keys_at }
    }

    /// Goes on as if the player carried the keys that lie in these rooms.
    pub(super) fn hand_over_keys(&mut self, rooms: impl Iterator<Item = Room>) {
        for room in rooms {
            let keys = self.keys_at.remove(&Some(room)).unwrap_or_default();
            self.keys_at.entry(None).or_default().extend(keys);
        }
    }

    pub(super) fn lock(&self, side: Side) -> Lock {
        self.doors.get(&side).copied().unwrap_or(Lock::Wall)
    }

    /// All that can be reached from the starting room with the backpack.
    pub(super) fn reach(&self, start: Room) -> Reach {
        let carried = self.keys_at.get(&None).into_iter().flatten();
        let keys = carried.map(|key| (key.clone(), None)).collect();
        self.explore(start, &Reach::default(), Reach { keys, ..Reach::default() })
    }

    /// The locked sides of reached rooms whose key is out of reach only because they are shut, each
    /// with the room of that key.
    pub(super) fn keys_behind_doors(&self, reach: &Reach) -> Vec<(Side, Room)> {
        let mut found = Vec::new();
        let mut known: HashMap<Room, Rc<Keys>> = HashMap::new();
        let mut steps = 0;
        for (&side, _) in self.doors.iter().filter(|&(_, &lock)| lock == Lock::Locked) {
            let (Some(key), Some(behind)) = (self.keys.get(&side), side.beyond()) else { continue };
            if key.is_empty() || !reach.rooms.contains(&side.room) || reach.rooms.contains(&behind)
            {
                continue;
            }
            if !known.contains_key(&behind) && steps < STEPS_BEHIND_DOORS {
                let more = self.explore(behind, reach, Reach::default());
                steps += more.steps;
                self.share(behind, &Rc::new(more.keys), &mut known);
            }
            found.extend(
                known.get(&behind).and_then(|keys| *keys.get(key)?).map(|room| (side, room)),
            );
        }
        found
    }

    /// Rooms joined by two-way passages all lead to the same keys.
    fn share(&self, start: Room, keys: &Rc<Keys>, known: &mut HashMap<Room, Rc<Keys>>) {
        let mut rooms = vec![start];
        while let Some(room) = rooms.pop() {
            if known.insert(room, keys.clone()).is_none() {
                let open = self.exits(room).filter(|&(_, lock)| lock == Lock::Open);
                let back = open.filter_map(|(side, _)| side.way_back());
                rooms.extend(
                    back.filter(|&side| self.lock(side) == Lock::Open).map(|side| side.room),
                );
            }
        }
    }

    pub(super) fn exits(&self, room: Room) -> impl Iterator<Item = (Side, Lock)> {
        let sides = self.doors.range(room.side(Direction::North)..=room.side(Direction::West));
        sides.map(|(&side, &lock)| (side, lock))
    }

    /// Adds to `new` what can be reached from `start` and is not in `old`.
    fn explore(&self, start: Room, old: &Reach, mut new: Reach) -> Reach {
        let mut rooms = vec![start];
        while let Some(room) = rooms.pop() {
            new.steps += 1;
            if old.rooms.contains(&room) || !new.rooms.insert(room) {
                continue;
            }
            for key in self.keys_at.get(&Some(room)).into_iter().flatten() {
                new.steps += 1;
                if !old.keys.contains_key(key) && !new.keys.contains_key(key) {
                    new.keys.insert(key.clone(), Some(room));
                    rooms.extend(old.waiting.get(key).into_iter().flatten());
                    rooms.extend(new.waiting.remove(key).into_iter().flatten());
                }
            }
            for (side, lock) in self.exits(room) {
                match (lock, self.keys.get(&side)) {
                    (Lock::Open, _) => rooms.extend(side.beyond()),
                    (Lock::Locked, Some(key))
                        if old.keys.contains_key(key) || new.keys.contains_key(key) =>
                    {
                        rooms.extend(side.beyond());
                    }
                    (Lock::Locked, Some(key)) => {
                        new.waiting.entry(key.clone()).or_default().extend(side.beyond())
                    }
                    _ => {}
                }
            }
        }
        new
    }
}
