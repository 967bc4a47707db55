//! Where the whole of a level lies on a canvas.
//!
//! A *level point* is in the level's own units. In a cave it is `(column, row)`, and cell `c` covers
//! `c..c + 1`. In N it is in the playfield's pixels. In a dungeon it is `(x, y)`, whole numbers are
//! the middles of rooms, and `y` grows upwards.

use tiny_skia::Transform;

use crate::canvas::{Area, Point};

/// How the whole level is looked at. By default it is fitted to the canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How many times larger than fitted the level is drawn.
    pub zoom: f32,
    /// The level point in the middle of the canvas, less the middle of the level.
    pub pan: Point,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { zoom: 1.0, pan: (0.0, 0.0) }
    }
}

/// The link between level points and the pixels of a canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Pixels to a unit, across and down. The second is negative where `y` grows upwards.
    scale: Point,
    /// The pixel of the level point `(0, 0)`.
    origin: Point,
    pub(crate) detail: Detail,
}

/// How much is added to the picture of a level. Each includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    Bare,
    /// Grid lines, paths, areas, wiring, and the words in rooms.
    Notes,
    /// A cave's row and column numbers.
    Numbers,
}

/// What there is to see of a level, margins included.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// In level points, from the least `x` and `y`.
    pub(crate) area: Area,
    /// Pixels to a unit in a picture of its own size.
    pub(crate) unit: f32,
    pub(crate) is_y_up: bool,
    /// Whether a unit must be a whole number of pixels, as for sprites that lie side by side.
    pub(crate) is_tiled: bool,
}

impl Extent {
    /// The size of a picture. A vast dungeon is shrunk to fit.
    pub(crate) fn size(self) -> (u32, u32) {
        const LONGEST_SIDE: f32 = 4000.0;
        const SHORTEST_SIDE: f32 = 320.0;
        let (_, _, width, height) = self.area;
        let unit = self.unit.min(LONGEST_SIDE / width.max(height));
        let side = |length: f32| (length * unit).max(SHORTEST_SIDE).round() as u32;
        (side(width), side(height))
    }

    /// Places the level in a part of a canvas.
    pub(crate) fn place(self, (left, top, width, height): Area, camera: Camera) -> Placement {
        let (x, y, across, down) = self.area;
        let scale = ((width / across).min(height / down) * camera.zoom).max(f32::EPSILON);
        let scale = if self.is_tiled { (scale + 0.01).floor().max(1.0) } else { scale };
        let scale = (scale, if self.is_y_up { -scale } else { scale });
        let middle = (x + across / 2.0 + camera.pan.0, y + down / 2.0 + camera.pan.1);
        let origin = (
            (left + width / 2.0 - middle.0 * scale.0).round(),
            (top + height / 2.0 - middle.1 * scale.1).round(),
        );
        Placement { scale, origin, detail: Detail::Numbers }
    }

    /// Lays the level points between two corners exactly over a canvas.
    pub(crate) fn cover(
        self,
        (width, height): (f32, f32),
        corners: [Point; 2],
        detail: Detail,
    ) -> Placement {
        let [(left, least), (right, most)] = corners;
        let across = (width / (right - left)).max(f32::EPSILON);
        let down = if self.is_y_up { -across } else { across };
        let origin = (-left * across, height / 2.0 - (least + most) / 2.0 * down);
        Placement { scale: (across, down), origin, detail }
    }
}

impl Placement {
    /// The pixel of a level point.
    pub fn to_canvas(self, (x, y): Point) -> Point {
        (self.origin.0 + x * self.scale.0, self.origin.1 + y * self.scale.1)
    }

    /// The level point under a pixel.
    pub fn to_level(self, (x, y): Point) -> Point {
        ((x - self.origin.0) / self.scale.0, (y - self.origin.1) / self.scale.1)
    }

    /// Pixels to a unit of the level.
    pub fn scale(self) -> f32 {
        self.scale.0
    }

    /// For art that has `unit` of its own units to one of the level's, with `y` downwards.
    pub(crate) fn transform(self, unit: f32) -> Transform {
        let scale = self.scale() / unit;
        Transform::from_row(scale, 0.0, 0.0, scale, self.origin.0, self.origin.1)
    }
}
