//! A shortcut for the many updates in which an enemy only moves on in a straight line.
//!
//! Such an update can neither arrive nor change cell if its step ends short of both the goal and
//! the side of the cell. One comparison shows that, and the step is the very addition that the
//! update would have made.

use super::geometry::{Axis, Cell, HALF_CELL, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    stride: f64,
    /// The coordinate not to be reached, times the stride, which makes one test serve both ways.
    limit: f64,
    axis: Axis,
    is_odd_count: bool,
}

impl Glide {
    pub(super) const NONE: Glide =
        Glide { stride: 0.0, limit: f64::NEG_INFINITY, axis: Axis::X, is_odd_count: false };

    /// `stride` lies along an axis. With no `cell`, only the goal counts.
    #[inline]
    pub(super) fn new(stride: Vec2, goal: Vec2, cell: Option<Cell>) -> Glide {
        let axis = if stride.x == 0.0 { Axis::Y } else { Axis::X };
        let stride = stride[axis];
        let mut limit = goal[axis] * stride;
        if let Some(cell) = cell {
            let side = (cell.centre()[axis] + HALF_CELL.copysign(stride)) * stride;
            limit = if side < limit { side } else { limit };
        }
        Glide { stride, limit, axis, is_odd_count: false }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, position: &mut Vec2) -> bool {
        let coordinate = &mut position[self.axis];
        let next = *coordinate + self.stride;
        let is_clear = next * self.stride < self.limit;
        if is_clear {
            *coordinate = next;
            self.is_odd_count ^= true;
        }
        is_clear
    }

    /// Allows no more steps.
    pub(super) fn stop(&mut self) {
        self.limit = f64::NEG_INFINITY;
    }

    /// Ends it, and tells whether it took an odd number of steps.
    pub(super) fn finish(&mut self) -> bool {
        std::mem::replace(self, Glide::NONE).is_odd_count
    }
}
