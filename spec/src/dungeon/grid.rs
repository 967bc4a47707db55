//! Rooms and their sides.

use std::fmt;

/// A place on the grid. Rooms are not declared: every pair of coordinates is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Room {
    /// Grows to the east.
    pub x: i32,
    /// Grows to the north.
    pub y: i32,
}

impl Room {
    /// The largest coordinate. The smallest is its negative.
    pub const FARTHEST: i32 = 1_000_000;

    /// One of its four sides.
    pub fn side(self, direction: Direction) -> Side {
        Side { room: self, direction }
    }
}

/// As in a dungeon file: `2,-1`.
impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A point of the compass. `as u8` gives its number in a dungeon file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards greater y.
    #[default]
    North,
    /// Towards greater x.
    East,
    /// Towards smaller y.
    South,
    /// Towards smaller x.
    West,
}

impl Direction {
    /// All four, clockwise, in the order of their numbers.
    pub const ALL: [Direction; 4] =
        [Direction::North, Direction::East, Direction::South, Direction::West];

    /// The direction after some quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Direction {
        Direction::ALL[(self as usize + quarters % 4) % 4]
    }

    /// What one step this way adds to x and to y.
    pub fn step(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

/// One side of one room. The side that faces it from the next room is another side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side {
    /// The room that it belongs to.
    pub room: Room,
    /// Which of the four it is.
    pub direction: Direction,
}

impl Side {
    /// The room behind it, unless the grid ends here.
    pub fn beyond(self) -> Option<Room> {
        let (dx, dy) = self.direction.step();
        let (x, y) = (self.room.x.checked_add(dx)?, self.room.y.checked_add(dy)?);
        let on_grid = -Room::FARTHEST..=Room::FARTHEST;
        (on_grid.contains(&x) && on_grid.contains(&y)).then_some(Room { x, y })
    }

    /// The side that faces it from the room behind.
    pub fn way_back(self) -> Option<Side> {
        Some(self.beyond()?.side(self.direction.turned(2)))
    }
}

/// As in a dungeon file: `2,-1,3`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.room, self.direction as u8)
    }
}

/// How a side stands, from the most open to the least. `as u8` gives its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lock {
    /// The player can walk through.
    Open,
    /// Its key opens it.
    Locked,
    /// It never opens.
    Wall,
}
