//! Where a move or a mirror takes each point of a level.

use serde::{Deserialize, Serialize};

use super::design::{Area, Point};

/// Whether to mirror left and right, and whether top and bottom.
pub type Flips = [bool; 2];

/// On each axis, a coordinate is added to `offset`, or taken from it where that axis is mirrored.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Motion {
    pub(super) flips: Flips,
    /// These are whole numbers.
    pub(super) offset: Point,
}

impl Motion {
    /// Mirrors what is in `frame` within it, and then moves it `by` so much.
    pub(super) fn new([least, most]: Area, flips: Flips, by: Point) -> Motion {
        let offset = |axis: usize| if flips[axis] { least[axis] + most[axis] } else { 0.0 };
        Motion { flips, offset: [0, 1].map(|axis| (offset(axis) + by[axis]).round()) }
    }

    /// The none, one or three mirror images that symmetry about `middle` gives.
    pub(super) fn mirrors(middle: Point, [x, y]: Flips) -> Vec<Motion> {
        let images = [([true, false], x), ([false, true], y), ([true, true], x && y)];
        let wanted = images.into_iter().filter(|&(_, is_wanted)| is_wanted);
        wanted.map(|(flips, _)| Motion::new([middle; 2], flips, [0.0; 2])).collect()
    }

    /// This motion and the `next`, as one.
    pub(super) fn then(self, next: Motion) -> Motion {
        let flips = [0, 1].map(|axis| self.flips[axis] != next.flips[axis]);
        Motion { flips, offset: next.point(self.offset) }
    }

    pub(super) fn point(self, point: Point) -> Point {
        [0, 1].map(|axis| {
            self.offset[axis] + if self.flips[axis] { -point[axis] } else { point[axis] }
        })
    }

    pub(super) fn area(self, area: Area) -> Area {
        around(&area.map(|corner| self.point(corner))).unwrap_or(area)
    }

    /// Whether clockwise becomes anticlockwise. Two mirrors make a half turn, which keeps the hand.
    pub(super) fn swaps_hands(self) -> bool {
        self.flips[0] != self.flips[1]
    }

    /// What becomes of one of four directions that are numbered round the compass, from `first_axis`.
    pub(super) fn direction(self, direction: usize, first_axis: usize) -> usize {
        if self.flips[(direction + first_axis) % 2] { direction ^ 2 } else { direction }
    }
}

/// The smallest rectangle that holds the points, if there are any.
pub(super) fn around(points: &[Point]) -> Option<Area> {
    let both = |[least, most]: Area, point: &Point| {
        [
            [0, 1].map(|axis| least[axis].min(point[axis])),
            [0, 1].map(|axis| most[axis].max(point[axis])),
        ]
    };
    Some(points.iter().fold([*points.first()?; 2], both))
}

/// A point on the edge counts, as a door there does.
pub(super) fn holds([least, most]: Area, point: Point) -> bool {
    (0..2).all(|axis| (least[axis]..=most[axis]).contains(&point[axis]))
}

/// The middle of each cell in an area, row by row.
pub(super) fn cells(area: Option<Area>, side: f64) -> Vec<Point> {
    let [least, most] = area.unwrap_or_default();
    let along = |axis: usize| {
        let count = ((most[axis] - least[axis]) / side) as u32;
        (0..count).map(move |index| least[axis] + (f64::from(index) + 0.5) * side)
    };
    along(1).flat_map(|y| along(0).map(move |x| [x, y])).collect()
}
