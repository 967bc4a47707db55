//! A shortcut for the many updates in which an enemy only moves on in a straight line.
//!
//! Between two powers of two, doubles are evenly spaced and their bits count up like integers. There
//! each step rounds as the one before did, and so adds the same to the bits. That gives the exact
//! place after any number of steps without taking them, and the step that will change cell.

use super::geometry::{Axis, CELL, Cell, HALF_CELL, Vec2, vec2};

/// Counts the rounds of the enemies' updates. It may wrap, since no glide is that long.
pub(super) type Round = u8;

/// The bits that count the doubles from one power of two to the next.
const FRACTION: i64 = (1 << 52) - 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    /// What a step adds to the bits of x and of y.
    stride: [i64; 2],
    /// The round that its enemy's position dates from.
    since: Round,
    /// How many rounds after that one it lasts.
    steps: u8,
    /// The one other cell that it will enter, and when.
    crossing: Option<(Cell, Round)>,
}

impl Glide {
    pub(super) const NONE: Glide = Glide { stride: [0; 2], since: 0, steps: 0, crossing: None };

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
        let bits = |coordinate: f64| coordinate.to_bits() as i64;
        let axis = if stride.x == 0.0 { Axis::Y } else { Axis::X };
        let second = from[axis] + stride[axis];
        let [first, second, third] = [from[axis], second, second + stride[axis]].map(bits);
        let step = second.wrapping_sub(first);
        // Where rounding is a tie, the first step differs from the rest.
        if first <= 0 || step == 0 || third.wrapping_sub(second) != step {
            return Glide::NONE;
        }

        // A room is counted in doubles, from the first to the last that may be stepped on.
        let is_backwards = step < 0;
        let room_before = |limit: i64| (limit.max(0) - first) * step.signum() - 1;
        let steps_within = |room: i64| room.max(0).unsigned_abs() / step.unsigned_abs();
        let power = if is_backwards { first & !FRACTION } else { first | FRACTION };
        let mut room = room_before(power).min(room_before(bits(goal[axis])));
        let mut crossing = None;
        if let Some(cell) = cell {
            let way = axis.direction(is_backwards);
            let side = cell.centre()[axis] + HALF_CELL * way.sign();
            // A cell has its left and top sides to itself.
            let own_room = room_before(bits(side)) + i64::from(is_backwards);
            crossing = cell.neighbour(way).map(|next| (next, steps_within(own_room) + 1));
            let next_room = room_before(bits(side + CELL * way.sign()));
            room = room.min(if crossing.is_some() { next_room } else { own_room });
        }
        let steps = steps_within(room).min(Glide::MOST_STEPS.into());
        let crossing = crossing.filter(|&(_, step)| step <= steps);
        Glide {
            stride: if axis == Axis::X { [step, 0] } else { [0, step] },
            since: now,
            steps: steps as u8,
            crossing: crossing.map(|(cell, step)| (cell, now.wrapping_add(step as u8))),
        }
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
        self.crossing.take_if(|(_, round)| *round == now).map(|(cell, _)| cell)
    }

    /// The next round in which its enemy changes cell or needs an update.
    #[inline]
    pub(super) fn due(&self, now: Round) -> Round {
        let after_last = now.wrapping_add(self.steps - self.taken(now) + 1);
        self.crossing.map_or(after_last, |(_, round)| round)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::geometry::Direction;
    use super::super::tests::seeded;
    use super::*;

    /// Speeds that end on a side or near one, and those whose last bit makes rounding a tie.
    fn speed() -> impl Strategy<Value = f64> {
        let tie = (42..50, 0..8).prop_map(|(bit, odd)| 1.5 + f64::from(odd) / (1u64 << bit) as f64);
        prop_oneof![0.0..30.0, (1..30).prop_map(|steps| 24.0 / f64::from(steps)), tie]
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
            for now in (1..=glide.steps).map(|step| start.wrapping_add(step)) {
                plain += stride;
                if glide.due(now.wrapping_sub(1)) == now {
                    cell = glide.cross(now);
                }
                prop_assert_eq!(glide.place(from, now), plain);
                prop_assert!((goal - plain).dot(way) > 0.0);
                prop_assert!(!is_filed || cell == Cell::at(plain));
            }
        }
    }
}
