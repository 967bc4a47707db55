//! N's objects, and their text.

use super::geometry::{Cell, Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Object {
    /// For a door that has a switch, this is the switch.
    pub(super) at: Point,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ninja,
    /// It is written with its switch.
    Exit(Point),
    ExitSwitch,
    Gold,
    BounceBlock,
    LaunchPad(Side),
    /// It carries what comes from above.
    OneWay,
    Door(Lock, Edge),
    Mine,
    Gauss,
    Rocket,
    FloorGuard,
    Thwump(Side),
    Drone(Weapon, Patrol, Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lock {
    None,
    Locked,
    Trap,
}

/// The right or the lower side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge(pub(super) Cell, pub(super) Side);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weapon {
    Zap,
    Seeker,
    Laser,
    Chaingun,
}

/// In the order of N's path rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Patrol {
    WallOnRight,
    WallOnLeft,
    TurnRight,
    TurnLeft,
}

impl Kind {
    pub(super) fn at(self, at: Point) -> Object {
        Object { at, kind: self }
    }

    /// The pixels around it that rock and other objects keep out of.
    pub(super) fn radius(self) -> i32 {
        match self {
            Kind::LaunchPad(_) => 1,
            Kind::Gold | Kind::Mine => 5,
            Kind::Gauss | Kind::Rocket | Kind::FloorGuard | Kind::Door(..) => 6,
            Kind::Exit(_) => 12,
            _ => 10,
        }
    }

    pub(super) fn is_deadly(self) -> bool {
        use Kind::*;
        matches!(self, Mine | Gauss | Rocket | FloorGuard | Thwump(_) | Drone(..))
    }
}

impl Object {
    pub(super) fn mirrored(self) -> Object {
        let kind = match self.kind {
            Kind::LaunchPad(side) => Kind::LaunchPad(side.mirrored()),
            Kind::Thwump(side) => Kind::Thwump(side.mirrored()),
            Kind::Door(lock, Edge(cell, side)) => {
                let owner = if side.is_level() { cell.next(side) } else { cell };
                Kind::Door(lock, Edge(owner.mirrored(), side))
            }
            Kind::Drone(weapon, patrol, side) => {
                use Patrol::*;
                let patrol = [WallOnLeft, WallOnRight, TurnLeft, TurnRight][patrol as usize];
                Kind::Drone(weapon, patrol, side.mirrored())
            }
            kind => kind,
        };
        kind.at(self.at.mirrored())
    }

    /// Its entry in a level's text, if it has one of its own.
    pub(super) fn text(self) -> Option<String> {
        let (code, more) = match self.kind {
            Kind::ExitSwitch => return None,
            Kind::Gold => (0, vec![]),
            Kind::BounceBlock => (1, vec![]),
            Kind::LaunchPad(side) => (2, vec![side.step().0, side.step().1]),
            Kind::Gauss => (3, vec![]),
            Kind::FloorGuard => (4, vec![1]),
            Kind::Ninja => (5, vec![]),
            Kind::Drone(weapon, patrol, side) => {
                let (seeks, weapon) = [(0, 0), (1, 0), (0, 1), (0, 2)][weapon as usize];
                (6, vec![patrol as i32, seeks, weapon, side as i32])
            }
            Kind::OneWay => (7, vec![Side::Up as i32]),
            Kind::Thwump(side) => (8, vec![side as i32]),
            Kind::Door(lock, Edge(cell, side)) => {
                let [trap, locked] = [Lock::Trap, Lock::Locked].map(|it| i32::from(lock == it));
                (9, vec![side as i32, trap, cell.x, cell.y, locked, 0, 0])
            }
            Kind::Rocket => (10, vec![]),
            Kind::Exit(switch) => (11, vec![switch.x, switch.y]),
            Kind::Mine => (12, vec![]),
        };
        let more = String::from_iter(more.iter().map(|number| format!(",{number}")));
        Some(format!("{code}^{},{}{more}", self.at.x, self.at.y))
    }
}
