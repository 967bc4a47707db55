//! Where the ninja can get to, by a cautious model of its jumps on whole cells. It only guides the
//! design: the solver has the last word.

use std::collections::VecDeque;

use super::gate::Gate;
use super::geometry::{Cell, MAP, Side};
use super::level::Level;
use super::object::Kind;

/// How many more cells a jump can rise, and go sideways. Each is less than 8.
#[derive(Clone, Copy, Default)]
struct Jump {
    rise: u8,
    drift: u8,
}

/// What a jump off a floor and off a wall is trusted to do.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    floor: Jump,
    wall: Jump,
}

impl Skill {
    pub(super) const NOVICE: Skill =
        Skill { floor: Jump { rise: 2, drift: 3 }, wall: Jump { rise: 0, drift: 0 } };
    pub(super) const EXPERT: Skill =
        Skill { floor: Jump { rise: 3, drift: 5 }, wall: Jump { rise: 2, drift: 4 } };
}

struct Visit {
    cell: Cell,
    jump: Jump,
    steps: i32,
    /// The index of the visit before.
    from: Option<usize>,
}

pub(super) struct Reach {
    visits: Vec<Visit>,
    /// The index of the first visit to each cell.
    firsts: Vec<Option<usize>>,
}

impl Reach {
    pub(super) fn new(level: &Level, start: Cell, skill: Skill, shut: &[Gate]) -> Reach {
        let terrain = &level.terrain;
        let footholds = footholds(level);
        let platforms = level.objects.iter().filter(|it| it.kind == Kind::OneWay);
        let over_platforms = Vec::from_iter(platforms.map(|it| it.at.cell().next(Side::Up)));
        let mut reach = Reach { visits: Vec::new(), firsts: vec![None; footholds.len()] };
        let mut seen = vec![0u64; footholds.len()];
        let mut queue =
            VecDeque::from([Visit { cell: start, jump: skill.floor, steps: 0, from: None }]);
        while let Some(visit @ Visit { cell, mut jump, steps, .. }) = queue.pop_front() {
            let Some(index) = cell.index() else { continue };
            if footholds[index] {
                jump = skill.floor;
            } else if terrain.has_face(cell, Side::Left) || terrain.has_face(cell, Side::Right) {
                jump.rise = jump.rise.max(skill.wall.rise);
                jump.drift = jump.drift.max(skill.wall.drift);
            }
            let state = 1 << (jump.rise * 8 + jump.drift);
            if seen[index] & state != 0 {
                continue;
            }
            seen[index] |= state;
            let from = Some(reach.visits.len());
            reach.firsts[index] = reach.firsts[index].or(from);
            reach.visits.push(Visit { jump, ..visit });
            for side in Side::ALL {
                let is_free = terrain.is_open(cell, side)
                    && terrain.at(cell.next(side)).is_roomy()
                    && !(side == Side::Down && over_platforms.contains(&cell))
                    && !shut.iter().any(|gate| gate.bars(cell, side));
                if let Some(jump) = jump.after(side).filter(|_| is_free) {
                    queue.push_back(Visit { cell: cell.next(side), jump, steps: steps + 1, from });
                }
            }
        }
        reach
    }

    fn first(&self, cell: Cell) -> Option<&Visit> {
        Some(&self.visits[self.firsts[cell.index()?]?])
    }

    pub(super) fn steps(&self, cell: Cell) -> Option<i32> {
        self.first(cell).map(|visit| visit.steps)
    }

    /// The cells from the start to a goal.
    pub(super) fn path(&self, goal: Cell) -> Option<Vec<Cell>> {
        let before = |visit: &&Visit| visit.from.map(|index| &self.visits[index]);
        let visits = std::iter::successors(Some(self.first(goal)?), before);
        Some(Vec::from_iter(visits.map(|visit| visit.cell)).into_iter().rev().collect())
    }
}

impl Jump {
    fn after(self, side: Side) -> Option<Jump> {
        let Jump { rise, drift } = self;
        Some(match side {
            Side::Up => Jump { rise: rise.checked_sub(1)?, drift },
            Side::Down => Jump { rise: 0, drift: drift.max(1) },
            _ => Jump { rise, drift: drift.checked_sub(1)? },
        })
    }
}

/// For each cell, whether there is something in it or under it to stand on.
fn footholds(level: &Level) -> Vec<bool> {
    let terrain = &level.terrain;
    let is_ground = |cell: Cell| {
        !terrain.is_open(cell, Side::Down) || !terrain.at(cell.next(Side::Down)).is_roomy()
    };
    let mut footholds = Vec::from_iter(MAP.cells().map(is_ground));
    for object in &level.objects {
        if let Kind::BounceBlock | Kind::OneWay = object.kind
            && let Some(index) = object.at.cell().next(Side::Up).index()
        {
            footholds[index] = true;
        }
    }
    footholds
}
