//! Finds the causes of a dungeon's troubles, and leaves out what only follows from them.
//!
//! The checks run from the most basic to the least. Each mends the maze as the author would, so the
//! later ones see only what would still be wrong afterwards.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque, hash_map};

use mapc_spec::dungeon::{Direction, Lock, Room, Side};

use super::reach::Maze;
use crate::frontend::dungeon::model::Dungeon;
use crate::frontend::dungeon::syntax::{Entry, Role};

/// Slips are paired up only while there are no more than this many of a kind.
const MOST_PAIRED: usize = 64;

/// How often the doors that hide their own keys are opened, to look for more behind them.
const ROUNDS: usize = 4;

/// Something wrong with a dungeon. It names no place in the text, so that two readings of a file
/// can be compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Finding {
    /// The riddle of this side asks for an item that does not exist.
    UnknownKey(Side),
    UnknownPrize,
    RiddleOnWall(Side),
    RiddleOnOpenDoor(Side),
    RiddleOnWrongSide {
        given: Side,
        meant: Side,
    },
    DoorWithoutRiddle(Side),
    /// With the room of the key.
    KeyBehindDoor(Side, Room),
    OneWay(Side),
    /// A door with no way back, which with one number changed is the way back that another lacks.
    MistypedDoor {
        given: Side,
        meant: Side,
    },
    /// With a room that has a door.
    StartWithoutDoor(Room),
    /// With the least room of those that doors join it to.
    UnreachableRoom {
        room: Room,
        island: Room,
    },
    /// Items lie in this room, which no record mentions otherwise.
    UnreachableItems(Room),
}

pub(super) fn find(dungeon: &Dungeon, maze: &mut Maze) -> Vec<Finding> {
    let start = dungeon.start_room();
    let (found, explained) = Default::default();
    let mut search = Search { dungeon, maze, start, found, explained };
    search.restore_lost_doors();
    search.mistyped_doors();
    search.riddles_and_locks();
    search.one_way_doors();
    search.start();
    search.islands();
    search.found
}

struct Search<'a> {
    dungeon: &'a Dungeon<'a>,
    maze: &'a mut Maze,
    start: Room,
    found: Vec<Finding>,
    /// The sides whose door or riddle has had its message.
    explained: HashSet<Side>,
}

