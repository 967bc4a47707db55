//! Polygons on the corners of cells. Their edges keep to the slopes that tiles have, so they are smooth.

use super::geometry::{Cell, Rect};
use super::tile::Tile;

/// How a block's corner is cut off, and by how many cells.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cut {
    Square,
    Bevel(i32),
    /// As near to a quarter of a circle as slopes come.
    Round(i32),
    /// Twice as wide as this height.
    Shallow(i32),
    /// Twice as high as this width.
    Steep(i32),
}

impl Cut {
    /// Its points from the upright side to the level one, each as its distances from those two sides.
    fn points(self) -> Vec<(i32, i32)> {
        match self {
            Cut::Square => vec![(0, 0)],
            Cut::Bevel(size) => vec![(0, size), (size, 0)],
            Cut::Shallow(size) => vec![(0, size), (2 * size, 0)],
            Cut::Steep(size) => vec![(0, 2 * size), (size, 0)],
            Cut::Round(size) => {
                let bend = (size + 1) / 4;
                vec![(0, size), (bend, size - 2 * bend), (size - 2 * bend, bend), (size, 0)]
            }
        }
    }
}

/// Each point is the top left corner of the cell with those numbers.
#[derive(Clone, Debug)]
pub(super) struct Outline(pub(super) Vec<(i32, i32)>);

impl From<Rect> for Outline {
    fn from(block: Rect) -> Outline {
        Outline::cut(block, Cut::Square, Cut::Square)
    }
}

impl Outline {
    /// A block with its upper corners cut in one way, and its lower ones in another.
    pub(super) fn cut(block: Rect, upper: Cut, lower: Cut) -> Outline {
        Outline::with_corners(block, [upper, upper, lower, lower])
    }

    /// The cuts go clockwise from the top left.
    pub(super) fn with_corners(block: Rect, cuts: [Cut; 4]) -> Outline {
        let (left, top, right, bottom) = (block.x, block.y, block.right(), block.bottom());
        let [first, second, third, fourth] = cuts.map(|cut| cut.points().into_iter());
        let points = (first.map(|(x, y)| (left + x, top + y)))
            .chain(second.rev().map(|(x, y)| (right - x, top + y)))
            .chain(third.map(|(x, y)| (right - x, bottom - y)))
            .chain(fourth.rev().map(|(x, y)| (left + x, bottom - y)));
        Outline(points.collect())
    }

    pub(super) fn bounds(&self) -> Rect {
        let points = self.0.iter().map(|&(x, y)| Rect::new(x, y, 0, 0));
        points.reduce(Rect::joined).unwrap_or(Rect::new(0, 0, 0, 0))
    }

    /// The dots of a cell that are inside: those with an odd number of edges to their right.
    pub(super) fn covers(&self, cell: Cell) -> Tile {
        let edges = self.0.iter().zip(self.0.iter().cycle().skip(1));
        let edges = edges.map(|(&a, &b)| if a.1 < b.1 { (a, b) } else { (b, a) });
        let crossing = edges.filter(|(top, bottom)| (top.1..bottom.1).contains(&cell.y));
        let left_of = crossing.map(|(top, bottom)| {
            Tile::drawn(|x, y| {
                let (x, y) = ((cell.x - top.0) * 16 + 8 + x, (cell.y - top.1) * 16 + 8 + y);
                x * (bottom.1 - top.1) < y * (bottom.0 - top.0)
            })
        });
        Tile(left_of.fold(0, |inside, dots| inside ^ dots.0))
    }
}
