//! What the player can do in one tick.

/// One of the four ways to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// The way things fall.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise from up.
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
}

/// One tick's input. To do nothing, give [`Input::None`](crate::Input::None).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Digs, collects, pushes or enters what is in the next cell, and steps there.
    Move(Direction),
    /// The same without the step.
    Snap(Direction),
}

impl Action {
    /// The action that a character of an input file stands for: `UDLR` move and `udlr` snap.
    pub fn from_symbol(symbol: char) -> Option<Action> {
        Some(match symbol {
            'U' => Action::Move(Direction::Up),
            'R' => Action::Move(Direction::Right),
            'D' => Action::Move(Direction::Down),
            'L' => Action::Move(Direction::Left),
            'u' => Action::Snap(Direction::Up),
            'r' => Action::Snap(Direction::Right),
            'd' => Action::Snap(Direction::Down),
            'l' => Action::Snap(Direction::Left),
            _ => return None,
        })
    }

    /// The action's character in an input file.
    pub fn symbol(self) -> char {
        match self {
            Action::Move(direction) => ['U', 'R', 'D', 'L'][direction as usize],
            Action::Snap(direction) => ['u', 'r', 'd', 'l'][direction as usize],
        }
    }

    /// The way it goes.
    pub fn direction(self) -> Direction {
        let (Action::Move(direction) | Action::Snap(direction)) = self;
        direction
    }
}