impl Search<'_> {
    /// Goes on as if a side were open, and says no more about it.
    fn assume_open(&mut self, side: Side) {
        self.maze.doors.insert(side, Lock::Open);
        self.explained.insert(side);
    }

    /// Puts back the doors that a bad direction or a bad lock has made into walls.
    fn restore_lost_doors(&mut self) {
        let Dungeon { doors, lost_doors, riddles, .. } = self.dungeon;
        let listed = doors.iter();
        let walled = listed.filter(|(_, door)| door.lock == Lock::Wall).map(|(&side, _)| side);
        let rooms = lost_doors.iter();
        let sides = rooms.flat_map(|room| Direction::ALL.map(|way| room.side(way)));
        let lost = sides.filter(|&side| {
            let is_faced = side.way_back().is_some_and(|back| self.maze.lock(back) != Lock::Wall);
            self.maze.lock(side) == Lock::Wall && (is_faced || riddles.contains_key(&side))
        });
        let restored: Vec<Side> = walled.chain(lost).collect();
        restored.into_iter().for_each(|side| self.assume_open(side));
    }

    fn lacking_way_back(&self) -> Vec<Side> {
        let lacks = |side: &Side| side.way_back().is_none_or(|it| self.maze.lock(it) == Lock::Wall);
        let doors = self.maze.doors.keys().copied().filter(lacks);
        doors.filter(|side| !self.explained.contains(side)).collect()
    }

    fn mistyped_doors(&mut self) {
        let mut lonely = self.lacking_way_back();
        if lonely.len() > MOST_PAIRED {
            return;
        }
        let items = &self.dungeon.items;
        let is_bare = |maze: &Maze, room: Room| {
            maze.exits(room).next().is_none() && items.iter().all(|item| item.room != room)
        };
        // A door is suspect if nothing leads into its own room, or the room behind it is bare.
        let is_stray = |maze: &Maze, side: Side| {
            let mut entrances =
                Direction::ALL.into_iter().filter_map(|way| side.room.side(way).way_back());
            let is_entered = entrances.any(|it| maze.lock(it) != Lock::Wall);
            !is_entered || side.beyond().is_none_or(|room| is_bare(maze, room))
        };
        let is_only_pair = lonely.len() == 2;
        let written_at = |side: &Side| self.dungeon.doors.get(side).map(|it| it.span.start);
        lonely.sort_by_cached_key(|side| {
            std::cmp::Reverse((is_stray(self.maze, *side), written_at(side)))
        });
        for given in lonely.clone() {
            let is_suspect =
                lonely.contains(&given) && (is_only_pair || is_stray(self.maze, given));
            let others = lonely.iter().filter(|&&other| is_suspect && other != given);
            let mut wanted = others.filter_map(|other| other.way_back());
            let Some(meant) = wanted.find(|&meant| is_one_slip_apart(given, meant)) else {
                continue;
            };
            lonely.retain(|&side| side != given && side.way_back() != Some(meant));
            self.found.push(Finding::MistypedDoor { given, meant });
            self.explained.insert(given);
            self.assume_open(meant);
        }
    }

    fn riddles_and_locks(&mut self) {
        let Dungeon { riddles, goal, lost_riddles, .. } = self.dungeon;
        let has_key =
            |side: &Side| riddles.get(side).is_some_and(|riddle| !riddle.get(Role::Key).is_empty());
        let locked = self.maze.doors.iter().filter(|&(_, &lock)| lock == Lock::Locked);
        let mut keyless: VecDeque<Side> =
            locked.map(|(&side, _)| side).filter(|it| !has_key(it)).collect();
        let keyed =
            riddles.keys().copied().filter(|it| has_key(it) && !self.explained.contains(it));
        let (fitting, misplaced): (Vec<Side>, Vec<Side>) =
            keyed.partition(|&side| self.maze.lock(side) == Lock::Locked);

        for side in fitting {
            if self.maze.keys[&side].is_empty() {
                self.found.push(Finding::UnknownKey(side));
                self.maze.doors.insert(side, Lock::Open);
            }
        }
        let prize = goal.as_ref().and_then(Entry::name);
        let is_unknown = prize.is_some_and(|item| self.maze.names.find(&item).is_empty());
        self.found.extend(is_unknown.then_some(Finding::UnknownPrize));

        let is_only_pair = misplaced.len() == 1 && keyless.len() == 1;
        for given in misplaced {
            let is_meant = |&meant: &Side| {
                let is_likely = given.way_back() == Some(meant) || is_one_slip_apart(given, meant);
                is_likely || is_only_pair && self.maze.lock(given) == Lock::Wall
            };
            let place = keyless.iter().take(MOST_PAIRED).position(is_meant);
            let meant = place.and_then(|place| keyless.remove(place));
            self.found.push(match (meant, self.maze.lock(given)) {
                (Some(meant), _) => Finding::RiddleOnWrongSide { given, meant },
                (None, Lock::Wall) => Finding::RiddleOnWall(given),
                (None, _) => Finding::RiddleOnOpenDoor(given),
            });
            match meant {
                Some(meant) => _ = self.maze.doors.insert(meant, Lock::Open),
                None if self.maze.lock(given) == Lock::Wall => self.assume_open(given),
                None => {}
            }
        }
        // A riddle that was left out has had its message, and was surely meant for one of these.
        let is_news = keyless.len() > *lost_riddles;
        for side in keyless {
            self.found.extend(is_news.then_some(Finding::DoorWithoutRiddle(side)));
            self.maze.doors.insert(side, Lock::Open);
        }
    }

    fn one_way_doors(&mut self) {
        let lonely = self.lacking_way_back();
        self.found.extend(lonely.iter().copied().map(Finding::OneWay));
    }

    fn start(&mut self) {
        let has_door = |side: &Side| side.room == self.start || side.beyond() == Some(self.start);
        let first = self.dungeon.doors.iter().min_by_key(|(_, door)| door.span.start);
        if let Some((side, _)) = first.filter(|_| !self.maze.doors.keys().any(has_door)) {
            self.found.push(Finding::StartWithoutDoor(side.room));
            self.start = side.room;
        }
    }

    /// Reports what no doors join to the start, and then the keys that are behind their own doors.
    fn islands(&mut self) {
        let Dungeon { doors, items, riddles, goal, descriptions, .. } = self.dungeon;
        let is_unexplained = |side: &&Side| !self.explained.contains(side);
        let misplaced: HashSet<Side> = self.found.iter().filter_map(Finding::misplaced).collect();
        let sides = doors.keys().chain(riddles.keys()).filter(is_unexplained);
        let mentioned = sides.filter(|side| !misplaced.contains(side)).map(|side| side.room);
        let others = goal.iter().filter_map(Entry::room).chain(descriptions.keys().copied());
        let mentioned: BTreeSet<Room> = mentioned.chain(others).collect();
        let stocked: BTreeSet<Room> = items.iter().map(|item| item.room).collect();
        let reached = self.maze.reach(self.start).rooms;
        if mentioned.iter().chain(&stocked).all(|room| reached.contains(room)) {
            return;
        }

        let islands = islands(&self.maze.doors);
        let island = |room: Room| islands.get(&room).copied().unwrap_or(room);
        let home = island(self.start);
        self.maze.hand_over_keys(stocked.iter().copied().filter(|&room| island(room) != home));
        self.keys_behind_doors();
        let ways_back: Vec<Side> = self.maze.doors.keys().filter_map(|it| it.way_back()).collect();
        for side in ways_back {
            self.maze.doors.entry(side).or_insert(Lock::Open);
        }
        self.keys_behind_doors();

        let mut reached = self.maze.reach(self.start).rooms;
        reached.insert(self.dungeon.start_room());
        let lost: Vec<Room> = mentioned.into_iter().filter(|it| !reached.contains(it)).collect();
        let reported: HashSet<Room> = lost.iter().map(|&room| island(room)).collect();
        self.found.extend(
            lost.iter().map(|&room| Finding::UnreachableRoom { room, island: island(room) }),
        );
        let is_lost = |room: &Room| !reached.contains(room) && !reported.contains(&island(*room));
        self.found.extend(stocked.into_iter().filter(is_lost).map(Finding::UnreachableItems));
    }

    fn keys_behind_doors(&mut self) {
        for _ in 0..ROUNDS {
            let hiding = self.maze.keys_behind_doors(&self.maze.reach(self.start));
            if hiding.is_empty() {
                break;
            }
            for (side, room) in hiding {
                self.found.push(Finding::KeyBehindDoor(side, room));
                self.maze.doors.insert(side, Lock::Open);
            }
        }
    }
}

