//! A shortcut for the many updates in which an enemy only moves on in a straight line.
//!
//! Between two powers of two, doubles are evenly spaced and their bits count up like integers. There
//! each step rounds as the one before did, and so adds the same to the bits. That gives the exact
//! place after any number of steps without taking them, and the step that will change cell.

use std::sync::LazyLock;

use super::geometry::{Axis, CELL, COLUMNS, Cell, Direction, HALF_CELL, Vec2, vec2};
use super::load::ZAP_SPEED;

/// Counts the rounds of the enemies' updates. It may wrap, since no glide lasts 256 rounds.
pub(super) type Round = u8;

/// The bits that count the doubles from one power of two to the next.
const FRACTION: i64 = (1 << 52) - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glide {
    /// What a step adds to the bits of x and of y.
    stride: [i64; 2],
    /// The round that its enemy's position dates from.
    since: Round,
    /// How many rounds after that one it lasts.
    steps: u8,
    /// The one other cell that it is going to enter.
    next_cell: Option<Cell>,
    /// The rounds from its enemy's last turn to the next, which is to enter that cell or to be updated.
    pub(super) wait: u8,
}

impl Glide {
    pub(super) const NONE: Glide =
        Glide { stride: [0; 2], since: 0, steps: 0, next_cell: None, wait: 1 };

    pub(super) const MOST_STEPS: u8 = 15;

    /// Stops short of `goal`. `stride` lies along an axis. With no `cell`, cells do not count.
    #[inline(always)]
    pub(super) fn new(
        from: Vec2,
        stride: Vec2,
        goal: Vec2,
        cell: Option<Cell>,
        now: Round,
    ) -> Glide {
        let axis = if stride.x == 0.0 { Axis::Y } else { Axis::X };
        let second = from[axis] + stride[axis];
        let [first, second, third] = [from[axis], second, second + stride[axis]].map(bits);
        let step = second.wrapping_sub(first);
        // Where rounding is a tie, the first step differs from the rest.
        if first <= 0 || step == 0 || third.wrapping_sub(second) != step {
            return Glide::NONE;
        }

        // With its bits flipped, a coordinate that goes backwards counts up too.
        let is_backwards = step < 0;
        let onwards = |coordinate: f64| bits(coordinate).max(0) ^ -i64::from(is_backwards);
        let start = onwards(from[axis]);
        let mut limit = (start | FRACTION).min(onwards(goal[axis]));
        let mut crossing = None;
        if let Some(cell) = cell {
            let way = axis.direction(is_backwards);
            let side = cell.centre()[axis] + HALF_CELL * way.sign();
            // A cell has its left and top sides to itself.
            let outside = onwards(side) + i64::from(is_backwards);
            crossing =
                cell.neighbour(way).map(|next| (next, steps_within(outside - start, step) + 1));
            let far_side = onwards(side + CELL * way.sign());
            limit = limit.min(if crossing.is_some() { far_side } else { outside });
        }
        let steps = steps_within(limit - start, step);
        let crossing = crossing.filter(|&(_, wait)| wait <= steps);
        Glide {
            stride: if axis == Axis::X { [step, 0] } else { [0, step] },
            since: now,
            steps,
            next_cell: crossing.map(|(cell, _)| cell),
            wait: crossing.map_or(steps + 1, |(_, wait)| wait),
        }
    }

    /// The same as [`Glide::new`] for the commonest of all, which is a zap drone's from the middle of a
    /// cell to that of the next. Those are worked out once.
    #[inline(always)]
    pub(super) fn to_next_cell(cell: Cell, way: Direction, now: Round) -> Glide {
        static GLIDES: LazyLock<[[Glide; COLUMNS]; 4]> = LazyLock::new(|| {
            Direction::ALL.map(|way| {
                std::array::from_fn(|line| {
                    let (column, row) = if way.axis() == Axis::X { (line, 1) } else { (1, line) };
                    Cell::new(column as i32, row as i32).map_or(Glide::NONE, |cell| {
                        let (from, unit) = (cell.centre(), way.unit());
                        Glide::new(from, unit * ZAP_SPEED, from + unit * CELL, Some(cell), 0)
                    })
                })
            })
        });
        let glide = GLIDES[way as usize][cell.on(way.axis()) as usize];
        Glide { since: now, next_cell: glide.next_cell.map(|_| cell.shifted(way.shift())), ..glide }
    }

