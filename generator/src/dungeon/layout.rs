//! The rooms and doors of a dungeon, before they have any words.
//!
//! The rooms are in zones. Each zone after the first is behind a lock whose key lies in the zone
//! before it, so every key comes before its door and is needed.

use mapc_spec::dungeon::{Direction, Room, Side};

use crate::random::Random;

pub(super) const MOST_ROOMS: usize = 18;
pub(super) const MOST_PITS: usize = 4;

/// The most rooms from west to east, and from south to north. The map then fits a page.
const SPAN: i32 = 6;

pub(super) struct Layout {
    /// The start comes first, and the pits last.
    pub(super) rooms: Vec<Node>,
    pub(super) doors: Vec<Door>,
    /// For each lock, the room of its key.
    pub(super) keys: Vec<usize>,
    pub(super) goal: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) at: Room,
    /// How many locks lie before it. A pit is in no zone.
    pub(super) zone: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub(super) from: usize,
    pub(super) direction: Direction,
    pub(super) to: usize,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Open,
    /// By the lock of this number. The way back is open.
    Locked(usize),
    /// The way back is locked, and its key lies in the last zone.
    Drop,
}

impl Layout {
    /// `None` if the rooms have boxed themselves in.
    pub(super) fn new(
        rooms: usize,
        locks: usize,
        pits: usize,
        random: &mut Random,
    ) -> Option<Layout> {
        // The first zone is the largest, and the last is only the goal.
        let mut sizes = vec![1; locks + 1];
        for extra in 0..rooms.saturating_sub(locks + 1) {
            sizes[if extra < 2 { 0 } else { random.below(locks) }] += 1;
        }
        let start = Node { at: Room { x: 0, y: 0 }, zone: Some(0) };
        let mut layout =
            Layout { rooms: vec![start], doors: Vec::new(), keys: Vec::new(), goal: 0 };
        for (zone, size) in sizes.into_iter().enumerate() {
            if zone > 0 {
                layout.keys.push(layout.remotest(zone - 1, random));
                layout.goal = layout.rooms.len();
                let is_near_key = |index| index == layout.keys[zone - 1] && rooms > 3;
                let parents =
                    Vec::from_iter((0..layout.rooms.len()).filter(|&it| !is_near_key(it)));
                layout.grow(&parents, Some(zone), Kind::Locked(zone - 1), random)?;
            }
            for _ in 1..size {
                layout.grow(&layout.zone(zone), Some(zone), Kind::Open, random)?;
            }
        }
        layout.close_loops(pits > 0, random);
        for _ in 0..pits {
            let is_early =
                |&index: &usize| layout.rooms[index].zone.is_some_and(|zone| zone < locks);
            let parents = Vec::from_iter((0..layout.rooms.len()).filter(is_early));
            layout.grow(&parents, None, Kind::Drop, random)?;
        }
        // The original cannot go below zero.
        let corner = layout.bounds().0;
        for Node { at, .. } in &mut layout.rooms {
            *at = Room { x: at.x - corner.x, y: at.y - corner.y };
        }
        Some(layout)
    }

    pub(super) fn zone(&self, zone: usize) -> Vec<usize> {
        (0..self.rooms.len()).filter(|&index| self.rooms[index].zone == Some(zone)).collect()
    }

    /// The two sides of a door: the way there, and the way back.
    pub(super) fn sides(&self, door: Door) -> [Side; 2] {
        let back = door.direction.turned(2);
        [self.rooms[door.from].at.side(door.direction), self.rooms[door.to].at.side(back)]
    }

    pub(super) fn find(&self, at: Room) -> Option<usize> {
        self.rooms.iter().position(|room| room.at == at)
    }

    /// The south-west and the north-east corner.
    pub(super) fn bounds(&self) -> (Room, Room) {
        let start = self.rooms[0].at;
        self.rooms.iter().fold((start, start), |(low, high), Node { at, .. }| {
            (
                Room { x: low.x.min(at.x), y: low.y.min(at.y) },
                Room { x: high.x.max(at.x), y: high.y.max(at.y) },
            )
        })
    }

    /// Adds a room beside one of `parents`. Snug places are preferred, since they make loops.
    fn grow(
        &mut self,
        parents: &[usize],
        zone: Option<usize>,
        kind: Kind,
        random: &mut Random,
    ) -> Option<()> {
        let (low, high) = self.bounds();
        let is_within = |at: &Room| {
            (at.x - low.x).max(high.x - at.x).max(at.y - low.y).max(high.y - at.y) < SPAN
        };
        let mut places = Vec::new();
        for (&from, direction) in
            parents.iter().flat_map(|from| Direction::ALL.map(|way| (from, way)))
        {
            let beyond = self.rooms[from].at.side(direction).beyond();
            let Some(at) = beyond.filter(is_within).filter(|&at| self.find(at).is_none()) else {
                continue;
            };
            let neighbours =
                Direction::ALL.into_iter().filter_map(|way| self.find(at.side(way).beyond()?));
            let kin =
                neighbours.filter(|&it| zone.is_some() && self.rooms[it].zone == zone).count();
            places.extend(std::iter::repeat_n((from, direction, at), if kin > 1 { 4 } else { 1 }));
        }
        // The player starts facing north, and should see a way on.
        places.retain(|&(_, direction, _)| self.rooms.len() > 1 || direction == Direction::North);
        let (from, direction, at) = random.choose(&places)?;
        self.doors.push(Door { from, direction, to: self.rooms.len(), kind });
        self.rooms.push(Node { at, zone });
        Some(())
    }

    /// A side room of a zone, if it has one.
    fn remotest(&self, zone: usize, random: &mut Random) -> usize {
        let mut rooms = self.zone(zone);
        random.shuffle(&mut rooms);
        let onward =
            |&index: &usize| (index == 0, self.doors.iter().filter(|it| it.from == index).count());
        rooms.into_iter().min_by_key(onward).unwrap_or_default()
    }

    /// Joins neighbours of one zone, and may let one room drop back into an earlier zone.
    fn close_loops(&mut self, mut may_drop: bool, random: &mut Random) {
        for (from, direction) in
            (0..self.rooms.len()).rev().flat_map(|from| Direction::ALL.map(|way| (from, way)))
        {
            let beyond = self.rooms[from].at.side(direction).beyond();
            let Some(to) = beyond.and_then(|at| self.find(at)).filter(|&to| to < from) else {
                continue;
            };
            let is_joined = self.doors.iter().any(|door| (door.from, door.to) == (to, from));
            if is_joined || !random.chance(75) {
                continue;
            } else if self.rooms[from].zone == self.rooms[to].zone {
                self.doors.push(Door { from, direction, to, kind: Kind::Open });
            } else if from != self.goal && std::mem::take(&mut may_drop) {
                self.doors.push(Door { from, direction, to, kind: Kind::Drop });
            }
        }
    }
}
