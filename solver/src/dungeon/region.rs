//! Where the player can go from one room, and come back from, as keys are gained.

use super::maze::{Door, Maze};

/// Both sets only ever grow, so following them through all the keys takes one pass over the maze.
pub(super) struct Region<'a> {
    maze: &'a Maze,
    /// By key.
    pub(super) held: Vec<bool>,
    /// By room: whether it can be walked to.
    pub(super) ahead: Vec<bool>,
    /// By room: whether the way back can be walked.
    behind: Vec<bool>,
    /// Safe rooms that [`Region::ransack`] has not been to.
    fresh: Vec<usize>,
}

impl<'a> Region<'a> {
    pub(super) fn new(maze: &'a Maze, room: usize, held: Vec<bool>) -> Region<'a> {
        let mut region = Region::empty(maze, held, false);
        region.spread_behind(room);
        region.spread_ahead(room);
        region
    }

    /// All that could be reached and taken if there were always a way back. No real walk gets more.
    pub(super) fn at_best(maze: &'a Maze, room: usize, held: Vec<bool>) -> Region<'a> {
        let mut region = Region::empty(maze, held, true);
        region.spread_ahead(room);
        region.ransack();
        region
    }

    fn empty(maze: &'a Maze, held: Vec<bool>, is_behind: bool) -> Region<'a> {
        let count = maze.rooms.len();
        Region {
            maze,
            held,
            ahead: vec![false; count],
            behind: vec![is_behind; count],
            fresh: Vec::new(),
        }
    }

    /// Whether the player can go there and come back.
    pub(super) fn is_safe(&self, room: usize) -> bool {
        self.ahead[room] && self.behind[room]
    }

    /// Whether there is a goal, and nothing is left but to walk to it.
    pub(super) fn has_goal_in_hand(&self) -> bool {
        self.maze
            .goal
            .is_some_and(|goal| self.ahead[goal.room] && goal.key.is_none_or(|key| self.held[key]))
    }

    /// Takes every key in a safe room, until that makes no more rooms safe.
    pub(super) fn ransack(&mut self) {
        while let Some(room) = self.fresh.pop() {
            self.maze.rooms[room].finds.iter().for_each(|find| self.gain(find.key));
        }
    }

    pub(super) fn gain(&mut self, key: usize) {
        if std::mem::replace(&mut self.held[key], true) {
            return;
        }
        for door in &self.maze.keys[key].doors {
            if self.ahead[door.from] {
                self.spread_ahead(door.to);
            }
            if self.behind[door.to] {
                self.spread_behind(door.from);
            }
        }
    }

    fn spread_ahead(&mut self, room: usize) {
        let Region { maze, held, ahead, behind, fresh } = self;
        let next = |room: usize| passable(&maze.rooms[room].exits, held).map(|door| door.to);
        flood(room, ahead, next, |room| fresh.extend(behind[room].then_some(room)));
    }

    fn spread_behind(&mut self, room: usize) {
        let Region { maze, held, ahead, behind, fresh } = self;
        let next = |room: usize| passable(&maze.rooms[room].entrances, held).map(|door| door.from);
        flood(room, behind, next, |room| fresh.extend(ahead[room].then_some(room)));
    }
}

pub(super) fn passable<'a>(doors: &'a [Door], held: &'a [bool]) -> impl Iterator<Item = Door> + 'a {
    doors.iter().copied().filter(|door| door.opens_with(held))
}

fn flood<I: Iterator<Item = usize>>(
    start: usize,
    marks: &mut [bool],
    next: impl Fn(usize) -> I,
    mut on_mark: impl FnMut(usize),
) {
    let mut rooms = vec![start];
    while let Some(room) = rooms.pop() {
        if !std::mem::replace(&mut marks[room], true) {
            on_mark(room);
            rooms.extend(next(room));
        }
    }
}