    /// The steps that it has taken by the end of a round.
    #[inline]
    pub(super) fn taken(&self, now: Round) -> u8 {
        now.wrapping_sub(self.since).min(self.steps)
    }

    /// Where they have led.
    #[inline]
    pub(super) fn place(&self, from: Vec2, now: Round) -> Vec2 {
        let moved = |coordinate: f64, step: i64| {
            f64::from_bits(
                coordinate.to_bits().wrapping_add_signed(step * i64::from(self.taken(now))),
            )
        };
        vec2(moved(from.x, self.stride[0]), moved(from.y, self.stride[1]))
    }

    /// The cell that it enters in this round, if any.
    #[inline]
    pub(super) fn cross(&mut self, now: Round) -> Option<Cell> {
        let cell = self.next_cell.take_if(|_| now.wrapping_sub(self.since) == self.wait)?;
        self.wait = self.steps + 1 - self.wait;
        Some(cell)
    }
}

#[inline]
fn bits(coordinate: f64) -> i64 {
    coordinate.to_bits() as i64
}

/// How many steps fall short of a distance.
#[inline(always)]
fn steps_within(distance: i64, step: i64) -> u8 {
    // Many processors take five times as long to divide integers. Rounding can only make the
    // quotient one too large, which the product then shows.
    let (room, step) = ((distance - 1).max(0), step.abs());
    let quotient = room as f64 / step as f64;
    let most = f64::from(Glide::MOST_STEPS);
    let steps = (if quotient < most { quotient } else { most }) as i32;
    steps as u8 - u8::from(i64::from(steps).wrapping_mul(step) > room)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::tests::seeded;
    use super::*;

    /// Speeds that end on a side or near one, and those whose last bit makes rounding a tie.
    fn speed() -> impl Strategy<Value = f64> {
        let tie = (42..50, 0..8).prop_map(|(bit, odd)| 1.5 + f64::from(odd) / (1u64 << bit) as f64);
        prop_oneof![0.0..30.0, (1..30).prop_map(|steps| 24.0 / f64::from(steps)), tie]
    }

    #[test]
    fn a_glide_that_is_looked_up_equals_the_one_that_is_worked_out() {
        for (cell, way) in Cell::all().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let (from, unit) = (cell.centre(), way.unit());
            let plain = Glide::new(from, unit * ZAP_SPEED, from + unit * CELL, Some(cell), 7);
            assert_eq!(Glide::to_next_cell(cell, way, 7), plain, "{cell:?} {way:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(20_000))]

        #[test]
        fn it_leads_where_adding_step_by_step_leads(
            (x, y, nudge) in (-4..140, -4..110, prop_oneof![Just(0.0), 0.0..6.0]),
            (way, speed, length) in (0u8..4, speed(), -2..20),
            start: Round,
        ) {
            let from = vec2(f64::from(6 * x) + nudge, f64::from(6 * y) + nudge);
            let way = Direction::from_number(way).unit();
            let (stride, goal) = (way * speed, from + way * f64::from(6 * length));
            let (mut plain, mut cell) = (from, Cell::at(from));
            let is_filed = cell.is_some();
            let mut glide = Glide::new(from, stride, goal, cell, start);
            let mut due = start.wrapping_add(glide.wait);
            for now in (1..=glide.steps).map(|step| start.wrapping_add(step)) {
                plain += stride;
                if now == due {
                    cell = glide.cross(now);
                    due = now.wrapping_add(glide.wait);
                }
                prop_assert_eq!(glide.place(from, now), plain);
                prop_assert!((goal - plain).dot(way) > 0.0);
                prop_assert!(!is_filed || cell == Cell::at(plain));
            }
            prop_assert_eq!(due, start.wrapping_add(glide.steps + 1));
        }
    }
}