impl Finding {
    /// The side that a riddle names by mistake.
    fn misplaced(&self) -> Option<Side> {
        match *self {
            Finding::RiddleOnWrongSide { given, .. } => Some(given),
            _ => None,
        }
    }
}

/// Whether one side becomes the other when one number is changed, or x and y change places.
fn is_one_slip_apart(given: Side, meant: Side) -> bool {
    let (Room { x, y }, other) = (given.room, meant.room);
    let same = [x == other.x, y == other.y, given.direction == meant.direction];
    same.iter().filter(|&&is_same| is_same).count() == 2 || same[2] && (y, x) == (other.x, other.y)
}

/// For each room with a door, the least of the rooms that doors join it to, whatever their locks.
fn islands(doors: &BTreeMap<Side, Lock>) -> HashMap<Room, Room> {
    let mut islands = HashMap::new();
    for first in doors.keys().map(|side| side.room) {
        let mut rooms = vec![first];
        while let Some(room) = rooms.pop() {
            if let hash_map::Entry::Vacant(entry) = islands.entry(room) {
                entry.insert(first);
                let sides = Direction::ALL.into_iter().map(|way| room.side(way));
                let is_door = |side: &Side| doors.contains_key(side);
                let joined = sides
                    .filter(|side| is_door(side) || side.way_back().as_ref().is_some_and(is_door));
                rooms.extend(joined.filter_map(Side::beyond));
            }
        }
    }
    islands
}
