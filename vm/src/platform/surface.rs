//! The geometry of each tile shape.

use mapc_spec::tile::{Family, Shape};

use super::geometry::{CELL, HALF_CELL, Vec2, vec2};

/// One unit in the last place below the double nearest to √½, as the original computes it.
pub(super) const K45: f64 = 1.0 / std::f64::consts::SQRT_2;
const SQRT_5: f64 = 2.23606797749979;

/// The one surface that crosses a shaped tile, between two end points on the cell's sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub(super) family: Family,
    /// Points from the solid part to the open part.
    pub(super) signs: Vec2,
    /// The unit normal of a straight surface.
    pub(super) normal: Vec2,
    /// The end points, from the centre of the cell.
    pub(super) a: Vec2,
    pub(super) b: Vec2,
    /// A bit for each direction in which the solid part covers the whole side.
    pub(super) sealed: u8,
}

/// Padded to a power of two, so that a masked index needs no bounds check.
static SURFACES: [Surface; 64] = {
    let mut table = [Surface::new(Shape::EMPTY); 64];
    let mut number = 0;
    while number <= Shape::ODD.0 {
        table[number as usize] = Surface::new(Shape(number));
        number += 1;
    }
    table
};

impl Surface {
    pub(super) fn of(shape: Shape) -> &'static Surface {
        &SURFACES[usize::from(shape.0) % SURFACES.len()]
    }

    const fn new(shape: Shape) -> Surface {
        let family = shape.family();
        let (sx, sy) = (shape.signs().0 as f64, shape.signs().1 as f64);
        let (x, y) = (HALF_CELL * sx, HALF_CELL * sy);
        let shallow = vec2(sx * (1.0 / SQRT_5), sy * (2.0 / SQRT_5));
        let steep = vec2(sx * (2.0 / SQRT_5), sy * (1.0 / SQRT_5));
        let (a, b, normal) = match family {
            Family::ThinShallow => (vec2(-x, 0.0), vec2(x, -y), shallow),
            Family::ThickShallow => (vec2(-x, y), vec2(x, 0.0), shallow),
            Family::ThinSteep => (vec2(-x, y), vec2(0.0, -y), steep),
            Family::ThickSteep => (vec2(0.0, y), vec2(x, -y), steep),
            Family::Half => (vec2(-y, -x), vec2(y, x), vec2(sx, sy)),
            _ => (vec2(-x, y), vec2(x, -y), vec2(sx * K45, sy * K45)),
        };
        // A thin tile covers only half of the side at its tall end.
        let across = if matches!(family, Family::ThinShallow) {
            0
        } else {
            (sx < 0.0) as u8 | ((sx > 0.0) as u8) << 2
        };
        let upright = if matches!(family, Family::ThinSteep) {
            0
        } else {
            ((sy < 0.0) as u8) << 1 | ((sy > 0.0) as u8) << 3
        };
        let sealed = if matches!(family, Family::Full) { 15 } else { across | upright };
        Surface { family, signs: vec2(sx, sy), normal, a, b, sealed }
    }

    /// The centre of a curved tile's circle, in a cell with that centre.
    pub(super) fn hub(&self, centre: Vec2) -> Vec2 {
        centre + self.signs * if self.family == Family::Concave { HALF_CELL } else { -HALF_CELL }
    }

    /// Whether a point of the cell with that centre is in the solid part or on its surface.
    pub(super) fn contains(&self, centre: Vec2, point: Vec2) -> bool {
        let from_hub = || point - self.hub(centre);
        let reference = match self.family {
            Family::Empty => return false,
            Family::Full => return true,
            Family::Concave => return from_hub().dot(from_hub()) >= CELL * CELL,
            Family::Convex => return from_hub().dot(from_hub()) <= CELL * CELL,
            Family::ThickShallow | Family::ThinSteep => centre + self.a,
            Family::ThinShallow | Family::ThickSteep => centre + self.b,
            _ => centre,
        };
        (point - reference).dot(self.normal) <= 0.0
    }
}
